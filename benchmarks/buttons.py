"""Playing in chat with one thumb: python -m benchmarks.buttons [DEALS] [DEALS_IN_BROWSER]

The coach plays seeded deals, and no button is lit for it. Its wins go through the bot's own
buttons to count the presses. The first few are then tapped out in the demo, in Chromium at a
phone's size, to see how far Draw moves.
"""

import asyncio
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from benchmarks.sizes import finish, size
from bot.pages.help import table_button
from bot.pages.menus import tap_on
from bot.pages.page import Button
from bot.play.accounts.players import Caller
from bot.play.games.verbs import Tap, Verb
from bot.play.services import Services
from bot.store.database import Database
from bot.ui.games.buttons import rows
from bot.words.languages import language_of
from bot.words.markup import PLAIN
from bot.words.moves import offer_label, short_stock_label
from bot.words.saying import say, speaking
from bot.workers.pool import Workers
from engine import Game, Rules, deal_code
from engine.choices import Offer
from engine.coach import speed
from engine.coach.advice import planned, suggestion
from engine.coach.sight import sight_of
from engine.coach.trials import Trials
from engine.finish import can_finish
from engine.moves import DRAW
from engine.rules import Difficulty
from engine.solver.dealing import fresh_deal
from tests.bot.demo.driver import Chat, demo
from tests.browser import launch_options

LEAST_STEADY, MOST_PRESSES = 0.98, 60
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
LOCALES = ("en-US", "ru", "de", "ja", "fr", "es-ES")
MOST_TAPS, ASIDE_EVERY = 300, 15

# The demo's wait before a changed button is skipped, as it moves nothing.
_PRESS = """(message, labels) => {
  const all = [...message.querySelectorAll("button.control")];
  const named = all.find((it) => labels.includes(it.textContent.replace("💡 ", "")));
  const button = named ?? message.querySelector(".select");
  button.ariaDisabled = null;
  button.click();
  return button.matches(".select");
}"""


class Win(NamedTuple):
    game: Game  # as dealt
    taps: list[Offer]  # up to Finish, or to the end
    finishes: bool


def coachs_win(seed: int, draw: int) -> Win | None:
    """Play a deal by the coach's ratings, with auto-play on. None if it loses."""
    start = game = Game.start(fresh_deal(Rules(draw), Difficulty.WINNABLE, seed)[0], Rules(draw))
    taps: list[Offer] = []
    while not (game.position.won or can_finish(game.position)):
        trials = Trials(sight_of(game.position), speed.fastest())
        plan = planned(trials, 0)
        tap = plan and suggestion(trials, plan).tap
        if not tap or len(taps) == MOST_TAPS:
            return None
        taps.append(tap)
        game = game.tap(tap.moves, auto_play=True)
    return Win(start, taps, not game.position.won)


async def count_presses(wins: list[Win]) -> list[int]:
    """Count each win's presses, where a move from the select is two."""
    counts = []
    with tempfile.TemporaryDirectory() as folder:
        db = await Database.open(Path(folder) / "klondike.db")
        services = Services(db, Workers(1))
        for player, win in enumerate(wins, 1):
            who, presses = Caller(player, "player", "player"), int(win.finishes)
            rules = win.game.position.rules
            board = await services.starts.new(who, rules, deal=deal_code(win.game.deck))
            for offer in win.taps:
                verb, move = Verb.MOVE, str(offer.move)
                if offer.move == DRAW:
                    verb, move = Verb.LOOK if offer.draws else Verb.DRAW, ""
                controls = (one for row in rows(board, [table_button(False)]) for one in row)
                buttons = [one.action for one in controls if isinstance(one, Button)]
                presses += 1 if tap_on(board.game, verb, move) in buttons else 2
                game = board.game
                board = await services.taps.tap(who, Tap(game.id, game.version, verb, move))
            counts.append(presses)
        await db.close()
    return counts


def tap_out(chat: Chat, win: Win) -> list[tuple[bool, float]]:
    """Play a win up to its last tap, with a Hint and a look at More now and then.

    For each tap, give whether Draw still covers its old centre, and how far it moved in pixels.
    """
    board, seen = chat.message(), []
    draw = board.locator(".control").first

    def press(labels: list[str]) -> None:
        was = draw.bounding_box()
        if board.evaluate(_PRESS, labels):
            chat.page.get_by_role("dialog").get_by_text(labels[0], exact=True).click()
        chat.idle()
        now = draw.bounding_box()
        assert was and now and board.and_(chat.page.locator(".board")).count()
        x, y = was["x"] + was["width"] / 2 - now["x"], was["y"] + was["height"] / 2 - now["y"]
        under = 0 <= x <= now["width"] and 0 <= y <= now["height"]
        seen.append((under, max(abs(now["x"] - was["x"]), abs(now["y"] - was["y"]))))
        chat.page.wait_for_timeout(200)  # at a pace that the bot's limits allow

    for number, offer in enumerate(win.taps[: size(-1, 3)], 1):
        if number % ASIDE_EVERY == 0:
            for label in (say("More"), say("More"), say("Hint")):
                press([label])
        from_stock = offer.draws and offer.move != DRAW
        press([offer_label(offer), *([short_stock_label(offer)] if from_stock else [])])
    return seen


def in_browser(wins: list[Win]) -> list[tuple[bool, float]]:
    seen = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        for win, locale in zip(wins, cycle(LOCALES)):
            with tempfile.TemporaryDirectory() as folder, demo(folder) as process:
                page = browser.new_context(**PHONE).new_page()
                page.goto(process.url)
                chat, draw = Chat(page), win.game.position.rules.draw
                chat.start(f"/solitaire new draw:{draw} deal:{deal_code(win.game.deck)}")
                chat.speak(locale)
                chat.send("/solitaire play")
                with speaking(language_of(locale), PLAIN):
                    seen += tap_out(chat, win)
                page.close()
    return seen


def main(deals: int, deals_in_browser: int) -> bool:
    missed, shown = False, []
    for draw in (1, 3):
        wins = [win for seed in range(1, deals + 1) if (win := coachs_win(seed, draw))]
        presses = asyncio.run(count_presses(wins))
        taps = median(len(win.taps) + win.finishes for win in wins)
        print(
            f"Draw {draw}: {len(wins)} wins in {deals} deals, with a median of {taps:g} moves "
            f"and {median(presses):g} presses",
            flush=True,
        )
        missed |= median(presses) > MOST_PRESSES
        shown += wins[:deals_in_browser]
    if seen := in_browser(shown):
        steady = sum(under for under, _ in seen) / len(seen)
        print(
            f"Draw stayed under the thumb on {steady:.1%} of {len(seen):,} taps, "
            f"and moved {max(pixels for _, pixels in seen):.1f} px at most"
        )
        missed |= steady < LEAST_STEADY
    return missed


if __name__ == "__main__":
    given = [int(word) for word in sys.argv[1:]]
    finish(main(*given, *size((60, 3), (3, 1))[len(given) :]))
