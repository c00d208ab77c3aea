"""Views and games that the picture tests and the frame benchmark share."""

import json
import zlib
from functools import cache, partial
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.pictures.captions import captions
from engine import Move, Position, Rules, numbered_deck, parse_move, read_deck
from engine.cards import BY_CODE
from engine.moves import DRAW, HOME
from engine.view import View, view_of
from render import board

CAPTIONS = captions()
draw_board = partial(board.draw_board, captions=CAPTIONS)


def cards(text):
    return bytes(BY_CODE[code] for code in text.split())


def view(*columns, hidden=(0,) * 7, fan="", stock=0, foundations=(0,) * 4, recycles_left=None):
    piles = tuple(cards(column) for column in (*columns, *[""] * 7)[:7])
    waste = cards(fan)
    return View(3, piles, hidden, stock, len(waste), waste, foundations, recycles_left)


def with_tray(position, waste, stock=b"", unseen=0, reachable=(), draw=3):
    return position._replace(
        draw=draw,
        waste=len(waste),
        waste_cards=waste,
        fan=waste[-draw:],
        stock=len(stock) + unseen,
        seen_stock=stock,
        reachable=frozenset(reachable),
    )


def decoded(data):
    return Image.open(BytesIO(data)).convert("RGB")


def unpacked(png):
    """All that a PNG holds, however its rows were cut into bands."""
    at, chunks = 8, []
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        kind, data = png[at + 4 : at + 8], png[at + 8 : end]
        # Pillow skips some checksums, so they are checked here as a browser would.
        assert zlib.crc32(kind + data) == int.from_bytes(png[end : end + 4])
        chunks.append((kind, zlib.decompress(data) if kind == b"IDAT" else data))
        at = end + 4
    assert chunks[-1] == (b"IEND", b"")
    return tuple(chunks)


@cache
def won_games():
    """Each recorded win as (view, cards just moved, next move) for every position."""
    games = []
    for line in (Path(__file__).parents[1] / "data" / "wins.jsonl").read_text().splitlines():
        record = json.loads(line)
        position = Position.deal(read_deck(record["deck"]), Rules(draw=record["draw"]))
        steps, moved = [], ()
        for move in map(parse_move, record["moves"]):
            steps.append((view_of(position), moved, move))
            position = position.play(move)
            moved = tuple(position.fan) if move == DRAW else (move.card,)
        games.append([*steps, (view_of(position), moved, None)])
    return games


DEAL = view_of(Position.deal(numbered_deck(1), Rules()))
WON = view(foundations=(13,) * 4)
KING_TO_ACE = "KS QH JS TH 9C 8D 7S 6H 5C 4D 3S 2H AS"
LONGEST = view(
    *("KH", "", "QD", "JC", "QC JD", "KD", KING_TO_ACE),
    hidden=(0, 0, 1, 2, 3, 4, 6),
    fan="TD TC KC",
    stock=5,
    foundations=(1, 3, 1, 0),
)
# The largest PNG that a hill climb over 15,000 views, marks and hints came to.
BUSIEST = view(
    "TC 9H 8S 7H 6S 5H 4C 3H 2C AD",
    "JH TS 9D 8C 7D 6C 5D 4S 3D 2S AH",
    *("KC QH", "JS TH 9S 8H 7S", "JD", "KH QC"),
    "JC TD 9C 8D 7C 6D 5S 4D 3S 2H",
    hidden=(0, 0, 0, 1, 0, 2, 1),
    fan="6H 3C QD",
    stock=2,
    foundations=(1, 0, 0, 1),
    recycles_left=2,
)
BUSIEST_MARKS = {"moved": cards("5H KH JH 6D"), "hint": Move(BY_CODE["7S"], HOME)}
ALL_COURTS = view("KC", "KD", "KH", "KS", "QC", "QD", "QH", fan="QS", foundations=(11,) * 4)
