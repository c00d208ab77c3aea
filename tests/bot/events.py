"""Steps that the tests of events share."""

from tests.bot.ranked import admin_of

HOUR, DAY = 3600, 86400


async def create(world, name="Cup", **options):
    """Returns the answer. The admin stays at hand as `world.admin`."""
    world.admin = getattr(world, "admin", None) or admin_of(world)
    return await world.admin.slash("solitaire-admin event create", name=name, **options)


async def next_deal(seat, event_id=1):
    seat.world.clock.now += 5
    return await seat.send_id(await seat.slash("help"), f"k1:enter:{event_id}")


async def win(seat, event_id=1):
    """625 points in 76 moves."""
    return await seat.win(await next_deal(seat, event_id))


async def end(world, seconds=7 * DAY):
    """One tick closes it, and the next posts."""
    await world.tick(seconds)
    await world.tick()


def posts(world, words):
    """The public messages that hold these words."""
    found = world.channel.history()
    return [one for one in found if words in one.content and not one.flags.ephemeral]
