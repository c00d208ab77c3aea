"""The controls under a board. They always take four rows, so that Draw stays under the thumb.

Whatever asks a question is in the first row or the last, and its Yes is in the second.
So a second tap can't land on Yes, even where a narrow screen wraps a row onto two lines.
"""

from collections.abc import Sequence
from functools import cache
from unicodedata import east_asian_width

from bot.pages.actions import NewGame, TapBoard
from bot.pages.menus import game_buttons, tap_on
from bot.pages.page import BLUE, GREEN, GREY, Button
from bot.pages.questions import before_tap
from bot.play.games.boards import Board, Choices
from bot.play.games.verbs import Verb
from bot.ui.core.controls import MOST_OPTIONS, Rows, Select
from bot.words.moves import look_label, offer_label, short_stock_label
from bot.words.saying import say
from engine.choices import Offer
from engine.hints import HintButton

_IN_A_ROW, _STOCK_BUTTONS = 4, 3
_PHONE_LETTERS, _PADDING_LETTERS = 52, 3  # the width of a row, and of a button with no label
_MAY_ASK = {Verb.REWIND, Verb.RESTART, Verb.COACH, Verb.CHECK, Verb.RESIGN}


def rows(board: Board, table: Sequence[Button] = ()) -> Rows:
    """Lay out an open game's controls. `table` is the Table button, where the host has one."""
    choices, answer = board.choices, board.answer
    assert choices is not None
    first = _first_row(board, choices)
    if answer.question is not None:
        return [first, *before_tap(board, answer.question).buttons, [_select(board, [])]]
    own = game_buttons(board, answer.menu, board.needs_way_out)
    if answer.menu:
        # A new game asks in a message of its own, whose Yes is at the left.
        others = [one for one in (*own, *table) if not _may_ask(one)]
        others.sort(key=lambda one: isinstance(one.action, NewGame))
        return [first, [_select(board, _listed(choices, []))], others, [*filter(_may_ask, own)]]
    if board.needs_way_out:
        ways = [one for one in own if _may_ask(one) or isinstance(one.action, NewGame)]
        beside = [one for one in (*own, *table) if one not in ways]
        (moves,), select = _moves(board, choices, beside, 1)
        return [first, moves, [select], ways]
    (upper, lower), select = _moves(board, choices, [*own, *table], 2)
    return [first, upper, lower, [select]]


def _may_ask(button: Button) -> bool:
    return isinstance(button.action, TapBoard) and button.action.verb in _MAY_ASK


def _hinted(button: Button, hinted: bool) -> Button:
    # The bulb is for those who can't tell green from grey.
    return button._replace(style=GREEN, emoji="💡") if hinted else button


def _first_row(board: Board, choices: Choices) -> list[Button]:
    game, answer = board.game, board.answer
    hinted, _ = answer.advised or (None, None)
    draw = Button(offer_label(choices.draw), tap_on(game, Verb.DRAW), BLUE, choices.can_draw)
    onward = Button(say("Next playable"), tap_on(game, Verb.NEXT), GREY, board.view.stock > 0)
    may_hint = Verb.HINT not in choices.ruled_out
    more = tap_on(game, Verb.LESS if answer.menu else Verb.MORE)
    return [
        _hinted(draw, hinted is HintButton.DRAW),
        _hinted(onward, hinted is HintButton.NEXT),
        Button(say("Undo"), tap_on(game, Verb.UNDO), GREY, choices.can_undo),
        Button(say("Hint"), tap_on(game, Verb.HINT, answer.next_hint or ""), GREY, may_hint),
        Button(say("More"), more, BLUE if answer.menu else GREY),
    ]


def _moves(
    board: Board, choices: Choices, beside: list[Button], count: int
) -> tuple[list[list[Button]], Select]:
    """Fill `count` rows with the moves in view, then the stock's, and end them with `beside`.

    The select has every move that gets no button. A hinted move always gets one.
    """
    game, (hinted, advised) = board.game, board.answer.advised or (None, None)
    offered = [*choices.moves, *choices.stock_moves]
    lit = [offer for offer in offered if advised is not None and advised.move == offer.move]

    @cache
    def button(offer: Offer) -> Button:
        # A hint names its button in full, and a screen reader may skip the short label's mark.
        short = offer.draws and offer not in lit and not board.owner.text_only
        label = short_stock_label(offer) if short else offer_label(offer)
        return _hinted(Button(label, tap_on(game, Verb.MOVE, offer.move)), offer in lit)

    leading, trailing = [], []
    if choices.can_finish:
        finish = Button(say("Finish"), tap_on(game, Verb.FINISH), GREEN)
        leading.append(_hinted(finish, hinted is HintButton.FINISH))
    if choices.look is not None:
        look = Button(look_label(choices.look), tap_on(game, Verb.LOOK))
        trailing.append(_hinted(look, hinted is HintButton.LOOK))
    room = count * _IN_A_ROW - len(leading + trailing + beside)
    free = [offer for offer in choices.moves if not offer.cost]
    wanted = [*lit, *(offer for offer in _first_places(free) if offer not in lit)]
    shown = wanted[: max(room, len(lit))]

    def laid_out(offers: list[Offer]) -> list[list[Button]]:
        ordered = sorted(offers, key=offered.index)
        in_view = leading + [button(offer) for offer in ordered if not offer.draws]
        from_stock = [button(offer) for offer in ordered if offer.draws] + trailing + beside
        both = in_view + from_stock
        cut = max(min(len(in_view), _IN_A_ROW), len(both) - _IN_A_ROW)
        return [both] if count == 1 else [both[:cut], both[cut:]]

    # A stock card, or else a second place in view, gets a button only if no row wraps for it.
    for further in (_first_places(choices.stock_moves)[:_STOCK_BUTTONS], free):
        for offer in further:
            if offer in shown:
                continue
            before, after = laid_out(shown), laid_out([*shown, offer])
            if len(shown) >= room or not all(_fits(row) for row in after if row not in before):
                break
            shown.append(offer)
    rest = _listed(choices, shown)
    filled = laid_out(shown)
    if not filled[0]:
        filled[0] = [Button(say("No move in view"), tap_on(game, Verb.SHOW, "view"), enabled=False)]
    if not filled[-1]:
        none = say("No known stock move")
        filled[-1] = [Button(none, tap_on(game, Verb.SHOW, "stock"), enabled=False)]
    return filled, _select(board, rest)


def _first_places(offers: Sequence[Offer]) -> list[Offer]:
    """Keep the first offer for each card."""
    first: dict[int, Offer] = {}
    for offer in offers:
        first.setdefault(offer.move.card, offer)
    return [*first.values()]


def _fits(row: Sequence[Button]) -> bool:
    letters = "".join(one.emoji + one.label for one in row)
    wide = 0 if letters.isascii() else sum(east_asian_width(one) in "WF" for one in letters)
    return len(letters) + wide + _PADDING_LETTERS * len(row) <= _PHONE_LETTERS


def _listed(choices: Choices, shown: Sequence[Offer]) -> list[Offer]:
    """List the moves with no button: those in view, the stock's in drawing order, take-backs."""
    in_view = [offer for offer in choices.moves if offer not in shown]
    stock = [offer for offer in choices.stock_moves if offer not in shown]
    if len(in_view + stock) > MOST_OPTIONS:
        # The furthest second places give way first, and can still be typed.
        first = _first_places(choices.stock_moves)
        kept = sorted(stock, key=lambda offer: offer not in first)
        stock = sorted(kept[: max(MOST_OPTIONS - len(in_view), 0)], key=stock.index)
    take_backs = [offer for offer in in_view if offer.cost]
    return [*(offer for offer in in_view if not offer.cost), *stock, *take_backs][:MOST_OPTIONS]


def _select(board: Board, offers: Sequence[Offer]) -> Select:
    options = [(offer_label(offer), str(offer.move)) for offer in offers]
    return Select(say("More moves"), tap_on(board.game, Verb.MOVE), options)
