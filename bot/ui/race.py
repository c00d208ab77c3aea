"""A race's message, from lobby to podium, and its buttons."""

import asyncio

from bot.play.races import MAX_RACERS, MIN_RACERS, Field
from bot.store.games import Outcome
from bot.store.races import Racer, Stage
from bot.ui.ids import Lobby, Route, action
from bot.ui.playing import show
from bot.ui.request import Request
from bot.ui.screen import BLUE, GREEN, GREY, Attachment, Button, Screen
from bot.ui.words import count, duration, place, plain, relative
from engine.rules import Difficulty
from render.podium import Placing, draw_podium

_BAR = 13
_NAME = 24  # letters; 25 escaped names must fit in one embed


async def open_lobby(request: Request, draw: int, difficulty: Difficulty, minutes: int) -> Screen:
    request.need_to_post("A race")
    field, is_new = await request.club.races.open(request.who, draw, difficulty, minutes)
    screen = await race_screen(field)
    if not is_new:
        screen.text += "\nThis channel already had a lobby, and you are in it."
    screen.on_sent = lambda message_id: request.club.races.note(
        field.race.id, message_id=message_id
    )
    return screen


async def lobby(request: Request, race_id: int, what: Lobby) -> Screen:
    races, who = request.club.races, request.who
    if what in (Lobby.JOIN, Lobby.START) and await races.awaiting(who.id) == race_id:
        what = Lobby.BOARD  # tapped on a lobby that has started since
    if what is Lobby.BOARD:
        saved = await races.board(who, race_id)
        return await show(request, saved, "" if saved.version else "Go! Everyone has these cards.")
    if what is Lobby.JOIN:
        field = await races.join(who, race_id)
    elif what is Lobby.LEAVE:
        field = await races.leave(who.id, race_id)
    elif what is Lobby.START:
        field = await races.start(who, race_id)
    else:
        field = await races.show(race_id, who)
    screen = await race_screen(field)
    tapped = request.interaction.message
    # Any copy of the lobby follows its own taps. Standings never replace a board.
    screen.in_place = what is not Lobby.STANDINGS
    screen.private = what is Lobby.STANDINGS or tapped is None or tapped.flags.ephemeral
    return screen


async def race_screen(field: Field) -> Screen:
    race = field.race

    def button(label: str, what: Lobby, style: int = GREY, enabled: bool = True) -> Button:
        return Button(label, action(Route.LOBBY, race.id, what), style, enabled)

    grade = "" if race.difficulty is Difficulty.WINNABLE else f" · {race.difficulty}"
    heading = f"🏁 **Race** · Draw {race.draw}{grade} · {count(race.minutes, 'minute')}"
    again = action(Route.RACE, race.draw, race.difficulty, race.minutes)
    screen = Screen(heading, private=False)
    if race.stage is Stage.LOBBY:
        news = (
            f"{len(field.racers)} of {MAX_RACERS} joined. When the host starts, tap **My board**. "
            f"The lobby closes {relative(race.deadline)}."
        )
        screen.details = "\n".join(
            f"{_name(racer)}{' (host)' * (racer.player_id == race.host_id)}"
            for racer in field.racers
        )
        start = button("Start", Lobby.START, style=GREEN, enabled=len(field.racers) >= MIN_RACERS)
        screen.rows = [
            [button("Join", Lobby.JOIN, style=BLUE), button("Leave", Lobby.LEAVE), start]
        ]
    elif race.stage is Stage.CLOSED:
        news = "This race never started."
        screen.rows = [[Button("New race", again, BLUE)]]
    elif race.stage is Stage.RUNNING:
        news = f"It's on! Tap **My board**. Time is up {relative(race.deadline)}."
        screen.details = _standings(field)
        screen.rows = [
            [button("My board", Lobby.BOARD, style=GREEN), button("Standings", Lobby.STANDINGS)]
        ]
    else:
        winners = field.winners()
        names = ", ".join(map(_name, winners[:3])) + " and more" * (len(winners) > 3)
        news = f"{names} won the race!" if winners else "The race is over, with no winner."
        screen.details = _standings(field)
        buttons = [Button("Rematch", again, BLUE)]
        if winners:
            buttons.append(Button("Try this deal", action(Route.TRY, winners[0].game_id)))
            screen.attachment = await asyncio.to_thread(_podium, field)
        screen.rows = [buttons]
    screen.text = "\n".join(filter(None, (heading, news, race.notice)))
    return screen


def _name(racer: Racer) -> str:
    return f"**{plain(racer.name[:_NAME])}**"


def _standings(field: Field) -> str:
    lines = []
    for number, racer in field.placed():
        filled = racer.home * _BAR // 52
        parts = [f"{racer.home}/52", f"{racer.score} points", count(racer.moves, "move")]
        if racer.game_id is None:
            parts = ["not started"]
        elif racer.outcome == Outcome.WON:
            parts[0] = f"won in {duration(racer.seconds)}"
        elif racer.outcome not in (None, Outcome.EXPIRED):
            parts.append("left")
        rank = place(number) if field.race.is_over and racer.game_id else place(number).split()[-1]
        lines.append(
            f"{rank} {_name(racer)}\n{'▰' * filled}{'▱' * (_BAR - filled)} "
            + " · ".join(parts + ["assisted"] * racer.assisted)
        )
    return "\n".join(lines)


def _podium(field: Field) -> Attachment:
    placings = [
        Placing(
            number,
            racer.name,
            f"Won in {duration(racer.seconds)}"
            if racer.outcome == Outcome.WON
            else f"{count(racer.home, 'card')} home",
        )
        for number, racer in field.placed()[:3]
        if racer.game_id is not None
    ]
    return podium(
        "Race", f"Draw {field.race.draw} · {count(len(field.racers), 'player')}", placings
    )


def podium(title: str, subtitle: str, placings: list[Placing]) -> Attachment:
    alt = " ".join(f"Place {p.place}: {p.name}, {p.detail}." for p in placings) or "It is empty."
    return Attachment(draw_podium(title, subtitle, placings), "podium.png", f"A podium. {alt}")
