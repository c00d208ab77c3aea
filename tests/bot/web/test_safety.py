"""What the server refuses, and what it never sends."""

import asyncio
import json
import random
from dataclasses import replace

import aiohttp
import pytest

from bot.play.accounts.sign_ins import MOST_OF_A_KIND
from bot.play.allowances import Cost
from bot.play.games.verbs import Verb
from bot.web import limits
from bot.web.piles import pile_of
from engine import Position, Rules, read_deck
from engine.cards import code
from engine.moves import DRAW, parse_move
from engine.rules import Difficulty
from tests.bot.web.site import ANN, BOB, CHANNEL, CHOICES, CLUBS, Line, Site, ask_of
from tests.world import WINS

pytestmark = pytest.mark.asyncio(loop_scope="session")

ABOUT_A_GAME = ("Menu", "WaysOut", "ShowResult", "Challenge", "Review", "Replay", "Share")
ABOUT_A_GAME += ("TryDeal", "Resume")


async def traffic(path, workers, deck, draw, moves):
    """All that one page is sent, from its HTML on, while it plays and opens every dialog."""
    async with Site(path, workers) as site:
        await site.deal(deck=deck, draw=draw)
        async with site.http.get(site.url) as page:
            html = await page.text()
        line = await site.sit()
        for move in moves:
            if move == DRAW:
                await line.ask("draw")
            else:
                await line.ask("move", card=move.card, pile=pile_of(move))
        for name in ("NewGameForm", "DailyForm", "ShowSettings", "Help", "ChooseLeaderboard"):
            assert (await line.ask(name))["panel"]
        for name in ("ShowStats", "Privacy"):
            assert (await line.ask(name))["panel"]
        for name in ABOUT_A_GAME:
            assert "refusal" not in await line.ask(name, game_id=line.board["game"])
        unseen = (await site.stored(line.board["game"])).game.position.unseen()
        # A refusal must not tell where a card lies either.
        for card in sorted(unseen):
            await line.ask("move", card=card, pile=6 + card % 7)
        for deed in ("finish", "undo", "redo", "resign", "coach", "Review"):
            await line.ask(deed)
        return [html, *line.heard]


@pytest.mark.parametrize("draw", [1, 3])
async def test_games_that_differ_only_in_unseen_cards_have_the_same_traffic(
    tmp_path, shared_workers, monkeypatch, draw
):
    monkeypatch.setattr(limits, "ASKS_AT_ONCE", 1000)
    win = next(win for win in WINS if win["draw"] == draw)
    deck, moves = read_deck(win["deck"]), [*map(parse_move, win["moves"][: 6 if draw == 3 else 60])]
    unseen = sorted(Position.deal(deck, Rules(draw)).play_all(moves).unseen())
    swaps = dict(zip(unseen, random.Random(1).sample(unseen, len(unseen)), strict=True))
    other = " ".join(code(swaps.get(card, card)) for card in deck)
    assert len(unseen) > 10 and other != win["deck"]
    first = await traffic(tmp_path / "a.db", shared_workers, win["deck"], draw, moves)
    assert first == await traffic(tmp_path / "b.db", shared_workers, other, draw, moves)
    # The comparison would notice: with one seen card swapped, it differs.
    seen = " ".join(map(code, [deck[1], deck[0], *deck[2:]]))
    assert first[1] != (await traffic(tmp_path / "c.db", shared_workers, seen, draw, []))[1]


async def test_a_sign_in_reaches_nobody_elses_game(site):
    bobs = await site.deal(BOB, CHOICES)
    anns = await site.deal(ANN)
    token = await site.token()
    elsewhere = replace(BOB, channel_id=CHANNEL + 1)
    coop = (await site.services.coops.open(elsewhere, 1, None, False)).game.id
    for other in (bobs, coop):
        line = await site.connect(token, game=other)
        assert line.board["game"] == anns
        await line.press({"do": "draw"}, game=other, version=0)
        assert "someone else's" in (await line.ask("Resume", game_id=other))["note"]
        await line.ask("ShowCoop")
        assert line.board["game"] == anns
        assert (await site.stored(other)).version == 0


async def test_only_the_tables_own_origin_signs_in_or_connects(site):
    link = (await site.link()).partition("#")[2]
    for origin in ("https://example.org", "null", f"{site.origin}0"):
        headers = {"Origin": origin}
        async with site.http.post(
            f"{site.url}/sign-in", json={"link": link}, headers=headers
        ) as no:
            assert no.status == 403 and site.url in (await no.json())["refusal"]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await site.http.ws_connect(f"{site.url}/socket", origin=origin)
    async with site.http.post(f"{site.url}/sign-in", json={"link": link}) as answer:
        assert "board" in (await site.connect((await answer.json())["token"])).first


async def test_the_port_serves_the_table_and_nothing_else(site):
    async with site.http.get(site.url) as page:
        policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    for path in ("metrics", "health", "files/x/..%2Fserver.py", "cards/x.webp", "sdk/index.mjs"):
        async with site.http.get(f"{site.url}/{path}") as answer:
            assert answer.status == 404, path


@pytest.mark.parametrize(
    ("body", "status"), [("{", 400), ("[]", 400), ('{"link": 1}', 400), ("x" * 3000, 413)]
)
async def test_a_bad_sign_in_is_refused_in_words(site, body, status):
    async with site.http.post(f"{site.url}/sign-in", data=body) as answer:
        assert answer.status == status and "nothing has changed" in (await answer.json())["refusal"]


async def test_a_bad_message_is_refused_in_words_and_changes_nothing(site):
    game_id, token = await site.deal(), await site.token()
    asks = [
        {"do": "move", "card": 52, "pile": 2},
        {"do": "move", "card": -1, "pile": 2},
        {"do": "move", "card": 0, "pile": 0},
        {"do": "move", "card": 0.5, "pile": 2},
        {"do": "type"},
        {"do": "\ud800"},
        {"do": "ChangeSettings", "theme": "x"},
        {"do": "ChangeSettings", "theme": ["dark"]},
        {"do": "Resume", "game_id": 2**70},
        {"do": "Resume", "game_id": -1},
        {"do": "Resume"},
        {"do": "ChooseLeaderboard", "board": "x"},
        {"do": "ChooseGame", "draw": 2},
        {"do": "Daily", "draw": 1, "day": "0001-01-01"},
        {"do": "TapBoard", "game_id": game_id, "version": 0, "verb": "draw"},
        {"do": "TableLink"},
        {"do": "OpenRace", "draw": 1, "difficulty": "easy", "minutes": 15},
        {"do": "Setup", "what": "", "value": ""},
        [],
    ]
    texts = [json.dumps({"n": 1, "game": game_id, "version": 0, "ask": ask}) for ask in asks]
    for text in [*texts, "", "[" * 2000, "x" * 3000]:
        line = await site.connect(token)
        await line.socket.send_str(text)
        expected = "more data than" if len(text) > limits.MOST_BYTES else "couldn't read"
        assert expected in (await line.receive())["refusal"], text
    assert (await site.stored(game_id)).version == 0


async def test_a_move_against_the_rules_is_told_and_play_goes_on(site):
    await site.deal(deck=CHOICES)
    line = await site.sit()
    assert "can't go home before" in (await line.move("7H", CLUBS + 2))["note"]
    answer = await line.ask("ChooseGame", draw=1, scoring="standard", deal="nonsense")
    assert "nonsense" in answer["note"]
    assert (await line.move("AC", CLUBS))["board"]["version"] == 1


async def test_a_flood_is_cut_off_and_what_is_sent_again_counts_once(site, monkeypatch):
    game_id, token = await site.deal(), await site.token()
    monkeypatch.setattr(limits, "ASKS_AT_ONCE", 6)
    monkeypatch.setattr(limits, "ASKS_A_SECOND", 0.001)
    line = await site.connect(token, page="one")
    for _ in range(8):
        await line.send({"do": "draw"})
    last = await line.until(lambda message: "refusal" in message)
    assert "faster than I can keep up" in last["refusal"] and last["then"] == "retry"
    again = await site.connect(token, page="one", game=game_id)
    for number in range(again.first["answers"] - 1, 9):
        await again.press({"do": "draw"}, n=number, version=0)
    assert (await site.stored(game_id)).game.log == "d;" * 8


async def test_sockets_are_limited_for_one_player_and_for_all(site, monkeypatch):
    token = await site.token()
    oldest, *_ = [await site.connect(token, str(n)) for n in range(limits.MOST_FOR_ONE_PLAYER + 1)]
    assert "this one, the oldest" in (await oldest.receive())["refusal"]
    monkeypatch.setattr(limits, "MOST_SOCKETS", limits.MOST_FOR_ONE_PLAYER)
    assert "Too many people" in (await site.sit(BOB)).first["refusal"]


async def test_a_socket_that_does_not_sign_in_is_closed(site, monkeypatch):
    link = (await site.link()).partition("#")[2]
    for token in ("", link):
        assert (await site.connect(token)).first["then"] == "sign in"
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    silent = Line(await site.http.ws_connect(f"{site.url}/socket"))
    async with asyncio.timeout(30):
        assert (await silent.socket.receive()).type is not aiohttp.WSMsgType.TEXT


async def test_a_game_that_is_erased_as_an_ask_is_repeated_logs_no_error(site, monkeypatch, caplog):
    line, in_play = await site.sit(), site.services.in_play
    await line.ask("draw")
    look = in_play.look

    async def erased_first(who, game_id):
        monkeypatch.setattr(in_play, "look", look)
        await site.services.privacy.erase(ANN.id)
        return await look(who, game_id)

    monkeypatch.setattr(in_play, "look", erased_first)
    assert "refusal" in await line.press({"do": "draw"}, n=1)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_erasure_ends_an_open_page_which_brings_nothing_back(site):
    line = await site.sit()
    await site.services.privacy.erase(ANN.id)
    assert (await line.until(lambda message: "refusal" in message))["then"] == "sign in"
    assert await site.services.players.find(ANN.id) is None


async def test_a_sign_in_that_expires_or_is_given_up_ends_an_open_page(site):
    token = await site.token()
    line = await site.connect(token)
    settings = (await line.ask("ShowSettings"))["panel"]
    assert (await line.press(ask_of(settings, "Sign out")))["then"] == "sign in"
    assert (await site.connect(token)).first["then"] == "sign in"
    line = await site.sit()
    site.clock.now += 30 * 86400
    assert (await line.ask("draw"))["then"] == "sign in"


async def test_a_race_that_is_kept_to_chat_takes_no_move_from_the_table(site):
    races = site.services.races
    race_id = (await races.open(BOB, 1, Difficulty.EASY, 15, chat_only=True))[0].race.id
    await races.join(ANN, race_id)
    await races.start(BOB, race_id)
    line = await site.sit()
    (told,) = line.first["banner"]["parts"]
    assert "turned off browser play" in told and "in Discord" in told
    assert "turned off browser play" in (await line.ask("draw"))["note"]
    assert (await site.tap_in_chat(ANN, line.board["game"], Verb.DRAW)).game.version == 1


@pytest.mark.parametrize("how", ["everywhere", "in another tab", "replaced", "crowded out"])
async def test_the_next_move_meets_a_sign_in_that_has_been_ended(site, how):
    game_id, token, sign_ins = await site.deal(), await site.token(), site.services.sign_ins
    line = await site.connect(token)
    for _ in range(2):
        await line.ask("draw")
    if how == "everywhere":
        await sign_ins.end_all(ANN.id)
    elif how == "in another tab":
        await sign_ins.end(token)
    elif how == "replaced":
        await sign_ins.spend(await sign_ins.new_link(BOB), replaces=token)
    else:
        for _ in range(MOST_OF_A_KIND):
            site.clock.now += 1
            site.services.allowances.charge(ANN.id, Cost.SIGN_IN, -10)
            await site.token()
    assert (await line.ask("draw"))["then"] == "sign in"
    assert (await site.stored(game_id)).version == 2


async def test_a_move_reads_nothing_and_keeps_a_name_that_was_changed_in_chat(site, monkeypatch):
    game_id, line = await site.deal(), await site.sit()
    await asyncio.sleep(0.2)  # the first board is looked at once more
    await line.ask("draw")
    with monkeypatch.context() as patch:
        patch.setattr(site.db.read, "all", None)
        assert (await line.ask("draw"))["board"]["version"] == 2
    await site.services.players.enter(replace(ANN, name="Anna", nick="Anna"))
    await line.ask("draw")
    assert (await site.stored(game_id)).version == 3
    assert (await site.services.players.find(ANN.id)).name == "Anna"


async def test_a_question_is_not_asked_about_a_number_too_large_to_send_back(site):
    await site.deal()
    line = await site.sit()
    answer = await line.ask("ChooseGame", draw=1, scoring="standard", extra=2**70)
    assert "couldn't read" in answer["refusal"]
