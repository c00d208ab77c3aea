import pytest

REMOVED = "SELECT id FROM servers WHERE removed_at IS NOT NULL"


async def test_news_that_comes_during_a_roll_beats_its_list(world, alice):
    await alice.slash("play")
    presence = world.services.presence

    async def before_the_bot_was_added():
        await presence.set_present(world.guild.id, True)
        return set()

    await presence.take_roll(before_the_bot_was_added)
    assert world.sql(REMOVED) == []


async def test_a_roll_that_fails_marks_nothing_and_is_due_again(world, alice):
    await alice.slash("play")

    async def unreachable():
        raise OSError

    with pytest.raises(OSError):
        await world.services.presence.take_roll(unreachable)
    assert world.services.presence.roll_due and world.sql(REMOVED) == []
    await world.tick()
    assert not world.services.presence.roll_due and world.sql(REMOVED) == []
