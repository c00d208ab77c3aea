"""The table in the browser: what a move costs beside a chat tap, and how many tables keep up."""

import asyncio
import time
from contextlib import asynccontextmanager

from benchmarks.load.rig import PLAYERS, Cost, all_ok, klondike, percentile, spread, tally
from benchmarks.sizes import size
from tests.standin.guests import flat_out, paced
from tests.standin.table_guests import TableGuest, browsers, table_settings

IN_CHAT, PROMISED = size(200, 10), 600
STEPS = size((200, 300, 400, 500, PROMISED, 700, 800, 1000), (10,))
FLOOD, CHAT_BESIDE_IT_MS = size(1500, 10), 500
ROUNDS = size(3, 1)


@asynccontextmanager
async def with_tables(in_chat, at_tables):
    """A rig whose `guests` play in chat, and further players who have yet to sit down."""
    async with klondike(in_chat + at_tables, **table_settings()) as rig, browsers(rig.bot) as http:
        rig.guests, others = rig.guests[:in_chat], rig.guests[in_chat:]
        yield (
            rig,
            [
                TableGuest(guest.player, http, n, events=True, puzzles=True)
                for n, guest in enumerate(others)
            ],
        )


async def seat(guests, at_once=16):
    for first in range(0, len(guests), at_once):
        await asyncio.gather(*(guest.sit_down() for guest in guests[first : first + at_once]))


async def cpu(scale):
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


async def _sit_down(rig, guests):
    await seat(guests)
    # Many seeded games are about to be stuck, and would all end in the same few seconds.
    await flat_out(guests, 10 * len(guests))
    await rig.settle()


async def _play(rig, guests, seconds):
    """The turns of these tables at a move a second, and of those in chat beside them."""
    before, began = rig.cpu(), time.monotonic()
    moves, taps = await asyncio.gather(paced(guests, seconds, 1), paced(rig.guests, seconds))
    took = time.monotonic() - began
    own, workers = ((now - was) / took for now, was in zip(rig.cpu(), before, strict=True))
    plain = [turn for turn in moves if turn.kind == "move"]
    print(
        f"{len(guests):,} tables, {len(moves) / took:.0f} asks/s: {tally(moves)}; {spread(moves)}. "
        f"Card moves alone: p99 {percentile(plain, 0.99):.0f} ms. Chat: {spread(taps)}. "
        f"Bot {own:.0%} of a core, its children {workers:.0%}; {rig.mebibytes()[0]:.0f} MiB"
    )
    return moves, taps


async def tables(scale):
    """Steps go up until one fails."""
    seconds, highest = size(15 * scale, 3), 0
    async with with_tables(IN_CHAT, max(STEPS)) as (rig, guests):
        for count in STEPS:
            await _sit_down(rig, guests[highest:count])
            moves, taps = await _play(rig, guests[:count], seconds)
            prompt = percentile(moves, 0.99) < 100 and percentile(taps, 0.99) < 250
            if not (prompt and all_ok(moves + taps)):
                break
            highest = count
    yield (
        f"{highest:,} tables with p99 under 100 ms, beside {IN_CHAT} in chat with p99 under 250; "
        f"at least {PROMISED:,}",
        highest >= PROMISED,
    )


async def flood(scale):
    """More tables than can keep up. They must wait their turn, and chat must not."""
    async with with_tables(IN_CHAT, FLOOD) as (rig, guests):
        await _sit_down(rig, guests)
        moves, taps = await _play(rig, guests, size(15 * scale, 3))
    p99 = percentile(taps, 0.99)
    yield (
        f"chat: {tally(taps)}; p99 {p99:.0f} ms; under {CHAT_BESIDE_IT_MS}",
        p99 < CHAT_BESIDE_IT_MS and all_ok(taps),
    )
    yield f"tables: {tally(moves)}", all_ok(moves)
