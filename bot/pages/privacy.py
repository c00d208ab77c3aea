"""What is stored about a player, and the buttons that export and erase it."""

from dataclasses import replace

from bot.pages.actions import Privacy
from bot.pages.page import BLUE, RED, Button, Page, notice
from bot.pages.request import Declined, Request
from bot.play.accounts.privacy import SERVER_KEPT_DAYS, Host
from bot.play.inspection.sources import LISTED_DAYS
from bot.play.servers.log import LOG_KEPT_DAYS
from bot.words.saying import as_code, say, say_count

_EXPORT, _ERASE = Privacy("export"), Privacy("erase")


async def act(request: Request, action: Privacy) -> Page:
    # A browser stays signed in for weeks, perhaps on a shared computer, so these need Discord.
    if action.what in ("export", "erase") and request.who.at_table:
        raise Declined(_only_in_chat())
    if action.what == "export":
        return await _export(request)
    if action.what == "erase":
        return await _erase(request) if request.who.confirmed else _question()
    sign_ins, player_id = request.services.sign_ins, request.who.id
    heading, stored = "\n\n".join(_stored()).split("\n", 1)
    paragraphs = [stored, *_host(request.services.host)]
    rows = [[Button(say("Export"), _EXPORT)], [Button(say("Erase"), _ERASE, RED)]]
    if request.who.at_table:
        rows = [[]]
        paragraphs.append(_only_in_chat())
    if action.what == "sign out":
        await sign_ins.end_all(player_id)
        paragraphs.append(say("You are signed out of the table everywhere."))
    elif count := await sign_ins.count(player_id):
        paragraphs.append(_signed_in(count))
        rows[0].append(Button(say("Sign out everywhere"), Privacy("sign out")))
    return Page(heading, ["\n\n".join(paragraphs)], rows, in_place=True)


def _only_in_chat() -> str:
    return say("To export or erase your data, use `/solitaire privacy` in Discord.")


def _question() -> Page:
    # Cancel takes Erase's place, so a double tap lands on it.
    confirm = Button(say("Erase everything"), replace(_ERASE, consent=1), RED)
    rows = [
        [Button(say("Export first"), _EXPORT), confirm],
        [Button(say("Cancel"), Privacy(), BLUE)],
    ]
    asked = say("**Erase all your games, results, streaks and settings?** This can't be undone.")
    return Page(asked, [], rows, in_place=True)


async def _export(request: Request) -> Page:
    file = await request.services.privacy.export(request.who.id, request.most_file_bytes)
    return Page(say("Here is what I store about you."), file=file)


async def _erase(request: Request) -> Page:
    held = await request.services.roles.of_player(request.who.id)
    if not await request.services.privacy.erase(request.who.id):
        return notice(say("There was nothing of yours to erase."), in_place=True)
    await request.take_back_roles(held)
    done = say(
        "Your data has been erased. Messages already posted in channels will stay until someone "
        "deletes them."
    )
    return notice(done, in_place=True)


def _stored() -> list[str]:
    return [
        say(
            "**What I store about you**\n"
            "- Your Discord id, username and display names, your settings, whether you began with "
            "easy deals, and the servers where you have played.\n"
            "- Your games and lessons (cards, moves, times, and the best you reached without "
            "help), your results, stars, streaks, badges and trophies, where you shared them, and "
            "your part in races, co-op games and events.\n"
            "- Whether a server's admins have barred you or removed a result of yours."
        ),
        say("I store your answers to puzzles, and the puzzles that I make from your games."),
        say_count(
            "I also store any winner's role that I gave you. Each server's log keeps your "
            "actions as an admin, and admins' decisions about you, for {n} day.",
            "I also store any winner's role that I gave you. Each server's log keeps your "
            "actions as an admin, and admins' decisions about you, for {n} days.",
            LOG_KEPT_DAYS,
        ),
        say_count(
            "I don't store your messages. Every server where you have played can see your name "
            "and results, including games from other servers and DMs, and your stats unless you "
            "choose private boards. A server's settings and player list are deleted {n} day "
            "after I am removed from it.",
            "I don't store your messages. Every server where you have played can see your name "
            "and results, including games from other servers and DMs, and your stats unless you "
            "choose private boards. A server's settings and player list are deleted {n} days "
            "after I am removed from it.",
            SERVER_KEPT_DAYS,
        ),
        say(
            "The daily post names you unless you turn that off in `/solitaire settings`. Those on "
            "a daily's leaderboard can watch each other's games, unless a player has chosen "
            "private boards. For a daily that you didn't win, I may store the move that lost it."
        ),
        say(
            "**Export** sends you all of it as a JSON file, except the cards of puzzles and of "
            "any deal still being played."
        ),
        say(
            "**Erase** deletes your data. If you have started a daily or an event that is still "
            "running, or a server has barred you, I keep a scrambled form of your id until that "
            "ends, so that erasing can't get around it. Backups keep erased data until they are "
            "deleted."
        ),
        say_count(
            "To catch cheating, admins can see replays of your ranked games, the time between "
            "your taps, and who made similar moves. If you erase your data, your moves in a "
            "daily, race or event are kept, without your id or name, until {n} day after it "
            "closes.",
            "To catch cheating, admins can see replays of your ranked games, the time between "
            "your taps, and who made similar moves. If you erase your data, your moves in a "
            "daily, race or event are kept, without your id or name, until {n} days after it "
            "closes.",
            LISTED_DAYS,
        ),
    ]


def _signed_in(count: int) -> str:
    return say_count(
        "You have {n} sign-in for playing in a browser, counting links that you haven't opened. "
        "I keep it until it expires.",
        "You have {n} sign-ins for playing in a browser, counting links that you haven't opened. "
        "I keep them until they expire.",
        count,
    )


def _host(host: Host) -> list[str]:
    lines = []
    if host.policy_url:
        lines.append(say("Privacy policy: {link}", link=as_code(host.policy_url)))
    if host.contact:
        lines.append(
            say(
                "For questions about your data, or to correct it, contact: {contact}",
                contact=as_code(host.contact),
            )
        )
    return ["\n".join(lines)] if lines else []
