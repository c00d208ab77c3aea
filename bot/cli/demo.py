"""`klondike demo`."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from bot.cli.fonts import need_fonts


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="The page's port. Default: a free one."
)
@click.option("--no-browser", is_flag=True, help="Print the page's address and open nothing.")
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="PATH",
    help="Keep the demo's games in this file, and its messages beside it.",
)
def demo(port: int, no_browser: bool, db: Path | None) -> None:
    """Play in a local browser page, with no token."""
    if find_spec("regex") is None:
        # The pip on the PATH may be another Python's, and there may be no checkout.
        raise click.ClickException(
            f'The demo needs the "demo" extra. Run: {sys.executable} -m pip install regex'
        )
    from bot.cli.run import serve
    from bot.demo.running import run

    need_fonts()
    run(serve, port, not no_browser, db)
