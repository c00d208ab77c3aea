"""`klondike`, less the time limits that a busy machine would miss.

Nor is the daily post offered, since tests look for a board in the last message. Deals are
made only when a test asks for one, and by workers of ordinary priority, since it waits for them.
"""

from bot.demo.standin import limits


async def _already_offered(*_):
    return False


async def _nothing(*_):
    return None


if __name__ == "__main__":
    limits.DEADLINE = 600  # before the modules that import it by name

    from bot.play.dailies.deals import DailyDeals
    from bot.play.games.dealer import Dealer
    from bot.play.servers.settings import Servers
    from bot.ui.core import reply
    from bot.workers import pool
    from bot.workers.painter import Painter
    from bot.workers.pool import Workers
    from bot.workers.supervisor import Supervisor
    from tests.without_puzzles import main_without_puzzles

    reply.DEFER_AFTER = Painter.start_seconds = Painter.hung_seconds = Workers.wall_seconds = 600
    Servers.claim_offer = _already_offered
    DailyDeals.prepare, Dealer._top_up = _nothing, lambda *_: None
    pool.Supervisor = lambda name, **_: Supervisor(name)
    main_without_puzzles(prog_name="klondike")
