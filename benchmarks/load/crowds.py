"""How long players wait: at the promised load, beyond it, and beside a spammer."""

import asyncio
import time

from benchmarks.load.rig import PLAYERS, Cost, all_ok, klondike, percentile, spread, tally
from benchmarks.sizes import size
from tests.standin.guests import flat_out, paced, timed

STEPS = size((400, 500, 600, 700, 800, 900, 1000, 1200), (10,))
CEILING, MOVES_AT_TWICE = 840, 0.8
RUSHING, BESIDE_THE_RUSH = size((300, 200), (10, 10))
SPAM_EACH_SECOND = 20


def _is_prompt(turns):
    return percentile(turns, 0.99) < 250 and percentile(turns, 1) < 3000 and all_ok(turns)


async def crowd(scale):
    async with klondike() as rig:
        turns = await paced(rig.guests, 60 * scale)
        for kind in sorted({turn.kind for turn in turns}):
            some = [turn for turn in turns if turn.kind == kind]
            print(f"{len(some):>6,} {kind}: {spread(some)}")
        yield f"{PLAYERS} players: {tally(turns)}; {spread(turns)}", _is_prompt(turns)
        yield f"{len(rig.discord.violations)} refused payloads", not rig.discord.violations


async def _step(rig, players, seconds):
    """The turns of this many players, and the moves that they got made in a second."""
    await flat_out(rig.guests[:players], players)  # so that their games are in the cache
    await rig.settle()
    cost, began, moves = Cost(), time.monotonic(), rig.moves()
    await cost.add(rig, paced(rig.guests[:players], seconds))
    turns, took = cost.turns, time.monotonic() - began
    made = (rig.moves() - moves) / took
    print(
        f"{players:,} players, {len(turns) / seconds:.0f} taps/s, {made:.0f} moves/s: "
        f"{tally(turns)}; {spread(turns)}; bot {cost.own / took:.0%} of a core, "
        f"its children {cost.workers / took:.0%}"
    )
    return turns, made


async def ceiling(scale):
    """Steps go up until one fails. The next has twice the players of the last that held."""
    seconds, highest, moves, everyone = size(30 * scale, 3), 0, 0, []
    async with klondike(2 * max(STEPS)) as rig:
        for players in STEPS:
            turns, made = await _step(rig, players, seconds)
            everyone += turns
            if not _is_prompt(turns):
                break
            highest, moves = players, made
        yield f"p99 is under 250 ms up to {highest:,} players; {CEILING:,}", highest >= CEILING
        if highest:
            turns, made = await _step(rig, 2 * highest, seconds)
            everyone += turns
            share = made / moves
            yield f"{share:.0%} of those moves at twice the load; 80%", share >= MOVES_AT_TWICE
        lost = sum(turn.outcome in ("unanswered", "error") for turn in everyone)
        yield f"{lost:,} taps unanswered or failed", not lost
        turns = await paced(rig.guests[:PLAYERS], seconds)
        yield f"{PLAYERS} players straight afterwards: {spread(turns)}", _is_prompt(turns)


async def rush(scale):
    """Many open the daily within one second, while others play on."""
    async with klondike(RUSHING + BESIDE_THE_RUSH) as rig:
        rushing = [_Opener(guest.player) for guest in rig.guests[:RUSHING]]
        opened, others = await asyncio.gather(
            paced(rushing, 1, 1), paced(rig.guests[RUSHING:], size(6, 3))
        )
        for name, turns in (("open the daily", opened), ("taps beside them", others)):
            in_time = all(turn.outcome in ("ok", "deferred") for turn in turns)
            yield f"{len(turns)} {name}: {tally(turns)}; {spread(turns)}", in_time


class _Opener:
    def __init__(self, player):
        self.player = player

    async def turn(self):
        return (await timed("daily", self.player.slash("solitaire daily")))[0]


class _Spammer:
    """Asks for each costly thing in turn, and says yes to every question."""

    def __init__(self, player):
        self.player, self.count = player, 0

    async def turn(self):
        self.count += 1
        kind = ("hint", "review", "replay", "new")[self.count % 4]
        options = {"difficulty": "hard"} if kind == "new" else {}
        turn, message = await timed(kind, self.player.slash(f"solitaire {kind}", **options))
        if message is not None and "Replace it" in message.labels:
            turn, _ = await timed(kind, self.player.click(message, "Replace it"))
        return turn


async def spam(scale):
    async with klondike(PLAYERS + 1) as rig:
        *others, last = rig.guests
        spammer, seconds = _Spammer(last.player), size(15 * scale, 3)
        calm, beside, spammed = [], [], []
        for _ in range(2):
            calm += await paced(others, seconds)
            theirs, own = await asyncio.gather(
                paced(others, seconds), paced([spammer], seconds, 1 / SPAM_EACH_SECOND)
            )
            beside, spammed = beside + theirs, spammed + own
        for kind in ("hint", "review", "replay", "new"):
            some = [turn for turn in spammed if turn.kind == kind]
            yield f"spammer's {kind}: {tally(some)}", any(t.outcome == "slowed" for t in some)
        for name, turns in (("without", calm), ("beside", beside)):
            if hints := [turn for turn in turns if turn.kind == "hint"]:
                print(f"Others' hints {name} the spammer: {spread(hints)}")
            yield f"{PLAYERS} others {name} it: {tally(turns)}; {spread(turns)}", _is_prompt(turns)
