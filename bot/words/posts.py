"""Who has played a daily, and the talking point, as the daily post words them."""

from collections import Counter
from collections.abc import Sequence

from bot.facts.posts import TalkingPoint, Topic, Turnout
from bot.play.ranking.leaderboards import Entry
from bot.words.dailies import stars_sign
from bot.words.figures import MEDALS, dotted
from bot.words.saying import say, say_count, shortened

_LONGEST_NAME = 34  # once escaped, so that four full lists fit a message


def turnout_lines(turnout: Turnout) -> list[str]:
    """Say who has finished and how many are playing, or nothing if nobody has begun."""
    finished, playing = turnout.finished, turnout.playing
    counts = dotted(
        say_count("{n} has finished", "{n} have finished", finished) if finished else "",
        say_count("{n} is playing", "{n} are playing", playing) if playing else "",
    )
    if not counts:
        return []
    heading = dotted(say("**Today, Draw {draw}**", draw=turnout.draw), counts)
    return [heading, *_by_stars(turnout, [])]


def others_line(turnout: Turnout, podium: Sequence[Entry]) -> str:
    """List those who are not on the podium, or nothing if there are none."""
    others = dotted(*_by_stars(turnout, podium))
    return say("Also played: {players}", players=others) if podium and others else others


def _by_stars(turnout: Turnout, podium: Sequence[Entry]) -> list[str]:
    """For each number of stars, name or count those who have it and are not on the podium."""
    left = Counter(turnout.by_stars) - Counter(entry.line.stars for entry in podium)
    shown = {entry.line.player_id for entry in podium}
    medals = {entry.line.merit: f"{MEDALS[entry.place]} " for entry in podium}  # some are shared
    groups = []
    for stars, count in sorted(left.items(), reverse=True):
        names = [
            medals.get(line.merit, "") + shortened(name, _LONGEST_NAME)
            for name, _, line in turnout.named
            if line.stars == stars and line.player_id not in shown
        ]
        who = ", ".join(names)
        if not names:
            who = say_count("{n} player", "{n} players", count)
        elif (more := count - len(names)) > 0:
            who = say_count("{names} and {n} other", "{names} and {n} others", more, names=who)
        groups.append(f"{stars_sign(stars)} {who}")
    return groups


def point_text(point: TalkingPoint) -> str:
    name = shortened(point.name, _LONGEST_NAME)
    match point.topic:
        case Topic.COMMON_LOSS:
            return say_count(
                "The solver traced {n} loss to move {move}, more than to any other move.",
                "The solver traced {n} losses to move {move}, more than to any other move.",
                point.number,
                move=point.move,
            )
        case Topic.STILL_WINNABLE:
            return say_count(
                "The solver found {n} game that could still have been won when it ended.",
                "The solver found {n} games that could still have been won when they ended.",
                point.number,
            )
        case Topic.EARLY_LOSS:
            return say_count(
                "One game could no longer be won after move {move}, but went on for {n} move.",
                "One game could no longer be won after move {move}, but went on for {n} moves.",
                point.number,
                move=point.move,
            )
        case Topic.OVER_PAR:
            return say_count(
                "**{name}** beat par by {n} point.",
                "**{name}** beat par by {n} points.",
                point.number,
                name=name,
            )
        case Topic.PERSONAL_BEST:
            return say_count(
                "**{name}** beat their own best Draw {draw} daily by {n} point.",
                "**{name}** beat their own best Draw {draw} daily by {n} points.",
                point.number,
                draw=point.draw,
                name=name,
            )
        case Topic.CLOSE_FINISH:
            return say_count(
                "Only {n} point separated first and second place.",
                "Only {n} points separated first and second place.",
                point.number,
            )
        case Topic.SHORTEST_WIN:
            return say_count(
                "**{name}** had the shortest win without help: {n} move.",
                "**{name}** had the shortest win without help: {n} moves.",
                point.number,
                name=name,
            )
        case Topic.CARDS_HOME:
            return say_count(
                "This server sent {n} card home on that deal.",
                "This server sent {n} cards home on that deal.",
                point.number,
            )
