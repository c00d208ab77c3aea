"""A game's title and figures, and why something in it was refused."""

from bot.play.games.refusals import OnlyWaiting, Reason, WhyNot
from bot.play.games.summary import Summary
from bot.store.games import Kind
from bot.words.figures import day_name, dotted, duration
from bot.words.saying import number, say, say_as, say_count, translatable, verbatim
from engine.rules import Difficulty, Rules, Scoring

_LONGEST_NAME = 30  # of an event, so that a text board still fits under its heading

DRAW_NAMES = {1: translatable("Draw 1"), 3: translatable("Draw 3")}
SCORING_NAMES = {
    Scoring.STANDARD: translatable("Standard"),
    Scoring.TIMED: translatable("Timed"),
    Scoring.VEGAS: translatable("Vegas"),
    Scoring.RELAXED: translatable("Relaxed"),
}


def draw_name(draw: int) -> str:
    return say(DRAW_NAMES[draw])


def scoring_name(scoring: Scoring) -> str:
    return say(SCORING_NAMES[scoring])


def grade_name(difficulty: Difficulty) -> str:
    """Empty for a deal that has no grade."""
    match difficulty:
        case Difficulty.EASY:
            return say_as("a deal's grade", "easy")
        case Difficulty.MEDIUM:
            return say_as("a deal's grade", "medium")
        case Difficulty.HARD:
            return say_as("a deal's grade", "hard")
    return ""


def rules_name(rules: Rules) -> str:
    parts = [draw_name(rules.draw)]
    if rules.scoring is not Scoring.STANDARD:
        parts.append(scoring_name(rules.scoring))
    if rules.passes is not None:
        parts.append(say_count("{n} pass", "{n} passes", rules.passes))
    return say_as("between facts in a list", ", ").join(parts)


def title(game: Summary) -> str:
    """The kind of game and its rules."""
    rules = rules_name(game.rules)
    match game.kind:
        case Kind.DAILY:
            assert game.day is not None
            day = day_name(game.day)
            if game.ranked:
                return dotted(say("Daily, {day}", day=day), rules)
            return dotted(say("Daily, {day} (practice)", day=day), rules)
        case Kind.RACE:
            return dotted(say("Race") if game.ranked else say("Race (practice)"), rules)
        case Kind.EVENT if event := game.event:
            which = say("deal {n} of {deals}", n=event.number, deals=event.deals)
            long = len(event.name) > _LONGEST_NAME
            name = f"{event.name[: _LONGEST_NAME - 1]}…" if long else event.name
            return dotted(verbatim(name), which, rules)
        case Kind.FREE if game.rules.scoring is Scoring.STANDARD and not game.ranked:
            return say("{rules} (unranked)", rules=rules)
    return rules


def waiting_title(game: Summary) -> str:
    """For a mention on another game's board, which a different server may see."""
    if game.event is None:
        return title(game)
    return title(game._replace(event=game.event._replace(name=say("Events"))))


def moves_count(moves: int) -> str:
    return say_count("{n} move", "{n} moves", moves)


def points_count(points: int) -> str:
    return say_count("{n} point", "{n} points", points)


def figures(game: Summary) -> str:
    if game.rules.scoring is Scoring.RELAXED:
        return moves_count(game.moves)
    return dotted(
        say("Score {score}", score=game.score),
        moves_count(game.moves),
        duration(game.seconds),
        say_count("{n} undo", "{n} undos", game.undos) if game.undos else "",
        say("assisted") if game.assisted else "",
    )


def result(game: Summary) -> str:
    return dotted(say("Won") if game.won else say("{n} of 52 home", n=game.home), figures(game))


def win_facts(game: Summary) -> list[tuple[str, str]]:
    """Labels and values, for a win's picture."""
    moves = (say("Moves"), number(game.moves))
    if game.rules.scoring is Scoring.RELAXED:
        return [moves]
    return [(say("Score"), number(game.score)), moves, (say("Time"), duration(game.seconds))]


def refusal(reason: Reason) -> str:
    match reason:
        case OnlyWaiting(game):
            return say("You have no game in play. This one is waiting: {game}.", game=title(game))
        case WhyNot.GONE:
            return say("That game no longer exists.")
        case WhyNot.DAMAGED:
            return say(
                "That game's save is damaged, so I have set it aside. "
                "Your other games and results are safe, and you can start a new one."
            )
        case WhyNot.NONE_IN_PLAY:
            return say("You have no game in progress.")
        case WhyNot.NONE_FINISHED:
            return say(
                "You haven't finished a game with a move in it yet. Win or resign one first."
            )
        case WhyNot.NOT_YOURS:
            return say("That is someone else's game, but you can have your own.")
        case WhyNot.NOT_OVER:
            return say("That game isn't over yet.")
        case WhyNot.NOT_OVER_TO_TRY:
            return say("A deal can be tried once its game is over.")
        case WhyNot.ALREADY_WON:
            return say("That game was won: there is nothing left to play.")
        case WhyNot.AT_START:
            return say("This game is already at its start.")
        case WhyNot.CANNOT_FINISH:
            return say("This game can't be finished automatically yet.")
        case WhyNot.NOTHING_TO_LOOK_AT:
            return say("Look through needs an unseen stock card, and a pass to spare.")
        case WhyNot.NO_MOVES_TO_REPLAY:
            return say("That game has no moves to replay.")
        case WhyNot.DEAL_AND_DIFFICULTY:
            return say("A chosen deal is as hard as it is: give `deal` or `difficulty`, not both.")
        case WhyNot.NOT_SHARED:
            return say("Only a co-op game can be joined or left.")
        case WhyNot.STILL_THINKING:
            return say("I'm still working on your last request. One moment.")
