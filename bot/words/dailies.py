"""The daily challenge."""

from bot.play.dailies.refusals import DailyRefusal, Reason, StillOpen
from bot.play.dailies.standing import DailyStanding
from bot.play.games.boards import Ending
from bot.play.games.summary import Summary
from bot.words.figures import dotted, duration, moment, ordinal, percent
from bot.words.games import moves_count, points_count, title
from bot.words.saying import say, say_count, verbatim

_BAR = 10


def stars_sign(stars: int) -> str:
    return "⭐" * stars + "☆" * (3 - stars)


def stars_text(stars: int) -> str:
    """Show a won daily's stars, and say what they are for."""
    if stars == 3:
        return say("{stars} **Won, and reached par without help!**", stars=stars_sign(stars))
    if stars == 2:
        return say("{stars} **Won without help!**", stars=stars_sign(stars))
    return say("{stars} **Won!**", stars=stars_sign(stars))


def against_par(score: int, par: int | None) -> str:
    if par is None:
        return ""
    if score > par:
        return say("⛳ {n} better than par (the coach scored {par})", n=score - par, par=par)
    if score < par:
        return say("⛳ {n} short of par (the coach scored {par})", n=par - score, par=par)
    return say("⛳ Equal to par (the coach also scored {par})", par=par)


def standing_text(game: Summary, standing: DailyStanding | None) -> str:
    if standing is None:
        return ""
    place = best = ""
    if standing.place is not None:
        place = say(
            "{place} of {n} in this server so far",
            place=ordinal(standing.place[0]),
            n=standing.place[1],
        )
    if standing.earlier_best is not None and game.points > standing.earlier_best:
        best = say("Your best daily score yet, up from {n}!", n=standing.earlier_best)
    elif standing.earlier_best is not None:
        best = say("Your best before: {n}", n=standing.earlier_best)
    return dotted(against_par(game.points, game.par), place, _ahead(standing), best)


def share_lines(name: str, game: Summary, ending: Ending) -> list[str]:
    """Word a ranked daily's result for everyone to see. It gives no card away."""
    outcome = stars_text(ending.stars)
    if not ending.stars:
        outcome = say("{stars} **{n} of 52 cards home**", stars=stars_sign(0), n=game.home)
    points = points_count(game.points)
    if game.assisted and game.own:
        points = say("{points} before taking help", points=points)
    streak = ending.streak
    lines = [
        outcome,
        dotted(say("**{name}**", name=verbatim(name)), title(game)),
        _share_of_par(game.points, game.par) if game.par else "",
        dotted(
            points, moves_count(game.own.moves if game.own else game.moves), duration(game.seconds)
        ),
        dotted(
            say_count("🔥 {n} day in a row", "🔥 {n} days in a row", streak) if streak else "",
            _ahead(ending.daily) if ending.daily else "",
        ),
    ]
    return [line for line in lines if line]


def _share_of_par(points: int, par: int) -> str:
    """Draw a bar that is full only at par, and say what it shows."""
    filled = min(_BAR * points // par, _BAR)
    share = percent(100 * points // par / 100)
    bar = "🟩" * filled + "⬛" * (_BAR - filled)
    return say("{bar} {share} of par ({par})", bar=bar, share=share, par=par)


def _ahead(standing: DailyStanding) -> str:
    """Say how many of the others did worse, unless none did."""
    share = int(100 * (standing.ahead_of or 0)) / 100
    return say("ahead of {share} here", share=percent(share)) if share else ""


def refusal(reason: Reason) -> str:
    match reason:
        case StillOpen(until):
            return say(
                "You can try this deal once that daily has closed. Closing time: {when}",
                when=moment(until),
            )
        case DailyRefusal.NOT_YOURS_TO_SHARE:
            return say("Only your own finished daily can be shared.")
        case DailyRefusal.FINISH_BEFORE_WATCHING:
            return say(
                "You can watch these games only if you have finished your own ranked attempt at "
                "this daily, in the same draw (Draw 1 or Draw 3)."
            )
        case DailyRefusal.NOT_ON_THIS_BOARD:
            return say("That game isn't on this server's leaderboard.")
