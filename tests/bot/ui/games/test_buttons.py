"""The controls under a board: how many, in what order, and that every move can be reached."""

import random
from dataclasses import replace

import pytest

from bot.pages.help import table_button
from bot.pages.page import Button
from bot.play.accounts.players import Caller
from bot.play.games.boards import Answer
from bot.play.games.verbs import Tap, Verb
from bot.ui.core.controls import Select
from bot.ui.games.buttons import rows
from bot.words.languages import NAMES, language_of
from bot.words.markup import PLAIN
from bot.words.moves import offer_label, short_stock_label
from bot.words.saying import speaking
from bot.words.typed import phrasebook
from engine import Game, Rules, read_deck, read_moves
from engine.choices import look_through, stock_offers
from engine.coach.reasons import Aim, Reason
from engine.hints import Hint, HintButton
from engine.moves import DRAW
from tests.world import WINS, components, labels, listed

DECK = WINS[0]["deck"]  # shows 9♦ Q♦ 2♥ 2♠ 2♦ 4♠ 5♣, and draws 3♠ 7♦ J♥ A♠ 4♥ …


def check(board):
    """Check a board's size and that it offers each move once, and return its move buttons."""
    laid_out = rows(board, [table_button(False)])
    controls = [one for row in laid_out for one in row]
    assert len(laid_out) == 4 and all(1 <= len(row) <= 5 for row in laid_out)
    assert len(controls) <= 14 or board.answer.menu
    (select,) = [one for one in controls if isinstance(one, Select)]
    buttons = {
        one.action.detail: one
        for one in controls
        if isinstance(one, Button) and getattr(one.action, "verb", None) is Verb.MOVE
    }
    offered = [str(offer.move) for offer in (*board.choices.moves, *board.choices.stock_moves)]
    reached = [*buttons, *(value for _, value in select.options)]
    assert len(set(reached)) == len(reached) and set(reached) <= set(offered)
    assert len(reached) == len(offered) or len(select.options) == 25
    return buttons


@pytest.mark.parametrize(("draw", "passes"), [(1, None), (3, None), (1, 3)])
async def test_every_board_is_small_and_a_hinted_move_is_a_button(world, draw, passes):
    services, rng, seen = world.services, random.Random(draw), 0
    for deal in range(1, 4):
        who = Caller(deal, "player", "player")
        board = await services.starts.new(who, Rules.of(draw, passes), deal=str(deal))
        tap = Verb.LOOK, ""
        for _ in range(30):
            board = await services.taps.tap(who, Tap(board.game.id, board.game.version, *tap))
            if not (offers := [*board.choices.moves, *board.choices.stock_moves]):
                break
            buttons = check(board)
            check(replace(board, answer=Answer(menu=True)))
            cards = [*dict.fromkeys(offer.move.card for offer in board.choices.stock_moves)]
            shown = [one.move.card for one in offers if one.draws and str(one.move) in buttons]
            assert shown == cards[: len(shown)]
            assert not any(one.cost and not one.draws for one in offers if str(one.move) in buttons)
            for offer in offers:
                hint = Hint(HintButton.MOVE, offer, Reason(Aim.PREPARES))
                for lost in (False, True):
                    lit = check(replace(board, answer=Answer(hint=hint, lost=lost)))
                    button = lit[str(offer.move)]
                    assert (button.label, button.emoji) == (offer_label(offer), "💡")
            seen += 1
            tap = Verb.MOVE, str(rng.choice(offers).move)
    assert seen > 20


async def test_the_select_makes_a_move_and_so_does_its_old_button(alice):
    board = await alice.tap(await alice.slash("new", deal=DECK), "Look through")
    label, move = next(iter(listed(board)[0].items()))
    assert label in (await alice.pick(board, label)).content
    await alice.tap(board, "Undo")
    assert label in (await alice.send_id(board, f"k1:t:1:3:move:{move}")).content


async def test_a_select_with_no_moves_keeps_its_row(alice):
    board = await alice.slash("new", deal=DECK)
    assert components(board)[-1][0]["disabled"]


async def test_a_screen_reader_gets_the_long_labels(alice):
    await alice.slash("settings", text_only=True)
    board = await alice.tap(await alice.slash("new", deal=DECK), "Look through")
    assert "Stock: A♠ → home" in labels(board)


@pytest.mark.parametrize("language", NAMES)
def test_a_stock_moves_labels_can_both_be_typed(language):
    game = Game.start(read_deck(DECK), Rules(1, passes=3))
    position = game.position.play_all([*look_through(game.position).moves, *[DRAW] * 9])
    assert any(offer.spends for offer in stock_offers(position))
    with speaking(language_of(language), PLAIN):
        for offer in stock_offers(position):
            for label in (short_stock_label(offer), offer_label(offer)):
                assert read_moves(label, position, phrasebook=phrasebook()) == [*offer.moves]
