"""With private boards, nobody else gets a player's stats, replays or reviews, on either screen."""

import pytest

from bot.play.accounts.players import Preferences
from tests.bot.web.site import ANN, BOB, Site


async def test_stats_are_for_their_player_alone(alice, bob):
    await alice.win(await alice.slash("play"))
    await alice.slash("settings", private_boards=True)
    refusal = await bob.slash("stats", player=alice.actor)
    assert refusal.ephemeral and not refusal.attachments
    assert refusal.content == "That player keeps their stats private."
    own = await alice.slash("stats", player=alice.actor)
    assert own.ephemeral and own.attachments
    await alice.slash("settings", private_boards=False)
    assert (await bob.slash("stats", player=alice.actor)).attachments


@pytest.mark.parametrize("label", ["Replay", "Review"])
async def test_the_buttons_of_an_older_public_result(alice, bob, label):
    result = await alice.win(await alice.slash("play"))
    await alice.slash("settings", private_boards=True)
    refusal = await bob.tap(result, label)
    assert refusal.ephemeral and not refusal.attachments
    own = await alice.tap(result, label)
    assert own.ephemeral and own.attachments


async def test_a_coop_games_replay_is_still_for_everyone(alice, bob):
    await alice.slash("settings", private_boards=True)
    replay = await bob.tap(await alice.win(await alice.slash("coop")), "Replay")
    assert replay.attachments and not replay.ephemeral


@pytest.mark.asyncio(loop_scope="module")
async def test_the_table_shows_no_private_stats_either(tmp_path, shared_workers):
    async with Site(tmp_path / "klondike.db", shared_workers) as site:
        await site.deal(BOB)
        line = await site.sit(ANN)
        assert (await line.ask("ShowStats", player_id=BOB.id))["panel"]
        await site.services.players.change(BOB, Preferences(private_boards=True))
        answer = await line.ask("ShowStats", player_id=BOB.id)
        assert not answer["panel"] and "keeps their stats private" in answer["note"]
