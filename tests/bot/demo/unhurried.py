"""`klondike`, less the time limits that a busy machine would miss.

Nor is the daily post offered, since tests look for a board in the last message. Its workers
have ordinary priority, since a test waits for them.
"""

from bot.demo.standin import limits


async def _already_offered(*_):
    return False


if __name__ == "__main__":
    limits.DEADLINE = 600  # before the modules that import it by name

    from bot.play.servers.settings import Servers
    from bot.ui.core import reply
    from bot.workers import pool
    from bot.workers.painter import Painter
    from bot.workers.pool import Workers
    from bot.workers.supervisor import Supervisor
    from tests.on_demand import main_on_demand

    reply.DEFER_AFTER = Painter.start_seconds = Painter.hung_seconds = Workers.wall_seconds = 600
    Servers.claim_offer = _already_offered
    pool.Supervisor = lambda name, **_: Supervisor(name)
    main_on_demand(prog_name="klondike")
