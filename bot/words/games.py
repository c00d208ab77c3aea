"""A game's title and figures, and why something in it was refused."""

from bot.facts.games import Kind
from bot.play.games.refusals import GameRefusal, OnlyWaiting, Reason
from bot.play.games.summary import Summary
from bot.words.figures import day_name, dotted, duration
from bot.words.saying import number, say, say_as, say_count, translatable, verbatim
from engine.rules import Difficulty, Rules, Scoring

_LONGEST_NAME = 30  # of an event, so that a text board still fits under its heading

DRAW_NAMES = {1: translatable("Draw 1"), 3: translatable("Draw 3")}
PASS_NAMES = {0: translatable("Unlimited"), 1: translatable("1 pass"), 3: translatable("3 passes")}
GRADE_NAMES = {
    Difficulty.EASY: translatable("Easy"),
    Difficulty.MEDIUM: translatable("Medium"),
    Difficulty.HARD: translatable("Hard"),
}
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
    """Name a deal's difficulty, or return nothing if it has not been graded."""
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
    """Name a game by its kind and its rules."""
    rules = rules_name(game.rules)
    match game.kind:
        case Kind.DAILY:
            assert game.day is not None
            day = day_name(game.day)
            if game.ranked:
                return dotted(say("Daily, {day}", day=day), rules)
            return dotted(say("Daily, {day} (practice)", day=day), rules)
        case Kind.LESSON:
            return say("Lesson")
        case Kind.RACE:
            return dotted(say("Race") if game.ranked else say("Race (practice)"), rules)
        case Kind.PUZZLE:
            return dotted(say("Puzzle (practice)"), rules)
        case Kind.EVENT if event := game.event:
            which = say("deal {n} of {deals}", n=event.number, deals=event.deals)
            long = len(event.name) > _LONGEST_NAME
            name = f"{event.name[: _LONGEST_NAME - 1]}…" if long else event.name
            return dotted(verbatim(name), which, rules)
        case Kind.FREE if game.rules.scoring is Scoring.STANDARD and not game.ranked:
            return say("{rules} (unranked)", rules=rules)
        case Kind.FREE if game.rules.scoring is Scoring.VEGAS and game.difficulty is None:
            return say("{rules} (practice)", rules=rules)
    return rules


def waiting_title(game: Summary) -> str:
    """Name a waiting game without its event's name, since a different server may see this."""
    if game.event is None:
        return title(game)
    return title(game._replace(event=game.event._replace(name=say("Event"))))


def moves_count(moves: int) -> str:
    return say_count("{n} move", "{n} moves", moves)


def points_count(points: int) -> str:
    return say_count("{n} point", "{n} points", points)


def score_figures(game: Summary, by_count: bool = False) -> list[str]:
    """List the score, what it counts for where that differs, and a daily's par.

    An unranked game shows its count only with `by_count`, where that decides a challenge.
    """
    figures = [say("Score {score}", score=game.score)]
    if (game.ranked or by_count) and game.points != game.score:
        figures.append(say("Counts as {n}", n=game.points))
    if game.par is not None:
        figures.append(say("Par {n}", n=game.par))
    return figures


def figures(game: Summary, by_count: bool = False) -> str:
    if game.rules.scoring is Scoring.RELAXED:
        return moves_count(game.moves)
    return dotted(
        *score_figures(game, by_count),
        moves_count(game.moves),
        duration(game.seconds),
        say_count("{n} undo", "{n} undos", game.undos) if game.undos else "",
        say("assisted") if game.assisted else "",
    )


def result(game: Summary, by_count: bool = False) -> str:
    outcome = say("Won") if game.won else say("{n} of 52 cards home", n=game.home)
    return dotted(outcome, figures(game, by_count))


def win_facts(game: Summary) -> list[tuple[str, str]]:
    """List the labels and values that a win's picture shows."""
    moves = (say("Moves"), number(game.moves))
    if game.rules.scoring is Scoring.RELAXED:
        return [moves]
    return [(say("Score"), number(game.score)), moves, (say("Time"), duration(game.seconds))]


def refusal(reason: Reason) -> str:
    match reason:
        case OnlyWaiting(game):
            return say(
                "You aren't playing a game right now, but you have one waiting: {game}.",
                game=title(game),
            )
        case GameRefusal.GONE:
            return say("That game no longer exists.")
        case GameRefusal.DAMAGED:
            return say(
                "That saved game is damaged and can't be opened. Your other games and results "
                "are safe, and you can start a new game."
            )
        case GameRefusal.NONE_IN_PLAY:
            return say("You have no game in progress.")
        case GameRefusal.NONE_FINISHED:
            return say(
                "You have no finished game to show yet. Make at least one move in a game, then "
                "win or resign it."
            )
        case GameRefusal.NOT_YOURS:
            return say("That is someone else's game. You can play one of your own instead.")
        case GameRefusal.NOT_OVER:
            return say("That game isn't over yet.")
        case GameRefusal.NOT_OVER_TO_TRY:
            return say("You can try this deal once the game is over.")
        case GameRefusal.ALREADY_WON:
            return say("That game is already won, so there is nothing left to play.")
        case GameRefusal.AT_START:
            return say("This game is already at its start.")
        case GameRefusal.CANNOT_FINISH:
            return say("This game can't be finished automatically yet.")
        case GameRefusal.NOTHING_SAFE:
            return say("No card can safely go home yet.")
        case GameRefusal.NOTHING_TO_LOOK_AT:
            return say(
                "You can't use Look through now. Either you have seen every stock card, or this "
                "is your last pass through the stock."
            )
        case GameRefusal.NO_MOVES_TO_REPLAY:
            return say("That game has no moves to replay.")
        case GameRefusal.PRIVATE_REPLAY:
            return say("That player keeps their replays private.")
        case GameRefusal.DEAL_AND_DIFFICULTY:
            return say(
                "You can't set the difficulty of a specific deal. Use `deal` or `difficulty`, "
                "but not both."
            )
        case GameRefusal.NOT_SHARED:
            return say("You can't join or leave this game, because it isn't a co-op game.")
        case GameRefusal.NOT_IN_LESSON:
            return say(
                "You can't do that in the lesson. Follow its steps, or tap **Skip the lesson**."
            )
        case GameRefusal.STILL_THINKING:
            return say("I'm still working on your last request. One moment.")
