"""What a review shows at each step."""

import pytest

from bot.play.games.findings import findings_of
from engine import Game, Rules, read_deck, read_moves
from engine.choices import offers
from engine.coach.advice import Suggestion
from engine.coach.analysis import Analysis
from engine.coach.marking import Marks
from engine.coach.mistakes import Mistake
from engine.coach.reasons import Aim, Reason
from engine.moves import DRAW
from engine.solver import Verdict
from engine.solver.review import Review, review
from tests.world import EASY

# Once the columns have gone home, only the stock's third card can follow them.
DECK = EASY.replace("8C 8D 8H 8S 9C 9D", "9C 9D 8C 8D 8H 8S")
NOTHING = Analysis((), (), Marks(None, {}), None)


def played(*taps):
    game = Game.start(read_deck(DECK), Rules())
    for tap in taps:
        game = game.tap(read_moves(tap, game.position))
    return game


@pytest.mark.parametrize("seen", [True, False])
def test_the_winning_move_is_a_stock_move_once_its_card_is_seen_and_else_a_draw(seen):
    game = played("look" if seen else "ac home")
    (step,) = findings_of(game, review(game), NOTHING).steps
    assert (step.better.move != DRAW, step.better.draws >= 3) == (seen, seen)


def test_the_coachs_lesson_is_kept_where_the_solver_points_to_the_same_position():
    game = played("d", "d")
    tap = offers(played().position)[0]
    mistake = Mistake(0, tap, Suggestion(tap, Reason(Aim.TURNS_UP)), None, 0.9, 0.1, True, 0, 80)
    unsure = Review(Verdict.LOSS, Verdict.WIN, 0, 2, DRAW, "")
    findings = findings_of(game, unsure, NOTHING._replace(mistakes=(mistake,)))
    assert [step.mistake for step in findings.steps] == [mistake]
