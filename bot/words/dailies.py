"""The daily challenge."""

from bot.play.dailies.refusals import Reason, StillOpen, WhyNot
from bot.play.dailies.sharing import Shared, Stretch
from bot.play.dailies.standing import DailyStanding
from bot.play.games.summary import Summary
from bot.words.figures import dotted, home_bar, moment, ordinal
from bot.words.games import result, title
from bot.words.saying import say, say_count, verbatim

_STRETCHES = {
    Stretch.RECYCLED: "🔁",
    Stretch.TURNED_UP: "🔎",
    Stretch.WENT_HOME: "🏠",
    Stretch.SEARCHED: "💭",
}


def against_par(score: int, par: int | None) -> str:
    if par is None:
        return ""
    if score > par:
        return say("⛳ {n} better than par ({par})", n=score - par, par=par)
    if score < par:
        return say("⛳ {n} short of par ({par})", n=par - score, par=par)
    return say("⛳ Level with par ({par})", par=par)


def standing_text(game: Summary, standing: DailyStanding | None) -> str:
    if standing is None:
        return ""
    place = best = ""
    if standing.place is not None:
        place = say(
            "{place} of {n} here so far", place=ordinal(standing.place[0]), n=standing.place[1]
        )
    if standing.earlier_best is not None and game.score > standing.earlier_best:
        best = say("A personal best, up from {n}!", n=standing.earlier_best)
    elif standing.earlier_best is not None:
        best = say("Your best before: {n}", n=standing.earlier_best)
    return dotted(against_par(game.score, standing.par), place, best)


def share_lines(name: str, shared: Shared) -> list[str]:
    game, streak, par, turned_up, course = shared
    in_a_row = say_count("🔥 {n} day in a row", "🔥 {n} days in a row", streak) if streak else ""
    lines = [
        dotted(say("**{name}**", name=verbatim(name)), title(game)),
        "🔎 " + "🟦" * (turned_up // 3) + "⬛" * (7 - turned_up // 3),
        "🏠 " + home_bar(game.home, "🟩", "⬛"),
        "".join(_STRETCHES[stretch] for stretch in course) + ("🏆" if game.won else ""),
        result(game),
        dotted(against_par(game.score, par), in_a_row),
    ]
    return [line for line in lines if line]


def refusal(reason: Reason) -> str:
    match reason:
        case StillOpen(until):
            return say(
                "A daily's deal can be tried once its day is over. End of the day: {when}",
                when=moment(until),
            )
        case WhyNot.NOT_YOURS_TO_SHARE:
            return say("Only your own finished daily can be shared.")
