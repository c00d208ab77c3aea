"""What the daily post says."""

import hashlib
from datetime import date
from functools import partial

import discord

from bot.facts.clock import ONE_DAY
from bot.facts.ranking import Leaderboard, Period
from bot.pages.actions import ShowLeaderboard
from bot.pages.page import BLUE, GREEN, Audience, Button, Page, Row
from bot.pages.puzzles import puzzles_button
from bot.pictures.picture import Picture
from bot.pictures.podium import Placing, podium_picture
from bot.play.dailies.posts import Post
from bot.play.ranking.leaderboards import Entry, LeaderboardPage
from bot.ui.core.actions import PlayFromPost, SetPing
from bot.ui.core.message import Message, row_text, texts_of
from bot.ui.servers.mentions import role_mention
from bot.words.dailies import stars_sign
from bot.words.figures import day_name, dotted, with_medal
from bot.words.games import draw_name, grade_name, points_count
from bot.words.posts import others_line, point_text, turnout_lines
from bot.words.ranking import entry_parts, heading
from bot.words.saying import say, say_count
from bot.workers.pool import Workers


def post_message(post: Post, guild: discord.Guild | None) -> Message:
    """Write the post, all but its picture."""
    yesterday = post.day - ONE_DAY
    buttons = [
        Button(say("Play"), PlayFromPost(1, post.day), GREEN),
        Button(say("Play Draw 3"), PlayFromPost(3, post.day), BLUE),
        puzzles_button(),
        Button(say("Leaderboard"), _leaderboard(1, None)),
    ]
    if post.yesterday:
        draw = post.yesterday[0].page.query.draw
        buttons.append(Button(say("Yesterday in full"), _leaderboard(draw, yesterday)))
    heading, *lines = _lines(post)
    page = Page(heading, lines, [buttons], rows=_week(post.week), audience=Audience.CHANNEL)
    message = Message(page)
    if guild and (role := guild.get_role(post.ping_role_id or 0)):
        # First, since the end of a long post moves into its embed, where a mention pings nobody.
        lines.insert(0, role_mention(role.id))
        message.pings = role.id
        buttons.append(Button(say("Ping on/off"), SetPing(None), emoji="🔔"))
    return message


def text_hash(message: Message) -> str:
    return hashlib.sha256("\0".join(texts_of(message.page)).encode()).hexdigest()[:32]


def _leaderboard(draw: int, day: date | None) -> ShowLeaderboard:
    return ShowLeaderboard(Leaderboard.DAY, Period.WEEK, draw, day)


def _lines(post: Post) -> list[str]:
    title = say("🃏 **Daily challenge · {day}**", day=day_name(post.day))
    pars = [say("Par {par} in Draw {n}", par=par, n=draw) for draw, par in post.pars.items()]
    lines = [dotted(title, grade_name(post.difficulty))]
    lines += [f"⛳ {dotted(*pars)}"] if pars else []
    lines += [line for turnout in post.today for line in turnout_lines(turnout)]
    for page, turnout in post.yesterday:
        title = say("**Yesterday, Draw {draw}**", draw=page.query.draw)
        lines.append(dotted(title, say_count("{n} player", "{n} players", page.players)))
        lines += _medals(page) or [say("Nobody scored a point.")]
        lines.append(others_line(turnout, page.podium))
        if post.point and post.point.draw == turnout.draw:
            lines.append(f"💬 {point_text(post.point)}")
    if not post.yesterday:
        lines.append(say("Nobody in this server played yesterday's daily."))
    lines.append(
        say_count("🔥 Server streak: {n} day.", "🔥 Server streak: {n} days.", post.streak)
        if post.streak
        else say("Win today's daily to start this server's streak.")
    )
    return lines


def _week(pages: list[LeaderboardPage]) -> list[Row]:
    lines = []
    for page in pages:
        if page.podium:
            lines += [f"**{heading(page.query)}**", *_medals(page), *_more_medals(page)]
    return [*map(Row, [say("🏆 **Last week's winners**"), *lines])] if lines else []


def _medals(page: LeaderboardPage) -> list[str]:
    return [_medal(page.query.board, entry) for entry in page.podium]


def _more_medals(page: LeaderboardPage) -> list[str]:
    if len(page.podium) < 3 or page.medals <= 3:
        return []
    more, place = page.medals - 3, with_medal(page.podium[-1].place)
    return [
        say_count(
            "…and {n} more in {place} place.", "…and {n} more in {place} place.", more, place=place
        )
    ]


def _medal(board: Leaderboard, entry: Entry) -> str:
    figures, name, place = entry_parts(board, entry._replace(name=_name(entry)))
    stars = f" {stars_sign(entry.line.stars)}" if board is Leaderboard.DAY else ""
    return row_text(Row(figures, name + stars, place))


def _name(entry: Entry) -> str:
    return entry.name or say("Anonymous")


async def podium_of(post: Post, workers: Workers) -> Picture:
    page = post.podium.page if post.podium else None
    subtitle = dotted(day_name(post.day - ONE_DAY), draw_name(page.query.draw if page else 1))
    placings = _placings(page) if page else []
    # Thousands may be due at once, and each costs as much as eight taps. So taps go first.
    run = partial(workers.run, light=True)
    return await podium_picture(say("Daily challenge"), subtitle, placings, run)


def _placings(page: LeaderboardPage) -> list[Placing]:
    return [
        Placing(
            entry.place, _name(entry), _feat(entry), page.usernames.get(entry.line.player_id, "")
        )
        for entry in page.podium
    ]


def _feat(entry: Entry) -> str:
    # Without the marks, a lower score on a higher step would look like a fault.
    points = round(entry.line.points)
    if not entry.line.stars:
        return say("{points}, not won", points=points)
    if entry.line.assisted:
        return say("{points}, assisted", points=points)
    return points_count(points)
