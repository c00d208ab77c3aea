"""What is said above a board: its heading, its news, a question, or how it ended."""

from bot.facts.games import Outcome
from bot.play.events.policy import points_for
from bot.play.games.boards import Board, Ending
from bot.play.games.news import DoneBy
from bot.play.games.refusals import NeedsConsent
from bot.play.games.verbs import Verb
from bot.words import coach
from bot.words.dailies import stars_text
from bot.words.figures import dotted, moment
from bot.words.games import figures, points_count, result, title
from bot.words.news import news_text
from bot.words.saying import say, say_count, translatable, verbatim
from engine.rules import Scoring

_ENDINGS = {
    Outcome.RESIGNED: translatable("The game was resigned with {n} of 52 cards home."),
    Outcome.REPLACED: translatable(
        "This game was replaced by a new one, with {n} of 52 cards home."
    ),
    Outcome.EXPIRED: translatable("Time ran out, with {n} of 52 cards home."),
}


def heading(board: Board) -> str:
    game = board.game
    player = say("**Co-op**") if board.team else say("**{name}**", name=verbatim(board.owner.name))
    deadline = ""
    if game.deadline and not game.outcome:
        deadline = say("deadline: {when}", when=moment(game.deadline))
    return dotted(player, title(game), figures(game), deadline)


def latest(board: Board) -> str:
    """Say what just happened in an open game. It is never empty, so the picture stays in place."""
    answer, choices = board.answer, board.choices
    assert choices is not None
    told = [news_text(item) for item in answer.news]
    if answer.question is not None:
        return " ".join([_question(board, answer.question.verb, choices.can_finish), *told])
    if answer.hint is not None:
        told.insert(0, coach.hint_text(answer.hint))
    elif answer.coached is not None:
        told.insert(0, coach.advice_text(answer.coached))
    elif choices.stuck:
        told.append(say("**No useful move is left.**"))
    if mover := last_mover(board):
        if answer.moved and not any(isinstance(item, DoneBy) for item in answer.news):
            told[0] = say("**{name}**: {move}", name=mover, move=told[0])
        else:
            told.append(say("Last move by **{name}**.", name=mover))
    return " ".join(told) or say("Your move.")


def last_mover(board: Board) -> str:
    """Name the player who made the last move of a co-op game, escaped for showing."""
    coop = board.team.coop if board.team else None
    return verbatim(coop.names.get(coop.last_mover, "")) if coop and coop.last_mover else ""


def how_it_ended(board: Board) -> str:
    game, ending = board.game, board.ending
    assert ending is not None and game.outcome is not None
    if game.cancelled:
        return say("This event was cancelled, and has no winner.")
    won = game.outcome is Outcome.WON
    told = [say("🏆 **Won!**") if won else say(_ENDINGS[game.outcome], n=game.home)]
    if ending.stars:
        told = [stars_text(ending.stars)]
    if game.time_bonus:
        told.append(say("The score includes a time bonus of {n}.", n=game.time_bonus))
    signed = next((item for item in board.answer.news if isinstance(item, DoneBy)), None)
    if signed and game.outcome is Outcome.RESIGNED:
        name = verbatim(signed.name)
        return say(
            "**{name}** resigned the game with {n} of 52 cards home.", name=name, n=game.home
        )
    if signed:
        told.append(news_text(signed))
    elif won and (mover := last_mover(board)):
        told.append(say("**{name}** made the last move.", name=mover))
    if game.event and game.event.par is not None and not game.event.by_count:
        points = points_count(points_for(game.score, game.event.par))
        told.append(
            say(
                "Par (the coach's score on this deal) was {par}, so you get {points} in the event.",
                par=game.event.par,
                points=points,
            )
        )
    if ending.streak:
        told.append(say_count("🔥 Streak: {n} day.", "🔥 Streak: {n} days.", ending.streak))
    return " ".join([*told, *map(news_text, ending.uncounted)])


def comparison(board: Board, ending: Ending) -> list[str]:
    """Compare a challenge's result with that of the original game."""
    if ending.rival is None:
        return []
    new, old = (result(one, ending.compared_by_count) for one in (board.game, ending.rival.game))
    if ending.rival.challenger is None:
        verdicts = {
            None: say("On the same deal, it's a tie:"),
            True: say("On the same deal, you beat your earlier result:"),
            False: say("On the same deal, your earlier result was better:"),
        }
        return [
            verdicts[ending.beat_rival],
            dotted(say("**This game**"), new),
            dotted(say("**Your earlier game**"), old),
        ]
    ours = verbatim(ending.rival.challenger)
    theirs = say("The co-op team") if ending.rival.name is None else verbatim(ending.rival.name)
    verdict = say("On the same deal, it's a tie:")
    if ending.beat_rival is not None:
        better = ours if ending.beat_rival else theirs
        verdict = say("On the same deal, **{name}** did better:", name=better)
    return [
        verdict,
        dotted(say("**{name}**", name=ours), new),
        dotted(say("**{name}** (the original)", name=theirs), old),
    ]


def unfinished_game(needed: NeedsConsent) -> tuple[str, str]:
    """Say which game a new one would replace, and what that would cost."""
    game = needed.game
    if needed.can_finish:
        cost = say("It is as good as won, so it will count as a win.")
    elif game.contest and game.own:
        cost = say(
            "It is your only ranked attempt, and it will count for {points}.",
            points=points_count(game.points),
        )
    elif game.contest:
        cost = say("It is your only ranked attempt, and its current score will be final.")
    elif game.ranked and game.points != game.score:
        cost = say("It will count for {points}.", points=points_count(game.points))
    elif game.rules.scoring is Scoring.RELAXED:
        cost = say("It will end unfinished.")
    else:
        cost = say("It will end with its current score.")
    which = say("You have an unfinished game: {game}.", game=dotted(title(game), figures(game)))
    return which, cost


def _question(board: Board, verb: Verb, can_finish: bool) -> str:
    game, points = board.game, points_count(board.game.points)
    if verb is not Verb.RESIGN:
        told = [say("That move turned up a card, so undoing it counts as help.")] * (
            verb is Verb.UNDO
        )
        cost = say("You can still win, but this game will count for 0 points.")
        if game.points:
            cost = say(
                "You keep the {points} you have reached and can still win, but nothing after this "
                "counts for your rank.",
                points=points,
            )
        return " ".join([*told, cost, say("**Go on?**")])
    if can_finish:
        return say("**Leave now?** This game is as good as won, so it will count as a win.")
    if game.contest and game.own:
        return say(
            "**Resign?** This is your only ranked attempt, and it will count for {points}.",
            points=points,
        )
    if game.contest:
        return say(
            "**Resign?** This is your only ranked attempt, and your current score will be final."
        )
    if game.ranked and game.points != game.score:
        return say("**Resign?** The game will count for {points}.", points=points)
    if game.rules.scoring is Scoring.RELAXED:
        return say("**Resign?** The game will end unfinished.")
    return say("**Resign?** The game will end with its current score.")
