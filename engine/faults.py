"""Every sentence that the engine refuses with, and the names that stand in them."""

from engine.phrases import Template, translatable


class Name(Template):
    ACE = translatable("Ace")
    JACK = translatable("Jack")
    QUEEN = translatable("Queen")
    KING = translatable("King")
    ONTO_CARD = translatable("{card} → {onto}")
    TO_HOME = translatable("{card} → home")
    TO_EMPTY = translatable("{card} → empty")
    AND_MORE = translatable("{cards} and {n} more")


class RulesFault(Template):
    DRAW = translatable("draw is 1 or 3, not {typed}.")
    PASSES = translatable("passes is 1 to 3, or 0 for no limit, not {typed}.")
    SCORING = translatable("scoring is one of {modes}, not {typed}.")
    VEGAS = translatable("Vegas always limits the passes: choose 1 or 3, or leave passes out.")


class DealFault(Template):
    TOO_LONG = translatable("A deal takes at most {limit} characters.")
    UNREADABLE = translatable(
        "{typed} is not a deal. Give a number, a deal code ({prefix}…) or 52 cards."
    )
    NUMBER = translatable(
        "A deal number is a whole number of at most 18 digits, with no minus sign."
    )
    CODE_LENGTH = translatable(
        "A deal code has {length} characters after {prefix}, and this one has {n}. Copy it whole."
    )
    CODE_LETTER = translatable("A deal code never holds {typed}. Copy it again.")
    CODE_CHECK = translatable("That deal code has a wrong character in it. Copy it again.")
    NOT_A_CARD = translatable(
        "Card {n} of the deck, {typed}, is not a card. "
        "Write cards like AS, 7H or TD, with spaces between."
    )
    DIGITS_LENGTH = translatable(
        "A deck in digits has 156, three for each card, and this one has {n}. Copy it whole."
    )
    DIGITS_CARD = translatable(
        "Card {n} of the deck, {typed}, is not a card. "
        "In digits, a card is a rank from 01 to 13 and then a suit from 1 to 4."
    )
    NOT_52 = translatable("A deck holds each of the 52 cards once.")
    MISSING = translatable(
        "A deck holds each of the 52 cards once. This one has {n}; missing: {missing}."
    )
    DOUBLED = translatable(
        "A deck holds each of the 52 cards once. This one has {n}; doubled: {doubled}."
    )
    DOUBLED_AND_MISSING = translatable(
        "A deck holds each of the 52 cards once. "
        "This one has {n}; doubled: {doubled}; missing: {missing}."
    )
    POSITION_NOT_52 = translatable("A position holds each of the 52 cards once.")
    POSITION_TOO_DEEP = translatable(
        "This position has more stock or face-down cards than a deal leaves."
    )


class MoveFault(Template):
    """What the rules forbid."""

    NO_SUCH = translatable("There is no such card or pile.")
    NOT_IN_VIEW = translatable("{card} is not in view.")
    UNDER_WASTE = translatable("{card} is covered: only the waste's top card plays.")
    UNDER_HOME = translatable("{card} is home, under other cards.")
    ALREADY_HOME = translatable("{card} is already home.")
    ALREADY_THERE = translatable("{card} is already in column {column}.")
    CARDS_ON_IT = translatable("{card} can't go home while cards lie on it.")
    HOME_TOO_SOON = translatable("{card} can't go home before {wanted}.")
    NOT_A_KING = translatable("Only a King fills an empty column, not {card}.")
    SAME_COLOUR = translatable("{card} can't go on {onto}: colours must alternate.")
    WRONG_RANK = translatable(
        "{card} can't go on {onto}: a card goes on one of the other colour that is one rank higher."
    )
    NOTHING_TO_DRAW = translatable("The stock and the waste are both empty.")
    NO_PASSES = translatable("The stock is empty and no passes are left.")
    NEXT_NEVER_RECYCLES = translatable("The stock is empty, and Next playable never recycles.")


class GameFault(Template):
    EMPTY_TAP = translatable("A tap needs a move.")
    WON = translatable("This game is already won.")
    TOO_LONG = translatable("A game holds at most {limit} moves. Undo, restart or resign.")
    NO_UNDO = translatable("There is nothing to undo.")
    NO_REDO = translatable("There is nothing to redo.")
    LOG_CUT_SHORT = translatable("The list of moves is cut short.")
    NOT_NOTATION = translatable("{typed} is not a move.")


class TypingFault(Template):
    """Typed moves that can't be read, or that name nothing which can move."""

    IN_LIST = translatable("Move {n} ({typed}): {reason}")
    TOO_LONG = translatable("Typed moves take at most {limit} characters at a time.")
    TOO_MANY = translatable("That is more than {limit} moves. Send fewer at a time.")
    NOTHING = translatable("No move was given. Try 7h 8s, 7h 3, as home, w 3, 2 5 or draw.")
    UNREADABLE = translatable(
        "I can't read that as a move. Try 7h 8s, 7h 3, as home, w 3, 2 5 or draw."
    )
    COMMAND = translatable("That is a button, not a move. In chat, send the word by itself.")
    AMBIGUOUS = translatable("That is ambiguous: it could be {choices}.")
    NEEDS_COMMAS = translatable(
        "That is ambiguous: it could be {choices}. Put commas between the moves."
    )
    CARD_OR_DRAWS = translatable(
        "That is ambiguous: it could be {card}, or the stock pressed {n} times. "
        "Type {card} or draw x{n}."
    )
    CARDS_OR_DRAWS = translatable(
        "That is ambiguous: it could be one draw of three cards, or three draws. "
        "Type draw or draw x3."
    )
    ODD_COUNT = translatable("Each draw turns three cards here. To draw twice, type draw x2.")
    NO_COLUMN = translatable("There is no column {column}: they are 1 to 7.")
    TOO_SOON = translatable(
        "It needs a card that an earlier move would turn up. Send those moves first."
    )
    WASTE_EMPTY = translatable("The waste is empty.")
    HOME_EMPTY = translatable("The foundations are empty.")
    COLUMN_EMPTY = translatable("Column {column} is empty.")
    NO_EMPTY_COLUMN = translatable("No column is empty.")
    NO_SUCH_RANK = translatable("No {rank} can be picked up.")
    NO_SUCH_END = translatable("No column ends in such a card.")
    ONTO_WASTE = translatable("{card} is on the waste, and nothing goes there.")
    ONTO_COVERED = translatable("{card} is covered by other cards.")
    NONE_GO_HOME = translatable("None of {cards} can go home.")
    NONE_GO_THERE = translatable("None of {cards} can go to column {column}.")
    NONE_CAN_MOVE = translatable("None of {cards} has anywhere to go.")
    CANNOT_MOVE = translatable("{card} has nowhere to go.")
    IS_HOME = translatable("{card} is home. To take that {rank} back, name a column.")
    NEEDS_DRAWING = translatable(
        "{card} is not in view. To draw to it and play it, put the word stock before the move."
    )
    NOT_IN_STOCK = translatable("{card} is not in the stock or the waste.")
    PASSES_UNSEEN = translatable(
        "Drawing to {card} would pass cards that you have not seen. Draw those first."
    )
    OUT_OF_REACH = translatable("Drawing does not bring {card} to the top of the waste.")
    NO_PASS_FOR_IT = translatable("{card} has gone by, and no passes are left.")
    ALL_SEEN = translatable("Every stock card has been seen, so there is nothing to look through.")
    LAST_PASS = translatable("This is the last pass, so the stock can't be looked through.")
