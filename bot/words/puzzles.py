"""Puzzles: their headings, their answers, and the ideas that they teach."""

from datetime import date

from bot.facts.clock import ONE_DAY, start_of
from bot.play.puzzles.puzzles import Answered, Finished, Question
from bot.play.puzzles.refusals import PuzzleRefusal
from bot.words import coach
from bot.words.figures import day_name, dotted, moment, percent
from bot.words.games import draw_name, grade_name
from bot.words.moves import offer_label
from bot.words.saying import say, say_count, translatable, verbatim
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
_REFUSALS = {
    PuzzleRefusal.NOT_READY: translatable(
        "I'm still making today's puzzles. Try again in a minute."
    ),
    PuzzleRefusal.NO_MORE_YET: translatable(
        "You have answered every puzzle that I have. I'm making more, so try again in a minute."
    ),
    PuzzleRefusal.GONE: translatable(
        "I can't find that puzzle. Use `/solitaire puzzle` for today's."
    ),
    PuzzleRefusal.NOT_ANSWERED: translatable("Answer that puzzle first."),
    PuzzleRefusal.CARDS_ARE_SECRET: translatable(
        "A puzzle's cards stay secret, because others may not have answered it yet."
    ),
}


def heading(question: Question) -> str:
    name = say("**Extra puzzle**")
    if question.day is not None:
        number = list(Level).index(question.level) + 1
        name = dotted(say("**Puzzle {n} of 3**", n=number), day_name(question.day))
    return dotted(name, grade_name(Difficulty(question.level)), draw_name(question.view.draw))


def verdict(answered: Answered) -> list[str]:
    """Say that the choice was right or what it costs, then why the answer wins, and the idea."""
    choices, chances = answered.question.choices, answered.chances
    best, reason = offer_label(choices[answered.answer]), coach.reason_text(answered.reason)
    idea = say("💡 **The idea:** {idea}", idea=say(_IDEAS[answered.idea]))
    if answered.chosen == answered.answer:
        return [say("✅ **Right: {tap}.** {reason}", tap=best, reason=reason), idea]
    cost = say(
        "Your move, {played}, cut the chance of winning from {before} to {after}.",
        played=offer_label(choices[answered.chosen]),
        before=coach.rounded(chances[answered.answer]),
        after=coach.rounded(chances[answered.chosen]),
    )
    why = coach.slip_text(answered.slip) if answered.slip else ""
    better = say("Better was **{tap}**: {reason}", tap=best, reason=reason)
    return [f"❌ {cost} {why}".strip(), better, idea]


def choice_lines(answered: Answered, server_id: int | None) -> list[str]:
    """List the choices, best first, with how often each wins and how many players made it."""
    players, lines = sum(answered.votes), []
    if answered.question.own:
        players = 0
    elif server_id is None:
        lines.append(say_count("{n} player has answered:", "{n} players have answered:", players))
    else:
        lines.append(
            say_count(
                "{n} player in this server has answered:",
                "{n} players in this server have answered:",
                players,
            )
        )
    listed = zip(answered.question.choices, answered.chances, answered.votes, strict=True)
    for offer, chance, votes in sorted(listed, key=lambda one: -one[1]):
        wins = say("wins {share}", share=coach.rounded(chance))
        chosen = say("{share} chose it", share=percent(votes / players)) if players else ""
        lines.append(f"- {dotted(offer_label(offer), wins, chosen)}")
    return lines


def set_title(day: date) -> str:
    return dotted(say("**Puzzles**"), day_name(day))


def set_line(finished: Finished) -> str:
    """Show a set's squares, and what it did for the streak."""
    late = say("That day had closed, so this doesn't count for your streak.")
    return dotted(_squares(finished), _streak(finished) if finished.in_time else late)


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
