"""What a catalogue shows as something to type can be typed."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import cache

import pytest

from bot.play.dailies.bad_dates import Unreadable
from bot.play.dailies.days import read_day
from bot.play.events.start_times import read_start
from bot.words.dates import bad_date_text
from bot.words.figures import day_name
from bot.words.languages import FOLDERS, language_of
from bot.words.markup import PLAIN
from bot.words.moves import offer_label
from bot.words.piles import card_name
from bot.words.saying import reader, say, speaking
from bot.words.template import extracted
from bot.words.typed import phrasebook
from engine import KlondikeError, read_deal, read_moves
from engine.choices import look_through, offer_of, offers, stock_offers
from engine.deals import numbered_deck
from engine.moves import DRAW
from engine.typed import completions, read_command
from tests.engine.tables import ALL_RULES, random_game, table

TODAY = date(2026, 12, 25)
NOW = datetime(2026, 12, 25, 12, tzinfo=UTC)
# Each example is legal here, and those that begin differently are different moves.
POSITION = table("7H", "9C", "8S", "AS", "TD", "2C | KD", stock="2D 5S 4H 9H", waste="7D")
MOVES = ["7h 8s", "as home", "w 3", "2 5", "draw"]
EXAMPLES = {
    "I can't read that as a move.": MOVES,
    "No move was given.": MOVES,
    "One move, or several with commas between.": ["7h 8s", "as home", "w 3", "draw"],
    "You can't draw just two cards": ["draw x2"],
    "That could mean one draw of three": ["draw", "draw x3"],
}


@pytest.fixture(params=FOLDERS, autouse=True)
def locale(request):
    with speaking(language_of(request.param), PLAIN):
        yield


@pytest.fixture(scope="module")
def taps():
    """One tap of each sort that random games offer, with its position."""
    found = {}
    for seed in range(len(ALL_RULES)):
        for position in (game.position for game in random_game(seed, 70)):
            draw = offer_of(position, DRAW) if position.can_draw else None
            every = [*offers(position), *stock_offers(position), draw, look_through(position)]
            for offer in filter(None, every):
                sort = re.sub(r"\w+[♣♦♥♠]|\d+", "", offer_label(offer))
                found.setdefault(sort, (position, offer))
    assert len(found) >= 12
    return list(found.values())


@cache
def messages():
    return [one.id for one in extracted()]


def translated(start):
    (message,) = (one for one in messages() if str(one).startswith(start))
    return reader().language.catalogue.gettext(message)


def readings(text, read):
    """What the runs of a sentence's words are read as."""
    found = []
    for clause in re.split(r"[,、，。`]", text):
        words = re.findall(r"[a-zA-Zà-ÿЀ-ӿ0-9-]+ ?|\S ?", clause)
        for start in range(len(words)):
            for end in range(start + 1, min(start + 12, len(words)) + 1):
                try:
                    found.append(read("".join(words[start:end])))
                except KlondikeError:
                    continue
    return found


def test_a_label_is_read_as_its_tap(taps):
    for position, offer in taps:
        label = offer_label(offer)
        assert read_moves(label, position, phrasebook=phrasebook()) == [*offer.moves], label
        assert offer in [one.offer for one in completions(label, position, phrasebook())], label


def test_a_button_is_read_as_its_command():
    for label in ("Undo", "Redo", "Hint", "Next playable", "Finish"):
        assert read_command(say(label), phrasebook()) is read_command(label), say(label)


def test_cards_are_read_as_the_text_board_names_them():
    deck = numbered_deck(1)
    assert read_deal(", ".join(map(card_name, deck)), phrasebook()) == deck


def test_a_deal_is_read_with_its_title():
    assert read_deal(say("Deal `{deal}`", deal="17"), phrasebook()) == numbered_deck(17)


def test_the_refusals_examples_are_read():
    for start, examples in EXAMPLES.items():
        text = translated(start)
        found = readings(text, lambda run: read_moves(run, POSITION, phrasebook=phrasebook()))
        assert [one for one in examples if read_moves(one, POSITION) not in found] == [], text


def test_the_helps_examples_are_read():
    examples = re.findall("`([^/`][^`]*)`", re.sub("`/.*?`", "", translated("**Buttons and typed")))
    assert len(examples) >= 9
    for example in examples:
        try:
            read_moves(example, POSITION, phrasebook=phrasebook())
        except KlondikeError as error:
            assert error.code.name == "NOT_IN_STOCK", example  # the 7♥ can't be in both places


def test_the_examples_of_days_are_read():
    def read(run):
        return read_day(run, TODAY, phrasebook())

    # The ISO form comes first, and must not answer for the others.
    for item in re.split(r"[,、，]", translated("A past day:"), maxsplit=1):
        assert date(2026, 12, 24) in readings(item, read), item
    for day in (TODAY - timedelta(29 * n) for n in range(13)):
        assert read(day_name(day)) == day
    refusal = bad_date_text(Unreadable("?", TODAY)).replace(TODAY.isoformat(), "")
    assert {TODAY, TODAY - timedelta(1)} <= set(readings(refusal, read)), refusal


def test_the_examples_of_starts_are_read():
    examples = re.findall("`(.*?)`", translated("I don't understand {typed} as a start time."))
    assert len(examples) == 4
    for example in examples:
        assert read_start(example, NOW, phrasebook()) > NOW.timestamp()
