"""A player's settings and their data."""

from typing import Any

from bot.play.accounts.privacy import SERVER_KEPT_DAYS
from bot.play.allowances import Cost
from bot.ui.core.errors import BadButton
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREY, RED, Attachment, Button, Screen

THEME_NAMES = {"classic": "Classic", "dark": "Dark", "contrast": "High contrast"}
# For each setting: its values as buttons write them, what they stand for, and their labels.
_SETTINGS: dict[str, dict[str, tuple[Any, str]]] = {
    "theme": {key: (key, name) for key, name in THEME_NAMES.items()},
    "draw": {"1": (1, "Draw 1"), "3": (3, "Draw 3")},
    "auto_play": {"1": (True, "Auto-play on"), "0": (False, "Auto-play off")},
    "text_only": {"0": (False, "Pictures"), "1": (True, "Text only")},
}

_STORED = f"""**What I store about you**
- Your Discord id, your display names, your settings, and the servers where you have played.
- Your games (cards, moves and times), your results, and your part in races and co-op games.
- Whether a server's admins have barred you or removed a result of yours.

I store none of your messages. Your name, results and stats show in each server where you have \
played, games from other servers and DMs included.
A server's settings and list of players go {SERVER_KEPT_DAYS} days after I am removed from it.

**Export** sends you all of it as JSON, less the cards of anything that is still being played.
**Erase** deletes all of it. If you have begun today's daily, a keyed hash of your id stays \
until the day closes, so that erasing gives no second ranked attempt. The host's backups \
keep erased data until they are deleted."""


async def settings(request: Request, changes: dict[str, Any]) -> Screen:
    players, who = request.services.players, request.who
    player = await (players.change(who, **changes) if changes else players.settings_of(who))
    rows, chosen = [], {}
    for name, values in _SETTINGS.items():
        row = []
        for key, (value, label) in values.items():
            on = getattr(player, name) == value
            chosen.update({name: label} if on else {})
            row.append(Button(label, action(Route.SETTING, name, key), BLUE if on else GREY))
        rows.append(row)
    text = (
        f"**Settings** · {' · '.join(chosen.values())}\n"
        "The draw is for new games. Auto-play sends a column's card home when that can't cost "
        "the win. Text only suits screen readers. Your board changes at its next tap."
    )
    return Screen(text, rows, in_place=True)


async def change_setting(request: Request, name: str, key: str) -> Screen:
    if key not in _SETTINGS.get(name, ()):
        raise BadButton
    return await settings(request, {name: _SETTINGS[name][key][0]})


async def privacy(request: Request, what: str) -> Screen:
    services, who = request.services, request.who
    if what == "export":
        services.allowances.take(who.id, Cost.EXPORT)
        data, name = await services.privacy.export(who.id, request.interaction.filesize_limit)
        return Screen("Here is what I store about you.", attachment=Attachment(data, name))
    erase = action(Route.PRIVACY, "erase")
    if what == "erase" and who.consent:
        services.allowances.take(who.id, Cost.ERASURE)
        if not await services.privacy.erase(who.id):
            return Screen("There was nothing of yours to erase.", in_place=True)
        done = (
            "Erased. Messages that were already posted in channels stay until someone deletes them."
        )
        return Screen(done, in_place=True)
    if what == "erase":
        question = "**Erase all your games, results, streaks and settings?** This can't be undone."
        buttons = [
            Button("Erase everything", erase._replace(consent=1), RED),
            Button("Cancel", action(Route.PRIVACY, ""), BLUE),
        ]
        return Screen(question, [buttons], in_place=True)
    buttons = [Button("Export", action(Route.PRIVACY, "export")), Button("Erase", erase, RED)]
    return Screen(_STORED, [buttons], in_place=True)
