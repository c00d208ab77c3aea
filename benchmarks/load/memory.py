"""What the processes hold in memory: in plain play, at the worst moment, and after a long time."""

import asyncio
from collections import defaultdict
from contextlib import suppress

import psutil

from benchmarks import export
from benchmarks.load.rig import klondike, tally
from benchmarks.sizes import size
from bot.workers.pool import Workers
from tests.standin.guests import flat_out, paced

MIB = 2**20
PLAYERS = size(200, 10)
PLAIN_PLAY, SMALL_MACHINE = 230 * MIB, 450 * 10**6
# Proving this deal lost takes 11 million states, so a search of it uses all its time.
HARD_DEAL = {"deal": "19", "draw": 1, "passes": 3}


def _each(read):
    """What `read` says of each process that the benchmark has started, and of their children."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found.append(read(process))
    return found


def _private_of(process):
    return (info := process.memory_info()).rss - info.shared


def _private():
    return sum(_each(_private_of))


def _files():
    """Code and other mapped files, each counted once, as the process that holds most of it."""
    held = defaultdict(int)
    for maps in _each(psutil.Process.memory_maps):
        for each in maps:
            held[each.path] = max(held[each.path], each.rss - each.anonymous)
    return sum(held.values())


def _together(name):
    """Their PSS if nothing else on the machine shared their libraries, as the benchmark does."""
    sizes, alone = _each(psutil.Process.memory_full_info), _private() + _files()
    pss = sum(one.pss for one in sizes)
    each = ", ".join(f"{one.rss / MIB:.0f}" for one in sizes)
    print(f"{name}: {alone / MIB:.0f} MiB alone, PSS {pss / MIB:.0f} here; RSS {each}")
    return max(alone, pss)


class _Peak:
    """The most private memory, sampled 50 times a second, plus the most in files, once a second."""

    def __init__(self):
        self.private, self.files, self.shares = 0, 0, []

    async def watch(self):
        while True:
            self.files = max(self.files, _files())
            for _ in range(50):
                if (private := _private()) > self.private:
                    self.private, self.shares = private, _each(_private_of)
                await asyncio.sleep(0.02)


async def together(scale):
    async with klondike(PLAYERS, hints=False) as rig:
        # The spare worker that found the day's deals has gone by the end of this.
        turns = await flat_out(rig.guests, int(size(20_000, 200) * scale))
        turns += await paced(rig.guests, size(Workers.spare_idle_seconds + 5, 1))
        print(f"{len(turns):,} taps: {tally(turns, 'kind')}")
        total = _together(f"{PLAYERS} players and no hints")
        yield f"{total / MIB:.0f} MiB with no hints; at most 230", total <= PLAIN_PLAY


async def peak(scale):
    most = _Peak()
    watching = asyncio.create_task(most.watch())
    async with klondike(PLAYERS, stored=export.GAMES) as rig:
        turns = await flat_out(rig.guests, int(size(20_000, 200) * scale))
        _together(f"{PLAYERS} players with hints and the coach")
        export.give_games_to_one(rig.bot.database, export.GAMES)
        exporting = asyncio.create_task(export.exported(rig.guests[0].player))
        turns += (await asyncio.gather(paced(rig.guests, 6), _hardest(rig.discord)))[0]
        # With the cores to themselves the searches get further, and hold more.
        for _ in range(size(3, 0)):
            await _hardest(rig.discord)
        print(f"{len(turns):,} taps: {tally(turns, 'kind')}; {tally(turns)}")
        print(f"An export of {len((await exporting).content) / 10**6:.1f} MB was among the jobs")
    watching.cancel()
    total = most.private + most.files
    shares = " + ".join(f"{one / MIB:.0f}" for one in most.shares)
    print(f"At most {shares} MiB private, and {most.files / MIB:.0f} in files")
    served = all(turn.outcome in ("ok", "deferred") for turn in turns)
    yield f"a peak of {total / 10**6:.0f} MB; at most 450", total <= SMALL_MACHINE and served


async def _hardest(discord):
    """A replay, and then a search that uses all its time in each worker at once."""
    ann, bob = discord.player("Ann"), discord.player("Bob")
    board, other = [await one.slash("solitaire new", **HARD_DEAL).shown() for one in (ann, bob)]
    await bob.click(other, "Draw").shown()
    for label in ("More", "Resign", "Resign"):
        await bob.click(other, label).shown()
    assert (await bob.slash("solitaire replay").shown()).files
    await ann.click(board, "More").shown()
    review = bob.slash("solitaire review")
    await asyncio.sleep(0.5)  # it has cheaper searches to make first
    answer = await ann.click(board, "Can I still win?").shown()
    assert "Review" in (await review.shown()).content
    assert "be won" in answer.content, answer.content


async def growth(scale):
    async with klondike() as rig:
        sizes, turns = [], []
        for _ in range(10):
            turns += await flat_out(rig.guests, int(size(10_000, 200) * scale))
            sizes.append(rig.mebibytes()[0])
        print(f"{len(turns):,} taps: {tally(turns, 'kind')}; {tally(turns)}")
        print("The bot's MiB after each tenth:", *(f"{one:.1f}" for one in sizes))
        yield f"at most {max(sizes):.0f} MiB; under 150", max(sizes) < 150
        grown = sizes[-1] - sizes[4]
        yield f"{grown:+.1f} MiB over the second half; under 2", grown < 2
