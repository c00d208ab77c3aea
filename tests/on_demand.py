"""`klondike`, making no deal before it is asked for and no puzzle, since few tests need them."""

from bot.cli import main
from bot.play.dailies.deals import DailyDeals
from bot.play.games.dealer import Dealer


async def _none(*_):
    return None


def main_on_demand(*args, **options):
    Dealer.puzzle = DailyDeals.prepare = _none
    Dealer._top_up = lambda *_: None
    main(*args, **options)


if __name__ == "__main__":
    main_on_demand(prog_name="klondike")
