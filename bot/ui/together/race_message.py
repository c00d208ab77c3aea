"""A race's page as a message, with a podium once the race has a winner."""

from bot.pages.races import race_page
from bot.pictures.podium import Placing, podium_picture
from bot.play.together.lineup import Lineup
from bot.ui.core.message import Message
from bot.words.figures import dotted
from bot.words.games import draw_name
from bot.words.races import feat
from bot.words.saying import say, say_count


async def race_message(lineup: Lineup, private_for: int | None = None) -> Message:
    page = race_page(lineup, private_for)
    if lineup.race.is_over and lineup.winners():
        placings = [
            Placing(place, racer.name, feat(racer), racer.username)
            for place, racer in lineup.standings()[:3]
            if place is not None
        ]
        players = say_count("{n} player", "{n} players", len(lineup.racers))
        subtitle = dotted(draw_name(lineup.race.draw), players)
        page.picture = await podium_picture(say("Race"), subtitle, placings)
    return Message(page)
