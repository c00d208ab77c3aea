"""How long players wait: at the promised load, beyond it, and beside a spammer."""

import asyncio
import time

from benchmarks.load.rig import Cost, all_ok, klondike, percentile, spread, tally
from tests.standin.guests import paced, timed

STEPS = (450, 600, 750, 900, 1050, 1200, 1500, 2000, 3000)
SPAM_EACH_SECOND = 20


def _is_prompt(turns):
    return percentile(turns, 0.99) < 250 and percentile(turns, 1) < 3000 and all_ok(turns)


async def crowd(scale):
    async with klondike() as rig:
        turns = await paced(rig.guests, 60 * scale)
        for kind in sorted({turn.kind for turn in turns}):
            some = [turn for turn in turns if turn.kind == kind]
            print(f"{len(some):>6,} {kind}: {spread(some)}")
        yield f"500 players: {tally(turns)}; {spread(turns)}", _is_prompt(turns)
        yield f"{len(rig.discord.violations)} refused payloads", not rig.discord.violations


async def ceiling(scale):
    seconds, highest, broken, lost = 15 * scale, 0, False, 0
    async with klondike(max(STEPS)) as rig:
        for players in STEPS:
            cost, began = Cost(), time.monotonic()
            await cost.add(rig, paced(rig.guests[:players], seconds))
            turns, took = cost.turns, time.monotonic() - began
            served = sum(turn.outcome in ("ok", "deferred") for turn in turns)
            print(
                f"{players:,} players, {len(turns) / seconds:.0f} taps/s, {served / took:.0f} "
                f"served: {tally(turns)}; {spread(turns)}; bot {cost.own / took:.0%} of a core, "
                f"{rig.mebibytes()[0]:.0f} MiB"
            )
            broken = broken or not _is_prompt(turns)
            highest = highest if broken else players
            lost += sum(turn.outcome in ("unanswered", "error") for turn in turns)
        print(f"The last step with p99 under 250 ms and none turned away: {highest:,} players")
        yield f"{lost:,} taps unanswered or failed", not lost
        turns = await paced(rig.guests[:500], seconds)
        yield f"500 players straight afterwards: {spread(turns)}", _is_prompt(turns)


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
    async with klondike(501) as rig:
        *others, last = rig.guests
        spammer, seconds = _Spammer(last.player), 15 * scale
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
            hints = [turn for turn in turns if turn.kind == "hint"]
            print(f"Others' hints {name} the spammer: {spread(hints)}")
            yield f"500 others {name} it: {tally(turns)}; {spread(turns)}", _is_prompt(turns)
