"""The moves that a tap stands for, and what there is to tell of them."""

import asyncio
from collections.abc import Sequence

from bot.play.games.news import Drew, News, Notice, Played
from bot.play.games.refusals import GameRefusal
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import Refusal
from bot.store.games import SavedGame
from engine.automatic import next_playable, safe_moves, waste_plays
from engine.cards import Card
from engine.choices import Offer, look_through, offer_of, stock_offers
from engine.finish import finishing_line
from engine.game import Game
from engine.moves import DRAW, HOME, Move, parse_move
from engine.position import Position
from engine.typed import read_moves

_MOST_STEPS_TOLD = 4


async def moves_of(saved: SavedGame, tap: Tap) -> Sequence[Move]:
    position = saved.game.position
    match tap.verb:
        case Verb.DRAW:
            return [DRAW]
        case Verb.NEXT:
            return next_playable(position)
        case Verb.LOOK:
            if look := look_through(position):
                return look.moves
            raise Refusal(GameRefusal.NOTHING_TO_LOOK_AT)
        case Verb.HOME:
            if safe := safe_moves(position):
                return safe
            raise Refusal(GameRefusal.NOTHING_SAFE)
        case Verb.MOVE:
            return with_its_draws(position, parse_move(tap.detail))
        case Verb.TYPE:
            chosen_deal = saved.difficulty is None
            return await asyncio.to_thread(
                read_moves, tap.detail, position, peek=chosen_deal, phrasebook=tap.phrasebook
            )
    if line := await asyncio.to_thread(finishing_line, position):
        return line
    raise Refusal(GameRefusal.CANNOT_FINISH)


def with_its_draws(position: Position, move: Move) -> Sequence[Move]:
    """Put before a stock card's move the draws that reach it."""
    if move != DRAW and position.source(move.card) is None:
        for offer in stock_offers(position):
            if offer.move.card == move.card:
                return offer._replace(move=move).moves
    return [move]


def news_of(before: Game, after: Game, verb: Verb, asked: Sequence[Move]) -> tuple[News, ...]:
    position = before.position
    went_home = bytes(move.card for move in after.last_tap[len(asked) :])
    played = Played(_steps(position, asked), len(asked), went_home)
    if verb is Verb.NEXT and not waste_plays(position.play_all(asked)):
        return played, Notice.END_OF_STOCK
    return (played,)


def _steps(position: Position, asked: Sequence[Move]) -> tuple[Drew | Offer, ...]:
    *draws, last = asked
    size = position.rules.draw
    if all(move == DRAW for move in draws):
        passed = len(draws) * size
        if last == DRAW and len(position.stock) > passed:
            return (Drew(position.stock[passed : passed + size], position.stock[:passed]),)
        # A stock move, Look through, or no draw at all.
        one_tap = [*stock_offers(position), look_through(position)] if draws else []
        for offer in one_tap:
            if offer is not None and offer.moves == tuple(asked):
                return (offer,)
    if len(asked) > _MOST_STEPS_TOLD:
        return ()
    steps: list[Drew | Offer] = []
    for move in asked:
        drew = move == DRAW and position.stock
        steps.append(Drew(position.stock[:size]) if drew else offer_of(position, move))
        position = position.play(move)
    return tuple(steps)


def moved_cards(game: Game) -> tuple[Card, ...]:
    """The cards to mark on the board after the last tap."""
    tap = game.last_tap
    marked = [move.card for move in tap if move.to == HOME]
    for last in [move for move in tap if move.to != HOME][-1:]:
        marked += game.position.fan[-1:] if last == DRAW else [last.card]
    return tuple(marked)
