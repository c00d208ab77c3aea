"""A page as the table's dialog."""

import base64

from bot.pages.page import BLUE, GREEN, RED, Page
from bot.pages.reading import as_text
from bot.web.asks import ask_for
from bot.web.messages import Button, Field, Image, Panel, Row, Tone

_TONES = {BLUE: Tone.PRIMARY, GREEN: Tone.PRIMARY, RED: Tone.DANGER}


def panel_of(page: Page, live: str = "") -> Panel:
    """Show a page, leaving out the buttons that only work in chat."""
    buttons = [
        Button(button.label, ask, _TONES.get(button.style, Tone.PLAIN), button.enabled)
        for group in page.buttons
        for button in group
        if (ask := ask_for(button.action))
    ]
    fields = [
        Field(
            name,
            label,
            as_text(value),
            [(as_text(key), text) for key, text in (options or {}).items()],
        )
        for name, label, value, options in page.fields
    ]
    picture = None
    if page.picture is not None:
        data, name, alt = page.picture
        kind = name.rpartition(".")[2]
        picture = Image(f"data:image/{kind};base64,{base64.b64encode(data).decode()}", alt)
    return Panel(
        title=page.title,
        lines=[*filter(None, "\n".join(page.lines).split("\n"))],
        buttons=buttons,
        rows=[Row([*filter(None, (row.place, row.name, row.text))], row.own) for row in page.rows],
        fields=fields,
        notes=[*filter(None, page.notes)],
        picture=picture,
        live=live,
    )
