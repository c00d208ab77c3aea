"""kill -9 at random moments under load."""

import asyncio
import multiprocessing
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.sizes import size
from tests.faults.forked import ForkedBot
from tests.faults.kills import Killing, settings
from tests.standin import StandIn

# Starting is most of a bot's work here, and it waits in between, so three keep two cores busy.
BOTS_AT_ONCE = 3
KILLS_EACH = 25  # then a new database, or the audit would take longer and longer


async def kills(scale):
    times, loop = size(max(int(1000 * scale), 1), 2), asyncio.get_running_loop()
    shares = [min(KILLS_EACH, times - done) for done in range(0, times, KILLS_EACH)]
    audits = []
    with ProcessPoolExecutor(BOTS_AT_ONCE, multiprocessing.get_context("spawn")) as pool:
        runs = [loop.run_in_executor(pool, _one_database, *run) for run in enumerate(shares)]
        for run in asyncio.as_completed(runs):
            audits.append(await run)
            print(f"{sum(audit.kills for audit in audits):,} kills", *audits[-1].faults[:3])
    for heading, name in (
        ("Answered", "turns"),
        ("In flight at a kill", "cut_off"),
        ("Boards checked", "boards"),
        ("Taps checked for a doubled move", "steps"),
        ("Saved, and killed before it was shown", "ahead"),
    ):
        counts = sum((getattr(audit, name) for audit in audits), Counter())
        print(f"{heading}:", ", ".join(f"{n:,} {what}" for what, n in sorted(counts.items())))
    print(f"{sum(audit.results for audit in audits):,} results in {len(audits)} databases")
    faults, done = sum(len(audit.faults) for audit in audits), sum(one.kills for one in audits)
    yield f"{faults} faults in {done:,} kills", not faults and done == times


def _one_database(seed, times):
    return asyncio.run(_killed(seed, times))


async def _killed(seed, times):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord, ForkedBot(discord, folder, **settings()) as bot:
            killing = Killing(bot, seed)
            try:
                await killing.run(times)
            except Exception as error:  # the other databases' findings are still wanted
                killing.audit.faults.append(f"the run broke off: {error!r}\n{bot.output[-2000:]}")
            return killing.audit
