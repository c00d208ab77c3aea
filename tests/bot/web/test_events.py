import pytest

from bot.facts.events import Terms
from bot.web import limits
from tests.bot.web.site import ANN, BOB, CLUBS, ask_of, labels

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_an_event_is_played_at_the_table_with_no_help(site):
    await site.services.events.create(BOB, Terms("Cup", deals=2))
    line = await site.sit(ANN)
    panel = (await line.press(ask_of(await line.menu(), "Events")))["panel"]
    await line.press(ask_of(panel, "Play"))
    assert line.board["title"].startswith("Cup · deal 1 of 2") and line.board["tools"] == ["more"]
    assert "Can I still win?" not in labels(await line.menu())
    for verb in ("hint", "coach", "check", "restart", "rewind"):
        assert "can't use hints" in (await line.ask(verb, consent=1))["note"]
    await line.move("AC", CLUBS)
    await line.ask("finish")
    result = line.board["result"]
    assert labels(result)[:2] == ["Next deal", "Standings"] and "Review" not in labels(result)
    assert "until the event ends" in (await line.ask("Review", game_id=line.board["game"]))["note"]
    row, _footer = (await line.choose(result, "Standings"))["panel"]["rows"]
    assert row["cells"][:2] == ["🥇 1st", "Ann"]
    await line.press(ask_of(result, "Next deal"))
    assert "deal 2 of 2" in line.board["title"]


async def test_a_role_is_checked_in_discord(site):
    event = await site.services.events.create(BOB, Terms("Cup", role_id=9))
    line = await site.sit(ANN)
    assert "/solitaire event" in (await line.ask("PlayEvent", event_id=event.id))["note"]
    site.roles = [9]
    await line.ask("PlayEvent", event_id=event.id)
    assert "deal 1 of 5" in line.board["title"]


async def test_discord_is_asked_about_a_co_op_player_only_now_and_then(site):
    await site.services.coops.open(BOB, 1, None, False)
    line = await site.sit(ANN, coop=True)
    for seconds, asked in ((0, 1), (limits.MEMBER_SECONDS - 1, 1), (1, 2)):
        site.clock.now += seconds
        assert not (await line.ask("draw"))["refused"]
        assert site.asked_about == [ANN.id] * asked
