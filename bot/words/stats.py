"""A player's record in words."""

from bot.facts.stats import Mode, Stats
from bot.words.figures import dotted, duration, percent
from bot.words.ranking import best, form_text
from bot.words.saying import number, say, say_count
from engine.rules import Scoring


def stats_lines(stats: Stats) -> list[str]:
    if stats.modes:
        lines = _fresh_deals(stats)
    elif stats.chosen.played:
        lines = [
            say("No finished games on a newly shuffled deal yet. Start one with `/solitaire new`.")
        ]
    else:
        lines = [say("No finished games yet. `/solitaire play` deals one.")]
    if stats.best_streak and not stats.modes:
        lines.append(_streak(stats))
    played, won = stats.chosen
    if played:
        lines.append(
            say(
                "Chosen deals and practice games (first attempts only): won {won} of {n}",
                won=won,
                n=played,
            )
        )
    return lines


def _streak(stats: Stats) -> str:
    streak = say_count("Daily streak {n} day", "Daily streak {n} days", stats.streak)
    return dotted(streak, best(stats.best_streak))


def _fresh_deals(stats: Stats) -> list[str]:
    lines = [
        dotted(
            say("Played {n}", n=stats.played),
            say("won {n} ({rate})", n=stats.won, rate=_rate(stats.won, stats.played)),
        ),
        # The blank line keeps markdown from hanging the rest under the last mode.
        "".join(f"- {_mode_line(mode)}\n" for mode in stats.modes),
    ]
    if stats.fewest_moves is not None:
        fastest = stats.fastest_win
        quickest = "" if fastest is None else say("fastest win {time}", time=duration(fastest))
        lines.append(dotted(say("Fewest moves {n}", n=stats.fewest_moves), quickest))
    if stats.timed_games:
        average, total = duration(stats.seconds / stats.timed_games), duration(stats.seconds)
        lines.append(
            say("Average game {average} · total time {total}", average=average, total=total)
        )
    lines += [form_text(draw, line) for draw, line in stats.form.items()]
    lines.append(_streak(stats))
    if stats.races:
        lines.append(say("Race wins {won} of {n}", won=stats.race_wins, n=stats.races))
    if any(mode.scoring is Scoring.VEGAS for mode in stats.modes):
        lines.append(_bankroll(stats.bankroll))
    return lines


def _mode_line(mode: Mode) -> str:
    won = say(
        "{mode}: won {won} of {n} ({rate})",
        mode=_mode_name(mode.draw, mode.scoring),
        won=mode.won,
        n=mode.played,
        rate=_rate(mode.won, mode.played),
    )
    scored = mode.scoring is not Scoring.RELAXED
    return dotted(won, say("best score {n}", n=mode.best_score) if scored else "")


def _mode_name(draw: int, scoring: Scoring) -> str:
    match scoring:
        case Scoring.STANDARD:
            return say("Draw {n}, standard", n=draw)
        case Scoring.TIMED:
            return say("Draw {n}, timed", n=draw)
        case Scoring.VEGAS:
            return say("Draw {n}, vegas", n=draw)
        case Scoring.RELAXED:
            return say("Draw {n}, relaxed", n=draw)


def _bankroll(points: int) -> str:
    signed = f"+{number(points)}" if points > 0 else number(points)
    return say_count(
        "Vegas total: {points} point",
        "Vegas total: {points} points",
        abs(points),
        points=signed,
    )


def _rate(won: int, played: int) -> str:
    """Write a win rate, which is 0% only with no win and 100% only with no loss."""
    least, most = (1 if won else 0), (99 if won < played else 100)
    return percent(min(max(round(100 * won / played), least), most) / 100)
