"""A race, from lobby to podium."""

from bot.facts.games import Outcome
from bot.facts.together import Race, Racer, Remark
from bot.play.together.lineup import Lineup
from bot.play.together.races import LOBBY_MINUTES, MAX_RACERS, MIN_RACERS
from bot.words.figures import dotted, duration, moment, ordinal, with_medal
from bot.words.games import draw_name, grade_name, moves_count, points_count
from bot.words.saying import say, say_as, say_count, shortened

_LONGEST_NAME = 48  # once escaped, so that 25 racers fit in one embed in any language
_WINNERS_NAMED = 3


def heading(race: Race) -> str:
    length = say_count("{n} minute", "{n} minutes", race.minutes)
    rules = draw_name(race.draw), grade_name(race.difficulty), length
    return dotted(say("**Race**"), *rules, say("chat only") if race.chat_only else "")


def remark_text(remark: Remark) -> str:
    match remark:
        case Remark.NONE:
            return ""
        case Remark.HOST_LEFT:
            return say("The host left, so whoever joined next is the host now.")
        case Remark.EVERYONE_LEFT:
            return say("Everyone left.")
        case Remark.NOT_STARTED:
            return say("Nobody started it within {n} minutes.", n=LOBBY_MINUTES)
        case Remark.NO_RIVAL:
            return say("It doesn't count in Race wins, because nobody else scored.")
        case Remark.SAME_RIVALS:
            return say("It doesn't count in Race wins, because the same rivals give one win a day.")


def lobby_news(lineup: Lineup) -> str:
    joined = len(lineup.racers)
    wait = say("The race needs at least {n} players to start.", n=MIN_RACERS)
    state = [
        say("Players so far: {n} (up to {most} can join).", n=joined, most=MAX_RACERS),
        say("The host can start now.") if joined >= MIN_RACERS else wait,
        say("Deadline to start: {when}", when=moment(lineup.race.deadline)),
    ]
    how = say(
        "Everyone plays the same cards on their own private board. The first to win without help "
        "takes first place."
    )
    return f"{how}\n{' '.join(state)}"


def lobby_line(race: Race, racer: Racer) -> str:
    host = racer.player_id == race.host_id
    return say("{name} (host)", name=_name(racer)) if host else _name(racer)


def outcome(lineup: Lineup) -> str:
    winners = lineup.winners()
    solved = any(racer.outcome == Outcome.WON for racer in lineup.racers)
    unsolved = [] if solved else [say("Nobody solved it.")]
    if not winners:
        return " ".join([say("The race is over, with no winner."), *unsolved])
    names = say_as("between facts in a list", ", ").join(map(_name, winners[:_WINNERS_NAMED]))
    if len(winners) == 1:
        told = [say("{name} won the race!", name=names)]
    elif len(winners) <= _WINNERS_NAMED:
        told = [say("{names} share the win!", names=names)]
    else:
        told = [say("{names} and more share the win!", names=names)]
    told += unsolved
    if not winners[0].has_won:
        told.append(
            say("It was decided by who got the most cards home without help, and then by score.")
        )
    return " ".join(told)


def standing(lineup: Lineup, place: int | None, racer: Racer) -> tuple[str, str]:
    """A racer's place, name and state; and their figures."""
    over, who, state = lineup.race.is_over, _name(racer), ""
    if place is not None:
        who = f"{with_medal(place) if over else ordinal(place)} {who}"
    if racer.has_left or racer.outcome == Outcome.REPLACED:
        state = say_as("a racer who has left the race", "left")
    if racer.game_id is None:
        return dotted(who, state), say("didn't play") if over or state else say("not started")
    if racer.outcome == Outcome.WON:
        state = say("won in {time}", time=duration(racer.seconds))
    elif racer.outcome == Outcome.RESIGNED:
        state = say("resigned")
    assisted = say("assisted") if racer.assisted else ""
    unplaced = say("not ranked here") if racer.player_id in lineup.barred else ""
    figures = dotted(f"{racer.home}/52", points_count(racer.score), moves_count(racer.moves))
    return dotted(who, state, assisted, unplaced), figures


def feat(racer: Racer) -> str:
    """All that decided a step of the podium."""
    if not racer.has_won:
        return say("{n} home, {points}", n=racer.home, points=points_count(racer.score))
    # Without the word, a faster time on a lower step would look like a mistake.
    time = duration(racer.seconds)
    return say("{time}, assisted", time=time) if racer.assisted else say("Won in {time}", time=time)


def _name(racer: Racer) -> str:
    return say("**{name}**", name=shortened(racer.name, _LONGEST_NAME))
