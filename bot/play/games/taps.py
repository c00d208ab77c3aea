"""A tap on a board: who may make it, what it changes, and what to show afterwards."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Any

from bot.play.accounts.players import Caller, Players
from bot.play.dailies.days import Clock
from bot.play.games.advice import Adviser
from bot.play.games.boards import Table, Tables
from bot.play.games.games import Also, Games
from bot.play.games.narration import moved_cards, tell_tap
from bot.play.games.verbs import ASKS_SOLVER, ONLY_LOOKS, PLAYS, Tap, Verb
from bot.play.refusals import NoGame, Refusal, TappedLate
from bot.play.together.coops import Coops
from bot.store.games import Outcome, SavedGame
from bot.store.together.coops import Coop
from engine.automatic import next_playable, waste_plays
from engine.errors import IllegalMove
from engine.finish import finishing_line
from engine.game import Game
from engine.moves import DRAW, Move, parse_move
from engine.rules import Scoring
from engine.solver import Verdict
from engine.typed import read_moves

_VERDICTS = {
    Verdict.WIN: "Yes: this game can still be won.",
    Verdict.LOSS: "No: this game can't be won from here.",
    Verdict.UNKNOWN: "I couldn't tell in time whether this game can still be won.",
}

_DEEDS = {
    Verb.UNDO: "undid a move",
    Verb.REDO: "redid a move",
    Verb.RESTART: "restarted the game",
    Verb.REWIND: "rewound to the last position that I know can be won",
    Verb.RESIGN: "ended the game",
    Verb.JOIN: "joined",
    Verb.LEAVE: "left",
}


@dataclass(slots=True)
class _Change:
    """What a tap comes to. `saved` is committed unless it is the game as it was."""

    saved: SavedGame
    note: str = ""
    extras: dict[str, Any] = field(default_factory=dict)
    also: Also | None = None


class Taps:
    def __init__(
        self,
        games: Games,
        players: Players,
        coops: Coops,
        adviser: Adviser,
        tables: Tables,
        clock: Clock,
    ) -> None:
        self._games = games
        self._players = players
        self._coops = coops
        self._adviser = adviser
        self._tables = tables
        self._clock = clock

    async def command(self, who: Caller, verb: Verb, detail: str = "") -> Table:
        """A tap given as a slash command: on the player's own game, as it stands."""
        saved = await self._games.current(who.id)
        if saved is None:
            raise NoGame("You have no game in progress.")
        return await self.tap(who, Tap(saved.id, saved.version, verb, detail))

    async def tap(self, who: Caller, tap: Tap) -> Table:
        """Raises a Refusal or a MoveError, with the game left as it was."""
        async with self._games.hold(tap.game_id) as saved:
            coop = await self._admit(who, saved, tap)
            change = _held_back(who, saved, tap)
            if change is None and tap.verb not in ASKS_SOLVER:
                change = await self._commit(saved, await self._apply(who, saved, coop, tap))
                _sign(change, who, tap.verb)
        if change is None:
            # The game is let go while the solver thinks, so that other taps don't wait.
            advised = await self._consult(who, saved, tap)
            async with self._games.hold(tap.game_id) as saved:
                change = _held_back(who, saved, tap) or await self._commit(saved, advised)
                if change.saved.version != saved.version:
                    _sign(change, who, tap.verb)
        elif saved.outcome and not saved.is_coop and (current := await self._games.current(who.id)):
            change = _Change(current, "That game is over. This is your current one.")
        return await self._tables.lay(change.saved, change.note, **change.extras)

    async def _admit(self, who: Caller, saved: SavedGame, tap: Tap) -> Coop | None:
        coop = await self._coops.of(saved) if saved.is_coop else None
        if coop is None:
            if saved.player_id != who.id:
                raise NoGame("This is someone else's game, but you can have your own.")
        elif coop.channel_id != who.channel_id:
            raise NoGame("That co-op game belongs to another channel.")
        elif saved.outcome or tap.verb in ONLY_LOOKS:
            return coop
        elif tap.version == saved.version:
            self._coops.permit(who, saved, coop, tap.verb)
        elif tap.verb not in (Verb.JOIN, Verb.LEAVE):
            raise TappedLate(saved)
        await self._players.enter(who)
        return coop

    async def _commit(self, saved: SavedGame, change: _Change) -> _Change:
        if change.saved is not saved:
            now = self._clock()
            new = change.saved
            if not new.outcome:
                new = replace(new, seconds=self._games.seconds_at(saved, now), tapped_at=now)
            change.saved = await self._games.save(new, change.also)
        return change

    async def _apply(self, who: Caller, saved: SavedGame, coop: Coop | None, tap: Tap) -> _Change:
        game, verb = saved.game, tap.verb
        if verb in PLAYS:
            moves = await _moves_of(saved, tap)
            played = game.tap(moves, await self._auto_play(who, saved))
            note = tell_tap(game, played, len(moves))
            if verb is Verb.NEXT and not waste_plays(game.position.play_all(moves)):
                note += " That's the end of the stock."
            also = self._coops.crediting(who, coop, game) if coop else None
            return _Change(_moved_on(saved, played), note, {"moved": moved_cards(played)}, also)
        if verb is Verb.UNDO:
            undone = _undone(saved, game.undo(), _assists(saved, verb))
            return _Change(undone, "Undid the last move.")
        if verb is Verb.REDO:
            redone = game.redo()
            return _Change(_moved_on(saved, redone), "Redid it.", {"moved": moved_cards(redone)})
        if verb is Verb.RESTART:
            if not game.taps:
                raise IllegalMove("This game is already at its start.")
            restarted = replace(_moved_on(saved, game.restart()), assisted=True)
            return _Change(restarted, "Back at the deal.")
        if verb is Verb.RESIGN:
            return _Change(await self._games.left(saved, Outcome.RESIGNED))
        if verb in (Verb.JOIN, Verb.LEAVE):
            if coop is None:
                raise Refusal("Only a co-op game can be joined or left.")
            await self._coops.seat(who, coop, verb is Verb.JOIN)
        return _Change(saved, extras={"menu": verb is Verb.MORE})

    async def _consult(self, who: Caller, saved: SavedGame, tap: Tap) -> _Change:
        helped = replace(saved, assisted=True)
        if tap.verb is Verb.CHECK:
            verdict, plan = await self._adviser.verdict(who.id, saved)
            extras = {"lost": verdict is Verdict.LOSS}
            return _Change(replace(helped, plan=plan or saved.plan), _VERDICTS[verdict], extras)
        if tap.verb is Verb.REWIND:
            return await self._rewind(who, helped)
        number = int(tap.detail) if tap.detail.isdecimal() else 0
        auto_play = await self._auto_play(who, saved)
        advice = await self._adviser.hints(who.id, saved, auto_play, number > 0)
        helped = replace(helped, plan=advice.plan or saved.plan)
        if not advice.hints:
            lost = advice.verdict is Verdict.LOSS
            why = "this game can't be won from here" if lost else "I see no move that helps"
            return _Change(helped, f"No hint: {why}.", {"lost": True})
        number %= len(advice.hints)
        note = {
            Verdict.WIN: "",
            Verdict.LOSS: "This game can't be won from here, but there is still a move to make.",
            Verdict.UNKNOWN: "The search ran out of time, so this is only the best move in view.",
        }[advice.verdict]
        if not note and len(advice.hints) == 1 and tap.detail not in ("", "0"):
            note = "I know of no other good move."
        shown = {"hint": advice.hints[number], "next_hint": number + 1}
        return _Change(helped, note, shown | {"lost": advice.verdict is Verdict.LOSS})

    async def _rewind(self, who: Caller, helped: SavedGame) -> _Change:
        found = await self._adviser.last_win(who.id, helped)
        if found.last_win is None:
            why = "could never be won" if found.deal is Verdict.LOSS else "is too hard for me"
            return _Change(
                helped, f"There is nowhere to rewind to: this deal {why}.", {"lost": True}
            )
        helped = replace(helped, plan=found.plan or helped.plan)
        if found.last_win == helped.game.moves:
            return _Change(helped, _VERDICTS[Verdict.WIN])
        game = await asyncio.to_thread(helped.game.up_to, found.last_win)
        note = f"Rewound to move {game.moves}, the last position that I know can be won."
        return _Change(_undone(helped, game, True), note)

    async def _auto_play(self, who: Caller, saved: SavedGame) -> bool:
        return saved.is_coop or (await self._players.settings_of(who)).auto_play


def _held_back(who: Caller, saved: SavedGame, tap: Tap) -> _Change | None:
    """What to show instead, if the tap is outdated or needs a yes first."""
    if saved.outcome:
        return _Change(saved)
    if tap.verb in ONLY_LOOKS or tap.verb in (Verb.JOIN, Verb.LEAVE):
        return None
    if tap.version != saved.version:
        return _Change(saved, "That board was out of date, so nothing moved. This is the game now.")
    costs_standing = saved.is_contest and not saved.assisted and _assists(saved, tap.verb)
    if not who.consent and (tap.verb is Verb.RESIGN or costs_standing):
        return _Change(saved, extras={"question": tap})
    return None


def _sign(change: _Change, who: Caller, verb: Verb) -> None:
    """On a shared board, everyone should see who took a move back or gave up."""
    if change.saved.is_coop and verb in _DEEDS:
        change.note, change.extras["deed"] = "", (who.nick, _DEEDS[verb])


def _assists(saved: SavedGame, verb: Verb) -> bool:
    if verb is Verb.UNDO:
        return saved.game.rules.scoring is not Scoring.RELAXED and saved.game.last_tap_revealed
    return verb in ASKS_SOLVER or (verb is Verb.RESTART and saved.game.taps > 0)


def _moved_on(saved: SavedGame, game: Game) -> SavedGame:
    return replace(saved, game=game, version=saved.version + 1)


def _undone(saved: SavedGame, game: Game, assists: bool) -> SavedGame:
    counted = game.rules.scoring is not Scoring.RELAXED
    return replace(
        _moved_on(saved, game), undos=saved.undos + counted, assisted=saved.assisted or assists
    )


async def _moves_of(saved: SavedGame, tap: Tap) -> list[Move]:
    position = saved.game.position
    if tap.verb is Verb.DRAW:
        return [DRAW]
    if tap.verb is Verb.NEXT:
        return next_playable(position)
    if tap.verb is Verb.MOVE:
        return [parse_move(tap.detail)]
    if tap.verb is Verb.TYPE:
        chosen_deal = saved.difficulty is None
        return await asyncio.to_thread(read_moves, tap.detail, position, peek=chosen_deal)
    line = await asyncio.to_thread(finishing_line, position)
    if not line:
        raise IllegalMove("This game can't be finished automatically yet.")
    return line
