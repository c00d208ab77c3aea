"""What is said above a board: its heading, its news, a question, or how it ended."""

from bot.play.events.policy import points_for
from bot.play.games.boards import Board, Ending
from bot.play.games.news import DoneBy
from bot.play.games.refusals import NeedsConsent
from bot.play.games.verbs import Verb
from bot.store.games import Kind, Outcome
from bot.words import coach
from bot.words.figures import dotted, moment
from bot.words.games import figures, points_count, result, title
from bot.words.moves import hint_label, hint_reason
from bot.words.news import news_text
from bot.words.saying import say, say_count, translatable, verbatim
from engine.rules import Scoring

_ENDINGS = {
    Outcome.RESIGNED: translatable("Resigned, with {n} of 52 cards home."),
    Outcome.REPLACED: translatable("Left for another game, with {n} of 52 cards home."),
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
    """For an open game. It is never empty, so that what is under it stays in place."""
    answer, choices = board.answer, board.choices
    assert choices is not None
    told = [news_text(item) for item in answer.news]
    if answer.question is not None:
        return " ".join([_question(board, answer.question.verb, choices.can_finish), *told])
    if answer.hint is not None:
        tap, reason = hint_label(answer.hint), hint_reason(answer.hint)
        told.insert(0, say("💡 **{tap}**: {reason}.", tap=tap, reason=reason))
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
    """On a shared board, who made the last move that stands, ready to be shown."""
    coop = board.team.coop if board.team else None
    return verbatim(coop.names.get(coop.last_mover, "")) if coop and coop.last_mover else ""


def how_it_ended(board: Board) -> str:
    game, ending = board.game, board.ending
    assert ending is not None and game.outcome is not None
    if game.cancelled:
        return say("This event was cancelled, and has no winner.")
    won = game.outcome is Outcome.WON
    told = [say("🏆 **Won!**") if won else say(_ENDINGS[game.outcome], n=game.home)]
    if game.time_bonus:
        told.append(say("The score includes a time bonus of {n}.", n=game.time_bonus))
    if signed := [item for item in board.answer.news if isinstance(item, DoneBy)]:
        told += map(news_text, signed)
    elif won and (mover := last_mover(board)):
        told.append(say("**{name}** made the last move.", name=mover))
    if game.event is not None and game.event.par is not None:
        points = points_count(points_for(game.score, game.event.par))
        told.append(
            say("Par was {par}, so this is worth {points}.", par=game.event.par, points=points)
        )
    if ending.streak:
        told.append(say_count("🔥 Streak: {n} day.", "🔥 Streak: {n} days.", ending.streak))
    return " ".join(told)


def comparison(board: Board, ending: Ending) -> list[str]:
    """A challenge's result beside the original's."""
    if ending.rival is None:
        return []
    ours = verbatim(board.owner.name)
    theirs = say("The co-op team") if ending.rival.name is None else verbatim(ending.rival.name)
    verdict = say("On the same deal, it's a tie:")
    if ending.beat_rival is not None:
        better = ours if ending.beat_rival else theirs
        verdict = say("On the same deal, **{name}** did better:", name=better)
    return [
        verdict,
        dotted(say("**{name}**", name=ours), result(board.game)),
        dotted(say("**{name}** (the original)", name=theirs), result(ending.rival.game)),
    ]


def replace_question(needed: NeedsConsent, at_race_start: bool = False) -> str:
    game = needed.game
    if needed.can_finish:
        cost = say("Finish would win it, so it will count as a win.")
    elif game.contest:
        cost = say("It is your one ranked attempt, and will end at the score it has.")
    elif game.rules.scoring is Scoring.RELAXED:
        cost = say("It will end where it stands.")
    else:
        cost = say("It will end at the score it has.")
    which = say("You have an unfinished game: {game}.", game=dotted(title(game), figures(game)))
    asked = say("**Replace it when the race starts?**") if at_race_start else say("**Replace it?**")
    return f"{which}\n{asked} {cost}"


def _question(board: Board, verb: Verb, can_finish: bool) -> str:
    if verb is not Verb.RESIGN:
        told = (
            [say("That move showed a new card, so undoing it is help.")]
            if verb is Verb.UNDO
            else []
        )
        if board.game.kind is Kind.DAILY:
            told.append(
                say("That marks this daily as assisted, which ranks below every unassisted win.")
            )
        else:
            told.append(
                say("That marks this race as assisted, which ranks below every unassisted win.")
            )
        return " ".join([*told, say("**Go on?**")])
    if can_finish:
        return say("**Leave now?** Finish would win this game, so it counts as a win.")
    if board.game.contest:
        return say("**Resign?** This is your one ranked attempt, and it ends at this score.")
    if board.game.rules.scoring is Scoring.RELAXED:
        return say("**Resign?** The game ends where it stands.")
    return say("**Resign?** The game ends at this score.")
