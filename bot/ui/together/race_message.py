"""A race's message, from lobby to podium."""

from bot.pictures.podium import Placing, podium_picture
from bot.play.together.lineup import Lineup
from bot.play.together.races import MIN_RACERS
from bot.store.together.races import Stage
from bot.ui.core.ids import Lobby, Route, action
from bot.ui.core.screen import BLUE, GREEN, GREY, Attachment, Button, Screen
from bot.words import races
from bot.words.figures import dotted, home_bar, moment
from bot.words.games import draw_name
from bot.words.saying import say, say_count


async def race_screen(lineup: Lineup, private_for: int | None = None) -> Screen:
    """The public message, or one player's own copy."""
    race, screen = lineup.race, Screen("", private=private_for is not None, shared=True)

    def button(label: str, what: Lobby, style: int = GREY, enabled: bool = True) -> Button:
        return Button(label, action(Route.LOBBY, race.id, what), style, enabled)

    leave = button(say("Leave"), Lobby.LEAVE)
    route = Route.CHAT_RACE if race.chat_only else Route.RACE
    again = action(route, race.draw, race.difficulty, race.minutes)
    match race.stage:
        case Stage.LOBBY:
            news = races.lobby_news(lineup)
            screen.details = "\n".join(races.lobby_line(race, racer) for racer in lineup.racers)
            start = button(say("Start"), Lobby.START, GREEN, len(lineup.racers) >= MIN_RACERS)
            buttons = [button(say("Join"), Lobby.JOIN, BLUE), leave, start]
            # A private copy changes only when tapped, so a racer's has My board before the start.
            if lineup.racer(private_for):
                news += "\n" + say("Once the race has started, tap **My board**.")
                buttons = [button(say("My board"), Lobby.BOARD, BLUE), leave]
                buttons += [start] if private_for == race.host_id else []
        case Stage.CLOSED:
            news = say("This race never started.")
            buttons = [Button(say("New race"), again, BLUE)]
        case Stage.RUNNING:
            news = say("It's on! Tap **My board**. Deadline: {when}", when=moment(race.deadline))
            screen.details = _standings(lineup)
            # Standings takes the place of Start, where a second tap does no harm.
            standings = button(say("Standings"), Lobby.STANDINGS)
            buttons = [button(say("My board"), Lobby.BOARD, GREEN), leave, standings]
        case Stage.ENDED:
            news = races.outcome(lineup)
            screen.details = _standings(lineup)
            buttons = [Button(say("Rematch"), again, BLUE)]
            if winners := lineup.winners():
                buttons.append(Button(say("Try this deal"), action(Route.TRY, winners[0].game_id)))
                screen.attachment = await _podium(lineup)
    screen.rows = [buttons]
    lines = (f"🏁 {races.heading(race)}", news, races.remark_text(race.notice))
    screen.text = "\n".join(filter(None, lines))
    return screen


def _standings(lineup: Lineup) -> str:
    lines = []
    for place, racer in lineup.standings():
        who, figures = races.standing(lineup, place, racer)
        lines += [who, f"{home_bar(racer.home, '▰', '▱')} {figures}"]
    return "\n".join(lines)


async def _podium(lineup: Lineup) -> Attachment:
    placings = [
        Placing(place, racer.name, races.feat(racer), racer.username)
        for place, racer in lineup.standings()[:3]
        if place is not None
    ]
    players = say_count("{n} player", "{n} players", len(lineup.racers))
    subtitle = dotted(draw_name(lineup.race.draw), players)
    return Attachment(*await podium_picture(say("Race"), subtitle, placings))
