"""What the processes hold in memory."""

from benchmarks.load.rig import klondike, tally
from tests.standin.guests import flat_out


async def memory(scale):
    async with klondike() as rig:
        sizes, turns = [], []
        for _ in range(10):
            turns += await flat_out(rig.guests, int(10_000 * scale))
            sizes.append(rig.mebibytes()[0])
        print(f"{len(turns):,} taps: {tally(turns, 'kind')}; {tally(turns)}")
        print("MiB after each tenth:", *(f"{size:.1f}" for size in sizes))
        print("Painter and workers, MiB:", *(f"{size:.0f}" for size in rig.mebibytes()[1:]))
        yield f"at most {max(sizes):.0f} MiB; under 150", max(sizes) < 150
        growth = sizes[-1] - sizes[4]
        yield f"{growth:+.1f} MiB over the second half; under 2", growth < 2
