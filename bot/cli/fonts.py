"""Finding a missing font before the first picture does."""

import click


def need_fonts() -> None:
    """Raises ClickException, in one line that names the font."""
    from render import fonts

    for face in fonts.FACES:
        try:
            fonts.check(face)
        except OSError:
            raise click.ClickException(
                f"The font render/assets/{face} is missing or damaged. Install Klondike again."
            ) from None
