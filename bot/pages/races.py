"""A race's page, from its lobby to its final standings, and what its buttons do."""

from dataclasses import replace

from bot.facts.together import Stage
from bot.pages import actions as do
from bot.pages.actions import Lobby
from bot.pages.page import BLUE, GREEN, GREY, RED, Audience, Button, Page, Row
from bot.pages.request import Request
from bot.play.games.boards import Board
from bot.play.games.verbs import Tap, Verb
from bot.play.together.lineup import Lineup
from bot.play.together.races import MIN_RACERS, LeavesForGood, StillRacing
from bot.words import races as words
from bot.words.figures import home_bar, moment
from bot.words.saying import say


async def act(request: Request, action: do.InRace) -> Lineup | Board | Page:
    races, who, race_id, what = request.services.races, request.who, action.race_id, action.what
    if what in (Lobby.JOIN, Lobby.START) and await races.awaiting(who.id) == race_id:
        what = Lobby.BOARD  # the race has started since this button was shown
    match what:
        case Lobby.BOARD:
            return await races.board(who, race_id)
        case Lobby.JOIN:
            return await races.join(who, race_id)
        case Lobby.START:
            return await races.start(who, race_id)
        case Lobby.STANDINGS:
            return await races.show(race_id, who)
        case Lobby.LEAVE:
            try:
                return await races.leave(who.id, race_id, ask_first=not who.confirmed)
            except LeavesForGood:
                return _before_leaving(race_id)
            except StillRacing:
                game = (await races.board(who, race_id)).game
                # A yes to leaving with an unopened board is no yes to resigning.
                resign = Tap(game.id, game.version, Verb.RESIGN)
                return await request.services.taps.tap(replace(who, confirmed=False), resign)


def _before_leaving(race_id: int) -> Page:
    yes = Button(say("Leave"), do.InRace(race_id, Lobby.LEAVE, consent=1), RED)
    no = Button(say("No, stay in the race"), do.InRace(race_id, Lobby.STANDINGS), BLUE)
    cost = say("It has started, so you can't join it again. The standings will say that you left.")
    return Page(say("**Leave the race?**"), [cost], [[yes], [no]])


def race_page(lineup: Lineup, private_for: int | None = None) -> Page:
    """Make the channel's page for a race, or one player's private copy of it."""
    race = lineup.race

    def button(label: str, what: Lobby, style: int = GREY, enabled: bool = True) -> Button:
        return Button(label, do.InRace(race.id, what), style, enabled)

    leave, rows = button(say("Leave"), Lobby.LEAVE), []
    again = (do.OpenChatRace if race.chat_only else do.OpenRace)(
        race.draw, race.difficulty, race.minutes
    )
    match race.stage:
        case Stage.LOBBY:
            lines = [words.lobby_news(lineup)]
            rows = [Row(words.lobby_line(race, racer)) for racer in lineup.racers]
            start = button(say("Start"), Lobby.START, GREEN, len(lineup.racers) >= MIN_RACERS)
            buttons = [button(say("Join"), Lobby.JOIN, BLUE), leave, start]
            # A private copy changes only when tapped, so a racer's has My board before the start.
            if lineup.racer(private_for):
                lines.append(say("Once the race has started, tap **My board**."))
                buttons = [button(say("My board"), Lobby.BOARD, BLUE), leave]
                buttons += [start] if private_for == race.host_id else []
        case Stage.CLOSED:
            lines = [say("This race never started.")]
            buttons = [Button(say("New race"), again, BLUE)]
        case Stage.RUNNING:
            lines = [
                say(
                    "The race has started! Tap **My board** to play. Deadline: {when}",
                    when=moment(race.deadline),
                )
            ]
            rows = _standings(lineup, private_for)
            # Standings takes the place of Start, where a second tap does no harm.
            standings = button(say("Standings"), Lobby.STANDINGS)
            buttons = [button(say("My board"), Lobby.BOARD, GREEN), leave, standings]
        case Stage.ENDED:
            lines, rows = [words.outcome(lineup)], _standings(lineup, private_for)
            buttons = [Button(say("Rematch"), again, BLUE)]
            for winner in lineup.winners()[:1]:
                buttons.append(Button(say("Try this deal"), do.TryDeal(winner.game_id or 0)))
    lines.append(words.remark_text(race.notice))
    audience = Audience.CHANNEL if private_for is None else Audience.PLAYER
    return Page(f"🏁 {words.heading(race)}", lines, [buttons], rows=rows, audience=audience)


def _standings(lineup: Lineup, reader_id: int | None) -> list[Row]:
    rows = []
    for place, racer in lineup.standings():
        who, figures = words.standing(lineup, place, racer)
        bar = home_bar(racer.home, "▰", "▱")
        rows.append(Row(figures, who, own=racer.player_id == reader_id, bar=bar))
    return rows
