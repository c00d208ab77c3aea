import random

from bot.facts.events import Terms
from bot.play.accounts.players import Caller


async def test_pages_and_places_agree_with_a_plain_sort(world):
    who = Caller(1, "", "", world.guild.id, world.channel.id)
    event, luck = await world.services.events.create(who, Terms("Cup")), random.Random(3)
    merits = {
        n: tuple(luck.randrange(*ends) for ends in [(-3, 0), (-1, 1), (2,)]) for n in range(2, 48)
    }
    async with world.db.transaction() as tx:
        for n, merit in merits.items():
            await tx.run("INSERT INTO players (id, name) VALUES (?, ?)", (n, f"Player {n}"))
            await tx.run("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, 1)", (event.id, n, *merit))
        for n in (5, 6, 7):
            await tx.run("INSERT INTO bars VALUES (?, ?, '')", (event.server_id, n))
            del merits[n]
    expected = sorted((1 + sum(m < merits[n] for m in merits.values()), n) for n in merits)

    page = world.services.event_standings.page
    shown = [one for n in range(1, 6) for one in (await page(who, event.id, n)).entrants]
    assert [(one.place, one.player_id) for one in shown] == expected
    for one in shown:
        theirs = await page(Caller(one.player_id, "", "", event.server_id), event.id, 99)
        assert (theirs.own, theirs.page, theirs.total) == (one, 5, 43)
        at = shown.index(one)
        assert theirs.near == ([] if one in theirs.entrants else shown[max(at - 1, 0) : at + 2])
