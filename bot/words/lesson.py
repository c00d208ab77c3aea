"""What the lesson says at each step."""

from bot.play.lesson.steps import START, STEPS, Step, Topic
from bot.words.saying import say, translatable
from engine.cards import label

_INSTRUCTIONS = {
    Topic.GOAL: translatable(
        "The goal is to move all 52 cards **home**, to the four foundations. Each foundation "
        "starts with an Ace, so move {card} home."
    ),
    Topic.FOUNDATION: translatable(
        "Each card that goes home scores 10 points. A foundation takes one suit, in order: Ace, "
        "2, 3 and so on up to King. Which card goes home next?"
    ),
    Topic.COLUMNS: translatable(
        "In the seven **columns**, cards stack downwards in alternating colours. Put the red "
        "{card} on the black {onto}."
    ),
    Topic.TURNING_UP: translatable(
        "When you uncover a face-down card, it **turns up** and scores 5 points. Turn up another "
        "one: which card can go on {onto}?"
    ),
    Topic.RUN: translatable(
        "Cards stacked like this are a **run**, and they move together. Move {card} onto {onto}, "
        "and its run comes along."
    ),
    Topic.KING: translatable(
        "Only a **King** (K) can go in an empty column. Column 1 is empty, so fill it."
    ),
    Topic.STOCK: translatable(
        "When you need more cards, **draw** from the **stock**, the face-down pile outside the "
        "columns. Draw one now."
    ),
    Topic.WASTE: translatable(
        "Drawn cards land on the **waste**, and you can play the top one. A Queen (Q) is one "
        "below a King. Where does {card} fit?"
    ),
    Topic.DRAWING_AGAIN: translatable(
        "Moving a card from the waste to a column scores 5 points. Now draw the next card."
    ),
    Topic.DRAWING_ON: translatable(
        "7♣ fits nowhere yet, so it stays on the waste. Draw again, and this time I'll keep "
        "drawing for you until a card fits."
    ),
    Topic.AUTO_PLAY: translatable(
        "An Ace! Move {card} home, and watch: cards that the columns no longer need go home by "
        "themselves."
    ),
    Topic.RECYCLE: translatable(
        "You need 7♣ now, but it is buried in the waste, and the stock is empty. **Recycle** to "
        "turn the waste into a new stock, and watch your score."
    ),
    Topic.FINISH: translatable(
        "That recycle cost you **{cost} points**, so in a real game make your other moves first. "
        "Every column is face up now: tap **Finish** to win!"
    ),
}


def instruction(step: Step) -> str:
    """Explain a step's rule, and ask for its move."""
    card, onto = (step.wanted.move.card, step.wanted.onto) if step.wanted else (-1, None)
    return say(
        _INSTRUCTIONS[step.topic],
        card="" if card < 0 else label(card),
        onto="" if onto is None else label(onto),
        cost=-START.rules.points.recycle,
    )


def progress(taps: int) -> str:
    return say("Step {n} of {steps}", n=taps + 1, steps=len(STEPS))


def gesture(step: Step) -> str:
    """Say how to make a step's move at the table."""
    if step.wanted is None:
        return ""
    if step.topic is Topic.RECYCLE:
        return say("Tap the empty stock.")
    return say("Tap the stock.") if step.wanted.presses else say("Tap a card, or drag it.")
