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
    """By their names in page.html."""
    return {
        "name": say("Klondike"),
        "opening": say("Laying the table…"),
        "needsScript": say("The table needs JavaScript. You can also play in Discord's chat."),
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
    """What the page must be able to say without asking the server."""
    return {
        "signedOut": signed_out(),
        "stillSignedIn": say("That link no longer works, but this browser is still signed in."),
        "unreachable": say("The table can't be reached just now. Reload the page to try again."),
        "reconnecting": say("Reconnecting… Keep this page open, and your moves will be sent."),
        "queueFull": say("That move wasn't made: too many are still waiting for the connection."),
        "noPlace": say("That card has nowhere to go."),
        "noDraw": say("There is nothing left to draw."),
        "choosePile": say("Choose a pile for it. Escape puts it back."),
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


def how_to_play() -> list[str]:
    return [
        say("Drag a card or a run, or tap a card to send it to its best place."),
        say("To choose the place without dragging, hold the card, let go, and tap a marked pile."),
        say("Tap the stock to draw. Tap a marked card in the tray to draw to it and play it."),
        say(
            "Keys: the arrows or 1 to 7 go to a card, Enter plays it, and Space draws. "
            "H is a hint, C the coach and M the menu. Ctrl+Z undoes, and Ctrl+Y redoes."
        ),
    ]


def spoken(board: Board, before: View | None) -> str:
    """What has happened to the cards, with their names in full."""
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
        "That link has been used, or is over {n} minute old. "
        "In Discord, `/solitaire table` gives you another.",
        "That link has been used, or is over {n} minutes old. "
        "In Discord, `/solitaire table` gives you another.",
        LINK_MINUTES,
    )


def no_activity() -> str:
    return say("The table doesn't open inside Discord here. `/solitaire table` gives you a link.")


def activity_failed() -> str:
    return say(
        "Discord didn't confirm who you are. Close this and open it again, "
        "or get a link with `/solitaire table`."
    )


def wrong_address(address: str) -> str:
    return say("The table works only at its own address: {address}", address=address)


def crowded() -> str:
    return say("The table is full just now. You can play in Discord's chat meanwhile.")


def too_many_tabs(most: int) -> str:
    return say_count(
        "The table can be open in {n} place at once, and this was your oldest. "
        "Reload to play here.",
        "The table can be open in {n} places at once, and this was your oldest. "
        "Reload to play here.",
        most,
    )


def too_fast() -> str:
    return say("That was too much at once. The rest follows in a moment.")


def too_large() -> str:
    return say("That message was too large, so nothing has changed. Reload the page.")


def unreadable() -> str:
    return say("I couldn't read that message, so nothing has changed. Reload the page.")


def overtaken() -> str:
    return say("The game had moved on elsewhere, so that move wasn't made. This is the game now.")
