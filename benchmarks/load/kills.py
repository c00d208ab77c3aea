"""kill -9 at random moments under load."""

import tempfile

from tests.faults.kills import kill_under_load
from tests.standin import BotProcess, StandIn


async def kills(scale):
    times = max(int(100 * scale), 1)
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord, BotProcess(discord, folder) as bot:
            audit = await kill_under_load(bot, times)
    print(
        f"{times} kills, with {audit.cut_off:,} interactions in flight; {audit.turns:,} answered; "
        f"{audit.boards:,} boards checked, {audit.ahead} of them a move behind the database; "
        f"{audit.results:,} results"
    )
    yield f"{len(audit.faults)} faults {audit.faults[:5] or ''}", not audit.faults
