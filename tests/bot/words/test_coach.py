import pytest

from bot.words import coach
from engine.cards import BY_CODE
from engine.choices import Offer
from engine.coach.advice import Suggestion
from engine.coach.analysis import Blame, Decision, LosingMove
from engine.coach.reasons import Aim, Merit, Reason
from engine.moves import DRAW, parse_move

SEVEN, SIX = BY_CODE["7H"], BY_CODE["6S"]
PLAYED = Offer(parse_move("7H 3"), BY_CODE["8S"], draws=2)
LOOK = Suggestion(Offer(DRAW, None, 24, True, -100, -15), Reason(Aim.LOOKS), 0.6, ())


def test_every_aim_and_merit_has_words_of_its_own():
    texts = [coach.reason_text(Reason(aim, SEVEN)) for aim in Aim]
    texts += [coach.reason_text(Reason(Aim.TURNS_UP, merit=m, kept=SEVEN)) for m in Merit]
    assert len(set(texts)) == len(texts)
    assert all(text.endswith(".") and "{" not in text for text in texts)


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        (
            Reason(Aim.TURNS_UP_LONGEST, merit=Merit.KEEPS_FREE, kept=SEVEN),
            "Turns up a card in the column that hides the most. It keeps a red 7 free to build on.",
        ),
        (Reason(Aim.MAKES_PLACE, SIX, SIX), "Makes a place for 6♠. That will turn up a card."),
        (
            Reason(Aim.MAKES_PLACE, SEVEN, SIX),
            "Makes a place for 7♥. The aim is to turn up the card under 6♠.",
        ),
        (Reason(Aim.FREES, 0, 0), "Lets A♣ go home. That will turn up a card."),
    ],
)
def test_a_reason_reads_as_sentences(reason, text):
    assert coach.reason_text(reason) == text


@pytest.mark.parametrize(("chance", "shown"), [(0, " 0%"), (0.001, " 1%"), (0.999, " 99%")])
def test_only_a_sure_thing_is_shown_as_sure(chance, shown):
    assert coach.chance_text(chance) == f"From here the coach wins about{shown} of the time."


def test_the_losing_move_is_named_with_its_number_and_its_blame():
    mistake = Decision(10, PLAYED, LOOK, 0.6, 0.4)
    assert coach.losing_move_text(LosingMove(10, PLAYED, Blame.MISTAKE, mistake)) == (
        "Move 13, 7♥ → 8♠, lost the game, and it was a mistake: "
        "on the cards shown, Look through was better."
    )
    assert "bad luck" in coach.losing_move_text(LosingMove(10, PLAYED, Blame.BAD_LUCK, None))
    assert coach.decision_text(mistake).endswith("fell from 60% to 40%.")
