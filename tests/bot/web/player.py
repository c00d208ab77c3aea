"""A person at the page, who finds everything by its spoken name."""

import asyncio

from playwright.async_api import expect

from bot.words.piles import card_name
from engine.cards import BY_CODE, suit
from engine.moves import DRAW, HOME
from tests.browser import RUN_AXE, node_package

expect.set_options(timeout=20_000)

_SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
_SHOWN = """() => [...document.querySelectorAll('#felt > [role=group]')].map(
    (pile) => [...pile.querySelectorAll('.card')].map((card) => card.ariaLabel))"""
_AT_REST = """async () => {
    do await Promise.allSettled(document.getAnimations().map((each) => each.finished));
    while (document.getAnimations().length);
    while (document.querySelector('.fresh')) await new Promise((done) => setTimeout(done, 20));
}"""


def pile_name(move):
    if move.to == HOME:
        return f"{_SUITS[suit(move.card)]} foundation"
    return f"Column {move.to + 1}"


def names_in(position):
    """Each pile as the page should name its cards: None is a back."""
    homes = [range(suit, 4 * height, 4) for suit, height in enumerate(position.foundations)]
    columns = [
        [None] * down + list(pile[down:])
        for pile, down in zip(position.columns, position.hidden, strict=True)
    ]
    piles = [[None] * len(position.stock), position.waste, *homes, *columns]
    return [[None if card is None else card_name(card) for card in pile] for pile in piles]


class Player:
    def __init__(self, page, frame=None):
        self.page, self.frame, self._devtools = page, frame or page, None
        self.note, self.dialog = self.frame.locator("#note"), self.frame.locator("dialog")

    def button(self, name):
        """By label, or a card by its code. In a dialog, if one is open."""
        name = card_name(BY_CODE[name]) if name in BY_CODE else name
        return self.frame.get_by_role("button", name=name, exact=True).last

    async def settled(self):
        """Every ask is answered."""
        await self.frame.wait_for_selector("#felt[aria-busy=false]")
        return self

    async def at_rest(self):
        await self.settled()
        await self.frame.evaluate(_AT_REST)

    async def log(self, site, game_id):
        """The game's moves as they are stored, once every ask is answered."""
        await self.settled()
        return (await site.stored(game_id)).game.log

    async def shown(self):
        return await self.frame.evaluate(_SHOWN)

    async def comes_to(self, position):
        for _ in range(600):
            if await self.shown() == names_in(position):
                return
            await asyncio.sleep(0.05)
        assert await self.shown() == names_in(position)

    async def box(self, name):
        name = card_name(BY_CODE[name]) if name in BY_CODE else name
        script = """(name) => document.querySelector(`#felt [aria-label="${name}"]`)
            .getBoundingClientRect().toJSON()"""
        return await self.frame.evaluate(script, name)

    async def middle(self, name):
        box = await self.box(name)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def touch(self, kind, point=None, at=None):
        """A real touch, as Chromium's own input makes it. `at` is its time, in seconds."""
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        points = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": f"touch{kind}", "touchPoints": points} | ({"timestamp": at} if at else {})
        await self._devtools.send("Input.dispatchTouchEvent", event)

    async def tap_at(self, point, at):
        """A tap that the page takes to have come at this time, however slow the machine is."""
        await self.touch("Start", point, at)
        await self.touch("End", None, at + 0.03)

    async def swipe(self, start, end):
        await self.touch("Start", start)
        await self.touch("Move", end)
        await self.touch("End")

    async def by_touch(self, move):
        if move == DRAW:
            await self.page.touchscreen.tap(*await self.middle("Stock"))
        else:
            await self.swipe(*await self._ends(move))

    async def by_mouse(self, move):
        mouse = self.page.mouse
        if move == DRAW:
            await mouse.click(*await self.middle("Stock"))
            return
        start, end = await self._ends(move)
        await mouse.move(*start)
        await mouse.down()
        await mouse.move(*end)
        await mouse.up()

    async def by_keys(self, move):
        press = self.page.keyboard.press
        if move == DRAW:
            await press("Space")
            return
        name, piles = card_name(move.card), await self.shown()
        source = next(n for n, pile in enumerate(piles) if name in pile)
        await self._go_to(source)
        for _ in piles[source][piles[source].index(name) + 1 :]:
            await press("ArrowUp")
        await press("Enter")
        if await self.frame.evaluate("!!document.querySelector('[aria-pressed=true]')"):
            await self._go_to(2 + suit(move.card) if move.to == HOME else 6 + move.to, False)
            await press("Enter")

    async def serious_faults(self):
        await self.frame.evaluate((node_package("axe-core") / "axe.min.js").read_text("utf-8"))
        return [
            f"{fault['id']}: {node['html']} {node['failureSummary']}"
            for fault in (await self.frame.evaluate(RUN_AXE))["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]

    async def _go_to(self, pile, by_digit=True):
        script = """() => [...document.querySelectorAll('#felt > [role=group]')]
            .indexOf(document.activeElement.parentElement)"""
        if by_digit:
            await self.page.keyboard.press(str(max(pile - 5, 1)))
        for _ in range(13):
            if await self.frame.evaluate(script) == pile:
                return
            await self.page.keyboard.press("ArrowLeft")
        raise AssertionError(f"The arrows never reach pile {pile}")

    async def _ends(self, move):
        """From the card's middle to where its corner meets the pile's."""
        card, pile = await self.box(card_name(move.card)), await self.box(pile_name(move))
        dx, dy = card["width"] / 2, card["height"] / 2
        return (card["x"] + dx, card["y"] + dy), (pile["x"] + dx, pile["y"] + dy)
