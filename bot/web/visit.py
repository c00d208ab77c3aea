"""One page's time at the table: the game that it shows, and the answer to each of its asks."""

from contextlib import suppress
from dataclasses import replace

from bot.play.accounts.players import Caller
from bot.play.accounts.sign_ins import Visitor
from bot.play.changes import Change, GameChanged, RaceChanged
from bot.play.games.boards import Board
from bot.play.games.news import Notice, Played
from bot.play.games.refusals import NeedsConsent
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import NoGame, Refusal
from bot.play.services import Services
from bot.store.games import Kind, Outcome
from bot.web import forms, menus, standings
from bot.web.asks import BadAsk, Fields
from bot.web.board import board_message
from bot.web.listeners import Topic
from bot.web.messages import Closing, Company, Then, Update
from bot.web.panels import panel
from bot.web.piles import PILES, arrow_for, move_to, piles_of
from bot.web.progress import Progress
from bot.web.reviews import review
from bot.web.starts import start
from bot.web.wording import language_tag, wording
from bot.words import boards
from bot.words import table as words
from bot.words.failures import failure_text
from bot.words.languages import language_of
from bot.words.saying import say, speak
from engine.solver.hints import HintButton

_CHAT_ONLY = {Verb.TYPE, Verb.MORE, Verb.LESS, Verb.SHOW}
_VERBS = {verb.value: verb for verb in Verb if verb not in _CHAT_ONLY} | {"stock": Verb.MOVE}


class Visit:
    """Its methods are called one at a time, under `progress.lock`."""

    _board: Board  # the last that the page was sent

    def __init__(
        self, services: Services, token: str, visitor: Visitor, progress: Progress, language: str
    ) -> None:
        self._services = services
        self._token = token
        self._visitor = visitor
        self.progress = progress
        self._language = language  # of the words that the page has
        self._company = Company()
        self._watched: tuple[int, int | None] = 0, None  # the game, and its race
        self._stale = self._played_elsewhere = False
        self._heard: tuple[int, Outcome | None] | None = None  # the latest change to that game
        self._race_news = True
        self._race_waits = False

    async def begin(self, game_id: int, shared: bool) -> Update:
        """The game that the page had before its connection dropped, or else the one in play."""
        await self._speak()
        who, coop_id = self._visitor.who, self._visitor.coop_id
        board = None
        with suppress(NoGame):
            if game_id or (shared and coop_id):
                board = await self._look(game_id or coop_id or 0)
        # A game may have been begun in chat while the page was away.
        self._played_elsewhere = board is not None and board.ending is None
        try:
            board = await self._followed(board) if board else await self._services.in_play.show(who)
        except NeedsConsent:  # a race has begun while the last one's game is open
            (open_game, *_) = await self._services.in_play.open_games(who.id)
            board = await self._look(open_game.id)
        except Refusal as refusal:
            raise Closing(failure_text(refusal), Then.STOP) from None
        return await self._so_far(board)

    async def answer(self, message: Fields) -> Update:
        """Raises Closing or BadAsk. Anything else that goes wrong is told in the answer."""
        number, ask = message.number("n"), message.part("ask")
        verb = _VERBS.get(ask.text("do"))
        await self._check_sign_in(afresh=verb is None)
        if number <= self.progress.answered:
            return await self._so_far(await self._look(self._board.game.id))
        self.progress.answered = number
        who = self._visitor.who
        if yes := ask.number("yes", default=0):
            who = replace(who, confirmed=True, gives_up=yes)
        try:
            if verb:
                update = await self._tap(who, verb, message)
            else:
                update = await self._other(who, ask)
        except (BadAsk, Closing):
            raise
        except NeedsConsent as needed:
            update = Update(panel=menus.replace_question(needed, ask.again()))
        except Exception as error:
            update = Update(note=failure_text(error))
        update.answers = number
        return update

    @property
    def topics(self) -> tuple[Topic, ...]:
        """What the changes that it must `note` are about."""
        game_id, race_id = self._watched
        own: tuple[Topic, ...] = ("player", self._visitor.who.id), ("game", game_id)
        return own if race_id is None else (*own, ("race", race_id))

    @property
    def behind(self) -> bool:
        """Whether it has word of a change that the page has not been shown."""
        shown = self._board.game
        moved = self._heard not in (None, (shown.version, shown.outcome))
        return moved or self._stale or self._race_news

    def note(self, change: Change) -> None:
        """What `catch_up` must look at."""
        game_id, race_id = self._watched
        if isinstance(change, RaceChanged):
            self._race_news = True
            self._stale |= change.race_id == race_id
        elif not isinstance(change, GameChanged):
            self._stale = True  # an erased name may be in sight
        elif change.game_id == game_id:
            self._heard = change.version, change.outcome
            self._stale |= change.kind is Kind.COOP  # its seats change without its version
        elif race_id is not None and change.race_id == race_id:
            self._stale = True
        elif change.player_id == self._visitor.who.id:
            self._stale = self._played_elsewhere = True

    async def catch_up(self) -> Update | None:
        """Whatever has changed with no ask from this page, time included."""
        await self._check_sign_in(afresh=False)
        shown = self._board
        may_run_out = shown.ending is None and shown.game.deadline is not None
        if not (self.behind or may_run_out or shown.team):
            return None
        self._stale, self._heard = False, None
        try:
            board = await self._followed(await self._look(shown.game.id))
        except NoGame as gone:
            # Perhaps erased, so nothing is dealt until the page has signed in again.
            await self._check_sign_in()
            raise Closing(failure_text(gone), Then.RETRY) from None
        if _state(board) != _state(shown):
            return await self._show(board)
        before, self._company = self._company, await self._company_of(board)
        return None if self._company == before else Update(company=self._company)

    async def _check_sign_in(self, afresh: bool = True) -> None:
        """Only a move in the player's own game rests on nothing of their server's."""
        last = None if afresh or self._board.team else self._visitor
        visitor = await self._services.sign_ins.visitor(self._token, last)
        if visitor is None:
            raise Closing(words.signed_out(), Then.SIGN_IN)
        self._visitor = visitor
        await self._speak()

    async def _speak(self) -> None:
        """The player's language, or else the browser's, which the request began in."""
        if code := (await self._services.players.settings_of(self._visitor.who)).reads:
            speak(language_of(code))

    async def _tap(self, who: Caller, verb: Verb, message: Fields) -> Update:
        game_id, named, ask = message.number("game"), message.number("version"), message.part("ask")
        shown = self._board
        if game_id != shown.game.id:
            return Update(outdated=True, note=words.overtaken())
        version = self.progress.version_for(game_id, named)
        detail = str(shown.answer.next_hint) if verb is Verb.HINT else ""
        if verb is Verb.MOVE:
            card, pile = ask.number("card", 52), ask.number("pile", PILES)
            detail = str(move_to(card, pile))
            if version != named and card in piles_of(shown.view)[pile]:
                return Update()  # auto-play got there first
        if shown.ending is not None:
            return Update()  # the rest of a queue whose game is over
        board = await self._services.taps.tap(who, Tap(game_id, version, verb, detail))
        answer = board.answer
        update = await self._show(board)
        if answer.late or Notice.OUTDATED in answer.news or board.game.id != game_id:
            return replace(update, outdated=True, note=words.overtaken())
        self.progress.made(game_id, named, board.game.version)
        if answer.question is not None:
            return replace(update, note="", panel=menus.question(board, verb))
        return update

    async def _other(self, who: Caller, ask: Fields) -> Update:
        services, shown, coop_id = self._services, self._board, self._visitor.coop_id
        if board := await start(services, who, ask, shown.game.id):
            return await self._show(board)
        match ask.text("do"):
            case "panel":
                return Update(panel=await panel(services, who, shown, ask))
            case "review":
                step = ask.number("step") if ask.has("step") else None
                return Update(panel=await review(services, who, shown.game.id, step))
            case "coop":
                return await self._show(await self._look(coop_id or 0))
            case "settings":
                await services.players.change(who, forms.preferences(ask))
                await self._speak()
                return await self._show(await self._look(shown.game.id))
            case "sign out":
                await services.sign_ins.end(self._token)
                raise Closing(words.signed_out(), Then.SIGN_IN)
        raise BadAsk

    async def _look(self, game_id: int) -> Board:
        if game_id == self._visitor.coop_id:
            return await self._services.boards.show(game_id)
        return await self._services.in_play.look(self._visitor.who, game_id)

    async def _followed(self, board: Board) -> Board:
        """The table goes with its player to a game that they take up in chat, or in another tab."""
        moved, self._played_elsewhere = self._played_elsewhere, False
        if moved and board.team is None:
            return await self._services.in_play.look_at_current(self._visitor.who) or board
        return board

    async def _so_far(self, board: Board) -> Update:
        """For a page that may have missed answers: the board that they have led to."""
        update = await self._show(board)
        update.answers = self.progress.answered
        update.outdated = not self.progress.ends_at(board.game.id, board.game.version)
        return update

    async def _show(self, board: Board) -> Update:
        services, game = self._services, board.game
        who, coop_id = self._visitor.who, self._visitor.coop_id
        same_game = self._watched[0] == game.id
        before = self._board if same_game else None
        if not same_game:
            # Until now, nothing was listening for this game's changes.
            self._stale = self._race_news = True
            self._heard = None
        elif before and before.waiting and not board.waiting and board.ending is None:
            board = replace(board, waiting=before.waiting)
        self._board, self._watched = board, (game.id, game.race_id if game.contest else None)
        self._company = await self._company_of(board)
        advised = board.answer.arrow
        had, self._language = self._language, language_tag()
        return Update(
            board=board_message(board, await services.players.settings_of(who), bool(coop_id)),
            company=self._company,
            wording=None if had == self._language else wording(),
            note=_note(board, who),
            spoken=words.spoken(board, before.view if before else None),
            arrow=None if advised is None else arrow_for(advised),
        )

    async def _company_of(self, board: Board) -> Company:
        races, game, player_id = self._services.races, board.game, self._visitor.who.id
        if self._race_news:
            self._race_news = False
            self._race_waits = await races.awaiting(player_id) is not None
        if self._race_waits:
            return Company(
                [say("Your race has begun. Tap here for your board.")], ask={"do": "race"}
            )
        if game.kind is Kind.RACE and game.contest and game.race_id is not None:
            with suppress(Refusal):
                return standings.rivals(await races.show(game.race_id), player_id)
        return standings.turns(board, player_id) if board.team else Company()


def _state(board: Board) -> object:
    game, seats = board.game, board.team.coop.seats if board.team else ()
    waiting = [other.id for other in board.waiting]
    return game.id, game.version, game.outcome, game.assisted, seats, waiting


def _note(board: Board, who: Caller) -> str:
    """The cards show a player's own move, so only what they can't show is put into words."""
    if board.choices is None:
        return ""
    answer = board.answer
    news = tuple(item for item in answer.news if not isinstance(item, Played))
    others_move = board.team is not None and board.team.coop.last_mover not in (None, who.id)
    advice = answer.hint or answer.coached
    if not (news or advice or answer.question or board.choices.stuck or others_move):
        return ""
    hint = answer.hint
    if hint is not None and hint.button is HintButton.NEXT:
        hint = hint._replace(offer=board.choices.draw)  # the table has no Next playable
    return boards.latest(replace(board, answer=answer._replace(news=news, moved=(), hint=hint)))
