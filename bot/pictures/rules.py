"""The labelled board on the rules page."""

from typing import TYPE_CHECKING

from bot.pictures.captions import captions
from bot.pictures.picture import Picture
from bot.play.lesson.steps import START, STEPS
from bot.words.markup import PLAIN
from bot.words.saying import say, speaking
from engine.moves import DRAW
from engine.view import view_of
from render.rules import PileNames, draw_rules

if TYPE_CHECKING:
    from bot.play.services import Services

# The lesson's first moves and a draw, so that every kind of pile has a card.
_VIEW = view_of(START.position.play_all([*(step.moves[0] for step in STEPS[:3]), DRAW]))
_painted: dict[tuple[str, PileNames], bytes] = {}  # one for each theme and language


async def rules_picture(services: "Services", theme: str) -> Picture:
    with speaking(markup=PLAIN):
        words = captions()
        home, columns = say("Home: Ace up to King"), say("Columns: downwards, alternating colours")
        alt = say(
            "A board with its piles labelled. The top row has the stock, the waste and the four "
            "foundations, called home. The seven columns are below."
        )
    key = theme, PileNames(words.stock, words.waste, home, columns)
    if key not in _painted:
        _painted[key] = await services.painter.run(draw_rules, _VIEW, *key, words)
    return Picture(_painted[key], "rules.png", alt)
