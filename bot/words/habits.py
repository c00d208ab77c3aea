"""The habit that has cost a player most, and what to do about it."""

from bot.play.ranking.accuracy import WorstHabit
from bot.words.saying import say, say_count, translatable
from engine.coach.slips import Habit

_ADVICE = {
    Habit.NO_LOOK: translatable(
        "**Skipping the free look.** Tap Look through before your first move, while it is free."
    ),
    Habit.IDLE_PASS: translatable(
        "**Going round the stock with nothing to play.** Check the tray before you recycle: it "
        "shows every stock card you have seen."
    ),
    Habit.SKIPS_COLUMN: translatable(
        "**Sending stock cards straight home.** Put the card in a column first, for 5 more points."
    ),
    Habit.DRAWS_PAST: translatable(
        "**Drawing past cards you can play.** Play stock cards in the order they come up, so that "
        "you need fewer recycles."
    ),
    Habit.EARLY_RECYCLE: translatable(
        "**Recycling too soon.** Make your other moves first, as they may save you a pass."
    ),
    Habit.TAKES_BACK: translatable(
        "**Taking cards back from home.** Do it only when that lets you turn up a card."
    ),
    Habit.BLOCKS: translatable(
        "**Blocking a better move.** When two cards fit one place, prefer the one that turns up a "
        "card."
    ),
    Habit.EARLY_HOME: translatable(
        "**Sending cards home too soon.** Keep a card in its column while you may still need to "
        "build on it."
    ),
    Habit.NO_TURN_UP: translatable(
        "**Leaving cards face down.** Turn up every card you can before you use the stock."
    ),
    Habit.SHORT_COLUMN: translatable(
        "**Starting with the short columns.** When you have a choice, turn up a card where most "
        "are face down."
    ),
    Habit.REGROUPS: translatable(
        "**Playing every stock card that fits.** In Draw 3 that changes which cards come up next, "
        "so first check that you can still draw the ones you need."
    ),
    Habit.COVERS: translatable(
        "**Filling places too soon.** Before you cover a card, check whether another card needs "
        "that place more."
    ),
    Habit.FILLS_COLUMN: translatable(
        "**Filling an empty column too soon.** Save it for a King that turns up a card, or one "
        "that you can build on."
    ),
}


def habit_text(worst: WorstHabit) -> str:
    return say_count(
        "Costliest habit in the last game (about {points} points): {advice}",
        "Costliest habit in the last {n} games (about {points} points a game): {advice}",
        worst.games,
        points=worst.points,
        advice=say(_ADVICE[worst.habit]),
    )
