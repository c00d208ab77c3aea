"""`klondike`, less the time limits that a busy machine would miss."""

from bot.demo.standin import limits

if __name__ == "__main__":
    limits.DEADLINE = 600  # before the modules that import it by name

    from bot.cli import main
    from bot.ui.core import reply
    from bot.workers.painter import Painter
    from bot.workers.pool import Workers

    reply.DEFER_AFTER = Painter.start_seconds = Painter.hung_seconds = Workers.wall_seconds = 600
    main(prog_name="klondike")
