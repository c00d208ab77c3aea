"""Facts about a result, for an admin. None of them accuses anyone."""

from bot.play.inspection.copies import CopyList, Listed
from bot.play.inspection.inspections import Compared, Inspected
from bot.play.inspection.refusals import Reason, WhyNot
from bot.play.inspection.sources import LISTED_DAYS, Source, Withheld
from bot.store.inspection.pace import Pace
from bot.words.figures import dotted, percent
from bot.words.games import result, title
from bot.words.saying import number, say, say_count, verbatim


def refusal(reason: Reason) -> str:
    match reason:
        case WhyNot.NOT_ON_THE_BOARDS:
            return say("That player is barred or has left, so none of their results counts here.")
        case WhyNot.STILL_LOOKING:
            return say("I'm still working on an admin's last question here. Try again after that.")


def facts(inspected: Inspected) -> list[str]:
    lines = [_pace(inspected.pace)]
    if inspected.accuracy is not None:
        share = percent(inspected.accuracy)
        lines.append(say("**Accuracy:** {share}, by the coach's measure.", share=share))
    elif inspected.animation:
        lines.append(say("**Accuracy:** none, as the game held no real choice."))
    if inspected.compared:
        lines += _compared(inspected.compared)
    if inspected.withheld is Withheld.CHOICES:
        lines.append(
            say(
                "This deal is still being played for rank, and you have not finished it. The "
                "replay, accuracy and comparison are held back until it closes."
            )
        )
    elif inspected.withheld is Withheld.CARDS:
        lines.append(say("The replay and accuracy are held back until the event ends."))
    return lines


def _pace(pace: Pace | None) -> str:
    if pace is None:
        return say("**Time between taps:** none was recorded for this game.")
    return say_count(
        "**Time between taps:** about {median} s, from {n} pause. Half took {low} to {high} s; "
        "the shortest {shortest} s, the longest {longest} s.",
        "**Time between taps:** about {median} s, from {n} pauses. Half took {low} to {high} s; "
        "the shortest {shortest} s, the longest {longest} s.",
        pace.taps,
        median=_seconds(pace.median),
        low=_seconds(pace.lower_quartile),
        high=_seconds(pace.upper_quartile),
        shortest=_seconds(pace.shortest),
        longest=_seconds(pace.longest),
    )


def _seconds(seconds: float) -> str:
    return number(seconds if seconds < 3 else round(seconds))


def _compared(compared: Compared) -> list[str]:
    nearest, usual, copied = compared
    if nearest is None:
        lines = [say("**Most like it here:** no earlier result on this deal is like it.")]
    else:
        lines = [say("**Most like it here:** {attempt}", attempt=_source(nearest))]
        if usual is None:
            lines.append(say("**Usual on this deal:** too few have played it here to say."))
        else:
            lines.append(
                say(
                    "**Usual on this deal:** {share} the same as the nearest earlier result.",
                    share=percent(usual),
                )
            )
    if copied:
        lines.append(
            say("**Closer than habit or chance explains:** {attempt}", attempt=_source(copied))
        )
    return lines


def _source(source: Source) -> str:
    if source.name is None and source.assisted:
        whose = say("an assisted attempt by someone who is not listed here")
    elif source.name is None:
        whose = say("an attempt by someone who is not listed here")
    elif source.assisted:
        whose = say("**{name}**'s assisted attempt", name=verbatim(source.name))
    else:
        whose = say("**{name}**'s attempt", name=verbatim(source.name))
    alike = ""
    if (likeness := source.likeness) and likeness.choices:
        alike = say_count(
            "{same} of {n} choice the same ({share}), {unusual} unusual",
            "{same} of {n} choices the same ({share}), {unusual} of them unusual",
            likeness.choices,
            same=likeness.same,
            share=percent(likeness.same / likeness.choices),
            unusual=likeness.unusual,
        )
    at_once = say("played at the same time, so either may have led") if source.at_once else ""
    return dotted(whose, alike, at_once)


def list_heading(found: CopyList) -> list[str]:
    lines = [
        dotted(
            say("**Results that look copied**"),
            say("{listed} of {checked} checked", listed=found.listed, checked=found.checked),
            say("Page {page} of {pages}", page=found.page, pages=found.pages)
            if found.pages > 1
            else "",
        ),
        say_count(
            "These are unassisted results of dailies, races and events, until {n} day after each "
            "closes.",
            "These are unassisted results of dailies, races and events, until {n} days after each "
            "closes.",
            LISTED_DAYS,
        ),
    ]
    if left := found.results - found.checked:
        lines.append(
            say_count(
                "**{n} result is not checked yet.** Send the command again to go on.",
                "**{n} results are not checked yet.** Send the command again to go on.",
                left,
            )
        )
    return lines


def entry_text(entry: Listed) -> str:
    whose = say("**{name}**", name=verbatim(entry.name))
    line = dotted(f"`#{entry.game.id}`", whose, title(entry.game), result(entry.game))
    return "\n".join([line, say("Like: {attempt}", attempt=_source(entry.source))])
