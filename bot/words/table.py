"""What only the table in the browser says."""

from bot.play.accounts.sign_ins import LINK_MINUTES
from bot.play.games.boards import Board
from bot.play.games.news import Drew, Played
from bot.words.piles import card_name
from bot.words.saying import say, say_count
from engine.cards import Card
from engine.choices import Offer
from engine.moves import DRAW, HOME
from engine.view import View

_MOST_CARDS_NAMED = 4


def page_words() -> dict[str, str]:
    """Give the words of page.html, by their names there."""
    return {
        "name": say("Klondike"),
        "opening": say("Loading the table…"),
        "needsScript": say(
            "Turn on JavaScript to play in your browser. You can also play in Discord's chat."
        ),
        "felt": say("The cards"),
        "tray": say("Stock and waste cards seen so far"),
        "undo": say("Undo"),
        "redo": say("Redo"),
        "hint": say("Hint"),
        "coach": say("Coach"),
        "more": say("More"),
        "close": say("Close"),
    }


def script_words() -> dict[str, str]:
    """Give the sentences that the page must be able to say without asking the server."""
    return {
        "signedOut": signed_out(),
        "stillSignedIn": say("That link no longer works, but this browser is still signed in."),
        "unreachable": say("The table can't be reached just now. Reload the page to try again."),
        "reconnecting": say("Reconnecting… Keep this page open, and your moves will be sent."),
        "offline": say("You are offline. The game will go on when you are back online."),
        "down": say("The table can't be reached just now. This page will keep trying."),
        "pasteLink": say("Copy the link in Discord, and paste it here."),
        "signIn": say("Sign in"),
        "reload": say("Reload"),
        "queueFull": say(
            "That move wasn't made, because too many earlier moves are still waiting to be sent. "
            "Wait for the connection to come back."
        ),
        "noPlace": say("That card has nowhere to go."),
        "noDraw": say("There is nothing left to draw."),
        "choosePile": say("Choose a pile for this card, or press Escape to put it back."),
        "noActivity": no_activity(),
        "activityFailed": activity_failed(),
    }


def pile_names() -> list[str]:
    return [
        say("Stock"),
        say("Waste"),
        say("Clubs foundation"),
        say("Diamonds foundation"),
        say("Hearts foundation"),
        say("Spades foundation"),
        *(say("Column {n}", n=n) for n in range(1, 8)),
    ]


def face_down(count: int) -> str:
    return say_count("{n} card face down", "{n} cards face down", count)


def card_count(count: int) -> str:
    return say_count("{n} card", "{n} cards", count)


def spoken(board: Board, before: View | None) -> str:
    """Tell a screen reader what has happened to the cards, with their names in full."""
    told: list[str] = []
    for item in board.answer.news:
        if isinstance(item, Played):
            told += map(_spoken_step, item.steps)
            told += _spoken_home(item.went_home)
    view = board.view
    if before is not None:
        for number, (was, down, pile) in enumerate(
            zip(before.hidden, view.hidden, view.face_up, strict=True), 1
        ):
            if down < was and pile:
                told.append(
                    say("{card} turned up in column {n}.", card=card_name(pile[0]), n=number)
                )
    return " ".join(told)


def _spoken_step(step: Drew | Offer) -> str:
    if isinstance(step, Drew):
        return say("Drew {card}.", card=card_name(step.cards[-1]))
    if step.move == DRAW:
        return say("Looked through the stock.") if step.draws else say("Turned the waste over.")
    return spoken_move(step.move.card, step.move.to, step.onto)


def spoken_move(card: Card, to: int, onto: Card | None) -> str:
    if to == HOME:
        return say("{card} to its foundation.", card=card_name(card))
    if onto is None:
        return say("{card} to column {n}.", card=card_name(card), n=to + 1)
    return say("{card} onto {other}.", card=card_name(card), other=card_name(onto))


def _spoken_home(cards: bytes) -> list[str]:
    if len(cards) > _MOST_CARDS_NAMED:
        return [say_count("{n} card went home.", "{n} cards went home.", len(cards))]
    return [spoken_move(card, HOME, None) for card in cards]


def signed_out() -> str:
    return say("You aren't signed in here. In Discord, `/solitaire table` gives you a link.")


def spent_link() -> str:
    return say_count(
        "That link has already been used or is more than {n} minute old. Use `/solitaire table` "
        "in Discord to get a new one.",
        "That link has already been used or is more than {n} minutes old. Use `/solitaire table` "
        "in Discord to get a new one.",
        LINK_MINUTES,
    )


def no_activity() -> str:
    return say(
        "This bot isn't set up to open the table inside Discord. Use `/solitaire table` to get a "
        "link for your browser."
    )


def activity_failed() -> str:
    return say(
        "Discord didn't confirm who you are. Close this and open it again, "
        "or get a link with `/solitaire table`."
    )


def wrong_address(address: str) -> str:
    return say(
        "The table doesn't work at this address. Open it here instead: {address}", address=address
    )


def crowded() -> str:
    return say(
        "Too many people are using the table right now. You can still play in Discord's chat."
    )


def too_many_tabs(most: int) -> str:
    return say_count(
        "You can have the table open in only {n} tab at a time, so this older one was "
        "disconnected. Reload the page to play here.",
        "You can have the table open in only {n} tabs at a time, so this one, the oldest, was "
        "disconnected. Reload the page to play here.",
        most,
    )


def too_fast() -> str:
    return say(
        "You are playing faster than I can keep up. Your remaining moves will be sent in a moment."
    )


def too_large() -> str:
    return say(
        "This page sent more data than I can accept, so nothing has changed. Reload the page."
    )


def unreadable() -> str:
    return say("This page sent something I couldn't read, so nothing has changed. Reload the page.")


def updated() -> str:
    return say("The table has been updated. Reload the page to keep playing.")


def overtaken() -> str:
    return say(
        "That move wasn't made, because the game had already changed somewhere else. Here is the "
        "game as it is now."
    )
