"""A board as the page gets it. It is made from `Board` alone, so it holds no unseen card."""

from bot.facts.games import Kind
from bot.facts.players import Player
from bot.pages.actions import ShowResult, SkipLesson, WaysOut
from bot.pages.menus import welcome_button
from bot.pages.results import result_page
from bot.play.games.boards import Board, Choices
from bot.play.games.summary import Summary
from bot.play.games.verbs import Verb
from bot.play.lesson.steps import STEPS
from bot.web import messages
from bot.web.asks import ask_for
from bot.web.messages import Button, Clock, StockMove, Tone, Tray
from bot.web.panels import panel_of
from bot.web.piles import pile_of, piles_of, placings_of
from bot.words.figures import dotted
from bot.words.games import moves_count, score_figures, title
from bot.words.lesson import progress
from bot.words.moves import look_label, offer_label
from bot.words.saying import number, say
from engine.hints import HintButton
from engine.rules import Scoring


def board_message(board: Board, viewer: Player) -> messages.Board:
    game, view, choices = board.game, board.view, board.choices
    timed = game.rules.scoring is not Scoring.RELAXED and game.kind is not Kind.LESSON
    return messages.Board(
        game=game.id,
        version=game.version,
        taps=game.taps,
        outcome=game.outcome or "",
        piles=piles_of(view),
        placings=placings_of(view) if choices else (),
        draw=view.draw,
        recycles=view.recycles_left,
        recycle_cost=_cost(game.rules.points.recycle),
        tray=_tray(board) if viewer.tray and game.kind is not Kind.LESSON else None,
        theme=viewer.theme,
        title=dotted(
            say("Co-op") if board.team else "",
            title(game),
            say("assisted") if game.assisted else "",
        ),
        figures=_figures(game),
        lesson=board.in_lesson,
        clock=Clock(*board.clock) if timed else None,
        tools=["more", *(_tools(choices) if choices else ())],
        prompts=_prompts(board, viewer),
        result=panel_of(result_page(board, board.ending, at_table=True)) if board.ending else None,
    )


def _figures(game: Summary) -> list[str]:
    if game.kind is Kind.LESSON and not game.outcome:
        return [progress(game.taps), *score_figures(game)]
    if game.rules.scoring is Scoring.RELAXED:
        return [moves_count(game.moves)]
    return [*score_figures(game), moves_count(game.moves)]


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
    """Offer the one thing that is most worth a button of its own just now."""
    choices, team = board.choices, board.team
    if choices is None:
        return [Button(say("Result"), ask_for(ShowResult(board.game.id)) or {}, Tone.PRIMARY)]
    if board.in_lesson:
        skip = Button(say("Skip the lesson"), ask_for(SkipLesson()) or {})
        finish = Button(say("Finish"), {"do": Verb.FINISH}, Tone.PRIMARY)
        return [skip] if STEPS[board.game.taps].wanted else [skip, finish]
    if team is not None and team.coop.turns and viewer.id not in team.coop.seats:
        return [Button(say("Join"), {"do": Verb.JOIN}, Tone.PRIMARY)]
    match board.answer.advised:
        case (HintButton.LOOK, _) if choices.look is not None:
            return [Button(look_label(choices.look), {"do": Verb.LOOK}, Tone.HINTED)]
    if welcome := welcome_button(board):
        return [Button(welcome.label, ask_for(welcome.action) or {}, Tone.PRIMARY)]
    if choices.can_finish:
        return [Button(say("Finish"), {"do": Verb.FINISH}, Tone.PRIMARY)]
    if board.needs_way_out:
        return [Button(say("What now?"), ask_for(WaysOut(board.game.id)) or {}, Tone.PRIMARY)]
    if choices.look is not None:
        return [Button(look_label(choices.look), {"do": Verb.LOOK})]
    return []
