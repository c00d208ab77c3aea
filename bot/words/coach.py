"""What the coach says of a move: its reason, its drawback, and the chance of winning."""

from bot.words.figures import percent
from bot.words.moves import hint_label, offer_label
from bot.words.saying import say, translatable
from engine.cards import Card, label
from engine.coach.advice import Advice
from engine.coach.reasons import Aim, Reason
from engine.coach.slips import Habit, Slip
from engine.hints import Hint, hint_of

# Translators: each of these follows the name of an advised move, which is its subject.
_AIMS = {
    Aim.WINS: translatable("Leads to a certain win, now that you have seen every card."),
    Aim.LOOKS: translatable("Shows you the cards in the stock, so that you can plan ahead."),
    Aim.DRAWS: translatable("Shows more of the stock. There is no better move on the board."),
    Aim.SEARCHES: translatable("Looks for a card to play."),
    Aim.NOT_NEEDED: translatable("Sends home a card that you no longer need in the columns."),
    Aim.TURNS_UP: translatable("Turns up a card."),
    Aim.TURNS_UP_LONGEST: translatable(
        "Turns up a card in the column with the most face-down cards."
    ),
    Aim.MAKES_PLACE: translatable("Makes a place for {card}."),
    Aim.EMPTIES_FOR: translatable("Empties a column for {card}."),
    Aim.FREES: translatable("Lets {card} go home."),
    Aim.REACHES: translatable("Changes which stock cards come up, so that you can draw {card}."),
    Aim.UNCOVERS: translatable("Uncovers {card} in the waste, so that you can play it."),
    Aim.VIA_COLUMN: translatable("Earns 5 points in a column, and the card can still go home."),
    Aim.IN_PASSING: translatable("Plays this stock card before you draw past it."),
    Aim.FROM_STOCK: translatable("Brings a stock card into play."),
    Aim.BUILDS_HOME: translatable("Gets one more card home."),
    Aim.EMPTIES: translatable("Empties a column."),
    Aim.PREPARES: translatable("Clears the way for the next moves."),
}
# Translators: "It" is a weaker move that has just been named.
_SLIPS = {
    Habit.NO_LOOK: translatable("It scores points, so Look through is no longer free."),
    Habit.IDLE_PASS: translatable("It draws through the whole stock before any card is played."),
    Habit.SKIPS_COLUMN: translatable(
        "It misses the 5 points for putting {card} in a column first."
    ),
    Habit.DRAWS_PAST: translatable("It draws past {card}, which can be played."),
    Habit.EARLY_RECYCLE: translatable("It recycles while there is still a move to make."),
    Habit.TAKES_BACK: translatable("It takes {card} back from home."),
    Habit.BLOCKS: translatable("It gets in the way of moving {card}."),
    Habit.EARLY_HOME: translatable("It sends {card} home while the columns may still need it."),
    Habit.NO_TURN_UP: translatable("It turns up no card, and the better move does."),
    Habit.SHORT_COLUMN: translatable("It turns up a card in a column with fewer face-down cards."),
    Habit.REGROUPS: translatable(
        "It changes which stock cards come up, so that you can no longer draw {card}."
    ),
    Habit.COVERS: translatable("It covers {card}, which another card may need."),
    Habit.FILLS_COLUMN: translatable(
        "It fills the only empty column, which another King may need."
    ),
}


def advice_text(advice: Advice) -> str:
    if advice.best is None:
        return say("I can't find a move that turns up a card or helps in any other way.")
    told = [hint_text(hint_of(advice.best)), chance_text(advice.chance)]
    if advice.runner_up is not None:
        told.append(say("Next best move: {tap}.", tap=offer_label(advice.runner_up)))
    if advice.drawback is not None:
        told.append(slip_text(advice.drawback))
    return " ".join(told)


def hint_text(hint: Hint) -> str:
    text = say("💡 **{tap}**: {reason}", tap=hint_label(hint), reason=reason_text(hint.reason))
    if not hint.peeked:
        return text
    peeked = say("This isn't the coach's move: I used the hidden cards to find it.")
    return f"{text} {peeked}"


def reason_text(reason: Reason) -> str:
    """Explain an advised move in one or two sentences, which follow its label."""
    sentences = [_about(_AIMS[reason.aim], reason.card)]
    if reason.goal is not None and reason.goal == reason.card:
        sentences.append(say("Moving {card} will then turn up a card.", card=label(reason.goal)))
    elif reason.goal is not None:
        sentences.append(
            say("The aim is to turn up the card under {card}.", card=label(reason.goal))
        )
    return " ".join(sentences)


def slip_text(slip: Slip) -> str:
    return _about(_SLIPS[slip.habit], slip.card)


def chance_text(chance: float) -> str:
    return say("From here the coach wins about {share} of the time.", share=rounded(chance))


def rounded(chance: float) -> str:
    """Write a chance as a percentage, which is 0% or 100% only if it is certain."""
    return percent(min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance)


def _about(message: str, card: Card | None) -> str:
    return say(message) if card is None else say(message, card=label(card))
