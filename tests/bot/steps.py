"""Steps that the tests of races, co-op, challenges and replays share."""

import re

import discord
from simcord.backend.models import Overwrite

from tests.render.samples import unpacked


def posts(seat):
    """What this person sees in their channel, oldest first."""
    return seat.channel.history(viewer=seat.actor)


def public(world):
    return [message for message in world.channel.history() if not message.flags.ephemeral]


def edits(world):
    """How many edits the bot has made with its own token."""
    return sum(
        request.method == "PATCH" and request.path.startswith("/channels/")
        for request in world.env.http_requests
    )


def moderator(world):
    role = world.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    return world.person("mod", roles=[role])


async def delete(world, message):
    world.env.backend.delete_message(world.channel.id, message.id)
    await world.env.settle()


def let_bot_post(world, allowed):
    """Give or take the bot's access to the channel."""
    backend = world.env.backend
    denied = discord.Permissions(view_channel=True, send_messages=True).value
    overwrite = Overwrite(target_id=backend.bot_user.id, type=1, allow=0, deny=denied)
    backend.get_channel(world.channel.id).overwrites = [] if allowed else [overwrite]


async def erase(seat):
    question = await seat.tap(await seat.slash("privacy"), "Erase")
    await seat.tap(question, "Erase everything")


async def start_race(host, *others, **options):
    """The public message of a race that has just started."""
    lobby = await host.slash("race", **options)
    for seat in others:
        await seat.tap(lobby, "Join")
    return await host.tap(lobby, "Start")


async def picture(message):
    return unpacked(await message.attachments[0].read())


async def challenge_options(seat, result):
    """The options of the command that a result's Challenge a friend gives."""
    told = await seat.tap(result, "Challenge a friend")
    (typed,) = re.findall(r"`/solitaire new (.+)`", told.content)
    options = dict(option.split(":") for option in typed.split())
    return options | {name: int(options[name]) for name in ("draw", "passes") if name in options}
