"""A board as the page gets it. It is made from `Board` alone, so it holds no unseen card."""

from bot.play.games.boards import Board, Choices
from bot.play.games.summary import Summary
from bot.play.games.verbs import Verb
from bot.store.accounts.players import Player
from bot.web import menus, messages
from bot.web.messages import Button, Clock, StockMove, Tone, Tray
from bot.web.piles import pile_of, piles_of, placings_of
from bot.words.figures import dotted
from bot.words.games import moves_count, title
from bot.words.moves import look_label, offer_label
from bot.words.saying import number, say
from engine.rules import Scoring


def board_message(board: Board, viewer: Player, has_coop: bool) -> messages.Board:
    game, view, choices = board.game, board.view, board.choices
    timed, named = game.rules.scoring is not Scoring.RELAXED, title(game)
    return messages.Board(
        game=game.id,
        version=game.version,
        taps=game.taps,
        shared=board.team is not None,
        outcome=game.outcome or "",
        piles=piles_of(view),
        placings=placings_of(view) if choices else (),
        draw=view.draw,
        recycles=view.recycles_left,
        recycle_cost=_cost(game.rules.points.recycle),
        tray=_tray(board) if viewer.tray else None,
        theme=viewer.theme,
        title=dotted(
            say("Co-op") if board.team else "",
            named,
            say("assisted") if game.assisted else "",
        ),
        figures=_figures(game),
        clock=Clock(*board.clock) if timed else None,
        tools=["more", *(_tools(choices) if choices else ())],
        prompts=_prompts(board, viewer),
        menu=menus.menu(board, named, has_coop),
        result=menus.result(board, board.ending) if board.ending else None,
    )


def _figures(game: Summary) -> list[str]:
    if game.rules.scoring is Scoring.RELAXED:
        return [moves_count(game.moves)]
    return [say("Score {score}", score=game.score), moves_count(game.moves)]


def _cost(points: int) -> str:
    return number(points) if points else ""


def _tools(choices: Choices) -> list[Verb]:
    return [
        *(verb for verb in (Verb.HINT, Verb.COACH) if verb not in choices.ruled_out),
        *([Verb.UNDO] if choices.can_undo else []),
        *([Verb.REDO] if choices.can_redo else []),
    ]


def _tray(board: Board) -> Tray:
    moves = [
        StockMove(
            offer.move.card, pile_of(offer.move), offer.draws, offer_label(offer), _cost(offer.cost)
        )
        for offer in (board.choices.stock_moves if board.choices else ())
    ]
    return Tray(sorted(board.view.reachable), moves)


def _prompts(board: Board, viewer: Player) -> list[Button]:
    """The one thing that is most worth a button of its own just now."""
    choices, team = board.choices, board.team
    if choices is None:
        return [Button(say("Result"), {"do": "panel", "name": "result"}, Tone.PRIMARY)]
    if team is not None and team.coop.turns and viewer.id not in team.coop.seats:
        return [Button(say("Join"), {"do": Verb.JOIN}, Tone.PRIMARY)]
    if choices.can_finish:
        return [Button(say("Finish"), {"do": Verb.FINISH}, Tone.PRIMARY)]
    if choices.stuck or board.answer.lost:
        return [Button(say("What now?"), {"do": "panel", "name": "ways out"}, Tone.PRIMARY)]
    if choices.look is not None:
        return [Button(look_label(choices.look), {"do": Verb.LOOK})]
    return []
