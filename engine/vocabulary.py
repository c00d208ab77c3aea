"""The English words that typed moves and decks may use. Other languages have a phrasebook."""

from typing import NamedTuple


class Vocabulary(NamedTuple):
    """Each entry is the ways to write one thing, with `|` between them."""

    ranks: tuple[str, ...]
    suits: tuple[str, ...]  # clubs, diamonds, hearts, spades
    of: str
    red: str
    black: str
    article: str  # before any card or pile
    indefinite: str  # before a place only
    move: str
    away: str  # "from"
    to: str
    onto: str  # after these, 8 to 10 are ranks
    column: str
    waste: str
    home: str
    up: str  # home, as a place only
    empty: str
    stock: str
    draw: str
    look: str
    counts: tuple[str, ...]  # once, twice, three times
    times: str
    cards: str
    passes: str  # as in a button's "(pass 2 of 3)"
    then: str
    polite: str
    deal: str  # before a deal's number or code
    undo: str
    redo: str
    hint: str
    next: str
    finish: str


ENGLISH = Vocabulary(
    ranks=(
        *("a|ace", "2|two|deuce", "3|three", "4|four", "5|five", "6|six", "7|seven"),
        *("8|eight", "9|nine", "t|10|ten", "j|jack|knave", "q|queen", "k|king"),
    ),
    suits=("c|club|clubs", "d|diamond|diamonds", "h|heart|hearts", "s|spade|spades"),
    of="of",
    red="red",
    black="black",
    article="the|my",
    indefinite="a|an",
    move="move|play|put|place|send|take|bring|shift",
    away="from|off",
    to="to|into|in|over to|back to|down to|up to",
    onto="on|onto|on to|on top of|over|under|back on|back onto",
    column="column|col|col.|pile|tableau|stack|row",
    waste="w|waste|waste pile|waste card|discard|discard pile|talon",
    home="f|home|foundation|foundations|foundation pile",
    up="up|up top|top|out|off|ace pile|aces",
    empty="empty|empty column|empty col|empty pile|empty space|empty spot|empty slot|space|gap",
    stock="stock|deck|stockpile|stock pile",
    draw="d|draw|draws|deal|recycle|redeal|flip|turn|turn over|draw again|draw from stock"
    "|draw from the stock|draw from the deck|draw a card|draw card|flip a card|next card",
    look="look|look through|lookthrough|look through the stock|look through stock",
    counts=("once", "twice", "thrice"),
    times="times|time",
    cards="cards|card",
    passes="pass",
    then="and then|and|then",
    polite="please|pls",
    deal="deal|deck|game|seed|deal number|deal code",
    undo="undo|undo that|undo move|undo last move",
    redo="redo",
    hint="hint|a hint|give me a hint",
    next="next|next playable",
    finish="finish|auto finish|autofinish|autocomplete|auto complete",
)
