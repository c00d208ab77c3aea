"""What is said about a game on cards that were not freshly dealt."""

import pytest

REPEAT = "You have played these cards before, so this game doesn't count in your stats."
CHOSEN = "These cards weren't freshly shuffled, so this game doesn't count in your Vegas total."


@pytest.mark.parametrize("scoring", ["vegas", "timed"])
async def test_a_replayed_deal_says_that_it_does_not_count(alice, scoring):
    first = await alice.slash("new", scoring=scoring)
    assert "count" not in first.content
    original = await alice.win(first)
    assert "count" not in original.content
    again = await alice.tap(original, "Try this deal")
    assert REPEAT in again.content
    assert REPEAT in (await alice.win(again)).content


async def test_a_first_try_at_a_known_vegas_deal(alice, bob):
    original = await alice.win(await alice.slash("new", scoring="vegas"))
    attempt = await bob.tap(original, "Try this deal")
    assert CHOSEN in attempt.content
    assert CHOSEN in (await bob.win(attempt)).content
    assert CHOSEN in (await alice.slash("new", scoring="vegas", deal="7")).content
    assert "(practice)" in (await alice.slash("play")).content


async def test_your_own_deal_is_compared_with_your_earlier_game(alice):
    await alice.slash("play")
    again = await alice.tap(await alice.resign(), "Try this deal")
    assert "the same cards as in your earlier game" in again.content
    won = await alice.win(again)
    verdict, new, old = won.content.splitlines()[2:5]
    assert verdict == "On the same deal, you beat your earlier result:"
    assert new.startswith("**This game** · Won") and old.startswith("**Your earlier game** · 0 of")
    await alice.tap(won, "Try this deal")
    assert "On the same deal, your earlier result was better:" in (await alice.resign()).content
