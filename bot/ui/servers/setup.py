"""The setup page. It has tabs, since a message holds only five rows and a select fills one."""

from collections.abc import Sequence

import discord

from bot.facts.servers import Purpose
from bot.pages.page import BLUE, GREEN, GREY, RED, Button, Page
from bot.pages.request import BadButton, Declined
from bot.play.refusals import Refusal
from bot.play.servers.refusals import AdminRefusal
from bot.ui.core.actions import Setting, Setup
from bot.ui.core.controls import MOST_OPTIONS, Picker, Rows, Select
from bot.ui.core.message import Message
from bot.ui.core.permissions import need_to_post_in
from bot.ui.request import ChatRequest
from bot.ui.servers import new_roles, summary
from bot.ui.servers.language import language_line
from bot.ui.servers.permission import need_admin
from bot.ui.servers.roles import reach, role_facts
from bot.words import zones
from bot.words.accounts import LANGUAGE_NAMES, chosen_language
from bot.words.languages import NAMES
from bot.words.refusals import refusal_text
from bot.words.saying import say, translatable
from bot.words.servers import purpose_name

_POST, _BOARDS, _ROLES, _LANGUAGE = "post", "boards", "roles", "language"
_TABS = {
    _POST: translatable("Daily post"),
    _BOARDS: translatable("Boards"),
    _ROLES: translatable("Roles"),
    _LANGUAGE: translatable("Language"),
}
_PURPOSES = {
    Setting.CHAMPION: Purpose.CHAMPION,
    Setting.WINNER: Purpose.WINNER,
    Setting.PING: Purpose.PING,
}
_ABOUT_ROLES = {
    Purpose.CHAMPION: translatable(
        "This role goes to the winners of last week's dailies, in Draw 1 and in Draw 3. It "
        "passes to the new winners every Monday."
    ),
    Purpose.WINNER: translatable(
        "This role goes to the winner of the latest event. It passes to the new winner when the "
        "next event ends."
    ),
    Purpose.PING: translatable(
        "The daily post pings this role. Members can add or remove it themselves with a button "
        "under the post."
    ),
}
_TYPES = discord.ChannelType
_FOR_POSTS = (_TYPES.text, _TYPES.news)
_FOR_BOARDS = (*_FOR_POSTS, _TYPES.forum, _TYPES.voice)

_Tab = tuple[list[str], Sequence[Select | Picker]]


async def setup(request: ChatRequest, action: Setup) -> Message:
    """Store a choice and show the page again. A refusal appears on it, with the select reset."""
    what, value, guild, refused = action.what, action.value, need_admin(request), []
    reason, buttons = None, []
    try:
        await _change(request, guild, what, value)
    except (Refusal, Declined) as error:
        why = refusal_text(error) if isinstance(error, Refusal) else str(error)
        reason = error.reason if isinstance(error, Refusal) else None
        # Some roles may have been created before one was refused.
        unchanged = "" if what is Setting.NEW_ROLES else say("**Nothing has changed.**") + " "
        refused = [f"⚠️ {unchanged}{why}"]
        if reason is AdminRefusal.BOT_CANNOT_MANAGE_ROLES:
            refused.append(summary.ask_for_manage_roles(guild))
    if what in (*_PURPOSES, Setting.NEW_ROLES) or (what, value) == (Setting.TAB, _ROLES):
        tab, (lines, selects) = _ROLES, await _roles(request, guild, ask=len(refused) < 2)
        unconfirmed = await summary.unconfirmed_roles(request.services, guild)
        if reason is AdminRefusal.UNKNOWN_POWERS:
            unconfirmed = {_PURPOSES[what]: int(value)}
        refused.append(summary.ask_to_confirm(unconfirmed))
        buttons = await _role_buttons(request, guild, unconfirmed)
    elif what is Setting.PUBLIC or (what, value) == (Setting.TAB, _BOARDS):
        tab, (lines, selects) = _BOARDS, await _boards(request, guild)
    elif what is Setting.LANGUAGE or (what, value) == (Setting.TAB, _LANGUAGE):
        tab, (lines, selects) = _LANGUAGE, await _language(request, guild)
    else:
        near = _hour(value) if what is Setting.CLOCK and value.isdecimal() else None
        tab, (lines, selects) = _POST, await _post(request, guild, near)
    tabs = [
        Button(say(label), Setup(Setting.TAB, name), BLUE if name == tab else GREY)
        for name, label in _TABS.items()
    ]
    page = Page(
        say("**Setup** · Your changes are saved automatically."),
        [*lines, *refused],
        [tabs],
        in_place=True,
    )
    rows: Rows = [[select] for select in selects]
    return Message(page, [*rows, buttons] if buttons else rows)


async def _change(request: ChatRequest, guild: discord.Guild, what: Setting, value: str) -> None:
    services, who, admin = request.services, request.who, request.interaction.user
    assert isinstance(admin, discord.Member)
    if what is Setting.ZONE or (what is Setting.CLOCK and not value.isdecimal()):
        await services.servers.set_time(guild.id, None, value, who)
    elif what is Setting.HOUR:
        await services.servers.set_time(guild.id, _hour(value), None, who)
    elif what is Setting.CHANNEL and not value:
        await services.servers.stop_posts(guild.id, who)
    elif what is Setting.CHANNEL:
        channel = _channel(guild, value, _FOR_POSTS)
        need_to_post_in(channel)
        await services.servers.set_channel(guild.id, channel.id, by=who)
    elif what is Setting.PUBLIC:
        chosen = [_channel(guild, one, _FOR_BOARDS).id for one in request.picked]
        await services.public_channels.choose(guild.id, chosen, who)
    elif what is Setting.LANGUAGE:
        if value not in LANGUAGE_NAMES:
            raise BadButton
        await services.servers.set_language(guild.id, chosen_language(value) or "", who)
    elif what is Setting.NEW_ROLES:
        await new_roles.create_missing(request, admin)
    elif what in _PURPOSES and not value:
        await services.roles.clear(guild.id, _PURPOSES[what], who)
    elif what in _PURPOSES:
        role = guild.get_role(_number(value))
        if role is None:
            raise Declined(say("That role no longer exists."))
        facts = role_facts(role)
        await services.roles.choose(guild.id, _PURPOSES[what], facts, who, reach(admin, role))


async def _post(request: ChatRequest, guild: discord.Guild, near: int | None) -> _Tab:
    services = request.services
    server, now = await services.servers.get(guild.id), services.clock()
    lines = [
        summary.post_line(server),
        summary.next_post(server, now),
        summary.hour_advice(server, services.today),
        say("Time zone: {zone}.", zone=zones.zone_label(server.time_zone, now)),
        "-# "
        + say(
            "The daily post shows today's challenge, who has finished it, and yesterday's "
            "results. Choose a channel to turn it on, or clear the channel to turn it off."
        ),
    ]
    hours = [(zones.hour_text(hour, server.time_zone), str(hour)) for hour in range(24)]
    # A paused post's channel is left unchosen, as choosing it again is what resumes it.
    channels = [server.channel_id] if server.channel_id and not server.paused else []
    where = say("Channel for the daily post")
    if near is not None:
        lines.append(say("**Now pick a city in your time zone.**"))
    return lines, [
        _zone_select(near, now),
        Select(say("Hour of the daily post"), Setup(Setting.HOUR), hours, str(server.hour)),
        Picker(where, Setup(Setting.CHANNEL), _existing(guild, channels), _FOR_POSTS),
    ]


def _zone_select(near: int | None, now: float) -> Select:
    """Ask for a time zone in two steps, its time and then a city, as a select has 25 options."""
    options = [(zones.zone_label(None, now), "UTC")]
    if near is not None:
        cities = [(zones.zone_label(zone, now), zone) for zone in zones.zones_near(near, now)]
        return Select(
            say("Time zone: pick a city"),
            Setup(Setting.ZONE),
            [*cities[: MOST_OPTIONS - 1], *options],
        )
    clocks = sorted((zones.clock_text(now + hours * 3600), str(hours)) for hours in range(24))
    options += [(say("About {time}", time=time), hours) for time, hours in clocks]
    return Select(
        say("Time zone: first pick your current local time"), Setup(Setting.CLOCK), options
    )


async def _boards(request: ChatRequest, guild: discord.Guild) -> _Tab:
    chosen = await request.services.public_channels.of(guild.id)
    about = say(
        "Choose the channels where everyone can see game boards. In other channels, players see "
        "their boards privately, with links to the chosen channels, and can't start races or "
        "co-op games or share results. Threads use their channel's setting. If you choose no "
        "channels, boards are public everywhere."
    )
    label, present = say("Channels with public boards"), _existing(guild, chosen)
    picker = Picker(label, Setup(Setting.PUBLIC), present, _FOR_BOARDS, MOST_OPTIONS)
    return [summary.boards_line(guild, chosen), f"-# {about}"], [picker]


async def _roles(request: ChatRequest, guild: discord.Guild, ask: bool) -> _Tab:
    chosen = await request.services.roles.of(guild.id)
    told = await summary.role_lines(request.services, guild)
    lines, pickers = [], []
    # A select with a value hides its label, so the lines are numbered in the selects' order.
    for number, (what, purpose) in enumerate(_PURPOSES.items(), 1):
        name, role = purpose_name(purpose), guild.get_role(chosen.get(purpose, 0))
        line = told.get(purpose) or say("{purpose}: no role chosen.", purpose=name)
        lines += [f"**{number}** · {line}", "-# " + say(_ABOUT_ROLES[purpose])]
        pickers.append(Picker(f"{number} · {name}", Setup(what), [role.id] if role else []))
    if ask and chosen and not guild.me.guild_permissions.manage_roles:
        lines.append(summary.ask_for_manage_roles(guild))
    if new_roles.missing(guild, chosen):
        offer = say("I can create the missing roles for you. They will have no permissions.")
        lines.append(offer)
    return [*lines, summary.two_factor_line(request.services, guild)], pickers


async def _role_buttons(
    request: ChatRequest, guild: discord.Guild, unconfirmed: dict[Purpose, int]
) -> list[Button]:
    buttons = []
    if new_roles.missing(guild, await request.services.roles.of(guild.id)):
        buttons.append(Button(say("Create the missing roles"), Setup(Setting.NEW_ROLES), GREEN))
    for number, (what, purpose) in enumerate(_PURPOSES.items(), 1):
        if purpose in unconfirmed:
            confirm = Setup(what, str(unconfirmed[purpose]), consent=1)
            buttons.append(Button(say("Confirm role {number}", number=number), confirm, RED))
    return buttons


async def _language(request: ChatRequest, guild: discord.Guild) -> _Tab:
    code = await request.services.servers.language(guild.id)
    options = [(NAMES.get(key) or say(name), key) for key, name in LANGUAGE_NAMES.items()]
    chosen = next((value for _, value in options if chosen_language(value) == code), None)
    about = say("The language of the daily post, races, co-op games and events")
    select = Select(say("Language"), Setup(Setting.LANGUAGE), options, chosen)
    return [language_line(code), f"-# {about}"], [select]


def _existing(guild: discord.Guild, channel_ids: Sequence[int]) -> list[int]:
    return [one for one in channel_ids if guild.get_channel(one)]


def _channel(
    guild: discord.Guild, value: str, types: Sequence[discord.ChannelType]
) -> discord.abc.GuildChannel:
    channel = guild.get_channel(_number(value))
    if channel is None or channel.type not in types:
        raise Declined(say("That channel no longer exists, or I can't use that type of channel."))
    return channel


def _number(value: str) -> int:
    if not value.isdecimal():
        raise BadButton
    return int(value)


def _hour(value: str) -> int:
    if not 0 <= (hour := _number(value)) <= 23:
        raise BadButton
    return hour
