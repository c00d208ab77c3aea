"""`klondike`, less the time limits that a busy machine would miss.

Nor is the daily post offered, since tests look for a board in the last message. Every daily
is the same deal. The workers have ordinary priority, since a test waits for them.
"""

from bot.demo.standin import limits
from engine import numbered_deck
from engine.coach.playing import ParDeal, Played


async def _already_offered(*_):
    return False


async def _known_daily(*_, **__):
    return ParDeal(numbered_deck(7), "", Played(True, 650, ()))


if __name__ == "__main__":
    limits.DEADLINE = 600  # before the modules that import it by name

    from bot.pictures import warm_up
    from bot.play.games.dealer import Dealer
    from bot.play.servers.settings import Servers
    from bot.ui.core import reply
    from bot.workers import pool
    from bot.workers.painter import Painter
    from bot.workers.pool import Workers
    from bot.workers.supervisor import Supervisor
    from tests.on_demand import main_on_demand

    reply.DEFER_AFTER = Painter.start_seconds = Painter.hung_seconds = Workers.wall_seconds = 600
    Servers.claim_offer, Dealer.par_deal = _already_offered, _known_daily
    pool.Supervisor = lambda name, **_: Supervisor(name)
    warm_up.warm_up = tuple  # most tests see one theme and no win
    main_on_demand(prog_name="klondike")
