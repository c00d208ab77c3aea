"""Finding one true thing to say about a day's results. None of them names a card."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.facts.clock import Clock
from bot.facts.posts import STILL_WINNABLE, TalkingPoint, Topic, Turnout
from bot.store import dailies
from bot.store.database import Database
from bot.store.ranking import results
from bot.store.ranking.turnout import DayBoard, keep_losses
from bot.workers.losses import losing_moves
from bot.workers.pool import WorkerFailed, Workers, WorkersBusy

_CLOSE_POINTS = 20
_LONG_AFTER_LOSING = 10  # moves
_MOST_SOLVED = 40  # games, for one post
# Thousands of posts may be due at once. Beyond this rate they do without the solver.
_SEARCHES_AT_ONCE, _SECONDS_PER_SEARCH = 8, 30
_NEED_THE_SOLVER = (Topic.COMMON_LOSS, Topic.STILL_WINNABLE, Topic.EARLY_LOSS)


@dataclass(eq=False, repr=False)
class TalkingPoints:
    _db: Database
    _workers: Workers
    _monotonic: Clock
    _booked_until: float = field(default=0.0, init=False)

    async def new(
        self, board: DayBoard, turnout: Turnout, used: Sequence[str]
    ) -> TalkingPoint | None:
        """Find a point on the topic that has waited longest. `used` has the latest topic last."""
        topics = sorted(_FINDERS, key=lambda topic: used.index(topic) if topic in used else -1)
        solved = False
        for topic in topics:
            if topic in _NEED_THE_SOLVER and not solved:
                solved = True
                await self._solve(board)
            if point := await _FINDERS[topic](board, turnout):
                return point
        return await _cards_home(board, turnout)

    async def again(
        self, board: DayBoard, turnout: Turnout, topic: Topic | None
    ) -> TalkingPoint | None:
        """Find a post's point anew, since a result or a name may have been taken away."""
        point = await _FINDERS[topic](board, turnout) if topic and topic in _FINDERS else None
        return point or await _cards_home(board, turnout)

    async def _solve(self, board: DayBoard) -> None:
        """Have a worker find out where games were lost, and store that with their results."""
        now = self._monotonic()
        booked = max(self._booked_until - now, 0)
        if booked > (_SEARCHES_AT_ONCE - 1) * _SECONDS_PER_SEARCH:
            return
        games = await board.unsolved(_MOST_SOLVED)
        daily = await dailies.load(board.sql, board.day, board.draw) if games else None
        if daily is None:
            return
        self._booked_until = max(self._booked_until, now) + _SECONDS_PER_SEARCH
        with suppress(WorkersBusy, WorkerFailed):  # there are other topics
            found = await self._workers.run(losing_moves, games, board.draw, daily.plan, light=True)
            async with self._db.transaction() as tx:
                await keep_losses(tx, found)


async def _common_loss(board: DayBoard, _: Turnout) -> TalkingPoint | None:
    lost = Counter(move for move, _ in await board.losses() if move > STILL_WINNABLE)
    (move, most), (_move, next_most), *_rest = [*lost.most_common(2), (0, 0), (0, 0)]
    if most > max(next_most, 1):
        return TalkingPoint(Topic.COMMON_LOSS, board.draw, most, move=move)
    return None


async def _still_winnable(board: DayBoard, _: Turnout) -> TalkingPoint | None:
    count = sum(move == STILL_WINNABLE for move, _ in await board.losses())
    return TalkingPoint(Topic.STILL_WINNABLE, board.draw, count) if count else None


async def _early_loss(board: DayBoard, _: Turnout) -> TalkingPoint | None:
    move, moves = min((one for one in await board.losses() if one[0] > 0), default=(0, 0))
    if moves - move >= _LONG_AFTER_LOSING:
        return TalkingPoint(Topic.EARLY_LOSS, board.draw, moves - move, move=move)
    return None


async def _over_par(board: DayBoard, turnout: Turnout) -> TalkingPoint | None:
    _, par = (await dailies.terms(board.sql, board.day)).get(board.draw, (None, None))
    for name, _game, line in turnout.named[:1]:
        if par and line.stars == 3 and line.points > par:
            return TalkingPoint(Topic.OVER_PAR, board.draw, int(line.points) - par, name)
    return None


async def _personal_best(board: DayBoard, turnout: Turnout) -> TalkingPoint | None:
    # From the bottom up, since the top three have their lines already.
    for name, _, line in reversed(turnout.named):
        if line.stars < 2:
            continue
        best = await results.best_daily_before(board.sql, line.player_id, board.day, board.draw)
        if best and line.points > best:
            return TalkingPoint(Topic.PERSONAL_BEST, board.draw, int(line.points) - best, name)
    return None


async def _close_finish(board: DayBoard, _: Turnout) -> TalkingPoint | None:
    match await board.first_two():
        case [first, second] if first.tier == second.tier and second.points:
            if 0 < (gap := int(first.points - second.points)) <= _CLOSE_POINTS:
                return TalkingPoint(Topic.CLOSE_FINISH, board.draw, gap)
    return None


async def _shortest_win(board: DayBoard, turnout: Turnout) -> TalkingPoint | None:
    names = {one.game_id: one.name for one in turnout.named}
    match await board.shortest_wins():
        case [(game_id, moves), (_, next_fewest)] if moves < next_fewest and game_id in names:
            return TalkingPoint(Topic.SHORTEST_WIN, board.draw, moves, names[game_id])
    return None


async def _cards_home(board: DayBoard, _: Turnout) -> TalkingPoint | None:
    home = await board.cards_home()
    return TalkingPoint(Topic.CARDS_HOME, board.draw, home) if home else None


_FINDERS: dict[Topic, Callable[[DayBoard, Turnout], Awaitable[TalkingPoint | None]]] = {
    Topic.COMMON_LOSS: _common_loss,
    Topic.OVER_PAR: _over_par,
    Topic.STILL_WINNABLE: _still_winnable,
    Topic.PERSONAL_BEST: _personal_best,
    Topic.CLOSE_FINISH: _close_finish,
    Topic.EARLY_LOSS: _early_loss,
    Topic.SHORTEST_WIN: _shortest_win,
}
