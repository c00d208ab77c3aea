"""Players of earlier releases get the badges and stars that their stored games have earned."""

import shutil
from datetime import date

from bot.facts.progress import Badge
from bot.store import progress
from bot.store.database import Database
from engine import Game, Rules, read_deck
from engine.finish import finishing_line
from engine.moves import DRAW, parse_move
from tests.bot.store.ranking.test_migration import ALICE, CARA, DAILY, DAN, EVE, FREE, old
from tests.monkey.progress import faults
from tests.world import DATA, EASY

__all__ = ["old"]


async def badges(db, player_id):
    return (await progress.load(db.read, player_id, date(2026, 12, 1))).badges


async def test_format_1(old):
    await old.upgrade()
    assert await faults(old.db.read) == []
    alice = {"win", "own_win", "daily_win", "draw_3", "no_recycle", "race"}
    assert await badges(old.db, ALICE) == alice
    assert await badges(old.db, DAN) == set()
    # Bob's first win had help, and his second a recycle.
    earned = [(await progress.earned_by(old.db.read, game_id)).badges for game_id in (2, 7)]
    assert earned == [(Badge.WIN, Badge.DAILY_WIN), (Badge.OWN_WIN,)]


async def test_format_11(tmp_path):
    db = await Database.open(shutil.copy(DATA / "format-11.db", tmp_path / "klondike.db"))
    try:
        assert await faults(db.read) == []
        codes = set(await db.read.column("SELECT badge FROM badges"))
    finally:
        await db.close()
    assert codes == {"win", "own_win", "daily_win", "draw_3", "no_recycle", "par", "hard", "race"}


async def test_an_old_look_through_is_no_recycle(old):
    for player_id, looks in ((DAN, 1), (EVE, 2)):
        old.sql.execute("DELETE FROM results WHERE player_id = ?", (player_id,))
        game = Game.start(read_deck(EASY), Rules(1)).tap([DRAW] * 25 * looks, auto_play=False)
        game = game.tap([parse_move("AC f")])
        old.add(FREE, player_id=player_id, log=game.tap(finishing_line(game.position)).log)
    await old.upgrade()
    assert await badges(old.db, DAN) - await badges(old.db, EVE) == {Badge.NO_RECYCLE}


async def test_old_months_win_trophies_and_a_past_daily_counts_until_its_month_closed(old):
    for day in range(1, 11):
        old.add(DAILY, player_id=CARA, day=f"2026-11-{day:02}", ended_at=1795000000)
    practice = {"player_id": DAN, "ranked": 0, "board": None}
    old.add(DAILY, day="2026-12-03", deck=EASY[:-5] + "KS KH", **practice)
    old.add(DAILY, day="2026-11-03", deck=EASY[:-8] + "KS KH KD", **practice)
    await old.upgrade()
    assert {Badge.TROPHY, Badge.STREAK_7} <= await badges(old.db, CARA)
    dan = await progress.load(old.db.read, DAN, date(2026, 12, 1))
    assert dan.totals == {date(2026, 12, 1): 2} and dan.month.days[date(2026, 12, 3)] == 2
