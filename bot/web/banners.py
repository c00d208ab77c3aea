"""The strip above the cards: a race's rivals, whose turn it is, or when time runs out."""

from bot.pages.actions import InRace, Lobby
from bot.pages.races import race_page
from bot.play.games.boards import Board
from bot.play.together.lineup import Lineup
from bot.web.asks import ask_for
from bot.web.messages import Banner, Panel
from bot.web.panels import panel_of
from bot.words.figures import moment, ordinal
from bot.words.races import outcome
from bot.words.saying import say, verbatim

_LEADERS = 3


def race_begun(race_id: int) -> Banner:
    text = say("Your race has begun. Tap here for your board.")
    return Banner([text], ask=ask_for(InRace(race_id, Lobby.BOARD)))


def race_panel(lineup: Lineup, player_id: int) -> Panel:
    return panel_of(race_page(lineup, player_id), live=f"race {lineup.race.id}")


def rivals(lineup: Lineup, player_id: int) -> Banner:
    """Show the player's own place first, since a narrow screen cuts the line short."""
    race, panel = lineup.race, race_panel(lineup, player_id)
    if race.is_over:
        return Banner([outcome(lineup)], panel)
    if race.chat_only:
        return Banner(
            [
                say(
                    "The host turned off browser play for this race. Play it with the buttons in "
                    "Discord's chat."
                )
            ],
            panel,
        )
    standings = lineup.standings()
    own = [each for each in standings if each[1].player_id == player_id]
    leaders = [each for each in standings if each not in own and not each[1].has_left][:_LEADERS]
    parts = [
        f"{ordinal(place) if place else ''} {verbatim(racer.name)} {racer.home}/52".strip()
        for place, racer in own + leaders
    ]
    parts.insert(len(own), _deadline(race.deadline))
    return Banner(parts, panel)


def turn_or_deadline(board: Board, player_id: int) -> Banner:
    if board.ending is not None:
        return Banner()
    if board.team is None or not board.team.coop.turns:
        return Banner([_deadline(board.game.deadline)] if board.game.deadline else ())
    coop, turn = board.team
    if turn is None:
        return Banner([say("Anyone who has joined may move next.")])
    whose = say("Turn: {name}", name=verbatim(coop.names.get(turn.player_id, "")))
    return Banner(
        [say("It's your turn.") if turn.player_id == player_id else whose, _deadline(turn.until)]
    )


def _deadline(at: float) -> str:
    return say("Deadline: {when}", when=moment(at))
