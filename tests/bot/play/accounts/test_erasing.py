"""An erasure that overlaps the player's own requests."""

import asyncio
from contextlib import suppress

import pytest

from bot.play.accounts.players import Caller
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import NoGame, Refusal
from bot.store import games
from engine import Rules
from engine.rules import Difficulty

REQUESTS = {
    "play": lambda services, who: services.in_play.show(who),
    "new": lambda services, who: services.starts.new(who, Rules(), deal="7"),
    "daily": lambda services, who: services.dailies.open(who, 1, services.today),
    "race": lambda services, who: services.races.open(who, 1, Difficulty.EASY, 5),
    "coop": lambda services, who: services.coops.open(who, 1, None, True),
}


async def after(steps, work):
    for _ in range(steps):
        await asyncio.to_thread(int)
    return await work


@pytest.mark.parametrize("request_", REQUESTS)
async def test_both_complete_in_some_order(world, request_):
    services = world.services
    for steps in range(12):
        who = Caller(steps + 1, "name", "nick", world.guild.id, steps + 1)
        await asyncio.gather(
            REQUESTS[request_](services, who), after(steps, services.privacy.erase(who.id))
        )
    assert world.sql("PRAGMA foreign_key_check") == []
    assert world.sql("SELECT id FROM races WHERE stage = 'lobby' AND host_id IS NULL") == []


async def test_someone_elses_move_passes_the_turn_to_a_player_being_erased(world):
    services = world.services
    for steps in range(12):
        one, two = (Caller(steps * 2 + n, "a", "a", world.guild.id, steps + 1) for n in (1, 2))
        game = (await services.coops.open(one, 1, None, True)).game
        await services.taps.tap(two, Tap(game.id, 0, Verb.JOIN))
        move = services.taps.tap(one, Tap(game.id, 0, Verb.DRAW))
        board, _ = await asyncio.gather(after(steps, move), services.privacy.erase(two.id))
        assert board.game.version == 1
        with pytest.raises(Refusal):
            await services.taps.tap(two, Tap(game.id, 1, Verb.DRAW))


@pytest.mark.parametrize("step", ["load", "keep_plan"])
async def test_a_game_that_is_erased_while_in_use_is_gone(world, monkeypatch, step):
    services, who = world.services, Caller(1, "name", "nick", confirmed=True)
    await services.starts.new(who, Rules(), deal="7")
    await services.taps.tap(who, Tap(1, 0, Verb.RESIGN))
    services.games.forget()
    real = getattr(games, step)

    async def then_erased(*arguments):
        monkeypatch.setattr(games, step, real)
        found = await real(*arguments)
        await services.privacy.erase(who.id)
        return found

    monkeypatch.setattr(games, step, then_erased)
    with suppress(NoGame):
        await (services.games.get(1) if step == "load" else services.games.keep_plan(1, "d"))
    with pytest.raises(NoGame):
        await services.starts.challenge(Caller(2, "other", "other"), 1)
