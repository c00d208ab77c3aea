"""Looking back at a finished game."""

from bot.play.games.findings import Findings, Step
from bot.play.games.reviews import Reviewed, Subject
from bot.words import coach
from bot.words.figures import moment, percent
from bot.words.moves import offer_label
from bot.words.saying import say
from engine.solver import Verdict


def which_game(subject: Subject) -> str:
    """Empty unless it is not the game that the player would expect."""
    if not subject.older or subject.game.ended_at is None:
        return ""
    return say(
        "Your last game ended with no move on its board, so this is an earlier one. Ended: {when}",
        when=moment(subject.game.ended_at),
    )


def verdict(reviewed: Reviewed) -> str:
    """The accuracy, and where the game was lost."""
    findings, accuracy = reviewed.findings, reviewed.findings.analysis.accuracy
    told = [] if accuracy is None else [say("**Accuracy {share}.**", share=percent(accuracy))]
    if not reviewed.subject.game.won:
        return " ".join([*told, *_loss(findings, reviewed.subject.game.moves)])
    told.append(say("That game was won: no move lost it."))
    if not findings.steps:
        told.append(say("The coach found no clearly better move."))
    return " ".join(told)


def step_text(findings: Findings, number: int) -> str:
    """`number` counts from 0."""
    step = findings.steps[number]
    where = say(
        "**{number} of {n}, before move {move}.**",
        number=number + 1,
        n=len(findings.steps),
        move=step.moves + 1,
    )
    return " ".join([where, *_lesson(step)])


def _lesson(step: Step) -> list[str]:
    if step.decision is not None:
        better = step.decision.better
        why = say(
            "{tap}: {reason}",
            tap=coach.suggestion_label(better),
            reason=coach.reason_text(better.reason),
        )
        return [coach.decision_text(step.decision), why]
    if step.better is None:
        return []
    return [
        say(
            "With every card known, this would have won: **{move}**.", move=offer_label(step.better)
        )
    ]


def _loss(findings: Findings, moves: int) -> list[str]:
    last_win, first_loss = findings.last_win, findings.first_loss
    if findings.analysis.losing_move is not None:
        return [coach.losing_move_text(findings.analysis.losing_move)]
    if last_win is None:
        if findings.deal is Verdict.LOSS:
            return [say("This deal could never be won, however it was played.")]
        unsure = say("I couldn't tell in time whether this deal could be won.")
        if first_loss is None:
            return [unsure]
        return [unsure, say("It was lost by move {n} at the latest.", n=first_loss)]
    if last_win == moves:
        return [say("It could still be won when it ended.")]
    n = last_win + 1
    if first_loss is None:
        return [say("Winnable at least until move {n}; after that I couldn't tell in time.", n=n)]
    return [say("It was lost somewhere in moves {first} to {last}.", first=n, last=first_loss)]
