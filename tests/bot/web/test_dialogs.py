"""The page's dialogs and countdowns, in Chromium."""

import pytest
from playwright.async_api import expect

from bot.pages import admission
from bot.play.accounts.players import Preferences
from engine import deal_code, read_deck
from engine.moves import DRAW
from engine.rules import Difficulty
from tests.bot.web.site import ANN, BOB
from tests.browser import PHONE
from tests.world import EASY

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def tap(player, *labels):
    for label in labels:
        await player.button(label).tap()
        await player.settled()


async def test_a_result_outlasts_a_reload_until_it_is_left(site, visit):
    game_id = await site.deal(auto_play=True)
    player = await visit(await site.link(), PHONE)
    await tap(player, "AC", "Finish")
    await expect(player.dialog).to_contain_text("Won!")
    await player.page.reload()
    await expect(player.dialog).to_contain_text("Won!")
    await expect(player.button("Review")).to_be_visible()
    assert await site.services.in_play.open_games(ANN.id) == []
    await tap(player, "Close", "Result", "New game")
    await player.page.reload()
    await player.at_rest()
    await expect(player.dialog).to_be_hidden()
    (game,) = await site.services.in_play.open_games(ANN.id)
    assert game.id == game_id + 1


async def race(services):
    race_id = (await services.races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    await services.races.join(ANN, race_id)
    await services.races.start(BOB, race_id)


async def daily(services):
    await services.dailies.open(ANN, 1, services.today)


@pytest.mark.parametrize(
    ("begin", "before", "minutes", "after"),
    [(race, "in 15 min.", 5, "in 10 min."), (daily, "in 13 hr.", 120, "in 11 hr.")],
)
async def test_a_deadline_counts_down_by_the_servers_clock(
    site, visit, begin, before, minutes, after
):
    await begin(site.services)
    player = await visit(await site.link(), PHONE)
    time = player.page.locator("#banner time")
    await expect(time).to_have_text(before)
    await pass_minutes(player, minutes)
    await expect(time).to_have_text(after)


async def test_a_coop_turn_counts_down(site, visit):
    game_id = (await site.services.coops.open(BOB, 1, None, True)).game.id
    player = await visit(await site.link(coop=True), PHONE)
    await tap(player, "Join")
    until = (await site.services.boards.show(game_id)).team.turn.until
    time = player.page.locator("#banner time")
    await expect(time).to_contain_text("in ")
    await pass_minutes(player, (until - site.clock.now) / 60 + 10)
    await expect(time).to_have_text("10 min. ago")


async def pass_minutes(player, minutes):
    """Move the browser's clock on, and leave its timers alone."""
    script = "(ms) => { const now = Date.now; Date.now = () => now() + ms }"
    await player.page.evaluate(script, minutes * 60_000)


@pytest.mark.parametrize(
    ("form", "field", "button", "good"),
    [
        ("New game", "Deal number or code", "Deal", "617"),
        ("Daily", "Past date to practise", "Play", "yesterday"),
    ],
)
async def test_a_form_keeps_its_choices_beside_an_error(site, visit, form, field, button, good):
    await race(site.services)  # a game that neither form would replace
    player = await visit(await site.link(), PHONE)
    await tap(player, "More", form)
    draw, text = player.page.get_by_label("Cards per draw"), player.page.get_by_label(field)
    await draw.select_option("3")
    await text.fill("nonsense")
    await tap(player, button)
    await expect(player.dialog.get_by_role("alert")).to_contain_text("nonsense")
    await expect(draw).to_have_value("3")
    await expect(text).to_have_value("nonsense")
    await expect(text).to_be_focused()
    await expect(text).to_have_attribute("aria-invalid", "true")
    assert await player.serious_faults() == []
    await text.fill(good)
    await text.press("Enter")
    await expect(player.dialog).to_be_hidden()
    await expect(player.page.locator("#title")).to_contain_text("Draw 3")


async def test_a_theme_that_is_chosen_in_chat_shows_at_once(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE)
    await site.services.players.change(ANN, Preferences(theme="dark"))
    await expect(player.page.locator("html")).to_have_attribute("data-cards", "dark")
    assert (await site.stored(game_id)).version == 0


async def test_moves_that_a_busy_bot_turns_away_are_each_made_once(site, visit, monkeypatch):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE)
    with monkeypatch.context() as patch:
        patch.setattr(admission.Admission, "is_full", True)
        for _ in range(3):
            await player.by_touch(DRAW)
        await expect(player.note).to_contain_text("will be sent in a moment")
        assert (await site.stored(game_id)).version == 0
    await player.page.evaluate("dispatchEvent(new Event('online'))")  # it need not wait to retry
    await player.settled()
    game = (await site.stored(game_id)).game
    assert game.log == "d;d;d;"
    await player.comes_to(game.position)


async def test_a_lobby_that_is_open_at_the_table_follows_its_race(site, visit):
    await site.deal()
    races = site.services.races
    race_id = (await races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    player = await visit(await site.link(), PHONE)
    await tap(player, "More", "Join the race")
    await expect(player.dialog.get_by_role("row")).to_have_count(2)
    await races.start(BOB, race_id)
    await expect(player.dialog).to_contain_text("The race has started!")
    await tap(player, "My board")
    await expect(player.dialog).to_be_hidden()
    await expect(player.page.locator("#banner")).to_contain_text("Bob 0/52")


async def test_one_tap_selects_a_challenges_whole_command(site, visit):
    await site.deal(auto_play=True)
    player = await visit(await site.link())
    for label in ("AC", "Finish", "Challenge a friend"):
        await player.button(label).click()
    await player.dialog.get_by_text("/solitaire new").click()
    selected = await player.page.evaluate("getSelection().toString().trim()")
    assert selected == f"/solitaire new deal:{deal_code(read_deck(EASY))} draw:1"
    for label in ("Close", "More", "Help", "Together"):
        await player.button(label).click()
    await expect(player.dialog).to_contain_text("/solitaire race")
    await expect(player.dialog.locator(".command")).to_have_count(0)
