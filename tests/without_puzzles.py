"""`klondike`, less the search for puzzles, which would keep every test's worker busy."""

from bot.cli import main
from bot.play.games.dealer import Dealer


async def _none(*_):
    return None


def main_without_puzzles(*args, **options):
    Dealer.puzzle = _none
    main(*args, **options)


if __name__ == "__main__":
    main_without_puzzles(prog_name="klondike")
