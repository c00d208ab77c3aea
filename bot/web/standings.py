"""Other people: a leaderboard, a race's standings, and whose turn it is."""

from bot.play.accounts.players import Caller
from bot.play.games.boards import Board
from bot.play.ranking.choices import Day
from bot.play.ranking.leaderboards import Entry, OwnRecord
from bot.play.services import Services
from bot.play.together.lineup import Lineup
from bot.store.ranking.periods import Leaderboard
from bot.web.asks import Fields
from bot.web.forms import draw_field
from bot.web.menus import opens
from bot.web.messages import Company, Field, Panel, Row, Tone
from bot.words import races, ranking
from bot.words.figures import moment, ordinal, with_medal
from bot.words.saying import say, say_as, verbatim

_LEADERS = 3


async def leaderboard(services: Services, who: Caller, asked: Fields) -> Panel:
    which: Day | Leaderboard = Day.TODAY
    if (name := asked.text("board", which)) != which:
        which = Day(name) if name in tuple(Day) else asked.choice("board", Leaderboard)
    draw = 3 if asked.number("draw", default=await services.players.draw_of(who, None)) == 3 else 1
    query = (await services.lookups.choose(who, which, None, draw)).query
    found = await services.lookups.leaderboard(who, query, asked.number("page", default=1))
    options = [
        (Day.TODAY, say("Today's daily")),
        (Day.YESTERDAY, say("Yesterday's daily")),
        *((one, ranking.board_name(one)) for one in Leaderboard if one is not Leaderboard.DAY),
    ]
    fields = [Field("board", say("Leaderboard"), which, options), draw_field(draw)]
    buttons = [opens(say("Show"), "leaderboard", Tone.PRIMARY)]
    if isinstance(found, OwnRecord):
        heading, *lines = ranking.own_record_lines(found)
        return Panel(heading, lines, buttons, fields=fields)
    page = found.page
    for label, step in ((say_as("page", "Previous"), -1), (say_as("page", "Next"), 1)):
        if 1 <= (to := page.number + step) <= page.pages:
            buttons.append(opens(label, "leaderboard", board=which, draw=draw, page=to))
    own = [page.own] if page.own is not None and page.own not in page.entries else []
    rows = [_row(query.board, entry, who) for entry in page.entries + own]
    return Panel(ranking.heading(query), [ranking.footer(found)], buttons, rows, fields)


def _row(board: Leaderboard, entry: Entry, who: Caller) -> Row:
    place = with_medal(entry.place) if entry.has_medal else ordinal(entry.place)
    cells = [place, verbatim(entry.name), ranking.line_text(board, entry.line)]
    return Row(cells, entry.line.player_id == who.id)


def race(lineup: Lineup, player_id: int) -> Panel:
    deadline = say("Deadline: {when}", when=moment(lineup.race.deadline))
    rows = [
        Row(races.standing(lineup, place, racer), racer.player_id == player_id)
        for place, racer in lineup.standings()
    ]
    state = races.outcome(lineup) if lineup.race.is_over else deadline
    return Panel(races.heading(lineup.race), [state], rows=rows, live="standings")


def rivals(lineup: Lineup, player_id: int) -> Company:
    """The player's own place comes first, since a narrow screen cuts the line short."""
    if lineup.race.is_over:
        return Company([races.outcome(lineup)], race(lineup, player_id))
    if lineup.race.chat_only:
        return Company([say("The host has kept this race to chat.")], race(lineup, player_id))
    standings = lineup.standings()
    own = [each for each in standings if each[1].player_id == player_id]
    leaders = [each for each in standings if each not in own][:_LEADERS]
    parts = [
        " ".join(
            [ordinal(place) if place else "", verbatim(racer.name), f"{racer.home}/52"]
        ).strip()
        for place, racer in own + leaders
    ]
    return Company(parts, race(lineup, player_id))


def turns(board: Board, player_id: int) -> Company:
    assert board.team is not None
    coop, turn = board.team
    if board.choices is None or not coop.turns:
        return Company()
    if turn is None:
        return Company([say("Anyone who has joined may move next.")])
    if turn.player_id == player_id:
        return Company([say("It's your turn.")])
    return Company([say("Turn: {name}", name=verbatim(coop.names.get(turn.player_id, "")))])
