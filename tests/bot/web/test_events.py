import pytest

from bot.store.events.events import Terms
from tests.bot.web.site import ANN, BOB, CLUBS, ask_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


def labels(panel):
    return [button["label"] for button in panel["buttons"]]


async def test_an_event_is_played_at_the_table_with_no_help(site):
    await site.services.events.create(BOB, Terms("Cup", deals=2))
    line = await site.sit(ANN)
    panel = (await line.press(ask_of(line.board["menu"], "Events")))["panel"]
    await line.press(ask_of(panel, "Play"))
    assert line.board["title"].startswith("Cup · deal 1 of 2") and line.board["tools"] == ["more"]
    assert "Can I still win?" not in labels(line.board["menu"])
    for verb in ("hint", "coach", "check", "restart", "rewind"):
        assert "has no hint" in (await line.ask(verb, yes=1))["note"]
    await line.move("AC", CLUBS)
    await line.ask("finish")
    result = line.board["result"]
    assert labels(result)[:2] == ["Next deal", "Standings"] and "Review" not in labels(result)
    assert "secret until it ends" in (await line.ask("review"))["note"]
    (row,) = (await line.press(ask_of(result, "Standings")))["panel"]["rows"]
    assert row["cells"][:2] == ["🥇 1st", "Ann"]
    await line.press(ask_of(result, "Next deal"))
    assert "deal 2 of 2" in line.board["title"]


async def test_a_role_is_checked_in_discord(site):
    event = await site.services.events.create(BOB, Terms("Cup", role_id=9))
    line = await site.sit(ANN)
    assert "/solitaire event" in (await line.ask("event", id=event.id))["note"]
    await site.services.entries.play(ANN, event.id, [9])
    await line.ask("event", id=event.id)
    assert "deal 1 of 5" in line.board["title"]
