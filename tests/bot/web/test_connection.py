"""The page on a slow or broken line, beside other tabs, the chat and other players."""

import asyncio
from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.play.games.verbs import Verb
from engine.moves import DRAW, parse_move
from engine.rules import Difficulty
from tests.bot.web.player import Player
from tests.bot.web.site import ANN, BOB, CHOICES
from tests.browser import PHONE, SMALL_PHONE
from tests.world import STUCK

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Presses each button, and gives the piles as they are in the next frame after the last.
_IN_ONE_FRAME = """async (names) => {
    for (const name of names) {
        const found = document.querySelector(`#felt [aria-label="${name}"], [id="${name}"]`);
        found.click();
    }
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll('#felt > [role=group]')].map(
        (pile) => [...pile.querySelectorAll('.card')].map((card) => card.ariaLabel));
}"""


async def agrees(site, game_id, player, log):
    await player.settled()
    game = (await site.stored(game_id)).game
    assert game.log == log
    await player.comes_to(game.position)


async def reaches(site, game_id, taps):
    async with asyncio.timeout(30):
        while (await site.stored(game_id)).game.taps < taps:
            await asyncio.sleep(0.02)


async def test_with_300_ms_of_delay_only_a_cards_turning_up_waits(site, visit):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link())
    site.relay.delay = 0.3
    # The second move takes the first one's card along, and so is legal only after it.
    await player.by_mouse(parse_move("7H 2"))
    pressed = ["8 of spades", "Ace of clubs", "Stock", "Stock", "undo"]
    piles = await player.page.evaluate(_IN_ONE_FRAME, pressed)
    assert piles[11][-3:] == ["9 of diamonds", "8 of spades", "7 of hearts"]
    assert piles[2] == ["Ace of clubs"]
    assert (piles[1], piles[7], piles[9][-1]) == ([None], [None], None)
    await agrees(site, game_id, player, "7H 2;8S 6;AC f;d;")


async def test_a_queued_move_that_auto_play_makes_first_is_no_fault(site, visit):
    game_id = await site.deal(auto_play=True)
    player = await visit(await site.link())
    site.relay.delay = 0.3
    await player.page.evaluate(_IN_ONE_FRAME, ["Ace of clubs", "Ace of diamonds", "Stock"])
    await player.settled()
    game = (await site.stored(game_id)).game
    assert (game.taps, game.last_tap) == (2, (DRAW,))
    await player.comes_to(game.position)
    await expect(player.note).to_be_empty()


async def test_moves_are_neither_lost_nor_made_twice_when_the_line_drops(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE)
    site.relay.deaf = True
    for _ in range(3):
        await player.by_touch(DRAW)
    await reaches(site, game_id, 3)
    site.relay.down, site.relay.deaf = True, False
    site.relay.cut()
    await expect(player.note).to_contain_text("Reconnecting")
    await player.by_touch(DRAW)
    await player.by_touch(parse_move("AC f"))
    site.relay.down = False
    await agrees(site, game_id, player, "d;d;d;d;AC f;")
    await expect(player.note).to_be_empty()


async def test_a_sign_in_and_a_queue_outlast_a_restart_and_a_reload(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link())
    assert "#" not in player.page.url
    await player.by_mouse(DRAW)
    await player.settled()
    site.relay.down = True
    await site.restart()
    await player.by_mouse(DRAW)
    await player.by_mouse(DRAW)
    site.relay.down = False
    await agrees(site, game_id, player, "d;d;d;")
    await player.page.reload()
    await agrees(site, game_id, player, "d;d;d;")


async def test_a_move_on_a_board_that_the_chat_has_passed_is_not_made(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link())
    site.relay.down = True
    site.relay.cut()
    await player.by_mouse(DRAW)
    await player.by_mouse(DRAW)
    await site.tap_in_chat(ANN, game_id, Verb.MOVE, "AC f")
    site.relay.down = False
    await agrees(site, game_id, player, "AC f;")
    await expect(player.note).to_contain_text("had already changed somewhere else")


async def test_two_tabs_and_the_chat_show_one_game(site, visit):
    game_id = await site.deal()
    first = await visit(await site.link())
    second = Player(await first.page.context.new_page())
    await second.page.goto(site.url)
    await second.at_rest()
    await second.by_mouse(DRAW)
    await agrees(site, game_id, second, "d;")
    await agrees(site, game_id, first, "d;")
    await first.by_mouse(DRAW)
    await first.settled()
    await site.tap_in_chat(ANN, game_id)
    for tab in (first, second):
        await agrees(site, game_id, tab, "d;d;d;")
    await site.services.dailies.open(ANN, 3, site.services.today)
    await expect(first.page.locator("#title")).to_contain_text("Daily")


async def test_a_spent_link_says_how_to_get_another(site, visit):
    await site.deal()
    link = await site.link()
    owner = await visit(link)
    stranger = await visit(link, SMALL_PHONE, wait=False)
    await expect(stranger.page.locator("#why")).to_contain_text(
        "/solitaire table in Discord to get a new one"
    )
    assert await stranger.serious_faults() == []
    await owner.page.goto(link)
    await expect(owner.note).to_contain_text("this browser is still signed in")
    await site.services.sign_ins.end_all(ANN.id)
    await expect(owner.page.locator("#why")).to_contain_text("You aren't signed in here")
    assert await owner.page.evaluate("localStorage.length") == 0


async def test_the_daily_is_ranked_and_names_on_its_leaderboard_stay_text(site, visit):
    name = "<img src=x onerror=alert(1)>"
    player = await visit(await site.link(replace(ANN, nick=name)), SMALL_PHONE)
    await player.button("More").tap()
    await player.button("Daily").tap()
    await player.button("Play").tap()
    await expect(player.note).to_contain_text("This is your only ranked attempt")
    await player.at_rest()
    await player.button("Hint").tap()
    await expect(player.dialog).to_contain_text("this game will count for 0 points")
    await player.button("No, keep playing").tap()
    await player.button("AC").tap()
    await player.button("Finish").tap()
    await player.button("Leaderboard").tap()
    cells = player.dialog.get_by_role("cell")
    await expect(cells).to_contain_text(["1st", name, "625 points"])
    await expect(cells.last).not_to_contain_text("assisted")
    assert await player.dialog.locator("img").count() == 0
    assert await player.serious_faults() == []


async def test_a_race_that_its_player_leaves_in_chat_is_offered_no_more(site, visit):
    await site.deal()
    races = site.services.races
    player = await visit(await site.link(), SMALL_PHONE)
    race_id = (await races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    await races.join(ANN, race_id)
    await races.start(BOB, race_id)
    offer = player.page.get_by_role("button", name="Your race has begun")
    await expect(offer).to_be_visible()
    await races.leave(ANN.id, race_id)
    await expect(offer).to_be_hidden()


async def test_a_race_is_offered_when_it_starts_and_its_standings_are_live(site, visit):
    await site.deal()
    races = site.services.races
    player = await visit(await site.link(), SMALL_PHONE)
    lineup, _ = await races.open(BOB, 1, Difficulty.EASY, 15)
    await races.join(ANN, lineup.race.id)
    await races.start(BOB, lineup.race.id)
    await player.page.get_by_role("button", name="Your race has begun").tap()
    strip = player.page.locator("#banner")
    await expect(strip).to_contain_text("Bob 0/52")
    await strip.get_by_role("button").tap()
    bobs = (await races.board(BOB, lineup.race.id)).game.id
    await site.tap_in_chat(BOB, bobs, Verb.MOVE, "AC f")
    await expect(strip).to_contain_text("1st Bob 28/52")
    await expect(player.dialog.get_by_role("row").first).to_contain_text("28/52")
    assert await player.serious_faults() == []


async def test_a_coop_board_shows_others_moves_and_keeps_its_turns(site, visit):
    site.dealer.deck = STUCK
    game_id = (await site.services.coops.open(BOB, 1, None, True)).game.id
    player = await visit(await site.link(coop=True), PHONE)
    await player.button("Join").tap()
    await expect(player.page.locator("#banner")).to_contain_text("Turn: Bob")
    await player.by_touch(DRAW)
    await expect(player.note).to_contain_text("It isn't your turn.")
    await agrees(site, game_id, player, "")
    await site.tap_in_chat(BOB, game_id)
    await expect(player.note).to_contain_text("Last move by Bob.")
    await expect(player.page.locator("#banner")).to_contain_text("It's your turn.")
    await player.by_touch(DRAW)
    await agrees(site, game_id, player, "d;d;")
    await player.page.reload()
    await agrees(site, game_id, player, "d;d;")
