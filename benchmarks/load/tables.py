"""The table in the browser: what a move costs beside a chat tap, and how many tables keep up."""

import asyncio
import time
from contextlib import asynccontextmanager

from benchmarks.load.rig import PLAYERS, Cost, all_ok, klondike, percentile, spread, tally
from benchmarks.sizes import size
from tests.standin.guests import flat_out, paced
from tests.standin.table_guests import TableGuest, browsers, table_settings

IN_CHAT, PROMISED = size(200, 10), 1000
STEPS = size((200, 300, 400, 500, 600, 800, PROMISED, 1250), (10,))
ROUNDS = size(3, 1)


@asynccontextmanager
async def with_tables(in_chat, at_tables):
    """A rig whose `guests` play in chat, and further players who have yet to sit down."""
    async with klondike(in_chat + at_tables, **table_settings()) as rig, browsers(rig.bot) as http:
        rig.guests, others = rig.guests[:in_chat], rig.guests[in_chat:]
        yield (
            rig,
            [TableGuest(guest.player, http, n, events=True) for n, guest in enumerate(others)],
        )


async def seat(guests, at_once=16):
    for first in range(0, len(guests), at_once):
        await asyncio.gather(*(guest.sit_down() for guest in guests[first : first + at_once]))


async def tables(scale):
    for part in (_cpu, _steps):
        async for verdict in part(scale):
            yield verdict


async def _cpu(scale):
    """As many players on one side as on the other, each at their own pace. The sides take turns."""
    async with with_tables(PLAYERS, PLAYERS) as (rig, seated):
        await seat(seated)
        chat, table = Cost(), Cost()
        for _ in range(ROUNDS):
            for cost, guests, every in ((chat, rig.guests, 3), (table, seated, 1)):
                await cost.add(rig, _to_the_end(rig, paced(guests, size(9 * scale, 3), every)))
        for name, cost in (("Chat", chat), ("Table", table)):
            print(f"{name}: {tally(cost.turns, 'kind')}; {tally(cost.turns)}")
            in_children = cost.workers * 1000 / len(cost.turns)
            print(f"  {cost.ms:.2f} ms each ({in_children:.2f} in child processes)")
        ratio = table.ms / chat.ms
        yield (
            f"a move at the table costs {ratio:.2f} of a chat tap; at most a third",
            ratio <= 1 / 3 and all_ok(chat.turns + table.turns),
        )


async def _to_the_end(rig, play):
    """Deals that are made ahead are charged to the side that used the last ones up."""
    turns = await play
    await rig.settle()
    return turns


async def _steps(scale):
    seconds, highest, broken, seated = size(15 * scale, 3), 0, False, 0
    async with with_tables(IN_CHAT, max(STEPS)) as (rig, guests):
        for count in STEPS:
            await seat(guests[seated:count])
            # Many seeded games are about to be stuck, and would all end in the same few seconds.
            await flat_out(guests[seated:count], 10 * (count - seated))
            await rig.settle()
            seated, before, began = count, rig.cpu(), time.monotonic()
            moves, taps = await asyncio.gather(
                paced(guests[:count], seconds, 1), paced(rig.guests, seconds)
            )
            took = time.monotonic() - began
            own, workers = ((now - was) / took for now, was in zip(rig.cpu(), before, strict=True))
            plain = [turn for turn in moves if turn.kind == "move"]
            print(
                f"{count:,} tables: {tally(moves)}; {spread(moves)}. "
                f"Card moves alone: p99 {percentile(plain, 0.99):.0f} ms. Chat: {spread(taps)}. "
                f"Bot {own:.0%} of a core, its children {workers:.0%}; {rig.mebibytes()[0]:.0f} MiB"
            )
            prompt = percentile(moves, 0.99) < 100 and percentile(taps, 0.99) < 250
            broken = broken or not (prompt and all_ok(moves + taps))
            highest = highest if broken else count
    yield (
        f"{highest:,} tables with p99 under 100 ms, beside {IN_CHAT} in chat with p99 under 250; "
        f"at least {PROMISED:,}",
        highest >= PROMISED,
    )
