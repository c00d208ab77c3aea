"""A large event's results. The CSV itself is tested in tests/bot/ui/events."""

import tracemalloc

from bot.facts.events import Terms
from bot.play.accounts.players import Caller

ENTRANTS, DEALS = 500, 20


async def test_the_games_of_a_large_event_are_never_in_memory_together(world):
    admin = Caller(1, "Admin", "Admin", world.guild.id)
    event = await world.services.events.create(admin, Terms("Cup", deals=DEALS))
    counting = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
    world.sql(f"{counting} INSERT INTO players (id, name) SELECT i + 1, 'Sam' FROM n", ENTRANTS)
    world.sql("INSERT INTO entrants SELECT ?, id, -id, 0, 0, 0 FROM players WHERE id > 1", event.id)
    world.sql(
        f"""{counting} INSERT INTO event_games (event_id, player_id, number, points)
        SELECT event_id, player_id, i, player_id + i FROM entrants, n""",
        DEALS,
    )
    world.sql(
        """INSERT INTO results
        (game_id, player_id, board, draw, scoring, day, won, assisted, score, moves, seconds)
        SELECT game_id, player_id, 'free', 1, 'standard', '', 0, 0, 1, 1, 1 FROM event_games"""
    )
    tracemalloc.start()
    try:
        results = await world.services.event_standings.results(admin, event)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(results) == ENTRANTS
    for one, points in results:
        assert points == {n: one.player_id + n for n in range(1, DEALS + 1)}
    assert peak < 1.5 * kept
