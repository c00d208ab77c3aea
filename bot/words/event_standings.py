"""An event in words: its terms, where it stands, its entrants and its winners."""

from bot.play.events.policy import PAR_POINTS
from bot.play.events.standings import EventPage, Stage, Won
from bot.store.events.events import Event, Repeat
from bot.store.events.standings import Entrant
from bot.store.ranking.periods import day_of
from bot.words.figures import day_name, dotted, moment, ordinal, with_medal
from bot.words.games import draw_name, grade_name, moves_count, points_count
from bot.words.saying import say, say_count, verbatim

_WINNERS_NAMED = 2


def heading(event: Event) -> str:
    return say("🏆 **{name}**", name=verbatim(event.terms.name))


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
        case Stage.CANCELLED:
            return say("This event was cancelled, and has no winner.")


def rules_line(event: Event) -> str:
    cards = say("Everyone gets the same cards, and your scores add up.")
    if event.terms.own_deals:
        cards = say(
            "Everyone gets their own cards. Matching a deal's par is worth {n} points, "
            "and your points add up.",
            n=PAR_POINTS,
        )
    return " ".join([say("One attempt at each deal, with no hints."), cards])


def feat(entrant: Entrant, deals: int) -> str:
    return dotted(
        points_count(entrant.points),
        say_count("{n} win", "{n} wins", entrant.wins),
        moves_count(entrant.moves),
        say("{n} of {deals} played", n=entrant.played, deals=deals),
    )


def place_of(entrant: Entrant) -> str:
    return with_medal(entrant.place) if entrant.points else ordinal(entrant.place)


def entrant_text(entrant: Entrant, deals: int) -> str:
    who = say("{place} **{name}**", place=place_of(entrant), name=verbatim(entrant.name))
    return dotted(who, feat(entrant, deals))


def players_count(total: int) -> str:
    return say_count("{n} player", "{n} players", total)


def footer(page: EventPage) -> str:
    if not page.total:
        return say("Nobody has finished a deal.")
    paging = say("page {page} of {pages}", page=page.page, pages=page.pages)
    return dotted(players_count(page.total), paging if page.pages > 1 else "")


def play_label(page: EventPage) -> str:
    """For a page that has a next deal."""
    if page.resumes:
        return say("Resume deal {n}", n=page.next_deal or 0)
    return say("Play") if page.next_deal == 1 else say("Play deal {n}", n=page.next_deal or 0)


def won_text(won: Won) -> str:
    names = [say("🥇 **{name}**", name=verbatim(one.name)) for one in won.winners[:_WINNERS_NAMED]]
    if (others := len(won.winners) - _WINNERS_NAMED) > 0:
        names.append(say_count("{n} more", "{n} more", others))
    outcome = [*names, points_count(won.winners[0].points)] if names else [say("no winner")]
    return dotted(verbatim(won.event.terms.name), day_name(day_of(won.event.ends_at)), *outcome)


def wins_line(won: list[Event], server_id: int | None) -> str:
    """For stats. Only this server's are named, as a name may tell where someone plays."""
    here = [verbatim(event.terms.name) for event in won if event.server_id == server_id]
    count = say_count("🏆 Won {n} event", "🏆 Won {n} events", len(won))
    return dotted(count, *[*dict.fromkeys(here)][:_WINNERS_NAMED])
