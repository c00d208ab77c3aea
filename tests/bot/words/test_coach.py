import pytest

from bot.play.ranking.accuracy import WorstHabit
from bot.words import coach, reviews
from bot.words.habits import habit_text
from engine.cards import BY_CODE
from engine.choices import Offer
from engine.coach.advice import Suggestion
from engine.coach.analysis import Blame, LosingMove
from engine.coach.mistakes import Mistake
from engine.coach.reasons import Aim, Reason
from engine.coach.slips import Habit, Slip
from engine.moves import DRAW, parse_move

SEVEN, SIX = BY_CODE["7H"], BY_CODE["6S"]
PLAYED = Offer(parse_move("7H 3"), BY_CODE["8S"], draws=2)
BETTER = Suggestion(Offer(parse_move("6S f"), draws=1), Reason(Aim.IN_PASSING))
MISTAKE = Mistake(10, PLAYED, BETTER, Slip(Habit.DRAWS_PAST, SIX), 0.6, 0.4, True, 83, 100)


def test_every_aim_slip_and_habit_has_words_of_its_own():
    texts = [coach.reason_text(Reason(aim, SEVEN)) for aim in Aim]
    texts += [coach.slip_text(Slip(habit, SEVEN)) for habit in Habit]
    texts += [habit_text(WorstHabit(habit, 20, 5)) for habit in Habit]
    assert len(set(texts)) == len(texts)
    assert all(text.endswith(".") and "{" not in text for text in texts)


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        (
            Reason(Aim.MAKES_PLACE, SIX, SIX),
            "Makes a place for 6♠. Moving 6♠ will then turn up a card.",
        ),
        (
            Reason(Aim.MAKES_PLACE, SEVEN, SIX),
            "Makes a place for 7♥. The aim is to turn up the card under 6♠.",
        ),
        (Reason(Aim.FREES, 0, 0), "Lets A♣ go home. Moving A♣ will then turn up a card."),
    ],
)
def test_a_reason_reads_as_sentences(reason, text):
    assert coach.reason_text(reason) == text


@pytest.mark.parametrize(("chance", "shown"), [(0, " 0%"), (0.001, " 1%"), (0.999, " 99%")])
def test_only_a_sure_thing_is_shown_as_sure(chance, shown):
    assert coach.chance_text(chance) == f"From here the coach wins about{shown} of the time."


def test_a_mistake_gives_its_cost_and_why_before_the_better_move():
    assert reviews.mistake_text(MISTAKE) == (
        "Your move, Stock: 7♥ → 8♠, cost about 85 points, and cut the chance of winning from 60% "
        "to 40%. It draws past 6♠, which can be played.\n"
        "Better was **Stock: 6♠ → home**: Plays this stock card before you draw past it."
    )


def test_a_mistake_gives_only_the_figures_that_were_confirmed():
    assert "%" not in reviews.mistake_text(MISTAKE._replace(costs_chance=False))
    assert "points" not in reviews.mistake_text(MISTAKE._replace(points=0))
    passes = MISTAKE._replace(played=Offer(DRAW, None, 30, True, -100, -100), slip=None)
    assert reviews.mistake_text(passes).startswith("Your move, Recycle, cost about 85 points")


def test_the_losing_move_is_named_with_its_number_and_its_blame():
    assert reviews.losing_move_text(LosingMove(10, PLAYED, Blame.MISTAKE, MISTAKE)).startswith(
        "Move 11, Stock: 7♥ → 8♠, lost the game. It was a mistake"
    )
    assert "bad luck" in reviews.losing_move_text(LosingMove(10, PLAYED, Blame.BAD_LUCK, None))
