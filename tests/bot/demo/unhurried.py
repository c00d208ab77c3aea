"""`klondike`, less the time limits that a busy machine would miss."""

from bot.demo.standin import limits

if __name__ == "__main__":
    limits.DEADLINE = 600  # before the modules that import it by name

    from bot.ui.core import reply
    from bot.workers.painter import Painter
    from bot.workers.pool import Workers
    from tests.without_puzzles import main_without_puzzles

    reply.DEFER_AFTER = Painter.start_seconds = Painter.hung_seconds = Workers.wall_seconds = 600
    main_without_puzzles(prog_name="klondike")
