"""Starting a game of one's own: a fresh deal, a chosen one, a challenge, or playing on."""

from dataclasses import replace

from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.dailies.days import Clock, closes_at
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.refusals import NoGame, Refusal
from bot.store.games import SavedGame
from engine.deals import deal_code, numbered_deck, read_deal
from engine.game import Game
from engine.rules import Difficulty, Rules, Scoring


def short_deal(text: str) -> str:
    """A chosen deal as its number or else its code, which fit in a button. Raises BadDeal."""
    deck = read_deal(text)
    digits = "".join(letter for letter in text if letter in "0123456789").lstrip("0") or "0"
    return digits if len(digits) <= 18 and numbered_deck(int(digits)) == deck else deal_code(deck)


class Starts:
    def __init__(
        self, games: Games, players: Players, dealer: Dealer, allowances: Allowances, clock: Clock
    ) -> None:
        self._games = games
        self._players = players
        self._dealer = dealer
        self._allowances = allowances
        self._clock = clock

    async def admit(self, who: Caller) -> None:
        """What comes before any new game. Raises NeedsConsent or SlowDown."""
        await self._games.check_consent(who.id, who.consent)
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

    async def fresh(self, who: Caller, rules: Rules, difficulty: Difficulty | None) -> SavedGame:
        await self.admit(who)
        ranked = rules.scoring is Scoring.STANDARD and rules.passes is None
        new = replace(await self.dealt(who.id, rules, difficulty), ranked=ranked)
        return await self._games.begin(new, who.consent)

    async def chosen(self, who: Caller, rules: Rules, deal: str) -> SavedGame:
        """`deal` is what `short_deal` gives."""
        new = self.blank(who.id, Game.start(read_deal(deal), rules))
        await self.admit(who)
        number = int(deal) if deal.isdigit() else None
        return await self._games.begin(replace(new, deal_number=number), who.consent)

    async def challenge(self, who: Caller, game_id: int) -> SavedGame:
        """The same cards and rules as someone's finished game."""
        rival = await self._games.get(game_id)
        if not rival.outcome:
            raise Refusal("A deal can be tried once its game is over.")
        if await self._games.is_secret(rival):
            if rival.day is not None:
                when = int(closes_at(rival.day))
                raise Refusal(f"A daily's deal can be tried once its day is over, <t:{when}:R>.")
            raise Refusal("A race's deal can be tried once the race is over.")
        await self.admit(who)
        new = self.blank(who.id, Game.start(rival.game.deck, rival.game.rules))
        new = replace(new, rival_id=rival.id, deal_number=rival.deal_number, plan=rival.plan)
        return await self._games.begin(new, who.consent)

    async def play_on(self, who: Caller, game_id: int, moves: int) -> SavedGame:
        """An unranked copy of a finished game, as it stood after `moves` moves."""
        old = await self._games.get(game_id)
        if old.player_id not in (who.id, None):
            raise NoGame("That is someone else's game.")
        if not old.outcome:
            raise Refusal("That game isn't over yet.")
        game = old.game.up_to(moves)
        if game.position.won:
            raise Refusal("That game was won: there is nothing left to play.")
        await self.admit(who)
        new = replace(
            self.blank(who.id, game),
            difficulty=old.difficulty,
            deal_number=old.deal_number,
            day=old.day,
            race_id=old.race_id,
            assisted=True,
            seconds=old.seconds,
            plan=old.plan,
        )
        return await self._games.begin(new, who.consent)
