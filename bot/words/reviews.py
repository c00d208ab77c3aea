"""Looking back at a finished game."""

from bot.play.games.reviews import Reviewed, Subject
from bot.words.figures import moment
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
    subject, deal, last_win, first_loss = reviewed
    if subject.game.won:
        return say("That game was won: no move lost it.")
    if last_win is None:
        if deal is Verdict.LOSS:
            return say("This deal could never be won, however it was played.")
        unsure = say("I couldn't tell in time whether this deal could be won.")
        if first_loss is None:
            return unsure
        return " ".join([unsure, say("It was lost by move {n} at the latest.", n=first_loss)])
    n = last_win.moves + 1
    if last_win.played is None:
        told = [say("It could still be won when it ended.")]
    elif first_loss == n:
        told = [say("Move {n}, {move}, lost the game.", n=n, move=offer_label(last_win.played))]
    elif first_loss is None:
        told = [say("Winnable at least until move {n}; after that I couldn't tell in time.", n=n)]
    else:
        told = [say("It was lost somewhere in moves {first} to {last}.", first=n, last=first_loss)]
    if last_win.better is not None:
        told.append(say("This would have won: **{move}**.", move=offer_label(last_win.better)))
    return " ".join(told)
