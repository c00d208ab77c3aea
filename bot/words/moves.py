"""What taps and hints are called."""

from bot.words.phrases import phrase_text
from bot.words.saying import kept_for_each_reader, say, say_as
from engine import choices
from engine.choices import Offer
from engine.hints import Hint, HintButton
from engine.moves import DRAW
from engine.typed.pasting import STOCK_MARK


@kept_for_each_reader(1024)
def move_name(offer: Offer) -> str:
    """A card and its place, with nothing about draws or cost: `7♥ → 8♠`."""
    return phrase_text(choices.move_name(offer))


@kept_for_each_reader(4096)  # every board words a dozen, mostly the same as before
def offer_label(offer: Offer) -> str:
    """`7♥ → 8♠`, `Draw`, `Recycle (-100)`, `Stock: A♠ → home (pass 2 of 3)`."""
    if offer.move != DRAW and offer.draws:
        return _priced(say("Stock: {move}", move=move_name(offer)), offer.cost, offer.spends)
    if offer.move != DRAW:
        return _priced(move_name(offer), offer.cost)
    if offer.draws:
        return look_label(offer)
    if offer.recycles:
        return _priced(say("Recycle"), offer.cost)
    return say_as("button: take from the stock", "Draw")


@kept_for_each_reader(4096)
def short_stock_label(offer: Offer) -> str:
    """Label a stock move for a narrow button: `» 7♥ → 8♠`, `» A♠ → home (-100)`."""
    return _priced(f"{STOCK_MARK} {move_name(offer)}", offer.cost, offer.spends)


def look_label(offer: Offer) -> str:
    return _priced(say("Look through"), offer.paid, offer.spends)


def hint_label(hint: Hint) -> str:
    """The label of the button that a hint points to."""
    if hint.offer is not None:
        return offer_label(hint.offer)
    return say("Finish") if hint.button is HintButton.FINISH else say("Next playable")


def _priced(name: str, cost: int, spends: tuple[int, int] | None = None) -> str:
    if spends is None:
        return f"{name} ({cost})" if cost else name
    n, limit = spends
    if cost:
        return say("{tap} ({cost}, pass {n} of {limit})", tap=name, cost=cost, n=n, limit=limit)
    return say("{tap} (pass {n} of {limit})", tap=name, n=n, limit=limit)
