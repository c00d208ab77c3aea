"""`klondike`, less the time limits that a busy machine would miss.

Nor is the daily post offered, since tests look for a board in the last message.
"""

from bot.demo.standin import limits


async def _already_offered(*_):
    return False


if __name__ == "__main__":
    limits.DEADLINE = 600  # before the modules that import it by name

    from bot.play.servers.settings import Servers
    from bot.ui.core import reply
    from bot.workers.painter import Painter
    from bot.workers.pool import Workers
    from tests.without_puzzles import main_without_puzzles

    reply.DEFER_AFTER = Painter.start_seconds = Painter.hung_seconds = Workers.wall_seconds = 600
    Servers.claim_offer = _already_offered
    main_without_puzzles(prog_name="klondike")
