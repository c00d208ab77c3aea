"""Which game a command means: the one in play, or else the one to bring back."""

from dataclasses import dataclass, replace

from bot.facts.games import Kind
from bot.play.accounts.players import Caller, Players
from bot.play.games.boards import Board, Boards
from bot.play.games.games import Games
from bot.play.games.news import Notice
from bot.play.games.refusals import GameRefusal, NeedsConsent, OnlyWaiting
from bot.play.games.starts import Starts
from bot.play.games.summary import Summary
from bot.play.games.taps import Taps
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import NoGame, Refusal
from bot.play.together.races import Races
from bot.store.games import SavedGame
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.rules import Rules
from engine.typed import Completion, completions, read_command


@dataclass(eq=False, repr=False)
class InPlay:
    _games: Games
    _players: Players
    _starts: Starts
    _races: Races
    _taps: Taps
    _boards: Boards

    async def show(self, who: Caller) -> Board:
        """Open a race that has begun, the game in play, the one that waited last, or a new one."""
        async with self._players.lock(who.id):
            found = await self._games.open_games(who.id)
            race_id = await self._race_to_open(who, found)
            if found and race_id is None:
                return await self._brought_back(who, found[0])
        if race_id is not None:
            return await self._races.board(who, race_id)
        rules = Rules((await self._players.settings_of(who)).draw)
        try:
            return await self._starts.new(who, rules)
        except NeedsConsent as dealt_meanwhile:
            return await self.resume(who, dealt_meanwhile.game.id)

    async def resume(self, who: Caller, game_id: int) -> Board:
        """Show one of the player's games, and put it in play if it is still open."""
        async with self._players.lock(who.id):
            saved = await self._games.get(game_id)
            if saved.player_id != who.id:
                raise NoGame(GameRefusal.NOT_YOURS)
            return await self._brought_back(who, saved)

    async def look(self, who: Caller, game_id: int) -> Board:
        """Show one of the player's games, or a co-op game of their channel, without resuming it."""
        saved = await self._games.get(game_id)
        team = await self._games.policy(saved).team(saved)
        if not (team.coop.channel_id == who.channel_id if team else saved.player_id == who.id):
            raise NoGame(GameRefusal.NOT_YOURS)
        return await self._boards.of(saved, server_id=who.server_id)

    async def look_at_current(self, who: Caller) -> Board | None:
        saved = await self._games.current(who.id)
        return await self.look(who, saved.id) if saved else None

    async def command(
        self, who: Caller, verb: Verb, detail: str = "", phrasebook: Phrasebook = NO_PHRASES
    ) -> Board:
        """Apply a command as a tap on the game in play."""
        found = await self._games.open_games(who.id)
        if not found:
            raise NoGame(GameRefusal.NONE_IN_PLAY)
        saved, *waiting = found
        if saved.waiting:
            raise Refusal(OnlyWaiting(self._games.summary(saved)))
        if verb is Verb.TYPE and (word := read_command(detail, phrasebook)):
            verb, detail = Verb(word), ""
        board = await self._taps.tap(who, Tap(saved.id, saved.version, verb, detail, phrasebook))
        return replace(board, waiting=tuple(map(self._games.summary, waiting)))

    async def open_games(self, player_id: int) -> list[Summary]:
        """List a player's open games. The one in play, if there is one, comes first."""
        return [self._games.summary(saved) for saved in await self._games.open_games(player_id)]

    async def completions(
        self, player_id: int, typed: str, phrasebook: Phrasebook = NO_PHRASES
    ) -> list[Completion]:
        saved = await self._games.current(player_id)
        return completions(typed, saved.game.position, phrasebook) if saved else []

    async def _race_to_open(self, who: Caller, found: list[SavedGame]) -> int | None:
        """Find a running race to open, unless that needs consent or would end their current one."""
        other = next((saved for saved in found if saved.kind is Kind.RACE), None)
        if other is None:
            return await self._races.awaiting(who.id)
        return None if other.ranked else await self._races.awaiting(who.id, in_place_of=other.id)

    async def _brought_back(self, who: Caller, saved: SavedGame) -> Board:
        await self._players.enter(who)
        news = [Notice.RESUMED] if saved.waiting and not saved.outcome else []
        if not saved.outcome:
            news += await self._boards.greeting(who.id)
        saved = await self._games.bring_back(saved)
        return await self._boards.put_in_play(saved, *news, server_id=who.server_id)
