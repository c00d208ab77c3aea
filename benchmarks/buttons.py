"""How often a board's buttons and text change height: python -m benchmarks.buttons [GAMES]

Plays seeded deals through the bot's own rules and buttons. One player follows the hints, and the
other taps like a newcomer: a move that shows progress if there is one, and otherwise the stock.
"""

import asyncio
import random
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from bot.play.accounts.players import Caller
from bot.play.games.boards import Board
from bot.play.games.verbs import Tap, Verb
from bot.play.services import Services
from bot.store.database import Database
from bot.ui.games.buttons import Rows, count_move_rows, rows
from bot.words.boards import heading, latest
from bot.words.markup import PLAIN
from bot.words.saying import speaking
from bot.workers.pool import Workers
from engine import Game, Rules, deal_code
from engine.rules import Difficulty
from engine.solver.dealing import fresh_deal
from engine.solver.hints import Hint, HintButton, advise, visible_hints

TARGET = 0.05
PHONE_LINE = 42  # letters
_VERBS = {HintButton.NEXT: Verb.NEXT, HintButton.LOOK: Verb.LOOK, HintButton.FINISH: Verb.FINISH}


def lines_of(board: Board) -> int:
    with speaking(markup=PLAIN):
        return sum(-(-len(line) // PHONE_LINE) for line in (heading(board), latest(board)))


def newcomers_tap(game: Game, rng: random.Random) -> Hint | None:
    hints = visible_hints(game.position)
    on_board = [hint for hint in hints if hint.button is HintButton.MOVE]
    return rng.choice(on_board or hints) if hints else None


async def play(services: Services, seed: int, draw: int, hinted: bool) -> list[tuple[int, int]]:
    """The heights of each board until the last, which has other buttons."""
    who, rng = Caller(seed * 8 + draw * 2 + hinted, "player", "player"), random.Random(seed)
    deck, plan = fresh_deal(Rules(draw), Difficulty.WINNABLE, seed)
    board, seen = await services.starts.new(who, Rules(draw), deal=deal_code(deck)), []
    shown: Rows = []
    while board.choices is not None and len(seen) < 200:
        shown = rows(board, count_move_rows(row[0].action.id for row in shown))
        seen.append((len(shown), lines_of(board)))
        game = (await services.games.get(board.game.id)).game
        if hinted or board.choices.can_finish:
            hints, _, plan = advise(game, plan, auto_play=True)
            hint = hints[0] if hints else None
        else:
            hint = newcomers_tap(game, rng)
        if hint is None:
            break
        verb, move = _VERBS.get(hint.button, Verb.MOVE), str(hint.offer.move) if hint.offer else ""
        board = await services.taps.tap(who, Tap(board.game.id, board.game.version, verb, move))
    return seen


async def main(games: int) -> int:
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        db = await Database.open(Path(folder) / "klondike.db")
        services = Services(db, Workers(1))
        for draw, hinted in ((1, True), (3, True), (1, False), (3, False)):
            played = [await play(services, seed, draw, hinted) for seed in range(1, games + 1)]
            taps = [pair for seen in played for pair in pairwise(seen)]
            moved, wrapped = (sum(a[n] != b[n] for a, b in taps) / len(taps) for n in (0, 1))
            print(
                f"Draw {draw}, {'hints' if hinted else 'newcomer'}: of {len(taps):,} taps, "
                f"{moved:.1%} change the rows and {wrapped:.1%} the text's lines on a phone"
            )
            worst = max(worst, moved)
        await db.close()
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 50)))
