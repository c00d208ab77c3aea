"""Who is spoken to in which language, on the strict stand-in."""

import asyncio
import re

import pytest

from bot.words.languages import language_of
from bot.words.saying import say, say_as, speaking
from engine.faults import TypingFault
from tests.bot.ui.servers.hall import DAY, Hall

SPANISH, GERMAN, JAPANESE, ENGLISH = "es-ES", "de", "ja", "en-US"
SUITS = ("クラブ", "ダイヤ", "ハート", "スペード")


@pytest.fixture
def hall(host):
    yield Hall(host)
    assert host.discord.violations == []


def said(locale, message, context=None):
    """It must differ from the English, or finding it would prove nothing."""
    with speaking(language_of(locale)):
        text = say_as(context, message) if context else say(message)
    assert (text == message) == (locale == ENGLISH), f"{locale} lacks {message!r}"
    return text


def draw(locale):
    return said(locale, "Draw", "button: take from the stock")


def player(hall, locale, **options):
    return hall.discord.player(f"Player {locale}", locale=locale, **options)


async def server_speaks(hall, locale):
    hall.server.locale = locale
    await hall.changed()


async def test_a_player_gets_their_discord_language_with_no_set_up(hall):
    for locale, spoken in [(SPANISH, SPANISH), ("es-419", SPANISH), ("fi", ENGLISH)]:
        someone = player(hall, locale)
        board = await hall.slash(someone, "solitaire new")
        await hall.tap(someone, board, draw(spoken))
        assert said(spoken, "Undo") in board.labels
        refusal = await hall.slash(someone, "solitaire move", moves="zzz")
        assert said(spoken, TypingFault.UNREADABLE.value) in refusal.content


async def test_the_two_spanish_locales_write_numbers_their_own_way(hall):
    for locale, limit in [(SPANISH, "5.000"), ("es-419", "5,000")]:
        page = await hall.slash(player(hall, locale), "solitaire help")
        await hall.tap(player(hall, locale), page, said(locale, "Buttons"))
        assert limit in page.content


async def test_the_setting_overrides_discord_until_auto_undoes_it(hall):
    ana = player(hall, SPANISH)
    board = await hall.slash(ana, "solitaire new")
    await hall.slash(ana, "solitaire settings", language=GERMAN)
    await hall.host.restart()
    await hall.tap(ana, board, draw(SPANISH))
    await hall.tap(ana, board, draw(GERMAN))
    await hall.slash(ana, "solitaire move", moves="ziehen")
    offered = await ana.autocomplete("solitaire move", "moves", "zieh")
    assert [choice["name"] for choice in offered.choices] == [draw(GERMAN)]
    await hall.slash(ana, "solitaire settings", language="auto")
    assert draw(SPANISH) in (await hall.slash(ana, "solitaire play")).labels


async def test_the_settings_answer_in_the_language_just_chosen(hall):
    ana, jan = player(hall, SPANISH), player(hall, GERMAN)
    chosen = await hall.slash(ana, "solitaire settings", language=GERMAN)
    assert chosen.content == (await hall.slash(jan, "solitaire settings", language=GERMAN)).content
    undone = await hall.slash(ana, "solitaire settings", language="auto")
    other = await hall.slash(player(hall, SPANISH), "solitaire settings", language="auto")
    assert undone.content == other.content != chosen.content


async def test_players_at_the_same_moment_keep_their_own_languages(hall):
    players = [player(hall, locale) for locale in (SPANISH, JAPANESE, ENGLISH, GERMAN)]
    boards = await asyncio.gather(*(hall.slash(one, "solitaire new") for one in players))
    pairs = list(zip(players, boards, strict=True))
    await asyncio.gather(*(hall.tap(one, board, draw(one.locale)) for one, board in pairs))
    for one, board in pairs:
        assert said(one.locale, "Undo") in board.labels


async def test_what_is_typed_and_offered_is_in_the_players_language(hall):
    aoi = player(hall, JAPANESE)
    await hall.slash(aoi, "solitaire settings", auto_play=False)
    await hall.slash(aoi, "solitaire new")
    offered = await aoi.autocomplete("solitaire move", "moves", "めく")
    assert [choice["name"] for choice in offered.choices] == [draw(JAPANESE)]
    for moves in (draw(JAPANESE), offered.choices[0]["value"], "２回めくる", "元に戻す"):
        await hall.slash(aoi, "solitaire move", moves=moves)
    assert await hall.host.db.read.column("SELECT moves FROM games") == [2]

    await hall.slash(aoi, "solitaire daily", date="12月19日")
    deck = "、".join(f"{suit}の{rank}" for suit in SUITS for rank in range(1, 14))
    board = await hall.slash(player(hall, JAPANESE), "solitaire new", deal=deck)
    assert draw(JAPANESE) in board.labels
    days = await hall.host.db.read.column("SELECT day FROM games WHERE day IS NOT NULL")
    assert days == ["2026-12-19"]


async def test_a_coop_board_speaks_the_servers_language_and_a_refusal_the_players(hall):
    await server_speaks(hall, GERMAN)
    ana, aoi = player(hall, SPANISH), player(hall, JAPANESE)
    board = await hall.slash(ana, "solitaire coop")
    outdated = board.snapshot()
    await hall.tap(ana, board, draw(GERMAN))
    refusal = await hall.tap(aoi, board, said(GERMAN, "Undo"))
    why = "Only a moderator or the player who started this game can undo someone else's move."
    assert refusal.ephemeral and said(JAPANESE, why) in refusal.content
    late = await hall.tap(aoi, outdated, draw(GERMAN))
    assert (
        said(JAPANESE, "The board changed just before your tap, so your move wasn't made.")
        in late.content
    )
    assert draw(GERMAN) in board.labels
    await hall.slash(hall.admin, "solitaire-admin language", language=SPANISH)
    await hall.tap(aoi, board, draw(GERMAN))
    assert draw(SPANISH) in board.labels


async def test_a_races_message_speaks_the_servers_language_and_a_board_its_racers(hall):
    await server_speaks(hall, GERMAN)
    ana, aoi = player(hall, SPANISH), player(hall, JAPANESE)
    race = await hall.slash(ana, "solitaire race", minutes=5)
    await hall.tap(aoi, race, said(GERMAN, "Join"))
    again = await hall.tap(aoi, race, said(GERMAN, "Join"))
    assert said(JAPANESE, "You are already in this race.") in again.content
    await hall.tap(ana, race, language_of(GERMAN).catalogue.gettext("Start"))
    board = await hall.tap(aoi, race, said(GERMAN, "My board"))
    await hall.tap(aoi, board, draw(JAPANESE))
    await hall.tick(30)
    assert said(GERMAN, "My board") in race.labels
    await hall.tick(300)
    await hall.tick()
    assert said(GERMAN, "Rematch") in race.labels
    # The timer ends the racer's own board, and must do that in the racer's language.
    assert re.search("[ぁ-ん]", board.content) and draw(JAPANESE) not in board.labels


async def test_posts_speak_the_admins_choice_or_else_discords_for_the_server(hall):
    def plays():
        public = [one for one in hall.lobby.messages.values() if not one.ephemeral]
        return [one.labels[0] for one in public]

    await server_speaks(hall, GERMAN)
    admin = player(hall, JAPANESE, manager=True)
    await hall.slash(admin, "solitaire-admin channel", channel=hall.lobby, hour=13)
    await hall.slash(admin, "solitaire-admin event create", name="Cup", starts="2時間後", days=1)
    start = hall.host.clock.now + 7200
    await hall.tick(3600)
    assert plays() == [said(GERMAN, "Play")] * 2
    assert any(f"<t:{int(start)}:" in one.content for one in hall.lobby.messages.values())

    await hall.slash(admin, "solitaire-admin language", language=SPANISH)
    await hall.tick(DAY + 3600)
    await hall.tick()
    assert sorted(plays()[2:]) == sorted([said(SPANISH, "Play"), said(SPANISH, "Standings")])

    await hall.slash(admin, "solitaire-admin language", language="auto")
    await hall.tick(DAY)
    assert plays()[4:] == [said(GERMAN, "Play")]
