"""A board is all that a screen is told about a game. It holds no unseen card."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.facts.clock import ONE_DAY, Clock, day_of
from bot.facts.games import Kind
from bot.facts.players import Player
from bot.facts.progress import Earned
from bot.facts.ranking import Excluded, merit
from bot.play.accounts.players import Players
from bot.play.dailies.standing import DailyStanding, standing_of
from bot.play.games.games import Games
from bot.play.games.news import News, Notice, Rival, SetWaiting
from bot.play.games.summary import Summary
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import NoGame
from bot.play.together.turns import Team
from bot.store import games, progress
from bot.store.accounts.players import names
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.ranking import moderation, results
from engine.cards import Card
from engine.choices import Offer, look_through, offer_of, offers, stock_offers
from engine.coach.advice import Advice
from engine.finish import can_finish
from engine.hints import Hint, HintButton, hint_of
from engine.moves import DRAW, Move
from engine.rules import Scoring
from engine.stuck import is_stuck
from engine.view import View, view_of

_NOBODY = Player(0, "")
_LONG_ABSENCE = 7 * 86_400
_EASY_GAMES = 3


class Answer(NamedTuple):
    """What the last tap led to. It is shown once, and never stored."""

    news: tuple[News, ...] = ()
    moved: tuple[Card, ...] = ()
    hint: Hint | None = None
    next_hint: int = 0
    lost: bool = False  # the solver was asked, and found no way to win
    question: Tap | None = None  # waits for a yes
    menu: bool = False
    late: bool = False  # on a shared board, another tap got there first
    coached: Advice | None = None

    @property
    def advised(self) -> tuple[HintButton, Offer | None] | None:
        """The button that a hint or the coach points to."""
        best = self.coached and self.coached.best
        hint = self.hint or (best and hint_of(best))
        return (hint.button, hint.offer) if hint else None

    @property
    def arrow(self) -> Move | None:
        match self.advised:
            case None | (HintButton.FINISH, _):
                return None
            case (_, offer):
                return offer.move if offer else DRAW


class Choices(NamedTuple):
    """What can be done in an open game."""

    draw: Offer
    can_draw: bool
    moves: list[Offer]  # left out after a tap at the table, which has no buttons for them
    stock_moves: list[Offer]
    look: Offer | None
    can_finish: bool
    stuck: bool
    can_undo: bool
    can_redo: bool
    can_restart: bool
    ruled_out: frozenset[Verb]  # by its kind's rules


class Ending(NamedTuple):
    secret: bool  # others may still play these cards for a result
    streak: int = 0
    stars: int = 0  # of a daily
    daily: DailyStanding | None = None  # of a ranked daily
    rival: Rival | None = None
    beat_rival: bool | None = None  # None for a tie
    compared_by_count: bool = False  # or else by last scores, as under any scoring but standard
    sealed: bool = False  # it has no review or replay yet
    uncounted: tuple[Notice, ...] = ()
    excluded: Excluded | None = None
    earned: Earned = Earned()


@dataclass(frozen=True, slots=True)
class Board:
    game: Summary
    view: View
    owner: Player  # whose settings apply: on a shared board, the starter's
    private: bool  # for its player's eyes only
    clock: tuple[float, float]  # its seconds now, and how long it runs on with no tap
    answer: Answer
    team: Team | None
    choices: Choices | None = None  # while it is open
    ending: Ending | None = None  # once it is over
    waiting: tuple[Summary, ...] = ()  # the owner's other games; only if ended or asked for

    @property
    def in_lesson(self) -> bool:
        """Whether the game is a lesson, and still open."""
        return self.game.kind is Kind.LESSON and self.ending is None

    @property
    def needs_way_out(self) -> bool:
        """Whether the game is open, and either stuck or known to be lost."""
        return self.choices is not None and (self.choices.stuck or self.answer.lost)


_NO_ANSWER = Answer()


@dataclass(eq=False, repr=False)
class Boards:
    _db: Database
    _games: Games
    _players: Players
    _clock: Clock

    async def show(self, game_id: int, *news: News) -> Board:
        """Build any game's board. The caller must check who may see it."""
        return await self.of(await self._games.get(game_id), Answer(news))

    async def of(
        self,
        saved: SavedGame,
        answer: Answer = _NO_ANSWER,
        server_id: int | None = None,
        at_table: bool = False,
    ) -> Board:
        """Build the board for a game. Rankings in it are those of `server_id`.

        Hold no game's lock when calling this, since it may load other games.
        """
        policy = self._games.policy(saved)
        team = await policy.team(saved)
        owner_id = team.coop.starter_id if team else saved.player_id
        owner = (await self._players.find(owner_id) if owner_id else None) or _NOBODY
        secret = await self._games.is_secret(saved)
        over = bool(saved.outcome)
        return Board(
            game=self._games.summary(saved),
            view=view_of(saved.game.position),
            owner=owner,
            private=secret and policy.same_cards_for_many,
            clock=self._games.running_clock(saved),
            answer=answer,
            team=team,
            choices=None if over else _choices(saved, policy.ruled_out(saved), at_table),
            ending=await self._ending(saved, secret, server_id) if over else None,
            waiting=await self.waiting(saved.player_id) if over else (),
        )

    async def put_in_play(
        self, saved: SavedGame, *news: News, server_id: int | None = None
    ) -> Board:
        """Build the board of a game just begun or resumed, naming the game that now waits."""
        waiting = await self.waiting(saved.player_id)
        if not saved.outcome:
            news = (*news, *map(SetWaiting, waiting[:1]))
        if await self._is_first_board(saved):
            easy = (Notice.EASY_FOR_NEWCOMER,) if saved.easy_unasked else ()
            news = (Notice.FIRST_BOARD, *(news or easy))
        return replace(await self.of(saved, Answer(news), server_id), waiting=waiting)

    async def greeting(self, player_id: int) -> tuple[Notice, ...]:
        """Greet a player who has not played for a week. Ask before a new game is begun."""
        last = await games.last_played_at(self._db.read, player_id)
        return (Notice.WELCOME_BACK,) if last and self._clock() - last >= _LONG_ABSENCE else ()

    async def is_due_easy_deal(self, player_id: int) -> bool:
        """Whether the player's next free game is one of a newcomer's first three."""
        if not await self._is_newcomer(player_id):
            return False
        begun = await games.count_begun(self._db.read, player_id, _EASY_GAMES, Kind.FREE)
        return begun < _EASY_GAMES

    async def waiting(self, player_id: int | None) -> tuple[Summary, ...]:
        """List a player's waiting games, the most recently played first."""
        with suppress(NoGame):
            found = await self._games.open_games(player_id) if player_id else []
            return tuple(self._games.summary(saved) for saved in found if saved.waiting)
        return ()

    async def rival(self, saved: SavedGame) -> Rival | None:
        """Find the game that this one tries to beat, unless there is none or it was erased."""
        with suppress(NoGame):
            if saved.rival_id and saved.player_id:
                other = self._games.summary(await self._games.get(saved.rival_id))
                ours, theirs = saved.player_id, other.player_id or 0
                named = await names(self._db.read, None, {ours, theirs})
                return Rival(named.get(theirs), other, None if ours == theirs else named.get(ours))
        return None

    async def uncounted(self, saved: SavedGame) -> tuple[Notice, ...]:
        """Say what a game is left out of. With standard scoring, its title says "unranked"."""
        scoring = saved.game.rules.scoring
        if scoring is Scoring.STANDARD or saved.player_id is None:
            return ()
        match await results.counts_as(self._db.read, saved):
            case results.CountsAs.REPEAT:
                return (Notice.NOT_IN_STATS,)
            case results.CountsAs.CHOSEN if scoring is Scoring.VEGAS:
                return (Notice.NOT_IN_VEGAS_TOTAL,)
        return ()

    async def _is_first_board(self, saved: SavedGame) -> bool:
        """Whether this is a newcomer's only game, and they have yet to make a move in it."""
        if saved.version or saved.outcome or saved.kind is Kind.LESSON or not saved.player_id:
            return False
        newcomer = await self._is_newcomer(saved.player_id)
        return newcomer and await games.count_begun(self._db.read, saved.player_id, 2) == 1

    async def _is_newcomer(self, player_id: int) -> bool:
        return (await self._players.find(player_id) or _NOBODY).newcomer

    async def _ending(self, saved: SavedGame, secret: bool, server_id: int | None) -> Ending:
        sealed = secret and self._games.policy(saved).sealed_while_secret
        ending = Ending(secret, sealed=sealed, uncounted=await self.uncounted(saved))
        if saved.player_id:
            ending = ending._replace(earned=await progress.earned_by(self._db.read, saved.id))
        if saved.player_id and saved.day:
            sql, today = self._db.read, day_of(self._clock())
            streak, _ = await results.streak(sql, saved.player_id, today)
            # The streak is today's, so it would mislead beside an old daily.
            streak = streak if saved.day >= today - ONE_DAY else 0
            daily = await standing_of(self._db.reports, saved, server_id) if saved.ranked else None
            ending = ending._replace(
                streak=streak, stars=await results.stars(sql, saved.id), daily=daily
            )
        if saved.player_id and saved.ranked:
            why = await moderation.exclusion(self._db.read, server_id, saved.player_id, saved.id)
            ending = ending._replace(excluded=why)
        if rival := await self.rival(saved):
            both = self._games.summary(saved), rival.game
            by_count = all(game.own and game.rules.scoring is Scoring.STANDARD for game in both)
            ours, theirs = (_merit(game, by_count) for game in both)
            beat = None if ours == theirs else ours < theirs
            ending = ending._replace(rival=rival, beat_rival=beat, compared_by_count=by_count)
        return ending


def _merit(game: Summary, by_count: bool) -> tuple[float, ...]:
    return merit(game.won, game.assisted, game.own if by_count else None, game.score, game.moves)


def _choices(saved: SavedGame, ruled_out: frozenset[Verb], at_table: bool) -> Choices:
    game, position = saved.game, saved.game.position
    from_stock, finishes = stock_offers(position), can_finish(position)
    return Choices(
        offer_of(position, DRAW),
        position.can_draw,
        [] if at_table else offers(position),
        from_stock,
        look_through(position),
        can_finish=finishes,
        stuck=not (finishes or from_stock) and is_stuck(position),
        can_undo=bool(saved.own_taps or saved.rewound) and Verb.UNDO not in ruled_out,
        can_redo=bool(game.undone),
        can_restart=saved.own_taps > 0 and Verb.RESTART not in ruled_out,
        ruled_out=ruled_out,
    )
