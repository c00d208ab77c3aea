"""The buttons under a board."""

from collections.abc import Sequence

from bot.play.games.boards import Table
from bot.play.games.verbs import Verb
from bot.store.games import Outcome, SavedGame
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
from engine.choices import move_label, offered_moves
from engine.moves import DRAW

Rows = list[Sequence[Button | Select]]


def _tap(saved: SavedGame, verb: Verb, detail: object = "") -> Action:
    return Action(Route.TAP, (saved.id, saved.version, verb, detail))


def _hinted(button: Button, hinted: bool) -> Button:
    # The bulb is for those who can't tell green from grey.
    return button._replace(style=GREEN, emoji="💡") if hinted else button


def playing(table: Table, stuck: bool, can_finish: bool) -> Rows:
    saved = table.saved
    rows: Rows = [_first_row(table)]
    if table.question is not None:
        _, _, verb, detail = table.question
        label = "Resign" if verb is Verb.RESIGN else "Yes, go on"
        yes = Button(label, _tap(saved, verb, detail)._replace(consent=1), RED)
        return [*rows, [yes, Button("No, keep playing", _tap(saved, Verb.SHOW), BLUE)]]
    extras = (_ways_out(table) if stuck or table.lost else []) + (
        _menu(table) if table.menu else []
    )
    if table.coop is not None and table.coop.turns:
        extras += [Button("Join", _tap(saved, Verb.JOIN)), Button("Leave", _tap(saved, Verb.LEAVE))]
    unique: dict[Action, Button] = {}
    for button in extras:
        unique.setdefault(button.action, button)
    below = in_rows([*unique.values()])
    return rows + _moves(table, can_finish, ROWS - 1 - len(below)) + below


def _first_row(table: Table) -> list[Button]:
    saved, position = table.saved, table.saved.game.position
    hinted = table.hint.button if table.hint else ""
    draw = Button(move_label(position, DRAW), _tap(saved, Verb.DRAW), BLUE, position.can_draw)
    onward = Button("Next playable", _tap(saved, Verb.NEXT), GREY, bool(position.stock))
    return [
        _hinted(draw, hinted == "draw"),
        _hinted(onward, hinted == "next"),
        Button("Undo", _tap(saved, Verb.UNDO), GREY, saved.game.taps > 0),
        Button("Hint", _tap(saved, Verb.HINT, table.next_hint or "")),
        Button(
            "More",
            _tap(saved, Verb.LESS if table.menu else Verb.MORE),
            BLUE if table.menu else GREY,
        ),
    ]


def _moves(table: Table, can_finish: bool, room: int) -> Rows:
    saved, position, hint = table.saved, table.saved.game.position, table.hint
    buttons = [
        _hinted(
            Button(move_label(position, move), _tap(saved, Verb.MOVE, move)),
            hint is not None and hint.offer is not None and hint.offer.moves == (move,),
        )
        for move in offered_moves(position)
    ]
    if can_finish:
        finish = Button("Finish", _tap(saved, Verb.FINISH), GREEN)
        buttons.insert(0, _hinted(finish, hint is not None and hint.button == "finish"))
    if len(buttons) <= room * ROW:
        return in_rows(buttons)
    buttons.sort(key=lambda button: button.style != GREEN)
    shown, rest = buttons[: (room - 1) * ROW], buttons[(room - 1) * ROW :]
    options = [(button.label, str(button.action.fields[-1])) for button in rest[:MOST_OPTIONS]]
    return [*in_rows(shown), [Select("More moves", _tap(saved, Verb.MOVE), options)]]


def _ways_out(table: Table) -> list[Button]:
    saved = table.saved
    back = saved.game.taps > 0
    return [
        Button("Rewind", _tap(saved, Verb.REWIND), BLUE, back),
        Button("Restart", _tap(saved, Verb.RESTART), GREY, back),
        *([] if saved.is_coop else [Button("Deal again", deal_again(saved))]),
        Button("Resign", _tap(saved, Verb.RESIGN), RED),
    ]


def _menu(table: Table) -> list[Button]:
    saved = table.saved
    buttons = [
        Button("Redo", _tap(saved, Verb.REDO), GREY, bool(saved.game.undone)),
        Button("Restart", _tap(saved, Verb.RESTART), GREY, saved.game.taps > 0),
        Button("Can I still win?", _tap(saved, Verb.CHECK)),
    ]
    if saved.is_race:
        buttons.append(Button("Standings", action(Route.LOBBY, saved.race_id, Lobby.STANDINGS)))
    elif not saved.is_coop:
        buttons.append(Button("New game", deal_again(saved)))
    return [*buttons, Button("Resign", _tap(saved, Verb.RESIGN), RED)]


def deal_again(saved: SavedGame) -> Action:
    rules = saved.game.rules
    difficulty = None if saved.shares_cards else saved.difficulty
    return action(Route.NEW, rules.draw, rules.passes, rules.scoring, difficulty, "")


def ended(table: Table) -> Rows:
    saved, draw = table.saved, table.saved.game.rules.draw
    buttons = []
    if saved.ranked and saved.day is not None:
        board = action(Route.BOARD, Leaderboard.DAY, Period.WEEK, draw, saved.day, 1, 0)
        buttons += [
            Button("Share", action(Route.SHARE, saved.id), GREEN),
            Button("Leaderboard", board),
        ]
    if saved.is_race:
        standings = action(Route.LOBBY, saved.race_id, Lobby.STANDINGS)
        buttons.append(Button("Standings", standings, GREEN))
    if table.coop is not None:
        again = action(Route.COOP, draw, saved.difficulty, table.coop.turns)
        buttons.append(Button("New co-op game", again, BLUE))
    else:
        buttons.append(Button("New game", deal_again(saved), BLUE))
    if saved.game.moves and saved.outcome is not Outcome.WON:
        buttons.append(Button("Review", action(Route.REVIEW, saved.id)))
    if saved.game.moves:
        buttons.append(Button("Replay", action(Route.REPLAY, saved.id)))
    if not table.secret:
        buttons.append(Button("Try this deal", action(Route.TRY, saved.id)))
    elif saved.day is not None:
        buttons.append(Button("Practise", action(Route.DAILY, draw, saved.day, True)))
    return in_rows(buttons)
