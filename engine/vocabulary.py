"""The English words that typed moves and decks may use. Other languages have a phrasebook.

Each entry is the ways to write one thing, with `|` between them.
"""

RANKS = (
    "a|ace",
    "2|two|deuce",
    "3|three",
    "4|four",
    "5|five",
    "6|six",
    "7|seven",
    "8|eight",
    "9|nine",
    "t|10|ten",
    "j|jack|knave",
    "q|queen",
    "k|king",
)
SUITS = ("c|club|clubs", "d|diamond|diamonds", "h|heart|hearts", "s|spade|spades")
OF = "of"
RED = "red"
BLACK = "black"
ARTICLE = "the|my"  # before any card or pile
INDEFINITE = "a|an"  # before a place only
MOVE = "move|play|put|place|send|take|bring|shift"
AWAY = "from|off"
TO = "to|into|in|over to|back to|down to|up to"
ONTO = "on|onto|on to|on top of|over|under|back on|back onto"  # after these, 8 to 10 are ranks
COLUMN = "column|col|col.|pile|tableau|stack|row"
WASTE = "w|waste|waste pile|waste card|discard|discard pile|talon"
HOME = "f|home|foundation|foundations|foundation pile"
UP = "up|up top|top|out|off|ace pile|aces"  # home, as a place only
EMPTY = "empty|empty column|empty col|empty pile|empty space|empty spot|empty slot|space|gap"
STOCK = "stock|deck|stockpile|stock pile"
RECYCLE = "recycle|redeal"
DRAW = (
    f"d|draw|draws|deal|{RECYCLE}|flip|turn|turn over|draw again|draw from stock"
    "|draw from the stock|draw from the deck|draw a card|draw card|flip a card|next card"
)
LOOK = "look|look through|lookthrough|look through the stock|look through stock"
COUNTS = ("once", "twice", "thrice")
TIMES = "times|time"
CARDS = "cards|card"
PASSES = "pass"  # as in a button's "(pass 2 of 3)"
THEN = "and then|and|then"
POLITE = "please|pls"
DEAL = "deal|deck|game|seed|deal number|deal code"  # before a deal's number or code
UNDO = "undo|undo that|undo move|undo last move"
REDO = "redo"
HINT = "hint|a hint|give me a hint"
NEXT = "next|next playable"
FINISH = "finish|auto finish|autofinish|autocomplete|auto complete"
