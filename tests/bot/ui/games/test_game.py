"""One player's game, through simcord."""

import io

import discord
import pytest
from PIL import Image

from bot.words.moves import offer_label
from engine import Position, Rules, deal_code, numbered_deck, parse_move, read_deck
from engine.choices import offer_of
from engine.rules import Difficulty
from tests.bot.steps import challenge_options
from tests.render.samples import unpacked
from tests.world import EASY, STUCK, WINS, buttons, components, labels, score, text

FIRST_ROW = ["Draw", "Next playable", "Undo", "Hint", "More"]
DECK = WINS[0]["deck"]  # shows 9♦ Q♦ 2♥ 2♠ 2♦ 4♠ 5♣, and draws 3♠ 7♦ J♥ A♠ 4♥ …


def state(world):
    return world.sql("SELECT * FROM games")


async def picture(message):
    (file,) = message.attachments
    return await file.read()


@pytest.mark.parametrize("draw", [1, 3])
async def test_a_whole_game_by_buttons_with_a_restart_in_the_middle(world, alice, draw):
    line = next(win for win in WINS if win["draw"] == draw)
    await alice.slash("settings", auto_play=False)
    board = await alice.slash("new", draw=draw, deal=line["deck"])
    position = Position.deal(read_deck(line["deck"]), Rules(draw))
    for number, move in enumerate(map(parse_move, line["moves"])):
        if number == len(line["moves"]) // 2:
            await world.restart()
            world.clock.now += 7 * 86400
        if "Won!" in board.content:
            break
        assert score(board) == position.score
        calls = len(world.env.http_requests)
        label = offer_label(offer_of(position, move))
        answer = await (alice.tap if label in labels(board) else alice.pick)(board, label)
        assert answer.id == board.id and len(world.env.http_requests) == calls + 1
        position = position.play(move)
    assert "Won!" in board.content
    assert (await challenge_options(alice, board))["deal"] == deal_code(read_deck(line["deck"]))
    assert world.sql("SELECT won, board FROM results") == [(1, None)]
    assert board.attachments[0].filename.startswith("win-")


async def test_play_deals_once_and_then_shows_the_same_game_everywhere(world, alice):
    world.dealer.deck = DECK
    board = await alice.slash("play")
    assert not board.ephemeral and labels(board)[:5] == FIRST_ROW
    assert Image.open(io.BytesIO(await picture(board))).format == "PNG"
    await alice.tap(board, "Draw")
    in_dm = await world.seat(alice.user).slash("play")
    assert "1 move" in in_dm.content and len(state(world)) == 1
    await world.seat(alice.user).tap(in_dm, "Draw")
    elsewhere = world.seat(alice.user, *world.server("Elsewhere"))
    assert "2 moves" in (await elsewhere.slash("play")).content


async def test_a_game_in_a_thread(world, alice):
    await world.bot.get_channel(world.channel.id).create_thread(
        name="cards", type=discord.ChannelType.public_thread
    )
    await world.env.settle()
    alice.channel = world.channel.threads[0]
    assert "Won!" in (await alice.win(await alice.slash("play"))).content


async def test_the_bot_asks_for_no_privileged_intent_and_installs_for_users(world):
    assert [name for name, on in world.bot.intents if on] == ["guilds"]
    command = world.bot.tree.get_command("solitaire").to_dict(world.bot.tree)
    assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])


async def test_an_edit_drops_the_old_picture_and_no_view_is_ever_stored(world, alice):
    board = await alice.slash("new", deal=DECK)
    names = set()
    for label in ["Draw", "Undo", "More", "More", "Draw", "Undo"]:
        await alice.tap(board, label)
        (file,) = board.attachments
        names.add(file.filename)
    await alice.slash("help")
    store = world.bot._connection._view_store
    assert len(names) == 6
    assert not (store._views or store._synced_message_views or store._dynamic_items)


async def test_an_outdated_tap_makes_no_move_and_shows_the_current_board(world, alice):
    old = await alice.slash("new", deal=DECK)
    await alice.tap(await alice.slash("play"), "Draw")
    before = state(world)
    await alice.tap(old, "Draw")
    assert "out of date" in old.content and "1 move" in old.content and state(world) == before


async def test_a_tap_on_a_replaced_game_shows_the_new_one_but_never_a_daily_in_public(world, alice):
    old = await alice.slash("new", deal=DECK)
    shown = old.content
    await alice.resign()
    await alice.slash("daily")
    answer = await alice.tap(old, "Draw")
    assert answer.ephemeral and "This is your current one" in answer.content
    assert old.content == shown


async def test_someone_elses_tap_gets_a_private_note_and_a_game_of_their_own(world, alice, bob):
    board = await alice.slash("play")
    before = state(world)
    note = await bob.tap(board, "Draw")
    assert note.ephemeral and "someone else's game" in note.content and state(world) == before
    assert world.sql("SELECT id FROM players") == [(alice.id,)]
    assert (await bob.tap(note, "Play")).content.startswith("**bob**")


async def test_replacing_an_unfinished_game_asks_first(world, alice):
    await alice.tap(await alice.slash("new", deal=DECK), "Draw")
    before = state(world)
    question = await alice.slash("new", deal=STUCK, draw=3, scoring="timed", passes=3)
    assert question.ephemeral and state(world) == before
    await alice.tap(question, "Keep it")
    assert state(world) == before
    question = await alice.slash("new", deal=STUCK, draw=3, scoring="timed", passes=3)
    await world.restart()
    board = await alice.tap(question, "Replace it")
    assert not board.ephemeral and "Draw 3, Timed, 3 passes" in board.content
    assert world.sql("SELECT outcome, deck FROM games") == [("replaced", DECK), (None, STUCK)]


async def test_a_yes_holds_only_for_the_game_that_it_was_asked_about(world, alice):
    await alice.slash("play")
    first, second = await alice.slash("new", deal="1"), await alice.slash("new", deal="2")
    await alice.tap(second, "Replace it")
    assert "unfinished game" in (await alice.tap(first, "Replace it")).content
    assert world.sql("SELECT deal_number FROM games WHERE outcome IS NULL") == [(2,)]


@pytest.mark.parametrize("deal", ["1,234", deal_code(numbered_deck(1234)).lower()])
async def test_a_number_and_its_code_give_the_same_unranked_deal(world, alice, deal):
    board = await alice.slash("new", deal=deal)
    ((deck, ranked),) = world.sql("SELECT deck, ranked FROM games")
    assert (read_deck(deck), ranked) == (numbered_deck(1234), 0) and "unranked" in board.content


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deal": DECK.replace("KS", "9D")}, "repeats 9♦ and is missing K♠"),
        ({"deal": DECK[:-3]}, "has 51 and is missing K♠"),
        ({"deal": "K1-ABC"}, "Copy the whole code"),
        ({"deal": "-5"}, "no minus sign"),
        ({"deal": "7", "difficulty": "easy"}, "not both"),
        ({"scoring": "vegas", "passes": 0}, "Vegas games can't have unlimited passes"),
    ],
)
async def test_a_bad_deal_is_refused_privately_and_the_game_is_kept(world, alice, options, cause):
    await alice.slash("play")
    before = state(world)
    answer = await alice.slash("new", **options)
    assert answer.ephemeral and cause in answer.content and state(world) == before


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("banana", "can't read"),
        ("draw, 9d 2", 'Move 2 ("9d 2"): 9♦ can\'t go on Q♦'),
        ("5c home", "can't go home before A♣"),
        ("qs 1", "Q♠ is not in view"),
        (
            "@everyone **hi** <@1> https://a.b",
            '"@\u200beveryone \\*\\*hi\\*\\* \\<\u200b@\u200b1\\>',
        ),
    ],
)
async def test_a_bad_move_is_refused_privately_and_nothing_moves(world, alice, moves, cause):
    await alice.slash("new", deal=DECK)
    before = state(world)
    answer = await alice.slash("move", moves=moves)
    assert answer.ephemeral and cause in answer.content and state(world) == before


async def test_an_ambiguous_move_lists_the_choices(alice):
    await alice.slash("new", deal=EASY)
    answer = await alice.slash("move", moves="ace")
    assert "could mean" in answer.content and "A♦ → home or A♣ → home" in answer.content


async def test_typed_moves_are_one_tap_and_one_undo(alice):
    await alice.slash("new", deal=DECK)
    board = await alice.slash("move", moves="draw; d, D\nd, A♠️ → home")
    assert "Score 25 · 6 moves" in board.content and "2♠ went home" in board.content
    assert "Score 0 · 0 moves · 0:00 · 1 undo" in (await alice.slash("undo")).content


async def test_typed_moves_cannot_probe_a_fresh_deal_for_hidden_cards(world, alice):
    world.dealer.deck = DECK
    await alice.slash("play")
    right, wrong = [await alice.slash("move", moves=f"d,d,d,d,a{suit} f") for suit in "sh"]
    assert right.content.replace("as f", "ah f").replace("♠", "♥") == wrong.content
    assert world.sql("SELECT log FROM games") == [("",)]


async def test_autocomplete_offers_legal_moves_and_no_hidden_card(world, alice):
    async def offered(typed):
        choices = await alice.actor.autocomplete(world.channel, "solitaire move", "moves", typed)
        return {choice["name"]: choice["value"] for choice in choices}

    assert await offered("") == {}
    await alice.slash("new", deal=EASY)
    assert await offered("a♥") == {"A♥ → home": "AH f", "A♥ → 2♣": "AH 5"}
    assert await offered("dr") == {"Draw": "d"}
    after = await offered("ad home, ")
    assert "ad home, A♣ → home" in after and not any("2♦" in name for name in after)
    assert await offered("nonsense, ") == {}


async def test_next_playable_tells_what_went_by_and_never_recycles(alice):
    board = await alice.slash("new", deal=DECK)
    await alice.tap(board, "Next playable")
    assert "Drew past 3♠ 7♦ J♥ and stopped at A♠." in board.content
    while not buttons(board)["Next playable"].get("disabled"):
        await alice.tap(board, "Next playable")
    assert "24 moves" in board.content and labels(board)[:5] == ["Recycle (-100)", *FIRST_ROW[1:]]


async def test_undo_redo_and_restart(world, alice):
    board = await alice.slash("new", deal=EASY)
    await alice.tap(board, "A♣ → home")
    assert score(board) == 385
    await alice.tap(board, "Undo")
    assert "Score 0 · 0 moves · 0:00 · 1 undo · assisted" in board.content
    await world.restart()
    await alice.tap(await alice.tap(board, "More"), "Redo")
    assert "Score 385 · 28 moves" in board.content
    await alice.tap(board, "Restart")
    assert "Score 0 · 0 moves" in board.content


async def test_an_undo_that_hides_nothing_new_is_not_assisted(alice):
    board = await alice.slash("new", deal=EASY)
    await alice.slash("settings", auto_play=False)
    await alice.tap(await alice.tap(board, "A♣ → home"), "Undo")
    assert "1 undo" in board.content and "assisted" not in board.content


async def test_relaxed_has_no_score_no_clock_and_no_trace_of_undo(world, alice):
    board = await alice.slash("new", deal=DECK, scoring="relaxed")
    heading = board.content.splitlines()[0]
    world.clock.now += 50
    await alice.tap(await alice.tap(board, "Draw"), "Undo")
    assert board.content.splitlines()[0] == heading == "**alice** · Draw 1, Relaxed · 0 moves"


async def test_eight_idle_hours_add_two_minutes_and_a_timed_win_gets_its_bonus(world, alice):
    board = await alice.slash("new", deal=EASY, scoring="timed")
    await alice.slash("settings", auto_play=False)
    world.clock.now += 300  # reading the help costs nothing
    assert "1 move · 0:00" in (await alice.tap(board, "A♦ → home")).content
    await alice.slash("settings", auto_play=True)
    world.clock.now += 20
    await alice.tap(board, "A♣ → home")
    world.clock.now += 8 * 3600
    await alice.tap(board, "Finish")
    assert "2:20" in board.content and score(board) == 625 + 700_000 // 140


async def test_vegas_deals_a_plain_shuffle_with_its_own_passes(world, alice):
    board = await alice.slash("new", scoring="vegas", draw=3)
    assert world.dealer.asked == (Rules.of(3, 3, "vegas"), Difficulty.RANDOM)
    assert score(board) == -52 and "random shuffle" in board.content


@pytest.mark.parametrize("leave", ["resign", "replace"])
async def test_leaving_a_game_that_finish_would_win_records_one_win(world, alice, leave):
    board = await alice.slash("play")
    await alice.tap(board, "A♣ → home")
    if leave == "resign":
        await alice.resign()
    else:
        await alice.tap(await alice.slash("new"), "Replace it")
    await alice.tap(board, "Finish")
    assert world.sql("SELECT won, score, board FROM results") == [(1, 625, "free")]


async def test_resigning_asks_and_then_gives_the_deal(world, alice):
    world.dealer.deck = DECK
    board = await alice.slash("play")
    code = deal_code(read_deck(DECK))
    await alice.tap(await alice.tap(board, "More"), "Resign")
    assert "Resign?" in board.content and labels(board)[:5] == FIRST_ROW
    await alice.tap(board, "No, keep playing")
    assert code not in board.content and not world.sql("SELECT * FROM results")
    assert (await challenge_options(alice, await alice.resign()))["deal"] == code
    assert "no game in progress" in (await alice.slash("undo")).content


async def test_text_only_sends_the_position_as_words(alice):
    board = await alice.slash("new", deal=DECK)
    assert "9 of diamonds" in board.attachments[0].description
    settings = await alice.slash("settings")
    await alice.tap(settings, "Text only")
    await alice.tap(board, "Draw")
    assert not board.attachments and "9 of diamonds" in board.content


async def test_each_theme_is_its_own_picture_and_is_remembered(world, alice):
    await alice.slash("play")
    pictures = set()
    for theme in ("classic", "dark", "contrast"):
        await alice.slash("settings", theme=theme)
        await world.restart()
        pictures.add(unpacked(await picture(await alice.slash("play"))))
    assert len(pictures) == 3


async def test_two_deals_that_differ_only_in_hidden_cards_look_the_same(world, alice):
    cards = DECK.split()
    hidden = [n for n in range(52) if n not in (0, 2, 5, 9, 14, 20, 27, 28)]
    other = [cards[hidden[-1 - hidden.index(n)]] if n in hidden else cards[n] for n in range(52)]
    seen = []
    for deck in (cards, other):
        world.dealer.deck = " ".join(deck)
        board = await alice.tap(await alice.slash("play"), "Draw")
        looks = [(name, item.get("disabled")) for name, item in buttons(board).items()]
        alt = board.attachments[0].description
        seen.append((board.content, looks, alt, unpacked(await picture(board))))
        await alice.resign()
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("ending", "told"),
    [("won", "🏆 **Won!**"), ("resigned", "The game was resigned with 0 of 52 cards home.")],
)
async def test_a_result_leads_with_what_happened_and_holds_no_deal_code(alice, ending, told):
    board = await alice.slash("play")
    result = await (alice.win(board) if ending == "won" else alice.resign())
    first, heading, *_, goal = text(result).splitlines()
    assert goal.startswith("Next goal: ")
    assert first == told and heading.startswith("**alice** · Draw 1 · Score ")
    assert deal_code(read_deck(EASY)) not in text(result) + str(components(result))


async def test_more_has_help_which_leaves_the_board_in_place(alice):
    board = await alice.slash("play")
    assert "Help" not in labels(board)
    shown = (await alice.tap(board, "More")).content
    page = await alice.tap(board, "Help")
    assert page.ephemeral and "How to play" in page.content and board.content == shown
    assert (await alice.tap(page, "Scoring")).id == page.id


async def test_help_teaches_rules_scoring_tips_and_words(alice):
    page = await alice.slash("help")
    assert page.ephemeral and "alternating colours" in page.content
    for topic, taught in {
        "Buttons": "type 4,000 characters",
        "Scoring": "+10 (so a waste card earns 15 if it goes to a column first)",
        "Tips": "**Keep an empty column** for a King",
        "Words": "**Stock**",
        "Ranking": "first attempt",
        "Together": "/solitaire race",
    }.items():
        assert taught in (await alice.tap(page, topic)).content
