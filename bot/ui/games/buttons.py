"""The buttons under a board. They keep to the same rows, so that none jumps under the thumb."""

import re
from collections.abc import Iterable, Sequence

from bot.play.games.boards import Board, Choices, Ending
from bot.play.games.summary import Summary
from bot.play.games.verbs import Tap, Verb
from bot.store.games import InEvent, Kind
from bot.store.ranking.periods import Leaderboard, Period
from bot.ui.core.ids import Action, Lobby, Route, action
from bot.ui.core.screen import (
    BLUE,
    GREEN,
    GREY,
    MOST_OPTIONS,
    RED,
    ROW,
    ROWS,
    Button,
    Select,
    in_rows,
)
from bot.words.moves import look_label, offer_label
from bot.words.saying import say
from engine.choices import Offer
from engine.solver.hints import HintButton

Rows = list[Sequence[Button | Select]]

_USUAL_ROWS = 2  # under the first
_MOVE_ROW = re.compile(r"k1:t:\d+:\d+:(move:|look:|finish:|show:.)")


def rows(board: Board, move_rows: int = 0) -> Rows:
    """`move_rows` is how many rows of moves the board had before this tap."""
    if board.ending is not None:
        return in_rows(_ended(board, board.ending))
    assert board.choices is not None
    first = _first_row(board, board.choices)
    if board.answer.question is not None:
        return [first, *_question(board.game, board.answer.question)]
    below = in_rows(_extras(board, board.choices))
    most = ROWS - 1 - len(below)
    least = min(max(max(move_rows, _USUAL_ROWS) - len(below), 1), most)
    return [first, *_moves(board, board.choices, least, most), *below]


def count_move_rows(first_ids: Iterable[str]) -> int:
    """From the id of the first item in each row of a board."""
    return sum(bool(_MOVE_ROW.match(custom_id)) for custom_id in first_ids)


def deal_again(game: Summary) -> Action:
    rules = game.rules
    difficulty = game.difficulty if game.kind in (Kind.FREE, Kind.COOP) else None
    return action(Route.NEW, rules.draw, rules.passes, rules.scoring, difficulty, "")


def resume_button(game: Summary) -> Button:
    return Button(say("Resume"), action(Route.RESUME, game.id), GREEN)


def _tap(game: Summary, verb: Verb, detail: object = "") -> Action:
    return Action(Route.TAP, (game.id, game.version, verb, detail))


def _hinted(button: Button, hinted: bool) -> Button:
    # The bulb is for those who can't tell green from grey.
    return button._replace(style=GREEN, emoji="💡") if hinted else button


def _first_row(board: Board, choices: Choices) -> list[Button]:
    game, answer = board.game, board.answer
    hinted, _ = answer.advised or (None, None)
    draw = Button(offer_label(choices.draw), _tap(game, Verb.DRAW), BLUE, choices.can_draw)
    onward = Button(say("Next playable"), _tap(game, Verb.NEXT), GREY, board.view.stock > 0)
    may_hint = Verb.HINT not in choices.ruled_out
    more = _tap(game, Verb.LESS if answer.menu else Verb.MORE)
    return [
        _hinted(draw, hinted is HintButton.DRAW),
        _hinted(onward, hinted is HintButton.NEXT),
        Button(say("Undo"), _tap(game, Verb.UNDO), GREY, choices.can_undo),
        Button(say("Hint"), _tap(game, Verb.HINT, answer.next_hint or ""), GREY, may_hint),
        Button(say("More"), more, BLUE if answer.menu else GREY),
    ]


def _question(game: Summary, asked: Tap) -> Rows:
    """Yes is first in the second of three rows, where no button that asks a question ever lies."""
    label = say("Resign") if asked.verb is Verb.RESIGN else say("Yes, go on")
    yes = Button(label, _tap(game, asked.verb, asked.detail)._replace(consent=1), RED)
    return [[yes], [Button(say("No, keep playing"), _tap(game, Verb.SHOW), BLUE)]]


def _moves(board: Board, choices: Choices, least: int, most: int) -> Rows:
    """The moves in view, and under them the stock's. A select takes any that don't fit."""
    game, (hinted, advised) = board.game, board.answer.advised or (None, None)

    def button(offer: Offer) -> Button:
        plain = Button(offer_label(offer), _tap(game, Verb.MOVE, offer.move))
        return _hinted(plain, advised is not None and advised.move == offer.move)

    in_view, from_stock = list(map(button, choices.moves)), list(map(button, choices.stock_moves))
    if choices.can_finish:
        finish = Button(say("Finish"), _tap(game, Verb.FINISH), GREEN)
        in_view.insert(0, _hinted(finish, hinted is HintButton.FINISH))
    if choices.look is not None:
        look = Button(look_label(choices.look), _tap(game, Verb.LOOK))
        from_stock.append(_hinted(look, hinted is HintButton.LOOK))
    no_move = Button(say("No move in view"), _tap(game, Verb.SHOW, "view"), enabled=False)
    none = Button(say("No known stock move"), _tap(game, Verb.SHOW, "stock"), enabled=False)
    apart = in_rows(in_view or [no_move]) + in_rows(from_stock or [none])
    if len(apart) <= least:
        return _spread(apart, least)
    buttons = in_view + from_stock
    if len(buttons) <= most * ROW:
        return _spread(in_rows(buttons or [no_move]), least)
    buttons.sort(key=lambda one: (one.style != GREEN, one.action.fields[2] is Verb.MOVE))
    shown, rest = buttons[: (most - 1) * ROW], buttons[(most - 1) * ROW :]
    listed = [one for one in rest if one.action.fields[2] is Verb.MOVE][:MOST_OPTIONS]
    options = [(one.label, str(one.action.fields[-1])) for one in listed]
    return [*in_rows(shown), [Select(say("More moves"), _tap(game, Verb.MOVE), options)]]


def _spread(packed: Rows, count: int) -> Rows:
    """Long rows are halved until there are `count`, so a board that has grown doesn't shrink."""
    while len(packed) < count and len(longest := max(packed, key=len)) > 1:
        at, half = packed.index(longest), (len(longest) + 1) // 2
        packed[at : at + 1] = longest[:half], longest[half:]
    return packed


def _extras(board: Board, choices: Choices) -> list[Button]:
    game, menu = board.game, board.answer.menu
    way_out = choices.stuck or board.answer.lost
    buttons = []
    if menu:
        buttons.append(Button(say("Redo"), _tap(game, Verb.REDO), GREY, choices.can_redo))
    if way_out:
        buttons.append(Button(say("Rewind"), _tap(game, Verb.REWIND), BLUE, choices.can_restart))
    if menu or way_out:
        buttons.append(Button(say("Restart"), _tap(game, Verb.RESTART), GREY, choices.can_restart))
    if menu:
        buttons.append(Button(say("Coach"), _tap(game, Verb.COACH)))
        buttons.append(Button(say("Can I still win?"), _tap(game, Verb.CHECK)))
    buttons = [one for one in buttons if one.action.fields[2] not in choices.ruled_out]
    if game.event is not None:
        buttons += [_event_standings(game.event)] if menu else []
    elif game.kind is Kind.RACE and game.contest:
        # A new deal would leave it open, and the other racers waiting out the limit.
        buttons += [_standings(game)] if menu else []
    elif (menu or way_out) and board.team is None:
        label = say("Deal again") if way_out else say("New game")
        buttons.append(Button(label, deal_again(game)))
    if menu or way_out:
        buttons.append(Button(say("Resign"), _tap(game, Verb.RESIGN), RED))
    if board.team is not None and board.team.coop.turns:
        buttons.append(Button(say("Join"), _tap(game, Verb.JOIN)))
        buttons.append(Button(say("Leave"), _tap(game, Verb.LEAVE)))
    return buttons


def _standings(game: Summary, style: int = GREY) -> Button:
    return Button(say("Standings"), action(Route.LOBBY, game.race_id, Lobby.STANDINGS), style)


def _event_standings(event: InEvent) -> Button:
    return Button(say("Standings"), action(Route.EVENT, event.id, 0))


def _ended(board: Board, ending: Ending) -> list[Button]:
    game, draw = board.game, board.game.rules.draw
    buttons = []
    if game.kind is Kind.DAILY and game.contest:
        day = action(Route.BOARD, Leaderboard.DAY, Period.WEEK, draw, game.day, 1, 0)
        buttons.append(Button(say("Share"), action(Route.SHARE, game.id), GREEN))
        buttons.append(Button(say("Leaderboard"), day))
    if game.kind is Kind.RACE and game.contest and game.race_id is not None:
        buttons.append(_standings(game, GREEN))
    if (event := game.event) is not None:
        if ending.sealed and event.number < event.deals:
            buttons.append(Button(say("Next deal"), action(Route.EVENT_PLAY, event.id), GREEN))
        buttons.append(_event_standings(event))
    buttons += map(resume_button, board.waiting[:1])
    if board.team is not None:
        again = action(Route.COOP, draw, game.difficulty, board.team.coop.turns)
        buttons.append(Button(say("New co-op game"), again, BLUE))
    else:
        buttons.append(Button(say("New game"), deal_again(game), BLUE))
    if game.moves and not ending.sealed:
        buttons.append(Button(say("Review"), action(Route.REVIEW, game.id)))
        buttons.append(Button(say("Replay"), action(Route.REPLAY, game.id)))
    if ending.deal is not None:
        buttons.append(Button(say("Try this deal"), action(Route.TRY, game.id)))
    elif game.kind is Kind.DAILY:
        buttons.append(Button(say("Practise"), action(Route.DAILY, draw, game.day, True)))
    return buttons
