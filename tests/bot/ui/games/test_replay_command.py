import io

import pytest
from PIL import Image

from bot.workers import jobs
from tests.bot.steps import start_race
from tests.world import labels


async def short_game(seat, board):
    await seat.tap(board, "Draw")
    return await seat.resign()


async def test_a_replay_is_an_inline_animation_made_by_a_worker(world, alice, monkeypatch):
    await alice.win(await alice.slash("play"))
    # The worker is another process, so this only stops the bot from drawing it itself.
    monkeypatch.setattr(jobs.animate, "__code__", (lambda *_: pytest.fail("drawn here")).__code__)
    replay = await alice.slash("replay")
    data = await replay.attachments[0].read()
    animation = Image.open(io.BytesIO(data))
    assert animation.format in ("GIF", "WEBP") and animation.n_frames > 76
    assert replay.attachments[0].filename.endswith(f".{animation.format.lower()}")
    assert len(data) <= 2 * 2**20 and "Won" in replay.attachments[0].description
    assert not replay.ephemeral and labels(replay) == ["Try this deal"]


async def test_anyone_can_ask_for_a_finished_public_game(alice, bob):
    replay = await bob.tap(await short_game(alice, await alice.slash("play")), "Replay")
    assert "**Replay** · **alice**" in replay.content and replay.attachments


async def test_nothing_to_replay(alice, bob):
    assert "no finished game" in (await alice.slash("replay")).content
    board = await alice.tap(await alice.slash("play"), "Draw")
    assert "isn't over yet" in (await alice.send_id(board, "k1:replay:1")).content
    assert "someone else's" in (await bob.send_id(board, "k1:replay:1")).content


@pytest.mark.parametrize("kind", ["daily", "race"])
async def test_private_while_others_may_still_play_the_cards(world, alice, bob, kind):
    race = await start_race(alice, bob) if kind == "race" else None
    await short_game(alice, await (alice.tap(race, "My board") if race else alice.slash("daily")))
    replay = await alice.slash("replay")
    assert replay.ephemeral and replay.attachments and not labels(replay)
    refusal = await bob.send_id(await bob.slash("help"), "k1:replay:1")
    assert "someone else's" in refusal.content and not refusal.attachments
    await world.tick(2 * 86400)
    assert not (await alice.slash("replay")).ephemeral


async def test_replays_are_limited_in_rate(world, alice):
    await short_game(alice, await alice.slash("play"))
    answers = [await alice.slash("replay") for _ in range(3)]
    assert [bool(answer.attachments) for answer in answers] == [True, True, False]
    assert answers[2].ephemeral and "Try again in 30 s" in answers[2].content
    world.clock.now += 30
    assert (await alice.slash("replay")).attachments
