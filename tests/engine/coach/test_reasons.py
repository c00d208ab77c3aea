"""What a reason claims is checked by the real rules."""

from engine import Game, Rules, numbered_deck
from engine.automatic import is_safe
from engine.cards import KING, rank
from engine.coach.reasons import Aim, Merit
from engine.moves import DRAW, HOME
from tests.engine.coach.samples import followed


def after(position, taps):
    return position.play_all(move for tap in taps for move in tap.moves)


def check_aim(position, suggestion):
    reason, line = suggestion.reason, suggestion.line
    move = line[0].move
    match reason.aim:
        case Aim.WINS:
            assert after(position, line).won
        case Aim.LOOKS | Aim.DRAWS:
            assert after(position, line).unseen() < position.unseen() and move == DRAW
        case Aim.NOT_NEEDED:
            assert move.to == HOME and is_safe(position, move.card)
        case Aim.TURNS_UP:
            assert position.turns_up(move)
        case Aim.TURNS_UP_LONGEST:
            assert position.hidden[position.source(move.card)] == max(position.hidden)
        case Aim.MAKES_PLACE:
            assert any(tap.move.card == reason.card and tap.onto is not None for tap in line[1:])
        case Aim.EMPTIES:
            assert rank(reason.card) == KING
            assert after(position, line[:1]).columns.count(b"") > position.columns.count(b"")
        case Aim.FREES:
            assert any(tap.move == (reason.card, HOME) for tap in line[1:])
        case Aim.REACHES:
            assert {move.card, reason.card} <= set(position.stock + position.waste)
        case Aim.IN_PASSING:
            assert move.card in position.stock + position.waste
    if reason.goal is not None:
        assert line[-1].move.card == reason.goal and position.turns_up(line[-1].move)


def check_merit(position, best, runner_up):
    ours, theirs = after(position, best.line), after(position, runner_up.line)
    match best.reason.merit:
        case Merit.SCORES_MORE:
            assert ours.score > theirs.score
        case Merit.SAVES_PASS:
            assert ours.recycles < theirs.recycles
        case Merit.KEEPS_COLUMN:
            assert b"" in position.columns and b"" not in theirs.columns
        case Merit.KEEPS_DOWN:
            kept = best.reason.kept
            assert kept in b"".join(ours.columns)
        case Merit.KEEPS_FREE:
            assert best.reason.kept in b"".join(ours.columns)


def test_every_reason_given_is_true():
    aims, merits = set(), set()
    for rules in (Rules(1), Rules(3), Rules(3, 3)):
        for number in range(1, 13):
            for game, (best, runner_up, _) in followed(Game.start(numbered_deck(number), rules)):
                check_aim(game.position, best)
                if runner_up:
                    check_aim(game.position, runner_up)
                    check_merit(game.position, best, runner_up)
                aims.add(best.reason.aim)
                merits.add(best.reason.merit)
    assert aims >= set(Aim) - {Aim.PREPARES} and merits >= set(Merit)
