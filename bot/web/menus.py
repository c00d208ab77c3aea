"""The dialogs about the game on the table: its menu, its questions and its result."""

from functools import lru_cache
from typing import NamedTuple

from bot.play.games.boards import Board, Ending
from bot.play.games.refusals import NeedsConsent
from bot.play.games.summary import Summary
from bot.play.games.verbs import Verb
from bot.store.games import Kind
from bot.web.messages import Ask, Button, Panel, Tone
from bot.web.piles import pile_of
from bot.words import boards, dailies, together
from bot.words.figures import dotted
from bot.words.games import figures, title
from bot.words.moves import offer_label
from bot.words.piles import card_name
from bot.words.saying import Reader, reader, say
from engine.cards import Card

CLOSE: Ask = {"do": "close"}  # which the page does by itself


def opens(label: str, name: str, tone: Tone = Tone.PLAIN, **fields: str | int) -> Button:
    return Button(label, {"do": "panel", "name": name, **fields}, tone)


class _Menu(NamedTuple):
    """All that a menu depends on, which few moves change."""

    reader: Reader
    waiting: tuple[Summary, ...]
    shared: bool
    has_coop: bool
    is_open: bool
    can_check: bool
    can_restart: bool
    can_leave: bool


def menu(board: Board, named: str, has_coop: bool) -> Panel:
    choices, team = board.choices, board.team
    facts = _Menu(
        reader(),
        board.waiting,
        shared=team is not None,
        has_coop=has_coop,
        is_open=choices is not None,
        can_check=choices is not None and Verb.CHECK not in choices.ruled_out,
        can_restart=choices is not None and choices.can_restart,
        can_leave=choices is not None and team is not None and team.coop.turns,
    )
    return Panel(named, buttons=_menu_buttons(facts))


@lru_cache(maxsize=256)
def _menu_buttons(facts: _Menu) -> list[Button]:
    buttons = [
        opens(say("New game"), "new", Tone.PRIMARY),
        opens(say("Daily"), "daily"),
        *map(_resume, facts.waiting),
        opens(say("Leaderboard"), "leaderboard"),
        opens(say("Events"), "event"),
    ]
    if facts.shared:
        buttons.append(Button(say("My own game"), {"do": "own"}))
    elif facts.has_coop:
        buttons.append(Button(say("Co-op game"), {"do": "coop"}))
    if facts.can_check:
        buttons.append(Button(say("Can I still win?"), {"do": Verb.CHECK}))
    if facts.can_restart:
        buttons.append(Button(say("Restart"), {"do": Verb.RESTART}))
    if facts.can_leave:
        buttons.append(Button(say("Leave"), {"do": Verb.LEAVE}))
    buttons += [opens(say("Settings"), "settings"), opens(say("How to play"), "help")]
    if facts.is_open:
        buttons.append(Button(say("Resign"), {"do": Verb.RESIGN}, Tone.DANGER))
    return buttons


def ways_out(board: Board) -> Panel:
    lines, buttons = [], []
    if board.choices is not None and board.choices.can_restart:
        lines.append(say("Rewind goes back to the last position that I know can be won."))
        buttons.append(Button(say("Rewind"), {"do": Verb.REWIND}, Tone.PRIMARY))
        buttons.append(Button(say("Restart"), {"do": Verb.RESTART}))
    if board.team is None and board.game.event is None:
        buttons.append(Button(say("Deal again"), _deal_again(board.game)))
    buttons.append(Button(say("Resign"), {"do": Verb.RESIGN}, Tone.DANGER))
    return Panel(say("What now?"), lines, buttons)


def stock_choice(board: Board, card: Card) -> Panel:
    """For a card in the tray that has several places."""
    buttons = [
        Button(
            offer_label(offer),
            {"do": "stock", "card": card, "pile": pile_of(offer.move), "presses": offer.draws},
        )
        for offer in (board.choices.stock_moves if board.choices else ())
        if offer.move.card == card
    ]
    return Panel(card_name(card), buttons=buttons)


def question(board: Board, verb: Verb) -> Panel:
    yes = say("Resign") if verb is Verb.RESIGN else say("Yes, go on")
    buttons = [
        Button(yes, {"do": verb, "yes": 1}, Tone.DANGER),
        Button(say("No, keep playing"), CLOSE, Tone.PRIMARY),
    ]
    return Panel(title(board.game), [boards.latest(board)], buttons)


def replace_question(needed: NeedsConsent, wanted: Ask) -> Panel:
    buttons = [
        Button(say("Replace it"), {**wanted, "yes": needed.game.id}, Tone.DANGER),
        Button(say("Keep it"), CLOSE, Tone.PRIMARY),
    ]
    return Panel(say("New game"), boards.replace_question(needed).splitlines(), buttons)


def result(board: Board, ending: Ending) -> Panel:
    game = board.game
    lines = [dotted(title(game), figures(game)), *boards.comparison(board, ending)]
    lines += [dailies.standing_text(game, ending.daily)] if ending.daily else []
    lines += together.contributions(board.team.coop) if board.team else []
    lines += [say("Deal `{deal}`", deal=ending.deal)] if ending.deal is not None else []
    buttons = [Button(say("New game"), _deal_again(game), Tone.PRIMARY)]
    if (event := game.event) is not None:
        if ending.sealed and event.number < event.deals:
            buttons = [Button(say("Next deal"), {"do": "event", "id": event.id}, Tone.PRIMARY)]
        buttons.append(opens(say("Standings"), "event", id=event.id))
    buttons += map(_resume, board.waiting[:1])
    if game.kind is Kind.DAILY and game.contest:
        buttons.append(opens(say("Leaderboard"), "leaderboard", draw=game.rules.draw))
    if game.kind is Kind.RACE and game.contest:
        buttons.append(opens(say("Standings"), "standings"))
    if game.moves and not ending.sealed:
        buttons.append(Button(say("Review"), {"do": "review"}))
    if ending.deal is not None:
        buttons.append(Button(say("Try this deal"), {"do": "try"}))
    elif game.kind is Kind.DAILY:
        again: Ask = {"do": "daily", "draw": game.rules.draw, "day": str(game.day), "again": 1}
        buttons.append(Button(say("Practise"), again))
    return Panel(boards.how_it_ended(board), lines, buttons)


def _resume(game: Summary) -> Button:
    return Button(say("Resume: {game}", game=title(game)), {"do": "resume", "id": game.id})


def _deal_again(game: Summary) -> Ask:
    rules = game.rules
    difficulty = game.difficulty if game.kind in (Kind.FREE, Kind.COOP) else None
    return {
        "do": "new",
        "draw": rules.draw,
        "scoring": rules.scoring,
        "passes": str(rules.passes or 0),
        "difficulty": difficulty or "",
    }
