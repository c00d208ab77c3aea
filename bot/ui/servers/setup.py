"""The setup page. It has tabs, since a message holds only five rows and a select fills one."""

from collections.abc import Sequence

import discord

from bot.play.refusals import Refusal
from bot.play.servers.refusals import WhyNot
from bot.store.servers.roles import Purpose
from bot.ui.core.errors import BadButton, Declined
from bot.ui.core.ids import Action, Route, Setup, action
from bot.ui.core.language import LANGUAGE_CHOICES, chosen_language
from bot.ui.core.permissions import need_to_post_in
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREY, MOST_OPTIONS, Button, Picker, Screen, Select
from bot.ui.servers import summary
from bot.ui.servers.language import language_line
from bot.ui.servers.pages import need_admin
from bot.ui.servers.roles import reach, role_facts
from bot.words import zones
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
    Setup.CHAMPION: Purpose.CHAMPION,
    Setup.WINNER: Purpose.WINNER,
    Setup.PING: Purpose.PING,
}
_ABOUT_ROLES = {
    Purpose.CHAMPION: translatable(
        "First in last week's dailies, in each draw. It moves on Mondays."
    ),
    Purpose.WINNER: translatable("First in the latest event. It moves when the next one ends."),
    Purpose.PING: translatable("The daily post pings it. Members take and drop it by a button."),
}
_TYPES = discord.ChannelType
_FOR_POSTS = (_TYPES.text, _TYPES.news)
_FOR_BOARDS = (*_FOR_POSTS, _TYPES.forum, _TYPES.voice)

_Tab = tuple[list[str], Sequence[Select | Picker]]


async def setup(request: Request, what: Setup, value: str) -> Screen:
    """A refusal shows on the page, which also puts its select back to what is stored."""
    guild, refused = need_admin(request), []
    try:
        await _change(request, guild, what, value)
    except (Refusal, Declined) as error:
        why = refusal_text(error) if isinstance(error, Refusal) else str(error)
        refused = ["⚠️ " + say("**Nothing has changed.**") + f" {why}"]
        if isinstance(error, Refusal) and error.reason is WhyNot.BOT_CANNOT_MANAGE_ROLES:
            refused.append(summary.ask_for_manage_roles(guild))
    if what in _PURPOSES or (what, value) == (Setup.TAB, _ROLES):
        tab, (lines, selects) = _ROLES, await _roles(request, guild, ask=len(refused) < 2)
    elif what is Setup.PUBLIC or (what, value) == (Setup.TAB, _BOARDS):
        tab, (lines, selects) = _BOARDS, await _boards(request, guild)
    elif what is Setup.LANGUAGE or (what, value) == (Setup.TAB, _LANGUAGE):
        tab, (lines, selects) = _LANGUAGE, await _language(request, guild)
    else:
        near = _hour(value) if what is Setup.CLOCK and value.isdecimal() else None
        tab, (lines, selects) = _POST, await _post(request, guild, near)
    tabs = [
        Button(say(label), action(Route.SETUP, Setup.TAB, name), BLUE if name == tab else GREY)
        for name, label in _TABS.items()
    ]
    text = "\n".join(
        filter(None, [say("**Setup** · Each choice is saved at once."), *lines, *refused])
    )
    return Screen(text, [tabs, *([select] for select in selects)], in_place=True)


async def _change(request: Request, guild: discord.Guild, what: Setup, value: str) -> None:
    services, who = request.services, request.who
    if what is Setup.ZONE or (what is Setup.CLOCK and not value.isdecimal()):
        await services.servers.set_time(guild.id, None, value, who)
    elif what is Setup.HOUR:
        await services.servers.set_time(guild.id, _hour(value), None, who)
    elif what is Setup.CHANNEL and not value:
        await services.servers.stop_posts(guild.id, who)
    elif what is Setup.CHANNEL:
        channel = _channel(guild, value, _FOR_POSTS)
        need_to_post_in(channel)
        await services.servers.set_channel(guild.id, channel.id, by=who)
    elif what is Setup.PUBLIC:
        chosen = [_channel(guild, one, _FOR_BOARDS).id for one in request.picked]
        await services.public_channels.choose(guild.id, chosen, who)
    elif what is Setup.LANGUAGE:
        if value not in [choice.value for choice in LANGUAGE_CHOICES]:
            raise BadButton
        await services.servers.set_language(guild.id, chosen_language(value) or "", who)
    elif what in _PURPOSES and not value:
        await services.roles.clear(guild.id, _PURPOSES[what], who)
    elif what in _PURPOSES:
        role, admin = guild.get_role(_number(value)), request.interaction.user
        if role is None:
            raise Declined(say("That role no longer exists."))
        assert isinstance(admin, discord.Member)
        facts = role_facts(role)
        await services.roles.choose(guild.id, _PURPOSES[what], facts, who, reach(admin, role))


async def _post(request: Request, guild: discord.Guild, near: int | None) -> _Tab:
    services = request.services
    server, now = await services.servers.get(guild.id), services.clock()
    lines = [
        summary.post_line(server),
        summary.hour_advice(server, services.today),
        say("Time zone: {zone}.", zone=zones.zone_label(server.time_zone, now)),
        "-# "
        + say(
            "The post has yesterday's podium and today's challenge. Choose its channel to start "
            "it, or clear that to stop it. If its hour has passed, today's follows at once."
        ),
    ]
    hours = [(zones.hour_text(hour, server.time_zone), str(hour)) for hour in range(24)]
    # A paused post's channel is left unchosen, as choosing it again is what resumes it.
    channels = [server.channel_id] if server.channel_id and not server.paused else []
    where = say("Channel for the daily post")
    if near is not None:
        lines.append(say("**Now pick the city whose clocks you keep.**"))
    return lines, [
        _zone_select(near, now),
        Select(say("Hour of the daily post"), _sets(Setup.HOUR), hours, str(server.hour)),
        Picker(where, _sets(Setup.CHANNEL), _existing(guild, channels), _FOR_POSTS),
    ]


def _zone_select(near: int | None, now: float) -> Select:
    """In two steps, since a select holds 25 options: the time there now, and then a city."""
    options = [(zones.zone_label(None, now), "UTC")]
    if near is not None:
        cities = [(zones.zone_label(zone, now), zone) for zone in zones.zones_near(near, now)]
        return Select(
            say("Time zone: pick a city"),
            _sets(Setup.ZONE),
            [*cities[: MOST_OPTIONS - 1], *options],
        )
    clocks = sorted((zones.clock_text(now + hours * 3600), str(hours)) for hours in range(24))
    options += [(say("About {time}", time=time), hours) for time, hours in clocks]
    return Select(say("Time zone: what time is it there?"), _sets(Setup.CLOCK), options)


async def _boards(request: Request, guild: discord.Guild) -> _Tab:
    chosen = await request.services.public_channels.of(guild.id)
    about = say(
        "Choose channels, and anywhere else only its player sees a board, with a pointer to "
        "them. Races, co-op games and shared results then start only there. Threads follow their "
        "channel. Choose none for public boards everywhere."
    )
    label, present = say("Channels with public boards"), _existing(guild, chosen)
    picker = Picker(label, _sets(Setup.PUBLIC), present, _FOR_BOARDS, MOST_OPTIONS)
    return [summary.boards_line(guild, chosen), f"-# {about}"], [picker]


async def _roles(request: Request, guild: discord.Guild, ask: bool) -> _Tab:
    chosen = await request.services.roles.of(guild.id)
    told = await summary.role_lines(request.services, guild)
    lines, pickers = [], []
    # A select with a value hides its label, so the lines are numbered in the selects' order.
    for number, (what, purpose) in enumerate(_PURPOSES.items(), 1):
        name, role = purpose_name(purpose), guild.get_role(chosen.get(purpose, 0))
        line = told.get(purpose) or say("{purpose}: none.", purpose=name)
        lines += [f"**{number}** · {line}", "-# " + say(_ABOUT_ROLES[purpose])]
        pickers.append(Picker(f"{number} · {name}", _sets(what), [role.id] if role else []))
    if ask and chosen and not guild.me.guild_permissions.manage_roles:
        lines.append(summary.ask_for_manage_roles(guild))
    return lines, pickers


async def _language(request: Request, guild: discord.Guild) -> _Tab:
    code = await request.services.servers.language(guild.id)
    options = [(NAMES.get(one.value) or say(one.name), one.value) for one in LANGUAGE_CHOICES]
    chosen = next((value for _, value in options if chosen_language(value) == code), None)
    about = say("For the daily post, races, co-op and events")
    select = Select(say("Language"), _sets(Setup.LANGUAGE), options, chosen)
    return [language_line(code), f"-# {about}"], [select]


def _sets(what: Setup) -> Action:
    return action(Route.SETUP, what, "")


def _existing(guild: discord.Guild, channel_ids: Sequence[int]) -> list[int]:
    return [one for one in channel_ids if guild.get_channel(one)]


def _channel(
    guild: discord.Guild, value: str, types: Sequence[discord.ChannelType]
) -> discord.abc.GuildChannel:
    channel = guild.get_channel(_number(value))
    if channel is None or channel.type not in types:
        raise Declined(say("That channel no longer exists, or is not of a kind that I can use."))
    return channel


def _number(value: str) -> int:
    if not value.isdecimal():
        raise BadButton
    return int(value)


def _hour(value: str) -> int:
    if not 0 <= (hour := _number(value)) <= 23:
        raise BadButton
    return hour
