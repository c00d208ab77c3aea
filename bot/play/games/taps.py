"""A tap on a board: who may make it, what it changes, and what to show afterwards."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.facts.clock import Clock
from bot.facts.games import Outcome
from bot.play.accounts.players import Caller, Players
from bot.play.games import history
from bot.play.games.advice import Adviser
from bot.play.games.boards import Answer, Board, Boards
from bot.play.games.games import Games
from bot.play.games.hints import Finding, consult
from bot.play.games.moves import moved_cards, moves_of, news_of
from bot.play.games.news import DoneBy, Notice, Rewound, SetWaiting, WrongMove
from bot.play.games.policy import ExtraWrite
from bot.play.games.verbs import ASKS_SOLVER, ONLY_LOOKS, PLAYS, SEATING, Tap, Verb
from bot.store.games import SavedGame
from bot.store.inspection.pace import with_pause

_SIGNED = {Verb.UNDO, Verb.REDO, Verb.RESTART, Verb.REWIND, Verb.RESIGN, *SEATING}


class _Result(NamedTuple):
    """What a tap comes to. `saved` is committed unless it is the game as it was."""

    saved: SavedGame
    answer: Answer = Answer()
    extra: ExtraWrite | None = None


@dataclass(eq=False, repr=False)
class Taps:
    _games: Games
    _players: Players
    _adviser: Adviser
    _boards: Boards
    _clock: Clock

    async def tap(self, who: Caller, tap: Tap) -> Board:
        """Apply a tap and build the new board. On a Refusal or MoveError, no game has changed."""
        async with self._players.lock(who.id), self._games.hold(tap.game_id) as saved:
            policy = self._games.policy(saved)
            tap = policy.caught_up(who, saved, tap)
            await policy.check_tap(who, saved, tap)
            await self._players.enter(who)
            result = self._held_back(who, saved, tap)
            if result is None and tap.verb not in ASKS_SOLVER:
                result = await self._commit(who, tap, saved, await self._apply(who, saved, tap))
        if result is None:
            result = await self._ask_solver(who, saved, tap)
        elif saved.outcome and saved.player_id and (current := await self._games.current(who.id)):
            result = _Result(current, Answer((Notice.OVER_SO_SHOWING_CURRENT,)))
        still_waits = result.saved.waiting and not result.saved.outcome
        if saved.waiting and still_waits and tap.version == saved.version:
            result = await self._brought_back(who, result)
        return await self._boards.of(result.saved, result.answer, who.server_id, who.at_table)

    async def _brought_back(self, who: Caller, result: _Result) -> _Result:
        """Put in play a waiting game that has taken a tap, and say which game waits now."""
        async with self._players.lock(who.id):
            saved = await self._games.bring_back(result.saved)
        answer = result.answer if saved.version == result.saved.version else Answer()
        waits = map(SetWaiting, (await self._boards.waiting(who.id))[:1])
        return _Result(saved, answer._replace(news=(*answer.news, *waits)))

    def _held_back(self, who: Caller, saved: SavedGame, tap: Tap) -> _Result | None:
        """What to show instead, if the tap is outdated or needs a yes first."""
        if saved.outcome:
            return _Result(saved)
        if tap.verb in ONLY_LOOKS or tap.verb in SEATING:
            return None
        if tap.version != saved.version:
            shared = self._games.policy(saved).shared
            return _Result(saved, Answer(late=True) if shared else Answer((Notice.OUTDATED,)))
        at_stake = self._games.is_contest(saved) and not saved.assisted
        costly = tap.verb is Verb.RESIGN or (at_stake and history.assists(saved, tap.verb))
        return _Result(saved, Answer(question=tap)) if costly and not who.confirmed else None

    async def _apply(self, who: Caller, saved: SavedGame, tap: Tap) -> _Result:
        game, policy = saved.game, self._games.policy(saved)
        if tap.verb in PLAYS:
            moves = policy.moves_for(saved, await moves_of(saved, tap))
            if isinstance(moves, WrongMove):
                return _Result(saved, Answer((moves,)))
            played = game.tap(moves, await self._auto_play(who, saved))
            beside = await policy.move_effects(who, saved)
            news = (*news_of(game, played, tap.verb, moves), *beside.news)
            answer = Answer(news, moved_cards(played))
            return _Result(history.moved_on(saved, played), answer, beside.write)
        match tap.verb:
            case Verb.UNDO:
                notice = Notice.UNDID_REWIND if saved.rewound else Notice.UNDID
                return _Result(history.undone(saved), Answer((notice,)))
            case Verb.REDO:
                redone = game.redo()
                # Redo is in the menu, which stays open for the next one.
                answer = Answer((Notice.REDID,), moved_cards(redone), menu=True)
                return _Result(history.moved_on(saved, redone), answer)
            case Verb.RESTART:
                return _Result(history.restarted(saved), Answer((Notice.RESTARTED,)))
            case Verb.RESIGN:
                return _Result(await self._games.ended(saved, Outcome.RESIGNED))
            case Verb.JOIN | Verb.LEAVE:
                await policy.seat(who, saved, tap.verb is Verb.JOIN)
        return _Result(saved, Answer(menu=tap.verb is Verb.MORE))

    async def _ask_solver(self, who: Caller, asked: SavedGame, tap: Tap) -> _Result:
        """Answer a tap that needs a worker. No lock is held meanwhile, so the game is rechecked."""
        auto_play = await self._auto_play(who, asked)
        finding = await consult(self._adviser, who.id, asked, tap, auto_play)
        async with self._games.hold(tap.game_id) as saved:
            held_back = self._held_back(who, saved, tap)
            return held_back or await self._commit(who, tap, saved, _advised(saved, tap, finding))

    async def _commit(self, who: Caller, tap: Tap, old: SavedGame, result: _Result) -> _Result:
        new, answer, extra = result
        if new is not old:
            if not new.outcome:
                now, pace = self._clock(), old.pace
                if old.version and not old.waiting:
                    pace = with_pause(pace, now - old.tapped_at)
                seconds = self._games.seconds_at(old, now)
                has_receipt = tap.receipt and new.version != old.version
                last_ask = f"{new.version} {tap.receipt}" if has_receipt else new.last_ask
                new = replace(new, seconds=seconds, tapped_at=now, pace=pace, last_ask=last_ask)
            new = await self._games.save(old, new, extra)
        fruitless = tap.verb is Verb.REWIND and new.version == old.version
        if self._games.policy(new).shared and tap.verb in _SIGNED and not fruitless:
            answer = answer._replace(news=(DoneBy(await self._players.name_of(who), tap.verb),))
        return _Result(new, answer)

    async def _auto_play(self, who: Caller, saved: SavedGame) -> bool:
        policy = self._games.policy(saved)
        chosen = policy.shared or (await self._players.settings_of(who)).auto_play
        return policy.auto_play(saved, chosen)


def _advised(saved: SavedGame, tap: Tap, finding: Finding) -> _Result:
    helped = replace(history.marked(saved, tap.verb), plan=finding.plan or saved.plan)
    if finding.rewind_to is None:
        return _Result(helped, finding.answer)
    rewound = history.rewound(helped, finding.rewind_to)
    return _Result(rewound, Answer((Rewound(rewound.game.moves),)))
