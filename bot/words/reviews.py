"""Looking back at a finished game."""

from bot.play.games.findings import Findings, Step
from bot.play.games.reviews import Reviewed, Subject
from bot.words import coach
from bot.words.dailies import against_par
from bot.words.figures import moment, percent
from bot.words.moves import hint_label, offer_label
from bot.words.saying import say, say_count
from engine.choices import Offer
from engine.coach.analysis import Blame, LosingMove
from engine.coach.mistakes import Mistake
from engine.hints import hint_of
from engine.moves import DRAW
from engine.rules import Scoring
from engine.solver import Verdict


def which_game(subject: Subject) -> str:
    """Say so if this is an earlier game than the player's last, and otherwise nothing."""
    if not subject.older or subject.game.ended_at is None:
        return ""
    return say(
        "Your last game had no moves to show, so this is an earlier one. Ended: {when}",
        when=moment(subject.game.ended_at),
    )


def points_text(reviewed: Reviewed) -> str:
    """Say where the points came from and where they went, beside par if there is one."""
    game, ledger = reviewed.subject.game, reviewed.findings.ledger
    if game.rules.scoring not in (Scoring.STANDARD, Scoring.TIMED) or not any(ledger[:3]):
        return ""
    told = [
        say(
            "You earned {earned}: {home} for cards home, {turned} for cards turned up and "
            "{columns} for stock cards put in columns.",
            earned=ledger.home + ledger.turned_up + ledger.to_columns,
            home=ledger.home,
            turned=ledger.turned_up,
            columns=ledger.to_columns,
        )
    ]
    if ledger.recycles.times:
        times, points = ledger.recycles
        told.append(
            say_count(
                "**{n} recycle cost you {points}.**",
                "**{n} recycles cost you {points}.**",
                times,
                points=points,
            )
        )
    if ledger.take_backs.times:
        times, points = ledger.take_backs
        told.append(
            say_count(
                "Taking {n} card back from home cost you {points}.",
                "Taking {n} cards back from home cost you {points}.",
                times,
                points=points,
            )
        )
    if ledger.missed.times:
        times, points = ledger.missed
        told.append(
            say_count(
                "{n} stock card went straight home. Putting it in a column first would have "
                "earned {points} more points.",
                "{n} stock cards went straight home. Putting them in a column first would have "
                "earned {points} more points.",
                times,
                points=points,
            )
        )
    if reviewed.par is not None:
        told.append(against_par(game.points, reviewed.par))
    return " ".join(told)


def verdict(reviewed: Reviewed) -> str:
    """Give the accuracy, and say where the game was lost."""
    findings, accuracy = reviewed.findings, reviewed.findings.analysis.marks.accuracy
    told = [] if accuracy is None else [say("**Accuracy {share}.**", share=percent(accuracy))]
    if not reviewed.subject.game.won:
        return " ".join([*told, *_loss(findings, reviewed.subject.game.moves)])
    if not findings.steps:
        told.append(say("The coach found no clearly better move."))
    return " ".join(told)


def step_text(findings: Findings, number: int) -> str:
    """Describe one key moment. `number` counts from 0."""
    step = findings.steps[number]
    where = say(
        "**Key moment {number} of {n}, before move {move}.**",
        number=number + 1,
        n=len(findings.steps),
        move=step.moves + 1,
    )
    return " ".join([where, *_lesson(step)])


def mistake_text(mistake: Mistake) -> str:
    """Say what a move cost and why, and then what was better."""
    played, better = _name(mistake.played), hint_of(mistake.better)
    points = mistake.points if mistake.points < 20 else 5 * round(mistake.points / 5)
    before, after = coach.rounded(mistake.before), coach.rounded(mistake.after)
    if not mistake.costs_chance:
        cost = say("Your move, {played}, cost about {points} points.", played=played, points=points)
    elif points:
        cost = say(
            "Your move, {played}, cost about {points} points, and cut the chance of winning from "
            "{before} to {after}.",
            played=played,
            points=points,
            before=before,
            after=after,
        )
    else:
        cost = say(
            "Your move, {played}, cut the chance of winning from {before} to {after}.",
            played=played,
            before=before,
            after=after,
        )
    why = (
        coach.slip_text(mistake.slip)
        if mistake.slip
        else say("It did worse than another move when I played both out.")
    )
    instead = say(
        "Better was **{tap}**: {reason}",
        tap=hint_label(better),
        reason=coach.reason_text(better.reason),
    )
    return f"{cost} {why}\n{instead}"


def losing_move_text(lost: LosingMove) -> str:
    """Say which move lost the game, and whether the player could have known."""
    fields: dict[str, str | int] = {
        "n": lost.moves + 1,
        "played": _name(lost.played),
    }
    if lost.blame is Blame.MISTAKE:
        return say(
            "Move {n}, {played}, lost the game. It was a mistake: from the cards you had seen, "
            "another move was better.",
            **fields,
        )
    return say(
        "Move {n}, {played}, lost the game. It was bad luck: from the cards you had seen, no "
        "other move was clearly more likely to win.",
        **fields,
    )


def _name(tap: Offer) -> str:
    """Name what the player did. Draws with no card played are `Draw`, or `Recycle` with one."""
    if tap.move != DRAW:
        return offer_label(tap)
    return offer_label(tap._replace(draws=0, cost=0, paid=0, spends=None))


def _lesson(step: Step) -> list[str]:
    if step.mistake is not None:
        return [mistake_text(step.mistake)]
    if step.better is None:
        return []
    return [
        say(
            "**{move}** could have led to a win. I found that by looking at the hidden cards too.",
            move=offer_label(step.better),
        )
    ]


def _loss(findings: Findings, moves: int) -> list[str]:
    last_win, first_loss = findings.last_win, findings.first_loss
    if findings.analysis.losing_move is not None:
        return [losing_move_text(findings.analysis.losing_move)]
    if last_win is None:
        if findings.deal is Verdict.LOSS:
            return [say("This deal could never be won, however it was played.")]
        unsure = say("I ran out of time before I could work out whether this deal could be won.")
        if first_loss is None:
            return [unsure]
        return [unsure, say("By move {n}, the game could no longer be won.", n=first_loss)]
    if last_win == moves:
        return [say("It could still be won when it ended.")]
    n = last_win + 1
    if first_loss is None:
        return [
            say(
                "The game could still be won just before move {n}. I ran out of time before I "
                "could check the rest.",
                n=n,
            )
        ]
    return [
        say(
            "The game became impossible to win somewhere between moves {first} and {last}.",
            first=n,
            last=first_loss,
        )
    ]
