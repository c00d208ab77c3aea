"""A board is all that a screen is told about a game. It holds no unseen card."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play.accounts.players import Players
from bot.play.dailies.days import Clock
from bot.play.dailies.standing import DailyStanding, standing_of
from bot.play.games.games import Games
from bot.play.games.news import News, Rival, SetWaiting
from bot.play.games.summary import Summary
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import NoGame
from bot.play.together.turns import Team
from bot.store.accounts.players import Player
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.ranking import results
from bot.store.ranking.order import merit
from bot.store.ranking.periods import Leaderboard, day_of
from engine.cards import Card
from engine.choices import Offer, look_through, offer_of, offers, stock_offers
from engine.coach.advice import Advice
from engine.deals import deal_code
from engine.finish import can_finish
from engine.moves import DRAW, Move
from engine.solver.hints import Hint, HintButton
from engine.stuck import is_stuck
from engine.view import View, view_of

_NOBODY = Player(0, "")


class Answer(NamedTuple):
    """What the last tap came to. It is shown once, and never stored."""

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
        if self.hint is not None:
            return self.hint.button, self.hint.offer
        if self.coached is None or self.coached.best is None:
            return None
        tap = self.coached.best.tap
        if tap is None:
            return HintButton.FINISH, None
        if tap.move == DRAW:
            return HintButton.LOOK if tap.draws else HintButton.DRAW, tap
        return HintButton.STOCK if tap.draws else HintButton.MOVE, tap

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
    deal: str | None  # its number or code; None while others may still play these cards
    streak: int = 0
    daily: DailyStanding | None = None  # of a ranked daily
    rival: Rival | None = None
    beat_rival: bool | None = None  # None for a tie
    sealed: bool = False  # it has no review or replay yet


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


_NO_ANSWER = Answer()


class Boards:
    def __init__(self, db: Database, games: Games, players: Players, clock: Clock) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._clock = clock

    async def show(self, game_id: int, *news: News) -> Board:
        """A game as it stands. The caller answers for who sees it."""
        return await self.of(await self._games.get(game_id), Answer(news))

    async def of(
        self,
        saved: SavedGame,
        answer: Answer = _NO_ANSWER,
        server_id: int | None = None,
        at_table: bool = False,
    ) -> Board:
        """Call this holding no game, as it may look at others. Places are `server_id`'s."""
        policy = self._games.policy(saved)
        team = await policy.team(saved)
        owner_id = team.coop.starter_id if team else saved.player_id
        owner = (await self._players.find(owner_id) if owner_id else None) or _NOBODY
        secret = await self._games.is_secret(saved)
        private = secret and policy.same_cards_for_many
        clock = self._games.running_clock(saved)
        shown = self._games.summary(saved), view_of(saved.game.position), owner, private, clock
        if not saved.outcome:
            return Board(*shown, answer, team, _choices(saved, policy.ruled_out(saved), at_table))
        ending = await self._ending(saved, secret, server_id)
        return Board(*shown, answer, team, None, ending, await self.waiting(saved.player_id))

    async def put_in_play(
        self, saved: SavedGame, *news: News, server_id: int | None = None
    ) -> Board:
        """For a game just begun or brought back: it also tells which one waits now."""
        waiting = await self.waiting(saved.player_id)
        if not saved.outcome:
            news = (*news, *map(SetWaiting, waiting[:1]))
        return replace(await self.of(saved, Answer(news), server_id), waiting=waiting)

    async def waiting(self, player_id: int | None) -> tuple[Summary, ...]:
        """The last to wait comes first."""
        with suppress(NoGame):
            found = await self._games.open_games(player_id) if player_id else []
            return tuple(self._games.summary(saved) for saved in found if saved.waiting)
        return ()

    async def rival(self, saved: SavedGame) -> Rival:
        player = await self._players.find(saved.player_id) if saved.player_id else None
        return Rival(player.name if player else None, self._games.summary(saved))

    async def _ending(self, saved: SavedGame, secret: bool, server_id: int | None) -> Ending:
        number = saved.deal_number
        deal = deal_code(saved.game.deck) if number is None else str(number)
        sealed = secret and self._games.policy(saved).sealed_while_secret
        ending = Ending(None if secret else deal, sealed=sealed)
        if saved.player_id and self._games.policy(saved).leaderboard(saved) is Leaderboard.DAILIES:
            streak, _ = await results.streak(self._db.read, saved.player_id, day_of(self._clock()))
            ending = ending._replace(
                streak=streak, daily=await standing_of(self._db.reports, saved, server_id)
            )
        if saved.rival_id is not None:
            with suppress(NoGame):
                rival = await self.rival(await self._games.get(saved.rival_id))
                ours, theirs = _merit(self._games.summary(saved)), _merit(rival.game)
                beat = None if ours == theirs else ours < theirs
                ending = ending._replace(rival=rival, beat_rival=beat)
        return ending


def _merit(game: Summary) -> tuple[float, ...]:
    return merit(game.won, game.assisted, game.score, game.moves)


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
        can_undo=bool(game.taps or saved.rewound) and Verb.UNDO not in ruled_out,
        can_redo=bool(game.undone),
        can_restart=game.taps > 0 and Verb.RESTART not in ruled_out,
        ruled_out=ruled_out,
    )
