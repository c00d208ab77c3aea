"""A race's message, from lobby to podium, and its buttons."""

import asyncio
from functools import partial

from bot.play.together.races import MAX_RACERS, MIN_RACERS, Lineup
from bot.store.games import Outcome
from bot.store.together.races import Racer, Stage
from bot.ui.core.ids import Lobby, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREEN, GREY, Attachment, Button, Screen
from bot.ui.core.words import count, duration, place, plain, relative
from bot.ui.games.playing import keep_live, show
from engine.rules import Difficulty
from render.podium import Placing, PodiumWords, draw_podium

_FLAG = "🏁"
_BAR = 13
_NAME = 24  # letters; 25 escaped names must fit in one embed


async def open_lobby(request: Request, draw: int, difficulty: Difficulty, minutes: int) -> Screen:
    await request.need_to_post()
    races = request.services.races
    field, is_new = await races.open(request.who, draw, difficulty, minutes)
    # However many tap Rematch, the channel gets one lobby.
    if not is_new and field.race.message_id is not None:
        screen = await _own_copy(field, request.who.id)
        screen.text += "\nThis channel already had a lobby, and you are in it."
        return screen
    screen = await race_screen(field)
    screen.on_sent = partial(races.shown_in, field.race.id)
    return screen


async def lobby(request: Request, race_id: int, what: Lobby) -> Screen:
    races, who = request.services.races, request.who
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
    return await _answer(request, field, asked_to_see=what is Lobby.STANDINGS)


async def _answer(request: Request, field: Lineup, asked_to_see: bool) -> Screen:
    """Any copy of a race's message follows its own taps. Standings never replace a board."""
    race, tapped = field.race, request.interaction.message
    on_board = asked_to_see and not (tapped and tapped.content.startswith(_FLAG))
    is_live = tapped is not None and tapped.id == race.message_id and not race.is_over
    if tapped is None or tapped.flags.ephemeral or on_board or (asked_to_see and is_live):
        screen = await _own_copy(field, request.who.id)
        screen.in_place = tapped is not None and tapped.flags.ephemeral and not on_board
        return screen
    screen = await race_screen(field)
    screen.in_place = True
    if race.message_id is None and not race.is_over:
        await keep_live(request, screen, partial(request.services.races.shown_in, race.id))
    return screen


async def _own_copy(field: Lineup, player_id: int) -> Screen:
    """A private copy changes only when tapped, so a racer's has My board before the start."""
    screen = await race_screen(field)
    screen.private = True
    if field.race.stage is Stage.LOBBY and field.racer(player_id):
        board = Button("My board", action(Route.LOBBY, field.race.id, Lobby.BOARD), BLUE)
        _, leave, start = screen.rows[0]
        screen.text += "\nOnce the race has started, tap **My board**."
        screen.rows = [[board, leave, start] if player_id == field.race.host_id else [board, leave]]
    return screen


async def race_screen(field: Lineup) -> Screen:
    race = field.race

    def button(label: str, what: Lobby, style: int = GREY, enabled: bool = True) -> Button:
        return Button(label, action(Route.LOBBY, race.id, what), style, enabled)

    grade = "" if race.difficulty is Difficulty.WINNABLE else f" · {race.difficulty}"
    heading = f"{_FLAG} **Race** · Draw {race.draw}{grade} · {count(race.minutes, 'minute')}"
    again = action(Route.RACE, race.draw, race.difficulty, race.minutes)
    screen = Screen(heading, private=False)
    if race.stage is Stage.LOBBY:
        ready = len(field.racers) >= MIN_RACERS
        wait = "The host can start now." if ready else f"It takes {MIN_RACERS} to start."
        news = (
            "All get the same cards on private boards. The fastest unassisted win comes first.\n"
            f"{len(field.racers)} of {MAX_RACERS} joined. {wait} "
            f"The lobby closes {relative(race.deadline)}."
        )
        screen.details = "\n".join(
            f"{_name(racer)}{' (host)' * (racer.player_id == race.host_id)}"
            for racer in field.racers
        )
        start = button("Start", Lobby.START, style=GREEN, enabled=ready)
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
        if winners and winners[0].outcome != Outcome.WON:
            news += " Nobody finished, so cards home decided it, then score."
        screen.details = _standings(field)
        buttons = [Button("Rematch", again, BLUE)]
        if winners:
            buttons.append(Button("Try this deal", action(Route.TRY, winners[0].game_id)))
            screen.attachment = await asyncio.to_thread(_podium, field)
        screen.rows = [buttons]
    screen.text = "\n".join(filter(None, (heading, news, race.notice)))
    return screen


def _name(racer: Racer) -> str:
    name = racer.name if len(racer.name) <= _NAME else f"{racer.name[: _NAME - 1]}…"
    return f"**{plain(name)}**"


def _standings(field: Lineup) -> str:
    lines = []
    for number, racer in field.placed():
        filled = racer.home * _BAR // 52
        rank = place(number) if field.race.is_over else place(number).split()[-1]
        who = [f"{rank} {_name(racer)}" if racer.has_scored else _name(racer)]
        figures = f"{racer.home}/52 · {racer.score} points · {count(racer.moves, 'move')}"
        if racer.game_id is None:
            figures = "didn't play" if field.race.is_over else "not started"
        elif racer.outcome == Outcome.WON:
            who.append(f"won in {duration(racer.seconds)}")
        elif racer.outcome not in (None, Outcome.EXPIRED):
            who.append("resigned")
        lines += [
            " · ".join(who + ["assisted"] * racer.assisted),
            f"{'▰' * filled}{'▱' * (_BAR - filled)} {figures}",
        ]
    return "\n".join(lines)


def _feat(racer: Racer) -> str:
    if racer.outcome != Outcome.WON:
        return f"{count(racer.home, 'card')} home"
    # Without the word, a faster time on a lower step would look like a mistake.
    time = duration(racer.seconds)
    return f"{time}, assisted" if racer.assisted else f"Won in {time}"


def _podium(field: Lineup) -> Attachment:
    placings = [
        Placing(number, racer.name, _feat(racer))
        for number, racer in field.placed()[:3]
        if racer.has_scored
    ]
    return podium(
        "Race", f"Draw {field.race.draw} · {count(len(field.racers), 'player')}", placings
    )


def podium(title: str, subtitle: str, placings: list[Placing]) -> Attachment:
    alt = " ".join(f"Place {p.place}: {p.name}, {p.detail}." for p in placings) or "It is empty."
    words = PodiumWords(title, subtitle, "The podium is empty", "Player")
    return Attachment(draw_podium(words, placings), "podium.png", f"A podium. {alt}")
