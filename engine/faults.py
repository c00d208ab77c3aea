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
    DRAW = translatable("The draw must be 1 or 3, not {typed}.")
    PASSES = translatable("The number of passes must be 1 to 3, or 0 for no limit, not {typed}.")
    SCORING = translatable("The scoring must be one of {modes}, not {typed}.")
    VEGAS = translatable(
        "Vegas games can't have unlimited passes. Choose 1 or 3, or leave the passes option out."
    )


class DealFault(Template):
    TOO_LONG = translatable("That deal is too long. The limit is {limit} characters.")
    UNREADABLE = translatable(
        "{typed} is not a deal. Give a number, a deal code ({prefix}…) or 52 cards."
    )
    NUMBER = translatable(
        "A deal number is a whole number of at most 18 digits, with no minus sign."
    )
    CODE_LENGTH = translatable(
        "A deal code has {length} characters after {prefix}, but this one has {n}. Copy the "
        "whole code."
    )
    CODE_LETTER = translatable("A deal code can't contain {typed}. Copy the code again.")
    CODE_CHECK = translatable("That deal code has a wrong character in it. Copy it again.")
    NOT_A_CARD = translatable(
        "Card {n} of the deck, {typed}, is not a card. "
        "Write cards like AS, 7H or TD, with spaces between."
    )
    DIGITS_LENGTH = translatable(
        "A deck written in digits needs 156 of them, three for each card, but this one has {n}. "
        "Copy the whole deck."
    )
    DIGITS_CARD = translatable(
        "Card {n} of the deck, {typed}, is not a card. "
        "In digits, a card is a rank from 01 to 13 and then a suit from 1 to 4."
    )
    NOT_52 = translatable("A deck holds each of the 52 cards once.")
    MISSING = translatable(
        "A deck needs each of the 52 cards once. This one has {n} and is missing {missing}."
    )
    DOUBLED = translatable(
        "A deck needs each of the 52 cards once. This one has {n} and repeats {doubled}."
    )
    DOUBLED_AND_MISSING = translatable(
        "A deck needs each of the 52 cards once. This one has {n}. It repeats {doubled} and is "
        "missing {missing}."
    )
    POSITION_NOT_52 = translatable("A position holds each of the 52 cards once.")
    POSITION_TOO_DEEP = translatable(
        "This position has more stock or face-down cards than a deal leaves."
    )


class MoveFault(Template):
    """What the rules forbid."""

    NO_SUCH = translatable("There is no such card or pile.")
    NOT_IN_VIEW = translatable("{card} is not in view.")
    UNDER_WASTE = translatable("{card} is covered. You can only play the top card of the waste.")
    UNDER_HOME = translatable("{card} is on its foundation, under other cards.")
    ALREADY_HOME = translatable("{card} is already home.")
    ALREADY_THERE = translatable("{card} is already in column {column}.")
    CARDS_ON_IT = translatable("{card} can't go home while cards lie on it.")
    HOME_TOO_SOON = translatable("{card} can't go home before {wanted}.")
    NOT_A_KING = translatable("{card} can't go in an empty column. Only a King can.")
    SAME_COLOUR = translatable("{card} can't go on {onto}: colours must alternate.")
    WRONG_RANK = translatable(
        "{card} can't go on {onto}. It must go on a card that is one rank higher and of the "
        "opposite colour."
    )
    NOTHING_TO_DRAW = translatable("The stock and the waste are both empty.")
    NO_PASSES = translatable("The stock is empty, and you have used all your passes through it.")
    NEXT_NEVER_RECYCLES = translatable(
        "The stock is empty, and Next playable doesn't recycle the waste."
    )


class GameFault(Template):
    EMPTY_TAP = translatable("A tap needs a move.")
    WON = translatable("This game is already won.")
    TOO_LONG = translatable(
        "A game can't have more than {limit} moves. Undo some moves, restart or resign."
    )
    NO_UNDO = translatable("There is nothing to undo.")
    NO_REDO = translatable("There is nothing to redo.")
    LOG_CUT_SHORT = translatable("The list of moves is cut short.")
    NOT_NOTATION = translatable("{typed} is not a move.")


class TypingFault(Template):
    """Typed moves that can't be read, or that name nothing which can move."""

    IN_LIST = translatable("Move {n} ({typed}): {reason}")
    TOO_LONG = translatable(
        "That is too long. You can type up to {limit} characters of moves at a time."
    )
    TOO_MANY = translatable("That is more than {limit} moves. Send fewer at a time.")
    NOTHING = translatable("No move was given. Try 7h 8s, 7h 3, as home, w 3, 2 5 or draw.")
    UNREADABLE = translatable(
        "I can't read that as a move. Try 7h 8s, 7h 3, as home, w 3, 2 5 or draw."
    )
    COMMAND = translatable(
        "That is the name of a button, not a move. In chat, send it on its own, without any moves."
    )
    AMBIGUOUS = translatable("That could mean {choices}. Type the one you want.")
    NEEDS_COMMAS = translatable("That could mean {choices}. Put commas between the moves.")
    CARD_OR_DRAWS = translatable(
        "That could mean the card {card}, or drawing {n} times. Type {card} or draw x{n}."
    )
    CARDS_OR_DRAWS = translatable(
        "That could mean one draw of three cards, or three draws. Type draw or draw x3."
    )
    ODD_COUNT = translatable(
        "You can't draw just two cards, because this game draws three at a time. To press Draw "
        "twice, type draw x2."
    )
    NO_COLUMN = translatable("There is no column {column}: they are 1 to 7.")
    COLUMN_OR_COURT = translatable(
        "I read {column} as a column, but the columns are 1 to 7. For a Jack, Queen or King, "
        "type j, q or k."
    )
    COLUMN_OR_CARD = translatable(
        "I read {column} as column {column}, but there is also a {column} in view. Type column "
        "{column}, or type the card with its suit."
    )
    STOCK_NOT_EMPTY = translatable(
        "I read that as recycling the waste, but the stock still has cards. To draw from it, "
        "type draw."
    )
    TOO_SOON = translatable(
        "This move uses a card that you haven't seen yet. Send the earlier moves on their own, "
        "and then this one."
    )
    WASTE_EMPTY = translatable("The waste is empty.")
    HOME_EMPTY = translatable("The foundations are empty.")
    COLUMN_EMPTY = translatable("Column {column} is empty.")
    NO_EMPTY_COLUMN = translatable("No column is empty.")
    NO_SUCH_RANK = translatable("There is no {rank} that you can move.")
    NO_SUCH_END = translatable("No column has a card like that on top.")
    ONTO_WASTE = translatable("{card} is on the waste, and you can't put cards there.")
    ONTO_COVERED = translatable("{card} is covered by other cards.")
    NONE_GO_HOME = translatable("None of {cards} can go home.")
    NONE_GO_THERE = translatable("None of {cards} can go to column {column}.")
    NONE_CAN_MOVE = translatable("None of {cards} has anywhere to go.")
    CANNOT_MOVE = translatable("{card} has nowhere to go.")
    IS_HOME = translatable(
        "{card} is already home. To take that {rank} back, say which column it should go to."
    )
    NEEDS_DRAWING = translatable(
        "{card} has to be drawn first. To draw until it comes up and then play it, put the word "
        "stock before the move."
    )
    NOT_IN_STOCK = translatable("{card} is not in the stock or the waste.")
    PASSES_UNSEEN = translatable(
        "There are stock cards that you haven't seen yet. Draw those before you skip ahead to "
        "{card}."
    )
    OUT_OF_REACH = translatable("You can't get {card} to the top of the waste just by drawing.")
    NO_PASS_FOR_IT = translatable(
        "You have already drawn past {card}, and you have no passes left."
    )
    ALL_SEEN = translatable(
        "You have already seen every card in the stock, so Look through has nothing new to show."
    )
    LAST_PASS = translatable("This is the last pass, so the stock can't be looked through.")
