"""The words on a board and on a win, in the reader's language."""

from functools import lru_cache

from bot.words.figures import percent
from bot.words.languages import Language
from bot.words.markup import PLAIN
from bot.words.saying import reader, say, say_as, speaking
from render.captions import Captions


def captions() -> Captions:
    return _captions(reader().language)


def percent_scale() -> tuple[str, ...]:
    return percent(0), percent(0.5), percent(1)


@lru_cache(maxsize=16)
def _captions(language: Language) -> Captions:
    with speaking(language, PLAIN):
        return Captions(
            last_pass=say_as("on the stock, about 10 letters", "Last pass"),
            no_passes=say_as("on the stock, about 10 letters", "No passes"),
            waste=say_as("the pile", "Waste"),
            stock=say_as("the pile", "Stock"),
            you_win=say("YOU WIN!"),
            all_home=say("All 52 cards are home"),
        )
