"""A command that a message names can be tapped."""

import re
from pathlib import Path

import pytest

from bot.pages.help import TOPICS
from bot.pages.page import Page, Row
from bot.play.accounts.privacy import Host
from bot.ui.core.message import MOST_TEXT, Message, command_ids, fits, texts_of
from bot.ui.core.posting import post
from bot.words.accounts import LANGUAGE_NAMES
from tests.bot.ranked import board, won
from tests.bot.steps import public
from tests.world import text

CATALOGUE = Path(__file__).parents[4] / "bot/words/catalogues/messages.pot"


@pytest.fixture
async def mention(world):
    """Write a command's mention, with the id that Discord has for it."""
    ids = {command.name: command.id for command in await world.bot.tree.fetch_commands()}
    return lambda name: f"</{name}:{ids[name.split()[0]]}>"


async def test_in_a_reply_and_in_help(alice, mention):
    assert f"{mention('solitaire play')} deals one" in (await alice.slash("stats")).content
    events = (await alice.slash("help", topic="events")).content
    assert mention("solitaire event") in events
    assert mention("solitaire-admin event create") in events and "`/" not in events


async def test_in_a_post_and_its_embed(world, mention):
    page = Page("Try `/solitaire daily`.", rows=[Row("Or `/solitaire race`.")])
    await post(world.bot.get_partial_messageable(world.channel.id), Message(page))
    (sent,) = public(world)
    assert sent.content == f"Try {mention('solitaire daily')}."
    assert sent.embeds[0].description == f"Or {mention('solitaire race')}."


async def test_a_command_with_options_stays_text_to_copy(alice):
    await alice.slash("new", deal="7")
    told = await alice.tap(await alice.resign(), "Challenge a friend")
    assert told.content.endswith("\n`/solitaire new deal:7 draw:1`")


@pytest.mark.parametrize(
    "name", ["`/solitaire play`", "``/solitaire play``", "</solitaire play:1>"]
)
async def test_a_name_never_becomes_one(world, name):
    seat = world.person(name)
    shown = [(await won(seat)).content, *await board(seat)]
    for one in shown:
        assert "/solitaire play" in one and "</" not in one


async def test_every_command_that_a_message_names_has_an_id(world):
    messages = CATALOGUE.read_text(encoding="utf-8").replace('"\n"', "")
    named = set(re.findall(r"`/([a-z -]+)`", messages))
    assert len(named) > 10 and named <= set(command_ids)


async def test_mentions_count_towards_a_messages_length(world, mention):
    lines = ["`/solitaire play`"] * 100
    assert fits("\n".join(lines), MOST_TEXT)
    said, boxed = texts_of(Page("", lines))
    assert fits(said, MOST_TEXT)
    assert f"{said}\n{boxed}".splitlines() == [mention("solitaire play")] * 100


@pytest.mark.parametrize("language", LANGUAGE_NAMES)
async def test_all_help_fits_with_its_mentions(world, alice, language):
    world.services.host = Host(table_url="https://example.org")
    await alice.slash("settings", language=language)
    page = await alice.slash("help")
    for topic in TOPICS:
        await alice.send_id(page, f"k1:help:{topic}")  # which checks Discord's limits
        assert world.outcomes[-1] == "ok" and not re.search(r"(?<!<)/solitaire", page.content)
        assert not (page.embeds and language.startswith("en")), text(page)
