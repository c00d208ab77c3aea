"""For a long run: `pytest tests/monkey -k anything --monkey-steps 20000 --monkey-seed 7`."""

import logging
import random

import pytest

from bot.pages.request import BadButton
from bot.ui.core.ids import id_of, read_id
from tests.bot.ui.core.test_ids import RELEASED
from tests.monkey import audit
from tests.monkey.monkey import Monkey


@pytest.fixture
def logged():
    """The bot's warnings, and anyone's errors."""
    records, handler = [], logging.Handler(logging.WARNING)
    handler.addFilter(
        lambda record: record.name.startswith("bot") or record.levelno > logging.WARNING
    )
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)


async def test_players_may_do_anything(newcomers, host, logged, pytestconfig):
    monkey = Monkey(host, pytestconfig.getoption("monkey_seed"))
    await monkey.run(pytestconfig.getoption("monkey_steps"), logged)
    assert monkey.sent == set(monkey.commands)
    assert set(+monkey.happened) == {
        "waiting",
        "erasure",
        "puzzles finished",
        "restart",
        "dropped socket",
        "draws sent twice",
    }


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE places SET negated_points = negated_points - 1", "the board"),
        ("DELETE FROM places WHERE board = 'streaks'", "the board"),
        ("UPDATE games SET ranked = 0", "the board"),
        ("DELETE FROM badges", "a wrong or missing badge"),
        ("DELETE FROM members", "a place of no member"),
    ],
)
async def test_the_audit_notices(host, damage, fault):
    monkey = Monkey(host, 0)
    await monkey.win(random.Random(0), monkey.players[0])
    await host.settle()
    assert await audit.database(host) == []
    await host.db.write(damage)
    assert any(line.startswith(fault) for line in await audit.database(host))


def test_any_characters_in_a_button_id_are_read_or_refused():
    luck, read = random.Random(5), 0
    letters = [*":::!!0123456789-_+. TW\n\0²٣é🂡\ud800", "", "", "9" * 30]
    for _ in range(30_000):
        text = list(luck.choice(list(RELEASED)))
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(text))
            text[at : at + luck.randrange(2)] = [luck.choice(letters)]
        try:
            action = read_id("".join(text))
        except BadButton:
            continue
        read += 1
        assert read_id(id_of(action)) == action and len(id_of(action)) <= 100
    assert read > 1000
