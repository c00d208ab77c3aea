"""What is stored about a player, and the buttons that export and erase it."""

import re

from bot.play.accounts.privacy import SERVER_KEPT_DAYS, Host
from bot.play.inspection.sources import LISTED_DAYS
from bot.play.servers.log import LOG_KEPT_DAYS
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, RED, Attachment, Button, Screen
from bot.ui.servers.roles import take_back
from bot.words.saying import say, say_count

_EXPORT, _ERASE = action(Route.PRIVACY, "export"), action(Route.PRIVACY, "erase")


async def privacy(request: Request, what: str) -> Screen:
    if what == "export":
        return await _export(request)
    if what == "erase":
        return await _erase(request) if request.who.confirmed else _question()
    sign_ins, player_id = request.services.sign_ins, request.who.id
    paragraphs = [*_stored(), *_host(request.services.host)]
    rows = [[Button(say("Export"), _EXPORT)], [Button(say("Erase"), _ERASE, RED)]]
    if what == "sign out":
        await sign_ins.end_all(player_id)
        paragraphs.append(say("You are signed out of the table everywhere."))
    elif count := await sign_ins.count(player_id):
        paragraphs.append(_signed_in(count))
        rows[0].append(Button(say("Sign out everywhere"), action(Route.PRIVACY, "sign out")))
    return Screen("\n\n".join(paragraphs), rows, in_place=True)


def _question() -> Screen:
    # Cancel takes Erase's place, so a double tap lands on it.
    confirm = Button(say("Erase everything"), _ERASE._replace(consent=1), RED)
    return Screen(
        say("**Erase all your games, results, streaks and settings?** This can't be undone."),
        [
            [Button(say("Export first"), _EXPORT), confirm],
            [Button(say("Cancel"), action(Route.PRIVACY, ""), BLUE)],
        ],
        in_place=True,
    )


async def _export(request: Request) -> Screen:
    most_bytes = request.interaction.filesize_limit
    file = await request.services.privacy.export(request.who.id, most_bytes)
    return Screen(say("Here is what I store about you."), attachment=Attachment(*file))


async def _erase(request: Request) -> Screen:
    held = await request.services.roles.of_player(request.who.id)
    if not await request.services.privacy.erase(request.who.id):
        return Screen(say("There was nothing of yours to erase."), in_place=True)
    await take_back(request.interaction.client, held)
    done = say(
        "Erased. Messages that were already posted in channels stay until someone deletes them."
    )
    return Screen(done, in_place=True)


def _stored() -> list[str]:
    return [
        say(
            "**What I store about you**\n"
            "- Your Discord id, username and display names, your settings, and the servers where "
            "you have played.\n"
            "- Your games (cards, moves and times), your results, and your part in races, co-op "
            "games and events.\n"
            "- Whether a server's admins have barred you or removed a result of yours."
        ),
        say_count(
            "I also store any winner's role that I gave you. A server's log has what you did as "
            "its admin, and what its admins did about you, for {n} day.",
            "I also store any winner's role that I gave you. A server's log has what you did as "
            "its admin, and what its admins did about you, for {n} days.",
            LOG_KEPT_DAYS,
        ),
        say_count(
            "I store none of your messages. Your name, results and stats show in each server "
            "where you have played, games from other servers and DMs included. A server's "
            "settings and list of players go {n} day after I am removed from it.",
            "I store none of your messages. Your name, results and stats show in each server "
            "where you have played, games from other servers and DMs included. A server's "
            "settings and list of players go {n} days after I am removed from it.",
            SERVER_KEPT_DAYS,
        ),
        say("**Export** sends you all of it as JSON, less the cards of anything still in play."),
        say(
            "**Erase** deletes all of it. A keyed hash of your id stays in three cases: if you "
            "have begun today's daily, until the day closes, so that erasing gives no second "
            "ranked attempt; likewise until the end of an event that you have entered; "
            "and if a server has barred you, until its admins lift the bar. The host's "
            "backups keep erased data until they are deleted."
        ),
        say_count(
            "Admins can see your ranked games' replays, the time between your taps, and whose "
            "moves are like yours. If you erase, your moves in a daily, race or event stay, "
            "without your id or name, until {n} day after it closes, so that copies still show.",
            "Admins can see your ranked games' replays, the time between your taps, and whose "
            "moves are like yours. If you erase, your moves in a daily, race or event stay, "
            "without your id or name, until {n} days after it closes, so that copies still show.",
            LISTED_DAYS,
        ),
    ]


def _signed_in(count: int) -> str:
    return say_count(
        "You have {n} sign-in or unused link for the table. I store it as a hash until it expires.",
        "You have {n} sign-ins or unused links for the table. I store each as a hash until it "
        "expires.",
        count,
    )


def _host(host: Host) -> list[str]:
    lines = []
    if host.policy_url:
        lines.append(say("Privacy policy: {link}", link=_copyable(host.policy_url)))
    if host.contact:
        lines.append(say("Questions and corrections: {contact}", contact=_copyable(host.contact)))
    return ["\n".join(lines)] if lines else []


def _copyable(text: str) -> str:
    """`verbatim` would put unseen characters into an address, and they would be copied too."""
    if re.fullmatch(r"https?://[^\s<>]+", text):
        return f"<{text}>"
    return "`{}`".format(text.replace("`", "'"))
