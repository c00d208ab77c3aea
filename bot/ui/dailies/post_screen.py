"""What the daily post says."""

from datetime import date
from functools import partial

import discord

from bot.pictures.podium import Placing, podium_picture
from bot.play.dailies.days import difficulty_on
from bot.play.dailies.posts import Post
from bot.play.ranking.leaderboards import Entry, Page
from bot.store.ranking.periods import ONE_DAY, Leaderboard, Period
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.screen import BLUE, GREEN, Attachment, Button, Screen
from bot.ui.servers.mentions import role_mention
from bot.words.figures import day_name, dotted, with_medal
from bot.words.games import draw_name, grade_name, points_count
from bot.words.ranking import entry_text, heading
from bot.words.saying import say, say_count
from bot.workers.pool import Workers


async def post_screen(post: Post, guild: discord.Guild | None, workers: Workers) -> Screen:
    yesterday = post.day - ONE_DAY
    buttons = [
        Button(say("Play"), action(Route.POST, 1, post.day), GREEN),
        Button(say("Play Draw 3"), action(Route.POST, 3, post.day), BLUE),
        Button(say("Leaderboard"), _leaderboard(1, None)),
    ]
    if post.yesterday:
        draw = post.yesterday[0].query.draw
        buttons.append(Button(say("Yesterday in full"), _leaderboard(draw, yesterday)))
    podium = await _podium(post.yesterday, yesterday, workers)
    screen = Screen(_text(post), [buttons], podium, details=_week(post.week), private=False)
    if guild and (role := guild.get_role(post.ping_role_id or 0)):
        screen.text += f"\n{role_mention(role.id)}"
        screen.pings = role.id
        buttons.append(Button(say("Ping on/off"), action(Route.PING, None), emoji="🔔"))
    return screen


def _leaderboard(draw: int, day: date | None) -> Action:
    return action(Route.BOARD, Leaderboard.DAY, Period.WEEK, draw, day, 1, 0)


def _text(post: Post) -> str:
    title = say("🃏 **Daily challenge · {day}**", day=day_name(post.day))
    lines = [dotted(title, grade_name(difficulty_on(post.day)))]
    for page in post.yesterday:
        title = say("**Yesterday, Draw {draw}**", draw=page.query.draw)
        lines.append(dotted(title, say_count("{n} player", "{n} players", page.players)))
        lines += _medals(page) or [say("Nobody scored a point.")]
    if not post.yesterday:
        lines.append(say("Nobody here played yesterday. The podium is yours to take."))
    lines.append(
        say_count("🔥 Server streak: {n} day.", "🔥 Server streak: {n} days.", post.streak)
        if post.streak
        else say("Win today's to start this server's streak.")
    )
    return "\n".join(lines)


def _week(pages: list[Page]) -> str:
    lines = []
    for page in pages:
        if page.podium:
            lines += [f"**{heading(page.query)}**", *_medals(page)]
    return "\n".join([say("🏆 **Last week's winners**"), *lines]) if lines else ""


def _medals(page: Page) -> list[str]:
    podium = page.podium
    lines = [entry_text(page.query.board, entry) for entry in podium]
    if len(podium) == 3 and page.medals > 3:
        lines.append(
            say_count(
                "…and {n} more in {place} place.",
                "…and {n} more in {place} place.",
                page.medals - 3,
                place=with_medal(podium[-1].place),
            )
        )
    return lines


async def _podium(pages: list[Page], day: date, workers: Workers) -> Attachment:
    """Draw 1's, unless only Draw 3 has anyone on it."""
    page = max(pages, key=lambda page: bool(page.podium), default=None)
    subtitle = dotted(day_name(day), draw_name(page.query.draw if page else 1))
    placings = _placings(page) if page else []
    # Thousands may be due at once, and each costs as much as eight taps. So taps go first.
    run = partial(workers.run, light=True)
    return Attachment(*await podium_picture(say("Daily challenge"), subtitle, placings, run))


def _placings(page: Page) -> list[Placing]:
    return [
        Placing(entry.place, entry.name, _feat(entry), page.usernames.get(entry.line.player_id, ""))
        for entry in page.podium
    ]


def _feat(entry: Entry) -> str:
    # Without the marks, a lower score on a higher step would look like a fault.
    points = round(entry.line.points)
    if entry.line.tier == 1:
        return say("{points}, assisted", points=points)
    if entry.line.tier == 2:
        return say("{points}, not won", points=points)
    return points_count(points)
