"""What each reason and each slip claims is checked by the real rules, on any tap of a board."""

from itertools import permutations

import pytest

from engine import Game, Rules, numbered_deck
from engine.automatic import is_safe
from engine.cards import KING, rank, stacks_on
from engine.choices import free_look, look_through, offer_of, offers, stock_offers
from engine.coach.lines import after
from engine.coach.reasons import Aim, Reason, reason_for
from engine.coach.sight import sight_of
from engine.coach.slips import Habit, slip_of
from engine.moves import DRAW, HOME, Move
from engine.stock import presses_to
from tests.engine.coach.samples import followed
from tests.engine.tables import moves, random_game, table


@pytest.fixture(scope="module")
def positions():
    played = [random_game(seed) for seed in range(24)]
    coached = [game for games in played[:8] for game, _ in followed(games[0])]
    found = [*(game for games in played for game in games[::5]), *coached[::2]]
    return [game.position for game in found if not game.position.won]


def taps(position):
    draws = [offer_of(position, DRAW), look_through(position)] if position.can_draw else []
    return [tap for tap in (*offers(position), *stock_offers(position), *draws) if tap]


def card_taps(position, card, home):
    return [
        one for one in taps(position) if one.move.card == card and (one.move.to == HOME) == home
    ]


def reaches_goal(position, goal, depth):
    """Whether so many more taps, none of which shows a card, let `goal` turn one up."""
    if any(position.turns_up(tap.move) and tap.move.card == goal for tap in taps(position)):
        return True
    quiet = [tap for tap in taps(position) if tap.move != DRAW and not position.turns_up(tap.move)]
    return bool(depth) and any(reaches_goal(after(position, tap), goal, depth - 1) for tap in quiet)


def check_reason(position, tap, reason):
    (card, to), end, talon = tap.move, after(position, tap), position.stock + position.waste
    match reason.aim:
        case Aim.LOOKS:
            assert not end.unseen() & set(talon) and position.unseen() & set(talon)
        case Aim.DRAWS:
            assert tap.move == DRAW
        case Aim.NOT_NEEDED:
            assert to == HOME and is_safe(position, card)
        case Aim.TURNS_UP:
            assert sum(end.hidden) == sum(position.hidden) - 1
        case Aim.TURNS_UP_LONGEST:
            assert max(end.hidden) == max(position.hidden) - 1
        case Aim.MAKES_PLACE:
            assert card_taps(end, reason.card, home=False)
            assert not any(pile and stacks_on(reason.card, pile[-1]) for pile in position.columns)
        case Aim.EMPTIES_FOR:
            assert rank(reason.card) == KING and card_taps(end, reason.card, home=False)
            assert b"" in end.columns and b"" not in position.columns
        case Aim.FREES:
            assert card_taps(end, reason.card, home=True)
            covered = any(reason.card in pile[:-1] for pile in position.columns)
            assert covered or not position.goes_home(reason.card)
        case Aim.UNCOVERS:
            assert card in talon and end.waste[-1] == reason.card
            assert any(move.card == reason.card for move in end.legal_moves())
        case Aim.REACHES:
            assert reason.card in presses_to(end) and reason.card not in presses_to(position)
        case Aim.VIA_COLUMN:
            drawn = position.play_all([DRAW] * tap.draws)
            assert end.score == drawn.score + 5 and end.play(Move(card, HOME))
        case Aim.IN_PASSING:
            assert card in talon and end.recycles == position.recycles
        case Aim.FROM_STOCK:
            assert card in talon
        case Aim.BUILDS_HOME:
            assert end.home == position.home + 1
        case Aim.EMPTIES:
            assert end.columns.count(b"") == position.columns.count(b"") + 1
        case _:  # it claims only to be a move between columns, or back to one
            assert reason.aim is Aim.PREPARES and to != HOME and card not in talon
    assert reason.goal is None or any(reaches_goal(end, reason.goal, depth) for depth in range(4))


def test_every_reason_is_true_and_needs_no_unseen_card(positions):
    aims = set()
    for position in positions:
        for tap in taps(position):
            reason = reason_for(position, tap)
            check_reason(position, tap, reason)
            assert reason == reason_for(sight_of(position).imagined(), tap)
            aims.add(reason.aim)
    assert aims == set(Aim) - {Aim.WINS, Aim.SEARCHES}


def test_a_certain_win_is_one():
    games = [pair for n in range(1, 9) for pair in followed(Game.start(numbered_deck(n), Rules(3)))]
    sure = [(game, advice) for game, advice in games if advice.best.reason.aim is Aim.WINS]
    assert sure
    for game, advice in sure:
        assert not game.position.unseen() and advice.chance == 1
        last, final = list(followed(game))[-1]
        assert final.best.tap is None or last.tap(final.best.tap.moves).position.won


def check_slip(position, played, better, slip):
    ours, theirs = after(position, played), after(position, better)
    card, to = played.move
    match slip.habit:
        case Habit.NO_LOOK:
            assert free_look(position) and not free_look(ours) and ours.score > position.score
        case Habit.IDLE_PASS:
            drawn = len(position.stock + position.waste) / position.rules.draw
            assert ours.recycles > position.recycles and played.moves.count(DRAW) > drawn
        case Habit.SKIPS_COLUMN:
            assert theirs.play(played.move).score == ours.score + 5 and slip.card == card
        case Habit.DRAWS_PAST:
            assert slip.card == better.move.card and slip.card in ours.stock + ours.waste
            tops = [position.play_all([DRAW] * n).waste[-1:] for n in range(len(played.moves))]
            assert bytes([slip.card]) in tops
        case Habit.EARLY_RECYCLE:
            assert ours.recycles > theirs.recycles
        case Habit.TAKES_BACK:
            assert ours.home < position.home and slip.card == card
        case Habit.BLOCKS:
            assert slip.card == better.move.card
            assert played.onto == slip.card or to == better.move.to
        case Habit.EARLY_HOME:
            assert (slip.card, HOME) == played.move and not is_safe(position, card)
        case Habit.NO_TURN_UP:
            assert sum(theirs.hidden) < sum(ours.hidden) == sum(position.hidden)
        case Habit.SHORT_COLUMN:
            assert sorted(ours.hidden, reverse=True) > sorted(theirs.hidden, reverse=True)
        case Habit.REGROUPS:
            assert slip.card in presses_to(position) and slip.card not in presses_to(ours)
        case Habit.COVERS:
            assert slip.card == position.columns[to][-1] != ours.columns[to][-1]
            assert not any(pile[-1:] == bytes([slip.card]) for pile in ours.columns)
            assert any(stacks_on(one, slip.card) and one != card for one in needing_a_place(ours))
        case Habit.FILLS_COLUMN:
            assert position.columns.count(b"") == 1 and not position.columns[to]
            assert any(rank(one) == KING for one in needing_a_place(ours))


def needing_a_place(position):
    firsts = [
        pile[: down + 1] if down or rank(pile[0]) != KING else b""
        for pile, down in zip(position.columns, position.hidden, strict=True)
        if pile
    ]
    return b"".join(firsts) + position.stock + position.waste


def test_every_slip_is_true_and_needs_no_unseen_card(positions):
    habits = set()
    for position in positions:
        found = taps(position)[:7]
        if position.recycles and position.waste and not position.rules.passes:
            found.append(offer_of(position, DRAW, 60))
        for played, better in permutations(found, 2):
            if better.draws < 60 and (slip := slip_of(position, played, better)):
                check_slip(position, played, better, slip)
                assert slip == slip_of(sight_of(position).imagined(), played, better)
                habits.add(slip.habit)
    assert habits == set(Habit)


def test_a_card_is_not_said_to_go_home_before_its_turn():
    position = table("9C", "TD", home="8C 7D")
    assert reason_for(position, offer_of(position, moves("9C f")[0])) == Reason(Aim.BUILDS_HOME)
