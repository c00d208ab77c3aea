"""The fullest lists, with the longest names, in a language as long as the longest of all."""

from datetime import date
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.facts.events import Entrant, Event, Repeat, Terms
from bot.facts.games import Outcome
from bot.facts.ranking import Leaderboard, Line, Period, Query, Tier
from bot.facts.together import Coop, Race, Racer, Remark, Share, Stage
from bot.pages import actions as do
from bot.pages import events as event_pages
from bot.pages import leaderboards as leaderboard_pages
from bot.pages.page import Page, Row
from bot.play.events import standings as events
from bot.play.events.events import LONGEST_NAME, MOST_DEALS, OLDEST_ACCOUNT
from bot.play.ranking import leaderboards
from bot.play.ranking.choices import Choice, Mismatch
from bot.play.ranking.lookups import Standings, Unplaced
from bot.play.together.lineup import Lineup
from bot.play.together.races import MAX_MINUTES, MAX_RACERS
from bot.ui.core.message import Message, texts_of
from bot.ui.together.race_message import race_message
from bot.words import together
from bot.words.saying import speaking
from engine.rules import Difficulty
from tests.bot.words.pseudo import length, pseudo_language

NOW, ID = 1_800_000_000, 2**63 - 1

# Escaping makes "<" three characters and "_" two, and Discord may count an emoji as two.
pytestmark = pytest.mark.parametrize("name", ["<" * 32, "_" * 32, "🂡" * 32, "W" * 32], ids="<_eW")


@pytest.fixture(scope="module")
def longest():
    return pseudo_language()


def sent(page):
    """All that the message says, if Discord would take it."""
    message = Message(page).as_new()
    details = "".join(embed.description for embed in message["embeds"])
    assert length(message["content"]) <= 2000
    assert length(details) <= 4096
    return f"{message['content']}\n{details}"


def asking(**services):
    who = SimpleNamespace(id=ID, server_id=1, at_table=False)
    return SimpleNamespace(who=who, services=SimpleNamespace(**services))


@pytest.mark.parametrize("barred", [0, MAX_RACERS], ids=["placed", "barred"])
@pytest.mark.parametrize("stage", [Stage.LOBBY, Stage.RUNNING, Stage.ENDED])
async def test_a_full_race(longest, name, stage, barred):
    race = Race(1, 1, 0, 3, Difficulty.MEDIUM, MAX_MINUTES, stage, NOW, notice=Remark.HOST_LEFT)
    racers = [
        Racer(n, name, 0, n + 1, Outcome.WON, NOW + n, True, 52, 1000, 1000, 60 * MAX_MINUTES)
        for n in range(MAX_RACERS)
    ]
    with speaking(longest):
        page = (await race_message(Lineup(race, racers, frozenset(range(barred))))).page
    sent(page)
    assert sum(name[0] in line for line in texts_of(page)[1].splitlines()) == MAX_RACERS


@pytest.mark.parametrize("board", Leaderboard)
async def test_a_full_page_of_a_leaderboard(longest, name, board):
    query = Query(board, Period.WEEK, 3, date(2026, 9, 30))
    line = Line(Tier.OTHER, -99_999.5, -52, 1000, ID, 1000, 1000, 36_000, 1000)
    *entries, above, own, below = (
        leaderboards.Entry(99_000 + n, name, line) for n in range(leaderboards.PAGE + 3)
    )
    near = [above, own, below]
    page = leaderboards.LeaderboardPage(query, entries, own, near, 9_900, 100_000, 3, {})
    found = AsyncMock(return_value=Standings(page, name, Unplaced.PLAYS_ELSEWHERE))
    for mismatch in Mismatch:
        chosen = AsyncMock(return_value=Choice(query, mismatch))
        request = asking(lookups=SimpleNamespace(choose=chosen, leaderboard=found))
        with speaking(longest):
            text = sent(await leaderboard_pages.choose(request, do.ChooseLeaderboard(board)))
        assert all(str(entry.place) in text for entry in (*entries, *near))


def an_event(name):
    title = name[0] * LONGEST_NAME
    terms = Terms(
        title, MOST_DEALS, 7, 3, Difficulty.MEDIUM, Repeat.MONTHLY, True, ID, OLDEST_ACCOUNT
    )
    return Event(1, 1, terms, "UTC", NOW, NOW, NOW, NOW, id=1)


def entrants(name, count):
    return [Entrant(99_000 + n, 99_999, 20, 20_000, 20, n, name, "") for n in range(count)]


async def test_a_full_page_of_an_events_standings(longest, name):
    *listed, above, own, below = entrants(name, events.PAGE + 3)
    near = [above, own, below]
    page = events.EventPage(
        *(an_event(name), events.Stage.RUNNING, listed, 9_900, 10_000, 100_000, own, near, None),
        resumes=False,
        barred=False,
        removed=[*range(1, 21)],
    )
    request = asking(event_standings=SimpleNamespace(page=AsyncMock(return_value=page)))
    with speaking(longest):
        text = sent(await event_pages.show(request, do.ShowEvent(1, 1)))
    assert all(str(entrant.place) in text for entrant in (*listed, *near))


async def test_a_full_page_of_the_hall_of_fame(longest, name):
    won = [events.Won(an_event(name), entrants(name, 1000))] * events.HALL_PAGE
    hall = AsyncMock(return_value=SimpleNamespace(won=won, page=2, more=True))
    request = asking(event_standings=SimpleNamespace(hall=hall))
    request.need_server = lambda: 1
    with speaking(longest):
        assert (
            sent(await event_pages.hall(request, do.HallOfFame(2))).count("🥇")
            == 2 * events.HALL_PAGE
        )


def test_the_credits_of_a_crowded_coop_game(longest, name):
    shares = [Share(n, 1000, 52, 21) for n in range(1000)]
    coop = Coop(1, 1, 1, 1, 1, False, None, NOW, [], 1, shares, dict.fromkeys(range(1000), name))
    with speaking(longest):
        lines = together.contributions(coop)
    sent(Page("", rows=[*map(Row, lines)]))
    assert sum(name[0] in line for line in lines) == 25
