"""Facts about a result, for an admin. None of them accuses anyone."""

from bot.facts.games import Pace
from bot.play.inspection.copies import CopyList, Listed
from bot.play.inspection.inspections import Compared, Inspected
from bot.play.inspection.refusals import InspectionRefusal, Reason
from bot.play.inspection.sources import LISTED_DAYS, Source, Withheld
from bot.words.figures import dotted, percent
from bot.words.games import result, title
from bot.words.saying import number, say, say_count, verbatim


def refusal(reason: Reason) -> str:
    match reason:
        case InspectionRefusal.PLAYER_LEFT:
            return say("You can't inspect that result, because the player has left this server.")
        case InspectionRefusal.STILL_LOOKING:
            return say(
                "I'm still working on an earlier `inspect` or `copies` command in this server. "
                "Try again when it has finished."
            )


def facts(inspected: Inspected) -> list[str]:
    lines = [_pace(inspected.pace)]
    if inspected.barred:
        lines.insert(
            0, say("**This player is barred** from this server's leaderboards and events.")
        )
    if inspected.result.removed:
        lines.insert(0, say("**An admin removed this result** from this server's leaderboards."))
    if inspected.accuracy is not None:
        share = percent(inspected.accuracy)
        lines.append(
            say(
                "**Accuracy:** {share}. This measures how good the moves were, as judged by the "
                "bot's coach.",
                share=share,
            )
        )
    elif inspected.animation:
        lines.append(
            say(
                "**Accuracy:** not measured, because no choice in this game had much effect on the "
                "chance of winning."
            )
        )
    if inspected.compared:
        lines += _compared(inspected.compared)
    if inspected.withheld is Withheld.CHOICES:
        lines.append(
            say(
                "The replay, accuracy and comparison are hidden, because this deal is still open "
                "for ranked play and you haven't finished it yourself. You can see them once it "
                "closes."
            )
        )
    elif inspected.withheld is Withheld.CARDS:
        lines.append(say("The replay and accuracy are hidden until the event ends."))
    return lines


def _pace(pace: Pace | None) -> str:
    if pace is None:
        return say("**Time between taps:** not recorded for this game.")
    return say_count(
        "**Time between taps:** typically about {median} s, based on {n} pause. Half of the "
        "pauses lasted {low} to {high} s. The shortest was {shortest} s and the longest was "
        "{longest} s.",
        "**Time between taps:** typically about {median} s, based on {n} pauses. Half of the "
        "pauses lasted {low} to {high} s. The shortest was {shortest} s and the longest was "
        "{longest} s.",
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
        alone = say("No earlier result that counts in this server is similar to this one.")
        lines = [] if copied else [alone]
    else:
        lines = [
            say("**Most similar result that counts here:** {attempt}", attempt=_source(nearest))
        ]
        if usual is None:
            lines.append(
                say(
                    "**For comparison:** too few people in this server have played this deal to "
                    "say how similar games usually are."
                )
            )
        else:
            lines.append(
                say(
                    "**For comparison:** on this deal, other players in this server typically "
                    "match their most similar earlier game in {share} of their choices.",
                    share=percent(usual),
                )
            )
    if copied:
        lines.append(say("**Unusually similar to:** {attempt}", attempt=_source(copied)))
    return lines


def _source(source: Source) -> str:
    if source.name is None and source.assisted:
        whose = say("an assisted attempt by someone not known in this server")
    elif source.name is None:
        whose = say("an attempt by someone not known in this server")
    elif source.assisted:
        whose = say("**{name}**'s assisted attempt", name=verbatim(source.name))
    else:
        whose = say("**{name}**'s attempt", name=verbatim(source.name))
    alike = ""
    if (likeness := source.likeness) and likeness.choices:
        alike = say_count(
            "{same} of {n} choice matches ({share}), including {unusual} unusual",
            "{same} of {n} choices match ({share}), including {unusual} unusual",
            likeness.choices,
            same=likeness.same,
            share=percent(likeness.same / likeness.choices),
            unusual=likeness.unusual,
        )
    at_once = (
        say("the games overlapped, so either player could have made the moves first")
        if source.at_once
        else ""
    )
    return dotted(whose, alike, at_once)


def unusual_choices() -> str:
    return say("A choice is unusual if this player would probably not have made it on their own.")


def _what_was_found(found: CopyList) -> str:
    if not found.results:
        return say("**There are no results to check.**")
    if not found.listed:
        return say_count(
            "**I checked {n} result. It isn't unusually similar to another player's game.**",
            "**I checked {n} results. None is unusually similar to another player's game.**",
            found.checked,
        )
    paging = say("Page {page} of {pages}", page=found.page, pages=found.pages)
    return dotted(
        say("**Results that are unusually similar to another player's game**"),
        say("{listed} found among {checked} checked", listed=found.listed, checked=found.checked),
        paging if found.pages > 1 else "",
    )


def list_heading(found: CopyList) -> list[str]:
    lines = [
        _what_was_found(found),
        say_count(
            "I check unassisted results from dailies, races and events where everyone had the "
            "same cards. Results are listed until {n} day after the daily, race or event ends.",
            "I check unassisted results from dailies, races and events where everyone had the "
            "same cards. Results are listed until {n} days after the daily, race or event ends.",
            LISTED_DAYS,
        ),
    ]
    if found.entries:
        lines.append(unusual_choices())
    if left := found.results - found.checked:
        lines.append(
            say_count(
                "**{n} result hasn't been checked yet.** Run the command again to continue "
                "checking.",
                "**{n} results haven't been checked yet.** Run the command again to continue "
                "checking.",
                left,
            )
        )
    return lines


def entry_text(entry: Listed) -> str:
    whose = say("**{name}**", name=verbatim(entry.name))
    line = dotted(f"`#{entry.game.id}`", whose, title(entry.game), result(entry.game))
    return "\n".join([line, say("Similar to: {attempt}", attempt=_source(entry.source))])
