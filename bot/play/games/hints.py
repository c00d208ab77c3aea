"""The taps that ask a worker: Hint, Coach, "Can I still win?" and Rewind."""

from typing import NamedTuple

from bot.play.games.advice import Adviser
from bot.play.games.boards import Answer
from bot.play.games.news import Notice
from bot.play.games.verbs import Tap, Verb
from bot.store.games import SavedGame
from engine.hints import Advice
from engine.solver import Verdict
from engine.solver.review import Review

_VERDICTS = {
    Verdict.WIN: Notice.WINNABLE,
    Verdict.LOSS: Notice.LOST,
    Verdict.UNKNOWN: Notice.UNDECIDED,
}


class Finding(NamedTuple):
    answer: Answer
    plan: str = ""  # a winning line to keep
    rewind_to: int | None = None  # a number of moves


async def consult(
    adviser: Adviser, asker: int, saved: SavedGame, tap: Tap, auto_play: bool
) -> Finding:
    if tap.verb is Verb.CHECK:
        verdict, plan = await adviser.verdict(asker, saved)
        return Finding(Answer((_VERDICTS[verdict],), lost=verdict is Verdict.LOSS), plan)
    if tap.verb is Verb.COACH:
        return Finding(Answer(coached=await adviser.coach(asker, saved)))
    if tap.verb is Verb.REWIND:
        return _rewind(saved, await adviser.last_win(asker, saved))
    number = int(tap.detail) if tap.detail.isdecimal() else 0
    advice = await adviser.hints(asker, saved, auto_play, number > 0)
    return Finding(_hint(advice, number), advice.plan)


def _hint(advice: Advice, number: int) -> Answer:
    hints, lost = advice.hints, advice.verdict is Verdict.LOSS
    if not hints:
        return Answer((Notice.NO_HINT_AS_LOST if lost else Notice.NO_HINT,), lost=True)
    news: tuple[Notice, ...] = ()
    if advice.verdict is not Verdict.WIN:
        news = (Notice.HINT_THOUGH_LOST if lost else Notice.HINT_UNPROVED,)
    elif number and len(hints) == 1:
        news = (Notice.NO_OTHER_HINT,)
    number %= len(hints)
    return Answer(news, hint=hints[number], next_hint=number + 1, lost=lost)


def _rewind(saved: SavedGame, found: Review) -> Finding:
    if found.last_win is None:
        why = Notice.NEVER_WINNABLE if found.deal is Verdict.LOSS else Notice.TOO_HARD_TO_REWIND
        return Finding(Answer((why,), lost=True))
    if found.last_win == saved.game.moves:
        return Finding(Answer((Notice.WINNABLE,)), found.plan)
    return Finding(Answer(), found.plan, found.last_win)
