import asyncio

from bot.pages.actions import Puzzles
from bot.play.games.verbs import Verb
from bot.web import limits
from bot.web.asks import TableTap
from bot.web.turns import Turns


async def test_asks_wait_their_turn_and_none_waits_behind_a_slower_kind():
    turns, begun, answered = Turns(), [], asyncio.Event()

    async def ask(name, what):
        async with turns.turn_for(what):
            begun.append(name)
            await answered.wait()

    asks = {"hint": TableTap(1, 0, Verb.HINT, 0, None), "move": TableTap(1, 0, Verb.DRAW, 0, None)}
    asks |= {"page": Puzzles(), "rewind": TableTap(1, 0, Verb.REWIND, 0, None)}
    tasks = [asyncio.create_task(ask(*each)) for each in asks.items() for _ in range(100)]
    await asyncio.sleep(0)
    assert [*map(begun.count, asks)] == [limits.HINTS_AT_ONCE, limits.MOVES_AT_ONCE, 100, 100]
    answered.set()
    await asyncio.gather(*tasks)
    assert len(begun) == 400
