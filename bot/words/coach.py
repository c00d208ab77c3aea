"""What the coach says: its reasons, its chances, and its verdict on a losing move."""

from bot.words.figures import percent
from bot.words.moves import move_name, offer_label
from bot.words.saying import say, translatable
from engine.cards import RANK_LABELS, Card, is_red, label, rank
from engine.choices import Offer
from engine.coach.advice import Advice, Suggestion
from engine.coach.analysis import Blame, Decision, LosingMove
from engine.coach.reasons import Aim, Merit, Reason
from engine.moves import DRAW

# Translators: each of these follows the name of an advised move, which is its subject.
_AIMS = {
    Aim.WINS: translatable("Wins from here, with every card known."),
    Aim.LOOKS: translatable("Shows you the stock, so that you can plan before you commit."),
    Aim.DRAWS: translatable("Shows more of the stock, since nothing in view is better."),
    Aim.NOT_NEEDED: translatable("Sends home a card that no column needs any more."),
    Aim.TURNS_UP: translatable("Turns up a card."),
    Aim.TURNS_UP_LONGEST: translatable("Turns up a card in the column that hides the most."),
    Aim.MAKES_PLACE: translatable("Makes a place for {card}."),
    Aim.EMPTIES: translatable("Empties a column for {card}."),
    Aim.FREES: translatable("Lets {card} go home."),
    Aim.REACHES: translatable("Shifts the stock, so that drawing will reach {card}."),
    Aim.IN_PASSING: translatable("Plays this card while drawing still reaches it."),
    Aim.PREPARES: translatable("Clears the way for the next moves."),
    Aim.COLLECTS: translatable("Plays what is left, since I see no way to a new card or a win."),
}
_MERITS = {
    Merit.SCORES_MORE: translatable("It is about as good as the runner-up, and scores more."),
    Merit.SAVES_PASS: translatable("It saves a pass through the stock."),
    Merit.KEEPS_COLUMN: translatable("It keeps a column empty until the right King needs it."),
    Merit.KEEPS_DOWN: translatable("It keeps {card} in its column to build on."),
    Merit.KEEPS_STOCK: translatable("It leaves cards in the stock until you need them."),
    Merit.MORE_IN_REACH: translatable("It leaves fewer stock cards out of reach."),
}


def advice_text(advice: Advice) -> str:
    best, runner_up = advice.best, advice.runner_up
    if best is None:
        return no_advice()
    reason = reason_text(best.reason)
    told = [say("💡 **{tap}**: {reason}", tap=suggestion_label(best), reason=reason)]
    if runner_up is not None:
        told.append(say("Runner-up: {tap}.", tap=suggestion_label(runner_up)))
    told.append(chance_text(best.chance))
    return " ".join([*told, thought_less()] if advice.thought_less else told)


def reason_text(reason: Reason) -> str:
    """One to three whole sentences, to stand under or after the tap's label."""
    sentences = [_about(_AIMS[reason.aim], reason.card)]
    if reason.goal is not None and reason.goal == reason.card:
        sentences.append(say("That will turn up a card."))
    elif reason.goal is not None:
        sentences.append(
            say("The aim is to turn up the card under {card}.", card=label(reason.goal))
        )
    if reason.merit is Merit.KEEPS_FREE and reason.kept is not None:
        sentences.append(_keeps_free(reason.kept))
    elif reason.merit is not None:
        sentences.append(_about(_MERITS[reason.merit], reason.kept))
    return " ".join(sentences)


def suggestion_label(suggestion: Suggestion) -> str:
    """The label of the button that it points to."""
    return say("Finish") if suggestion.tap is None else offer_label(suggestion.tap)


def chance_text(chance: float) -> str:
    """It says whose chance this is."""
    return say("From here the coach wins about {share} of the time.", share=_rounded(chance))


def no_advice() -> str:
    return say("I see no move that turns up a card or gains anything.")


def thought_less() -> str:
    return say("The coach thought less than it can, as its fast search isn't running here.")


def decision_text(decision: Decision) -> str:
    return say(
        "You played {played}, and {better} was better. "
        "The coach's chance fell from {before} to {after}.",
        played=_name(decision.played),
        better=_name(decision.better.tap),
        before=_rounded(decision.before),
        after=_rounded(decision.after),
    )


def losing_move_text(lost: LosingMove) -> str:
    """Which move lost the game, and whether the player could have known."""
    fields: dict[str, str | int] = {
        "n": lost.moves + lost.played.draws + 1,
        "played": _name(lost.played),
    }
    if lost.blame is Blame.MISTAKE and lost.mistake:
        return say(
            "Move {n}, {played}, lost the game, and it was a mistake: "
            "on the cards shown, {better} was better.",
            better=_name(lost.mistake.better.tap),
            **fields,
        )
    return say(
        "Move {n}, {played}, lost the game, but that was bad luck: "
        "on the cards shown, nothing was clearly better.",
        **fields,
    )


def _rounded(chance: float) -> str:
    """Only a sure thing is shown as 0% or 100%."""
    return percent(min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance)


def _name(tap: Offer | None) -> str:
    if tap is None:
        return say("Finish")
    return (
        offer_label(tap._replace(cost=0, paid=0, spends=None))
        if tap.move == DRAW
        else move_name(tap)
    )


def _about(message: str, card: Card | None) -> str:
    return say(message) if card is None else say(message, card=label(card))


def _keeps_free(card: Card) -> str:
    name = RANK_LABELS[rank(card) - 1]
    if is_red(card):
        return say("It keeps a red {rank} free to build on.", rank=name)
    return say("It keeps a black {rank} free to build on.", rank=name)
