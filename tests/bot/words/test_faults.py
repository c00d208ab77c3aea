import gettext
import pickle

import pytest
from babel import Locale

from bot.words.faults import fault_text
from bot.words.languages import Language
from bot.words.markup import PLAIN
from bot.words.saying import speaking
from bot.words.template import extracted
from engine import BadDeal, IllegalMove, KlondikeError, MoveError, Rules, read_deal, read_moves
from engine.faults import MoveFault
from engine.phrases import Template
from tests.engine.tables import table

POSITION = table("9H", "9D", "TS")
REFUSED = [
    lambda: read_moves("9h 9d", POSITION),
    lambda: read_moves("9 3", POSITION),
    lambda: read_moves("king", POSITION),
    lambda: read_moves("d" * 4001, POSITION),
    lambda: read_deal("AS KS"),
    lambda: read_deal(""),
    lambda: Rules.of(scoring="best"),
]


class Bracketed(gettext.NullTranslations):
    def gettext(self, message):
        return f"<{message}>"


def error_of(refused):
    with pytest.raises(KlondikeError) as caught:
        refused()
    return caught.value


@pytest.mark.parametrize("refused", REFUSED)
def test_the_english_is_the_errors_own_text_also_from_a_worker(refused):
    error = error_of(refused)
    copy = pickle.loads(pickle.dumps(error))
    with speaking(markup=PLAIN):
        assert fault_text(error) == fault_text(copy) == str(error)


def test_an_error_in_a_list_has_the_code_of_its_cause():
    assert error_of(REFUSED[0]).code is MoveFault.WRONG_RANK


def test_every_part_comes_from_the_catalogue():
    with speaking(Language(Locale("de"), Bracketed())):
        assert fault_text(error_of(REFUSED[1])) == (
            '<Move 1 (<"9 3">): <That could mean <9♦ → 10♠> oder <9♥ → 10♠>. '
            "Type the one you want.>>"
        )
        assert "<There is no <King> that you can move.>" in fault_text(error_of(REFUSED[2]))


def test_every_template_is_extracted():
    templates = {member.value for kind in Template.__subclasses__() for member in kind}
    assert len(templates) > 50 and templates <= {message.id for message in extracted()}


def test_typed_text_stays_text():
    text = fault_text(error_of(lambda: read_moves("**{n}** @everyone <#1>", POSITION)))
    assert r"\*\*{n}\*\*" in text and "@everyone" not in text and "<#1>" not in text


def test_errors_can_still_be_made_from_plain_text():
    error = MoveError("No.", 2, "7h")
    assert (str(error), error.reason, error.code) == ('Move 2 ("7h"): No.', "No.", None)
    assert fault_text(BadDeal("No")) == fault_text(IllegalMove("No")) == "No"
