"""One browser tab at the table: the game that it shows, and the answer to each thing it asks."""

from contextlib import suppress
from dataclasses import replace

from bot.facts.games import Kind
from bot.facts.players import Player
from bot.pages import lesson
from bot.pages.actions import Action, ChangeSettings, SignOut
from bot.pages.entry import Entry, follow
from bot.pages.page import Page
from bot.pages.questions import before_tap
from bot.play.accounts.players import Caller
from bot.play.accounts.sign_ins import Visitor
from bot.play.changes import Change, GameChanged, RaceChanged
from bot.play.games.boards import Board
from bot.play.games.news import Notice, Played
from bot.play.games.refusals import NeedsConsent
from bot.play.games.verbs import Tap, Verb
from bot.play.lesson.steps import STEPS
from bot.play.refusals import NoGame, Refusal
from bot.play.together.lineup import Lineup
from bot.web import banners, limits
from bot.web.asks import Fields, TableTap, read_ask
from bot.web.board import board_message
from bot.web.listeners import Topic
from bot.web.messages import Banner, Closing, Then, Update
from bot.web.panels import panel_of
from bot.web.piles import arrow_for, pile_of, piles_of
from bot.web.progress import Progress
from bot.web.request import TABLE_HANDLERS, TableRequest
from bot.web.turns import Turns
from bot.web.wording import language_tag, wording
from bot.words import boards
from bot.words import table as words
from bot.words.failures import failure_text
from bot.words.languages import language_of
from bot.words.lesson import gesture, instruction
from bot.words.saying import speak
from engine.hints import HintButton


class Visit:
    """One tab's visit. Its methods are called one at a time, under `progress.lock`."""

    # What the tab was last sent.
    _board: Board
    _viewer: Player

    def __init__(
        self,
        entry: Entry,
        turns: Turns,
        request: TableRequest,
        visitor: Visitor,
        progress: Progress,
        language: str,
    ) -> None:
        self._entry, self._services, self._request = entry, entry.services, request
        self._turns, self._visitor = turns, visitor
        self._language = language  # of the words that the tab has
        self._banner = Banner()
        self._begun_race: int | None = None  # a race whose board the player has yet to open
        self._listed_race: int | None = None  # the race whose page was opened last
        self._member_until = 0.0  # when a co-op move next needs Discord's word
        self.progress = progress
        self.topics: tuple[Topic, ...] = (("player", visitor.who.id),)  # what it listens to
        self.unshown: set[Change] = set()  # what it has heard, and the tab has not been sent

    @property
    def game_id(self) -> int | None:
        """The game that the tab shows, once it has been sent one."""
        return self._board.game.id if len(self.topics) > 1 else None

    async def begin(self, game_id: int, hidden: bool) -> Update:
        """Show the game that the tab had before a reload or a drop, or else the current one."""
        await self._speak()
        who, in_play, board = self._visitor.who, self._services.in_play, None
        with suppress(NoGame):
            if game_id:
                board = await self._or_current(await self._look(game_id))
                self.progress.restore(game_id, *await self._services.games.last_receipt(game_id))
            elif coop_id := self._visitor.coop_id:
                board = None if (coop := await self._look(coop_id)).ending else coop
        try:
            board = board or await in_play.show(who)
        except NeedsConsent:  # a race has begun while the last one's game is open
            board = await self._look((await in_play.open_games(who.id))[0].id)
        except Refusal as refusal:
            raise Closing(failure_text(refusal), Then.STOP) from None
        if not hidden:
            await self._services.games.set_away(board.game.id, False)
            board = replace(board, clock=(await self._look(board.game.id)).clock)
        return await self._so_far(board)

    async def set_away(self, away: bool) -> Update:
        """Stop or start the clock of the game that is shown, and send the clock as it then is."""
        await self._check_sign_in(afresh=False)
        await self._services.games.set_away(self._board.game.id, away)
        board = await self._look(self._board.game.id)
        if _state(board, self._viewer) != _state(self._board, self._viewer):
            return await self._show(board)
        return Update(board=board_message(replace(self._board, clock=board.clock), self._viewer))

    async def answer(self, message: Fields) -> Update:
        """Carry out an ask, once. Raises Closing or BadAsk; other failures go in the answer."""
        number, ask = message.number("n"), read_ask(message)
        await self._check_sign_in(afresh=isinstance(ask, Action))
        if number <= self.progress.answered:
            return await self._so_far(await self._look(self._board.game.id))
        update = Update()

        async def work() -> Update:
            self.progress.answered = number
            return await (self._act(ask) if isinstance(ask, Action) else self._tap(ask))

        # It is sent afterwards, so that a tab that reads slowly holds up nobody else.
        async def keep(outcome: str, answer: Update | Page, ran: bool) -> str:
            nonlocal update
            update = (
                Update(note=answer.lines[0], refused=True) if isinstance(answer, Page) else answer
            )
            return outcome

        async with self._turns.turn_for(ask):
            await self._entry.serve("table", self._visitor.who.id, work, keep)
        if self.progress.answered != number:
            # It was turned away. The browser sends it again, with those that followed it.
            raise Closing(words.too_fast(), Then.RETRY)
        if isinstance(ask, SignOut):
            await self._check_sign_in()
        update.answers = number
        return update

    async def catch_up(self, woken: bool) -> Update | None:
        """Send what has changed elsewhere or with time. `woken` is false for the periodic check."""
        await self._check_sign_in(afresh=False)
        shown, who = self._board, self._visitor.who
        if not (woken or shown.team or (shown.ending is None and shown.game.deadline)):
            return None
        changes, self.unshown = self.unshown, set()
        try:
            board = await self._look(shown.game.id)
            games = {
                one.game_id
                for one in changes
                if isinstance(one, GameChanged) and one.player_id == who.id
            }
            board = await self._or_current(board) if games - {shown.game.id} else board
        except NoGame as gone:
            # Perhaps erased, so nothing is dealt until the tab has signed in again.
            await self._check_sign_in()
            raise Closing(failure_text(gone), Then.RETRY) from None
        races = {one.race_id for one in changes if isinstance(one, RaceChanged)}
        if races or games:
            self._begun_race = await self._services.races.awaiting(who.id)
        viewer = await self._services.players.settings_of(who)
        if _state(board, viewer) != _state(shown, self._viewer):
            update = await self._show(board)
        else:
            before, self._banner = self._banner, await self._banner_for(board)
            update = Update(banner=None if self._banner == before else self._banner)
        if self._listed_race is not None and self._listed_race in races:
            with suppress(Refusal):
                lineup = await self._services.races.show(self._listed_race, who)
                update.renewed = banners.race_panel(lineup, who.id)
        return update if update.banner or update.renewed else None

    async def _check_sign_in(self, afresh: bool = True) -> None:
        """Raise Closing if the sign-in has ended. A move in one's own game may use the cache."""
        last = None if afresh or self._board.team else self._visitor
        visitor = await self._services.sign_ins.visitor(self._request.token, last)
        if visitor is None:
            raise Closing(words.signed_out(), Then.SIGN_IN)
        self._visitor = visitor
        await self._speak()

    async def _speak(self) -> None:
        """Switch from the browser's language to the player's, if that is known."""
        if code := (await self._services.players.settings_of(self._visitor.who)).reads:
            speak(language_of(code))

    def _caller(self, consent: int) -> Caller:
        who = self._visitor.who
        return replace(who, confirmed=True, gives_up=consent) if consent else who

    async def _tap(self, tap: TableTap) -> Update:
        shown, (game_id, named, verb, consent, move) = self._board, tap
        if game_id != shown.game.id:
            return Update(outdated=True, note=words.overtaken())
        version = self.progress.version_for(game_id, named)
        if move and version != named and move.card in piles_of(shown.view)[pile_of(move)]:
            return Update()  # auto-play got there first
        if shown.ending is not None:
            return Update()  # the rest of a queue whose game is over
        if shown.team and self._services.clock() >= self._member_until:
            await replace(self._request, who=self._visitor.who).as_member()
            self._member_until = self._services.clock() + limits.MEMBER_SECONDS
        detail = str(shown.answer.next_hint if verb is Verb.HINT else move or "")
        board = await self._services.taps.tap(
            self._caller(consent),
            Tap(game_id, version, verb, detail, receipt=self.progress.receipt()),
        )
        update = await self._show(board)
        if board.answer.late or Notice.OUTDATED in board.answer.news or board.game.id != game_id:
            return replace(update, outdated=True, note=words.overtaken())
        self.progress.made(game_id, named, board.game.version)
        return update

    async def _act(self, action: Action) -> Update:
        request = replace(self._request, who=self._caller(action.consent))
        await request.check_ids(action)
        if await request.is_for_members(action):
            request = await request.as_member()
        found = await follow(request, action, TABLE_HANDLERS)
        # Save closes the form, and the cards show the change.
        if isinstance(action, ChangeSettings):
            found = await self._look(self._board.game.id)
        if isinstance(found, Board):
            is_shown = found.game.id == self._board.game.id
            update = await self._show(found)
            # Asking for a finished game that is on the table already opens its result again.
            if is_shown and update.board and not isinstance(action, ChangeSettings):
                update.panel = update.panel or update.board.result
            return update
        if isinstance(found, Lineup):
            self._listed_race = found.race.id
            return Update(panel=banners.race_panel(found, request.who.id))
        return Update(panel=panel_of(found)) if found.title else Update(note=found.lines[0])

    async def _look(self, game_id: int) -> Board:
        return await self._services.in_play.look(self._visitor.who, game_id)

    async def _or_current(self, board: Board) -> Board:
        """Follow the player to a game that they have taken up in chat, or in another tab."""
        if board.team is not None:
            return board
        return await self._services.in_play.look_at_current(self._visitor.who) or board

    async def _so_far(self, board: Board) -> Update:
        """Show a board to a browser that has reconnected, and say which of its asks are done."""
        update = await self._show(board)
        update.answers, update.now = self.progress.answered, self._services.clock()
        update.outdated = not self.progress.ends_at(board.game.id, board.game.version)
        return update

    async def _show(self, board: Board) -> Update:
        services, who, game, answer = self._services, self._visitor.who, board.game, board.answer
        before = self._board.view if ("game", game.id) in self.topics else None
        if before is None:
            self._begun_race = await services.races.awaiting(who.id)
            self.topics = ("player", who.id), ("game", game.id)
            self.topics += (("race", game.race_id),) if game.race_id and game.contest else ()
        self.unshown = {change for change in self.unshown if not _shows(board, change)}
        self._board, self._viewer = board, await services.players.settings_of(who)
        self._banner = await self._banner_for(board)
        had, self._language = self._language, language_tag()
        arrow, spoken = answer.arrow, words.spoken(board, before)
        if board.in_lesson:
            arrow, spoken = lesson.arrow(board), f"{spoken} {instruction(STEPS[game.taps])}"
        return Update(
            board=board_message(board, self._viewer),
            banner=self._banner,
            wording=None if had == self._language else wording(),
            note="" if answer.question else _note(board, who),
            spoken=spoken,
            arrow=None if arrow is None else arrow_for(arrow),
            panel=panel_of(before_tap(board, answer.question)) if answer.question else None,
        )

    async def _banner_for(self, board: Board) -> Banner:
        game, player_id = board.game, self._visitor.who.id
        if board.in_lesson:
            step = [instruction(STEPS[game.taps])]
            if self._begun_race is None:
                return Banner(step)
            begun = banners.race_begun(self._begun_race)
            return replace(begun, parts=[*begun.parts, *step])
        if self._begun_race is not None:
            return banners.race_begun(self._begun_race)
        if game.contest and game.race_id is not None:
            with suppress(Refusal):
                return banners.rivals(await self._services.races.show(game.race_id), player_id)
        return banners.turn_or_deadline(board, player_id)


def _shows(board: Board, change: Change) -> bool:
    """Tell whether a board includes a change. A co-op game's seats change without its version."""
    game = board.game
    if not isinstance(change, GameChanged) or game.kind is Kind.COOP:
        return False
    return (change.game_id, change.version, change.outcome) == (game.id, game.version, game.outcome)


def _state(board: Board, viewer: Player) -> object:
    """Gather all that the table shows of a board, to compare it with another."""
    game, seats = board.game, board.team.coop.seats if board.team else ()
    waiting = [other.id for other in board.waiting] if board.ending else None
    settings = viewer.theme, viewer.tray, viewer.reads
    return game.id, game.version, game.outcome, game.assisted, seats, waiting, settings


def _note(board: Board, who: Caller) -> str:
    """Say what the cards can't show: advice, news, or someone else's move."""
    if board.choices is None:
        return ""
    if board.in_lesson:
        how = "" if lesson.was_wrong(board) else gesture(STEPS[board.game.taps])
        return f"{how} {lesson.remark(board)}".strip()
    answer = board.answer
    news = tuple(item for item in answer.news if not isinstance(item, Played))
    others_move = board.team is not None and board.team.coop.last_mover not in (None, who.id)
    advice = answer.hint or answer.coached
    if not (news or advice or board.choices.stuck or others_move):
        return ""
    hint = answer.hint
    if hint is not None and hint.button is HintButton.NEXT:
        hint = hint._replace(offer=board.choices.draw)  # the table has no Next playable
    return boards.latest(replace(board, answer=answer._replace(news=news, moved=(), hint=hint)))
