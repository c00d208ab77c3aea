"""Starting a game of one's own: a fresh deal, a chosen one, a challenge, or playing on."""

from dataclasses import dataclass, replace

from bot.facts.clock import Clock
from bot.facts.games import Kind
from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.games.boards import Board, Boards
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.games.news import Dealt, News, Notice, PlayingOn
from bot.play.games.refusals import GameRefusal
from bot.play.refusals import NoGame, Refusal
from bot.store.games import SavedGame
from engine.deals import deal_code, numbered_deck, read_deal
from engine.game import Best, Game
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.rules import Difficulty, Rules, Scoring


def short_deal(text: str, phrasebook: Phrasebook = NO_PHRASES) -> str:
    """A chosen deal as its number or else its code, which fit in a button. Raises BadDeal."""
    deck = read_deal(text, phrasebook)
    digits = "".join(letter for letter in text if letter in "0123456789").lstrip("0") or "0"
    return digits if len(digits) <= 18 and numbered_deck(int(digits)) == deck else deal_code(deck)


@dataclass(eq=False, repr=False)
class Starts:
    _games: Games
    _players: Players
    _boards: Boards
    _dealer: Dealer
    _allowances: Allowances
    _clock: Clock

    async def new(
        self,
        who: Caller,
        rules: Rules,
        difficulty: Difficulty | None = None,
        deal: str = "",
        after_lesson: bool = False,
    ) -> Board:
        """Start a free game, on a fresh deal or the one that `deal` names. Raises NeedsConsent.

        With no difficulty, a fresh deal is easy after the lesson and in a newcomer's first games.
        """
        if deal and difficulty is not None:
            raise Refusal(GameRefusal.DEAL_AND_DIFFICULTY)
        if deal:
            deal = short_deal(deal)
            number = int(deal) if deal.isdigit() else None
            new = self.blank(who.id, Game.start(read_deal(deal), rules))
            return await self._begin(who, replace(new, deal_number=number), Dealt(None, number))
        async with self._players.lock(who.id):
            await self.admit(who, Kind.FREE)
            usual = rules.scoring is Scoring.STANDARD and rules.passes is None
            for_newcomer = difficulty is None and await self._boards.is_due_easy_deal(who.id)
            if unasked := for_newcomer or after_lesson:
                difficulty = Difficulty.EASY
            easy = difficulty is Difficulty.EASY
            news = () if easy else await self._boards.greeting(who.id)
            new = await self.dealt(who.id, rules, difficulty)
            new = replace(new, ranked=usual and not easy, easy_unasked=unasked)
            saved = await self._games.begin(new, who.gives_up)
        if for_newcomer:
            return await self._boards.put_in_play(saved, Notice.EASY_FOR_NEWCOMER)
        news = (Notice.EASY_NOT_RANKED,) if usual and easy else news
        return await self._boards.put_in_play(saved, Dealt(saved.difficulty), *news)

    async def challenge(self, who: Caller, game_id: int) -> Board:
        """Start a game with the same cards and rules as someone's finished game."""
        rival = await self._no_longer_secret(game_id)
        new = self.blank(who.id, Game.start(rival.game.deck, rival.game.rules))
        new = replace(new, rival_id=rival.id, deal_number=rival.deal_number, plan=rival.plan)
        return await self._begin(who, new)

    async def deal_of(self, game_id: int) -> tuple[str, Rules]:
        """Give the deal number or code of a finished game, and its rules, for others to play."""
        saved = await self._no_longer_secret(game_id)
        number = saved.deal_number
        return deal_code(saved.game.deck) if number is None else str(number), saved.game.rules

    async def play_on(self, who: Caller, game_id: int, moves: int) -> Board:
        """Start an unranked copy of a finished game, as it stood after `moves` moves."""
        old = await self._games.get(game_id)
        if old.player_id not in (who.id, None):
            raise NoGame(GameRefusal.NOT_YOURS)
        if not old.outcome:
            raise Refusal(GameRefusal.NOT_OVER)
        await self._games.check_unsealed(old)
        policy, game = self._games.policy(old), old.game.up_to(moves)
        if game.position.won:
            raise Refusal(GameRefusal.ALREADY_WON)
        new = replace(
            self.blank(who.id, game),
            # It keeps its kind, and with that its secrecy.
            kind=Kind.FREE if policy.shared or policy.sealed_while_secret else old.kind,
            difficulty=old.difficulty,
            easy_unasked=old.easy_unasked,
            deal_number=old.deal_number,
            day=old.day,
            par=old.par,
            race_id=old.race_id,
            replays_id=old.id,
            assisted=old.game.rules.scoring is not Scoring.RELAXED,
            before_help=Best(),
            seconds=old.seconds,
            plan=old.plan,
        )
        return await self._begin(who, new, PlayingOn(game.moves))

    async def from_puzzle(self, who: Caller, game: Game) -> Board:
        """Start an unranked game at a puzzle's position. Raises NeedsConsent."""
        new = replace(self.blank(who.id, game), kind=Kind.PUZZLE, assisted=True, before_help=Best())
        return await self._begin(who, new, PlayingOn(game.moves))

    async def admit(self, who: Caller, kind: Kind) -> None:
        """Check that a player may start a game, and register them. Hold the player's lock.

        Raises NeedsConsent or SlowDown.
        """
        await self._games.check_consent(who.id, kind, who.gives_up)
        self._allowances.take(who.id, Cost.DEAL)
        await self._players.enter(who)

    def blank(self, player_id: int | None, game: Game) -> SavedGame:
        now = self._clock()
        return SavedGame(game, player_id, started_at=now, tapped_at=now)

    async def dealt(
        self, player_id: int | None, rules: Rules, difficulty: Difficulty | None
    ) -> SavedGame:
        """A game on a fresh deal, not yet stored."""
        if difficulty is None:
            vegas = rules.scoring is Scoring.VEGAS
            difficulty = Difficulty.RANDOM if vegas else Difficulty.WINNABLE
        deal = await self._dealer.deal(rules, difficulty)
        new = self.blank(player_id, Game.start(deal.deck, rules))
        return replace(new, difficulty=difficulty, plan=deal.plan)

    async def _no_longer_secret(self, game_id: int) -> SavedGame:
        saved = await self._games.get(game_id)
        if not saved.outcome:
            raise Refusal(GameRefusal.NOT_OVER_TO_TRY)
        if too_soon := await self._games.policy(saved).secrecy(saved):
            raise too_soon
        return saved

    async def _begin(self, who: Caller, new: SavedGame, *news: News) -> Board:
        async with self._players.lock(who.id):
            await self.admit(who, new.kind)
            saved = await self._games.begin(new, who.gives_up)
        if rival := await self._boards.rival(saved):
            news = (*news, rival)
        return await self._boards.put_in_play(saved, *news, *await self._boards.uncounted(saved))
