"""Chat and the table offer the same actions, in every kind of game and at each of its turns."""

from datetime import timedelta

from bot.facts.events import Terms
from bot.pages import actions as do
from bot.pages.page import Button
from bot.pages.reading import read_action
from bot.play.accounts.privacy import Host
from bot.play.games.verbs import Verb
from bot.ui.games.board import board_message
from bot.ui.together.race_message import race_message
from bot.web import limits
from engine.rules import Difficulty, Rules, Scoring
from tests.bot.web.site import ANN, BOB, Site
from tests.world import EASY, STUCK

ANYWHERE = "anywhere"
# An action that one screen lacks: where that is allowed, and why.
CHAT_ONLY = {
    "TableLink": (ANYWHERE, "It opens the table."),
    "draw": (ANYWHERE, "At the table, one taps the stock."),
    "move": (ANYWHERE, "At the table, one moves the cards."),
    "next": (ANYWHERE, "Next playable saves taps that are slow only in chat."),
    "look": ("finish", "The table has room for one prompt, and Finish wins the game."),
    "NewGame": ("menu", "The table's menu has the form for a new game in its place."),
    "OpenCoop": ("result", "A new co-op game needs a message in the channel."),
    "OpenRace": ("standings", "A rematch needs a message in the channel."),
}
TABLE_ONLY = {
    "NewGameForm": ("menu", "Chat has /solitaire new."),
    "DailyForm": ("menu", "Chat has /solitaire daily."),
    "Play": (ANYWHERE, "Chat has /solitaire play."),
    "ShowLeaderboard": ("menu", "Chat has /solitaire leaderboard."),
    "FindEvent": ("menu", "Chat has /solitaire event."),
    "Puzzles": ("menu", "Chat has /solitaire puzzle."),
    "ShowStats": ("menu", "Chat has /solitaire stats."),
    "ShowProgress": ("menu", "In chat it opens from /solitaire stats."),
    "Learn": ("menu", "Chat has /solitaire learn."),
    "ShowSettings": ("menu", "Chat has /solitaire settings."),
}
# These only open or close the lists that are compared.
OPENERS = {"more", "less", "Menu", "WaysOut"}


def name_of(offer):
    return offer[0] if isinstance(offer, tuple) else type(offer).__name__


def offered_in_chat(message):
    """A tap is its verb and its consent, and anything else is its action."""
    controls = [one for row in message.rows for one in row]
    actions = [one.action for one in controls if not isinstance(one, Button) or one.enabled]
    return {
        (one.verb.value, one.consent) if isinstance(one, do.TapBoard) else one for one in actions
    }


def offered_at_table(buttons, tools=()):
    offers = {(tool, 0) for tool in tools}
    for ask in (dict(button["ask"]) for button in buttons if button["enabled"]):
        name = ask.pop("do")
        if name[0].isupper():
            offers.add(read_action(getattr(do, name), {key: str(ask[key]) for key in ask}))
        else:
            offers.add(("show" if name == "close" else name, ask.get("consent", 0)))
    return offers


class Screens:
    """One player's game, on both screens at once."""

    def __init__(self, site, line, excused):
        self.site, self.line, self.excused = site, line, excused
        self.game_id = line.board["game"]

    def compare(self, where, chat, table):
        assert chat and table
        places = (ANYWHERE, where, *(["finish"] if ("finish", 0) in table else []))
        for extra, allowed in ((chat - table, CHAT_ONLY), (table - chat, TABLE_ONLY)):
            for offer in (one for one in extra if name_of(one) not in OPENERS):
                screen = "chat" if allowed is CHAT_ONLY else "the table"
                place, _ = allowed.get(name_of(offer), (None, ""))
                assert place in places, f"At the {where}, only {screen} offers {offer}"
                self.excused.add(name_of(offer))

    async def in_chat(self, verb):
        board = await self.site.tap_in_chat(ANN, self.game_id, verb)
        return offered_in_chat(await board_message(self.site.services, board))

    def on_board(self):
        board = self.line.board
        return offered_at_table(board["prompts"], board["tools"])

    async def behind_prompts(self):
        asks = [one["ask"] for one in self.line.board["prompts"] if one["ask"]["do"] == "WaysOut"]
        panels = [(await self.line.press(ask))["panel"] for ask in asks]
        return offered_at_table([button for panel in panels for button in panel["buttons"]])

    async def at_menu(self):
        menu = offered_at_table((await self.line.menu())["buttons"])
        table = self.on_board() | await self.behind_prompts() | menu
        # In chat, More takes the place of the move buttons.
        self.compare("menu", await self.in_chat(Verb.SHOW) | await self.in_chat(Verb.MORE), table)

    async def when_stuck(self):
        ways_out = await self.behind_prompts()
        assert ("resign", 0) in ways_out
        # The toolbar is always there, and chat keeps these two under More.
        table = (self.on_board() | ways_out) - {("coach", 0), ("redo", 0)}
        self.compare("dead end", await self.in_chat(Verb.SHOW), table)

    async def at_question(self, verb):
        """Return whether the tap raised a question."""
        panel = (await self.line.ask(verb))["panel"]
        if panel is None:
            return False
        # Chat's first row stays above the question, as the table's toolbar stays behind it.
        row = [tool for tool in self.line.board["tools"] if tool in ("undo", "hint")]
        self.compare("question", await self.in_chat(verb), offered_at_table(panel["buttons"], row))
        return True

    async def at_result(self):
        services = self.site.services
        board = await services.boards.show(self.game_id)
        chat = offered_in_chat(await board_message(services, board))
        (prompt,) = self.line.board["prompts"]
        for panel in (self.line.board["result"], (await self.line.press(prompt["ask"]))["panel"]):
            self.compare("result", chat, offered_at_table(panel["buttons"]))
        if board.game.race_id:
            await self.at_standings(board.game.race_id)
            await services.races.leave(BOB.id, board.game.race_id)
            await self.at_standings(board.game.race_id)

    async def at_standings(self, race_id):
        message = await race_message(await self.site.services.races.show(race_id), ANN.id)
        panel = (await self.line.ask("InRace", race_id=race_id, what="standings"))["panel"]
        table = offered_at_table(panel["buttons"]) | {("more", 0)}
        self.compare("standings", offered_in_chat(message), table)


async def free(services):
    await services.starts.new(ANN, Rules(1))


async def unranked(services):
    await services.starts.new(ANN, Rules.of(1, None, Scoring.RELAXED))


async def daily(services):
    await services.dailies.open(ANN, 1, services.today)


async def practice(services):
    await services.dailies.open(ANN, 1, services.today - timedelta(1))


async def race(services):
    race_id = (await services.races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    await services.races.join(ANN, race_id)
    await services.races.start(BOB, race_id)


async def coop(services):
    await services.coops.open(ANN, 1, None, True)


async def event(services):
    await services.entries.play(ANN, (await services.events.create(BOB, Terms("Cup", deals=2))).id)


async def walk(site, begin, deck, excused):
    services, site.dealer.deck = site.services, deck
    services.host = Host(table_url=site.url)
    await begin(services)
    line = await site.sit(coop=begin is coop)
    screens = Screens(site, line, excused)
    await screens.at_menu()
    for verb in ("draw", "undo", "look"):
        await line.ask(verb)
        await screens.at_menu()
    if deck == STUCK:
        await screens.when_stuck()
    if begin in (daily, race):
        assert await screens.at_question(Verb.COACH)
    assert await screens.at_question(Verb.RESIGN)
    if deck == STUCK:
        await line.ask("resign", consent=1)
    else:
        await line.move("AC", 2)
        await screens.at_menu()
        await line.ask("finish")
    assert line.board["outcome"] == ("resigned" if deck == STUCK else "won")
    await screens.at_result()


async def test_both_screens_offer_the_same_actions(tmp_path, shared_workers, monkeypatch):
    monkeypatch.setattr(limits, "ASKS_AT_ONCE", 1000)
    excused = set()
    for begin in (free, unranked, daily, practice, race, coop, event):
        for ending, deck in (("won", EASY), ("stuck", STUCK)):
            name = f"{begin.__name__}-{ending}"
            print(name)  # pytest shows the last one beside a failure
            async with Site(tmp_path / f"{name}.db", shared_workers) as site:
                await walk(site, begin, deck, excused)
    assert excused == {*CHAT_ONLY, *TABLE_ONLY}
