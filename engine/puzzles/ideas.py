"""The ideas that a puzzle teaches. Each is read off the real position, so it is true of it."""

from collections.abc import Sequence

from engine.choices import Offer
from engine.coach.lines import after
from engine.coach.reasons import Aim, reason_for
from engine.coach.slips import Habit, Slip, slip_of
from engine.moves import HOME
from engine.position import Position, takers
from engine.puzzles.puzzle import Idea
from engine.stock import presses_to


def ideas_of(position: Position, answer: Offer, wrong: Sequence[Offer]) -> list[Idea]:
    """List the ideas that set the answer apart from a wrong choice, the most telling first."""
    aim, card = reason_for(position, answer).aim, answer.move.card
    contested = len(takers(position.columns).get(card, ())) == 1 and any(
        tap.move.to == answer.move.to != HOME for tap in wrong
    )
    threes = position.rules.draw == 3
    holds = {
        Idea.RIGHT_KING: contested and answer.onto is None,
        Idea.RIGHT_CARD: contested and answer.onto is not None,
        Idea.EMPTY_COLUMN: aim is Aim.EMPTIES_FOR,
        Idea.HOLD_BACK: any(_home_too_soon(position, tap, answer) for tap in wrong),
        Idea.BRING_IN_REACH: threes and aim in (Aim.REACHES, Aim.UNCOVERS),
        Idea.MAKE_PLACE: aim is Aim.MAKES_PLACE,
        Idea.GO_HOME: aim is Aim.FREES and answer.move.to == HOME,
        Idea.TURN_UP: position.turns_up(answer.move)
        and not any(position.turns_up(tap.move) for tap in wrong),
        Idea.KEEP_IN_REACH: threes and any(_loses_reach(position, tap, answer) for tap in wrong),
    }
    return [idea for idea in Idea if holds[idea]]


def _home_too_soon(position: Position, tap: Offer, answer: Offer) -> bool:
    """Whether a tap sends home a column's card that another card is waiting to lie on."""
    if answer.move.to == HOME or tap.move.card in position.stock + position.waste:
        return False
    return slip_of(position, tap, answer) == Slip(Habit.EARLY_HOME, tap.move.card)


def _loses_reach(position: Position, tap: Offer, answer: Offer) -> bool:
    """Whether a tap puts a stock card out of reach that the answer plays, or leaves playable."""
    lost = presses_to(position).keys() - presses_to(after(position, tap)).keys() - {tap.move.card}
    end = after(position, answer)
    fits = takers(end.columns)
    kept = {card for card in presses_to(end) if card in fits or end.goes_home(card)}
    return bool(lost & (kept | {answer.move.card}))
