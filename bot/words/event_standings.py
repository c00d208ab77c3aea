"""An event in words: its terms, where it stands, its entrants and its winners."""

from datetime import datetime

from bot.facts.events import Entrant, Event, Repeat
from bot.play.events.policy import PAR_POINTS
from bot.play.events.standings import EventPage, Stage, Won
from bot.play.servers.zones import clock_of
from bot.words.figures import day_name, dotted, moment, ordinal, with_medal
from bot.words.games import draw_name, grade_name, moves_count, points_count
from bot.words.saying import reader, say, say_count, verbatim

_WINNERS_NAMED = 2


def heading(event: Event) -> str:
    return say("🏆 **{name}**", name=verbatim(event.terms.name))


def local_day(event: Event, at: float) -> str:
    """Name the day of an event's start or end, as it is in its server's time zone."""
    return day_name(datetime.fromtimestamp(at, clock_of(event.server_zone)).date())


def terms_line(event: Event) -> str:
    terms = event.terms
    return dotted(
        say_count("{n} deal", "{n} deals", terms.deals),
        draw_name(terms.draw),
        grade_name(terms.difficulty),
        say("weekly") if terms.repeat is Repeat.WEEKLY else "",
        say("monthly") if terms.repeat is Repeat.MONTHLY else "",
    )


def stage_line(event: Event, stage: Stage) -> str:
    end = say("End: {when}", when=moment(event.ends_at))
    match stage:
        case Stage.COMING:
            return dotted(say("Start: {when}", when=moment(event.starts_at)), end)
        case Stage.RUNNING:
            return end
        case Stage.CLOSING:
            return say("Time is up. I'm ending the last games, so these standings may change.")
        case Stage.ENDED:
            return dotted(say("Final standings"), end)
        case Stage.CANCELLED if event.is_later_round:
            return say(
                "The round of {day} was cancelled, and there will be no more rounds. Earlier "
                "rounds keep their winners.",
                day=local_day(event, event.starts_at),
            )
        case Stage.CANCELLED:
            return say("This event was cancelled, and has no winner.")


def rules_line(event: Event) -> str:
    cards = say("Everyone gets the same cards, and your scores add up.")
    if event.terms.own_deals and event.by_count:
        cards = say("Everyone gets different cards of the same difficulty, and your scores add up.")
    elif event.terms.own_deals:
        cards = say(
            "Everyone gets different cards. Each deal has a target score, called par. Matching "
            "par earns {n} points, and a higher or lower score earns more or fewer. Your points "
            "add up.",
            n=PAR_POINTS,
        )
    counts = [say("Each deal counts for the highest score that you reach in it.")] * event.by_count
    return " ".join([say("You get one attempt at each deal, with no hints."), cards, *counts])


def about(event: Event, stage: Stage) -> list[str]:
    """Describe an event: its name and stage, and until it ends, its rules and who may enter."""
    lines = [dotted(heading(event), terms_line(event)), stage_line(event, stage)]
    if stage not in (Stage.COMING, Stage.RUNNING):
        return lines
    lines.append(rules_line(event))
    if event.terms.role_id is not None:
        role = reader().markup.role(event.terms.role_id) or say("a certain role in the server")
        lines.append(say("Only members with {role} can enter.", role=role))
    if days := event.terms.account_age:
        lines.append(
            say_count(
                "To enter, your Discord account must be at least {n} day old.",
                "To enter, your Discord account must be at least {n} days old.",
                days,
            )
        )
    return lines


def feat(entrant: Entrant, deals: int) -> str:
    return dotted(
        points_count(entrant.points),
        say_count("{n} win", "{n} wins", entrant.wins),
        moves_count(entrant.moves),
        say("{n} of {deals} played", n=entrant.played, deals=deals),
    )


def place_of(entrant: Entrant) -> str:
    return with_medal(entrant.place) if entrant.points else ordinal(entrant.place)


def entrant_parts(entrant: Entrant, deals: int) -> tuple[str, str, str]:
    """Word a line of the standings as its figures, its player's name and its place."""
    return feat(entrant, deals), say("**{name}**", name=verbatim(entrant.name)), place_of(entrant)


def players_count(total: int) -> str:
    return say_count("{n} player", "{n} players", total)


def footer(page: EventPage) -> str:
    if not page.any_finished and page.stage in (Stage.COMING, Stage.RUNNING):
        return say("Nobody has finished a deal yet.")
    paging = say("page {page} of {pages}", page=page.page, pages=page.pages)
    return dotted(players_count(page.total), paging if page.pages > 1 else "")


def play_label(page: EventPage) -> str:
    """Label the button that plays the next deal."""
    if page.resumes:
        return say("Resume deal {n}", n=page.next_deal or 0)
    return say("Play") if page.next_deal == 1 else say("Play deal {n}", n=page.next_deal or 0)


def won_text(won: Won) -> str:
    names = [say("🥇 **{name}**", name=verbatim(one.name)) for one in won.winners[:_WINNERS_NAMED]]
    if (others := len(won.winners) - _WINNERS_NAMED) > 0:
        names.append(say_count("{n} more", "{n} more", others))
    outcome = [*names, points_count(won.winners[0].points)] if names else [say("no winner")]
    return dotted(verbatim(won.event.terms.name), local_day(won.event, won.event.ends_at), *outcome)


def wins_line(won: list[Event], server_id: int | None) -> str:
    """Count a player's event wins. Only this server's are named, to hide where else they play."""
    here = [verbatim(event.terms.name) for event in won if event.server_id == server_id]
    count = say_count("🏆 Won {n} event", "🏆 Won {n} events", len(won))
    return dotted(count, *[*dict.fromkeys(here)][:_WINNERS_NAMED])
