"""Puzzles: their headings, their answers, and the ideas that they teach."""

from datetime import date

from bot.facts.clock import ONE_DAY, start_of
from bot.facts.progress import Earned
from bot.play.puzzles.puzzles import Answered, Finished, Question
from bot.play.puzzles.refusals import PuzzleRefusal
from bot.words import coach
from bot.words.figures import day_name, dotted, moment
from bot.words.games import draw_name, grade_name
from bot.words.moves import move_name, offer_label
from bot.words.progress import earned_lines
from bot.words.saying import number, say, say_as, say_count, translatable, verbatim
from engine.choices import Offer
from engine.coach.slips import Habit
from engine.puzzles.puzzle import Idea, Level
from engine.rules import Difficulty

_IDEAS = {
    Idea.RIGHT_KING: translatable("An empty column takes only one King, so choose it with care."),
    Idea.RIGHT_CARD: translatable(
        "When two cards fit the same place, give it to the one that needs it more."
    ),
    Idea.EMPTY_COLUMN: translatable("Empty a column when a King is waiting for it."),
    Idea.HOLD_BACK: translatable("Don't send a card home while you may need to build on it."),
    Idea.MAKE_PLACE: translatable("Play the card that gives another card somewhere to go."),
    Idea.GO_HOME: translatable("Sending a card home can free the next one."),
    Idea.TURN_UP: translatable("Turn up a face-down card while you can."),
    Idea.BRING_IN_REACH: translatable(
        "In Draw 3, playing a stock card can bring other cards within reach."
    ),
    Idea.KEEP_IN_REACH: translatable(
        "In Draw 3, playing the wrong stock card can put another out of reach."
    ),
}
# These lose points, and so don't explain why a move wins less often.
_ABOUT_POINTS = (Habit.EARLY_RECYCLE, Habit.SKIPS_COLUMN)
_REFUSALS = {
    PuzzleRefusal.NOT_READY: translatable(
        "I'm still making today's puzzles. Try again in a minute."
    ),
    PuzzleRefusal.NO_MORE_YET: translatable(
        "You have answered every puzzle that I have. I'm making more, so try again in a minute."
    ),
    PuzzleRefusal.GONE: translatable(
        "I can't find that puzzle. Use `/solitaire puzzle` for today's puzzles."
    ),
    PuzzleRefusal.NOT_ANSWERED: translatable("Answer that puzzle first."),
    PuzzleRefusal.CARDS_ARE_SECRET: translatable(
        "A puzzle's cards stay secret, because others may not have answered it yet."
    ),
}


def heading(question: Question, today: date) -> str:
    name = say("**Extra puzzle**")
    if question.day is not None:
        name = say("**Puzzle {n} of 3**", n=list(Level).index(question.level) + 1)
    day = day_name(question.day) if question.day and question.day != today else ""
    return dotted(name, day, grade_name(Difficulty(question.level)), draw_name(question.view.draw))


def choice_label(offer: Offer) -> str:
    """Label a choice without its cost in points, since a puzzle asks only about winning."""
    return offer_label(offer._replace(cost=0))


def verdict(answered: Answered) -> list[str]:
    """Say that the choice was right or what it costs, then why the answer wins, and the idea."""
    choices, chances = answered.question.choices, answered.chances
    best, share = move_name(choices[answered.answer]), coach.rounded(chances[answered.answer])
    reason = coach.reason_text(answered.reason)
    idea = f"💡 {say(_IDEAS[answered.idea])}"
    if answered.chosen == answered.answer:
        right = say(
            "✅ **Right!** {move} wins {share} of games: {reason}",
            move=best,
            share=share,
            reason=reason,
        )
        second = say("The next best move wins {share}.", share=coach.rounded(sorted(chances)[-2]))
        return [f"{right} {second}", idea]
    cost = say(
        "❌ Your move, {move}, wins {share} of games.",
        move=move_name(choices[answered.chosen]),
        share=coach.rounded(chances[answered.chosen]),
    )
    slip = answered.slip
    why = coach.slip_text(slip) if slip and slip.habit not in _ABOUT_POINTS else ""
    better = say("✅ **{move}** wins {share}: {reason}", move=best, share=share, reason=reason)
    return [f"{cost} {why}".strip(), better, idea]


def votes_text(answered: Answered, server_id: int | None) -> str:
    """Say how many players made each choice, the most popular first."""
    counted = zip(answered.question.choices, answered.votes, strict=True)
    chosen = [
        f"{move_name(offer)} ({number(votes)})"
        for offer, votes in sorted(counted, key=lambda one: -one[1])
        if votes
    ]
    if answered.question.own or not chosen:
        return ""
    moves = say_as("between facts in a list", ", ").join(chosen)
    if server_id is None:
        return say("Players chose: {moves}", moves=moves)
    return say("This server chose: {moves}", moves=moves)


def set_title(day: date) -> str:
    return dotted(say("**Puzzles**"), day_name(day))


def set_lines(finished: Finished) -> list[str]:
    """Show a set's squares, what it did for the streak, and any badge that it earned."""
    late = say("That day had closed, so this doesn't count for your streak.")
    squares = dotted(_squares(finished), _streak(finished) if finished.in_time else late)
    return [squares, *earned_lines(Earned(finished.badges))]


def next_set_text(finished: Finished) -> str:
    return say("Next three puzzles: {when}", when=moment(start_of(finished.day + ONE_DAY)))


def share_lines(name: str, finished: Finished) -> list[str]:
    """Word a set for everyone to see. It names no card, move or idea."""
    who = say("**{name}**", name=verbatim(name))
    lines = [_squares(finished), dotted(who, say("Puzzles"), day_name(finished.day))]
    return [*lines, *filter(None, [_streak(finished)])]


def _squares(finished: Finished) -> str:
    # Not green and red, which many people can't tell apart.
    squares = "".join("🟩" if right else "⬛" for right in finished.correct.values())
    return say("{squares} **{n} of 3 right**", squares=squares, n=sum(finished.correct.values()))


def _streak(finished: Finished) -> str:
    days = finished.streak
    return say_count("🔥 {n} day in a row", "🔥 {n} days in a row", days) if days else ""


def refusal(reason: PuzzleRefusal) -> str:
    return say(_REFUSALS[reason])
