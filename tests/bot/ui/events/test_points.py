import pytest

from bot.play.events import deals
from tests.bot.events import create, win
from tests.world import text


@pytest.mark.parametrize(("par", "points"), [(600, "1,042"), (620, "1,008")])
async def test_an_older_event_rounds_a_share_of_par(world, alice, monkeypatch, par, points):
    """A score of 625 is 1,041.7 thousandths of 600, and 1,008.1 of 620."""
    monkeypatch.setattr(deals, "KEPT_READY", 1)
    world.dealer.par = par
    await create(world, own_deals=True)
    world.sql("UPDATE events SET by_count = 0")
    await world.tick()
    assert f"you get {points} points" in (await win(alice)).content
    assert f"**alice** · {points} points" in text(await alice.slash("event"))
