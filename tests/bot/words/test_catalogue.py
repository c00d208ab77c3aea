"""Every word that a player reads comes from the catalogue, and fits in its longest language."""

import re
from dataclasses import astuple, replace

import discord
import pytest
from discord import app_commands

from bot.facts.servers import Purpose
from bot.pages.actions import Privacy, TapBoard
from bot.play.accounts.players import Caller
from bot.play.accounts.privacy import Host
from bot.play.lesson.steps import STEPS
from bot.play.servers.roles import Reach, RoleFacts
from bot.ui.core import ids
from bot.words import languages
from bot.words.template import TEMPLATE, extracted, template_text
from render import lettering
from tests.bot.words.pseudo import pseudo, pseudo_language
from tests.stacked_puzzles import PUZZLES, make_puzzles
from tests.world import EASY, STUCK, buttons, components, text

# The same in every language: time stamps and zones, addresses, deal codes, quoted input
# and the command of a challenge.
NOT_WORDS = re.compile(
    r"(?<=\d:\d\d )UTC|<t:\d+:\w>|https?://\S+|K1-\w+|\"[^\"]*\""
    r"|`/solitaire new( \w+:[\w-]+)+`"
)


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_text(encoding="utf-8") == template_text(), "run: -m bot.words.template"


def commands_of(world):
    return [one for one in world.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]


def test_commands_are_described_from_the_catalogue(world):
    options = [option for command in commands_of(world) for option in command.parameters]
    said = [one.description for one in (*world.bot.tree.walk_commands(), *options)]
    said += [choice.name for option in options for choice in option.choices]
    known = {message.id for message in extracted() if not message.context}
    known |= set(languages.NAMES.values())
    assert [one for one in said if one not in known] == []


def route_of(custom_id):
    return re.split("[:!]", custom_id)[1]


class Tour:
    """Sends commands, taps one button of each sort that it meets, and notes all that it reads."""

    def __init__(self, world):
        self.world = world
        self.read, self.commands, self.routes, self._tapped = [], set(), set(), set()

    async def slash(self, seat, name, /, **options):
        self.world.clock.now += 5
        self.commands.add(name if name.startswith("solitaire") else f"solitaire {name}")
        return self._note(seat, await seat.slash(name, **options))

    async def tap(self, seat, message, label):
        self.routes.add(route_of(buttons(message)[pseudo(label)]["custom_id"]))
        return self._note(seat, await seat.tap(message, pseudo(label)))

    async def send(self, seat, message, custom_id):
        self.routes.add(route_of(custom_id))
        return self._note(seat, await seat.send_id(message, custom_id))

    async def explore(self, seat, message, scene):
        """Taps through everything that `message` leads to, leaving what ends things till last."""
        todo = list(self._ids(message))
        carrier = await seat.slash("help")
        while todo:
            todo.sort(key=lambda one: ("!" in one) + ("resign" in one or "erase" in one))
            custom_id = todo.pop(0)
            action = ids.read_id(custom_id)
            consent, *fields = astuple(action)
            is_tap = isinstance(action, TapBoard)
            words = tuple(one for one in fields[:3] if isinstance(one, str))
            sort = (scene if is_tap else "", route_of(custom_id), words, bool(consent))
            if sort in self._tapped or (isinstance(action, Privacy) and consent):
                continue
            self._tapped.add(sort)
            if is_tap:
                ((version,),) = self.world.sql("SELECT version FROM games WHERE id = ?", fields[0])
                custom_id = ids.id_of(replace(action, version=version))
            self.world.clock.now += 5
            todo += self._ids(await self.send(seat, carrier, custom_id))

    def look(self, message):
        items = [item for row in components(message) for item in row]
        items += [option for item in items for option in item.get("options", ())]
        self.read += [text(message), *(file.description or "" for file in message.attachments)]
        self.read += [item.get(key, "") for item in items for key in ("label", "placeholder")]

    def _note(self, seat, answer):
        for message in filter(None, (answer, seat.last.response, *seat.last.followups)):
            self.look(message)
        return answer

    def _ids(self, message):
        items = (item for row in components(message) for item in row)
        return [one["custom_id"] for one in items if "custom_id" in one and one["type"] == 2]


@pytest.fixture
def tour(world, monkeypatch):
    monkeypatch.setattr(languages, "ENGLISH", pseudo_language())
    tour = Tour(world)

    def runs(line, *rest, real=lettering._runs):
        tour.read.append(line)
        return real(line, *rest)

    monkeypatch.setattr(lettering, "_runs", runs)
    return tour


async def play_alone(tour, one, two):
    await tour.explore(one, await tour.slash(one, "help"), "help")
    await tour.explore(one, await tour.slash(one, "new", deal=STUCK, passes=3, draw=3), "stuck")
    await tour.slash(two, "settings", auto_play=False)
    await tour.tap(two, await tour.slash(two, "new", deal=EASY), "Next playable")
    await tour.tap(two, await tour.slash(two, "resign"), "Resign")
    review = await tour.slash(two, "review")
    await tour.send(two, review, "k1:step:0:1")
    await tour.tap(two, review, "Play on from here")
    await tour.tap(two, await tour.slash(two, "resign"), "Resign")
    await tour.slash(two, "settings", auto_play=True)
    await tour.slash(two, "new", deal=EASY, scoring="timed")
    for moves in ("бобр", "ace", "ks 1", "d, d", "ac home"):
        await tour.slash(two, "move", moves=moves)
    for command in ("undo", "hint", "coach", "resign", "play"):
        await tour.slash(two, command)
    await tour.explore(two, await tour.slash(two, "move", moves="ac home"), "won")
    for deal in ("ас", "K1-1", EASY[3:]):
        await tour.slash(two, "new", deal=deal)
    for command in ("review", "replay", "stats"):
        await tour.explore(one, await tour.slash(one, command), "later")


async def take_the_lesson(tour, one, two):
    await tour.slash(two, "learn")
    await tour.slash(two, "hint")
    await tour.slash(two, "move", moves="draw")
    board = await tour.slash(two, "learn")
    await tour.send(two, board, buttons(board)[pseudo("Skip the lesson")]["custom_id"])
    board = await tour.slash(two, "learn")
    for step in STEPS:
        *choices, _ = (one["custom_id"] for one in buttons(board).values())
        right = f":{step.wanted.move}" if step.wanted else ""
        for custom_id in sorted(choices, key=lambda one: one.endswith(right)):
            board = await tour.send(two, board, custom_id)
    await tour.tap(two, board, "Play an easy game")


async def play_dailies(tour, one, two):
    tour.world.dealer.par = 600
    for date in ("3/4", "2099-01-01", "когда"):
        await tour.slash(one, "daily", date=date)
    await tour.explore(one, await tour.slash(one, "daily"), "daily")
    await tour.slash(two, "daily")
    await tour.slash(two, "move", moves="ac home")
    await tour.explore(two, await tour.slash(two, "move", moves="finish"), "daily won")
    choice = await tour.tap(two, await tour.slash(two, "leaderboard"), "Watch a game")
    await tour.explore(two, choice, "watching")


async def solve_puzzles(tour, one, two):
    await tour.slash(one, "puzzle")
    await make_puzzles(tour.world.services, mistakes=PUZZLES[:1])
    for seat in (one, tour.world.seat(two.user)):
        for n, puzzle in enumerate(PUZZLES[:3], 1):
            choice = puzzle.answer if seat is one else int(not puzzle.answer)
            await tour.send(seat, await tour.slash(seat, "puzzle"), f"k1:choose:{n}:{choice}")
    await tour.explore(one, page := await tour.slash(one, "puzzle"), "puzzles")
    await tour.world.tick()
    await tour.tap(one, await tour.slash(one, "puzzle"), "More puzzles")
    for refused in ("chosen:6", "chosen:0"):
        await tour.send(one, page, f"k1:{refused}")


async def play_together(tour, one, two):
    lobby = await tour.slash(one, "race", difficulty="easy")
    await tour.slash(two, "race")
    await tour.tap(two, lobby, "Start")
    await tour.tap(one, lobby, "Start")
    await tour.tap(one, await tour.tap(one, lobby, "My board"), "More")
    await tour.slash(one, "move", moves="ac home")
    await tour.explore(two, lobby, "race")
    await tour.world.tick(3600)
    await tour.explore(one, lobby, "raced")
    board = await tour.slash(one, "coop", turns=True)
    for label in ("Draw", "Join", "Draw"):
        await tour.tap(two, board, label)
    await tour.world.tick(60)
    await tour.explore(one, board, "coop")


async def set_up(tour, admin, two):
    """Leaves the ping role set, and all else as it was."""
    world, page = tour.world, await tour.slash(admin, "solitaire-admin setup")
    await tour.explore(admin, page, "setup")
    role, other = world.guild.create_role("Звон"), world.guild.create_text_channel("игры")
    await tour.send(admin, page, f"k1:setup:champion:{role.id}")  # refused: they can't give roles
    who, free = Caller(admin.id, "Ада", "Ада", world.guild.id), Reach(True, True)
    facts = RoleFacts(role.id, False, (), free)
    await world.services.roles.choose(world.guild.id, Purpose.PING, facts, who, free)
    await world.services.public_channels.choose(world.guild.id, [other.id], who)
    for command in ("stats", "race"):
        await tour.slash(two, command)
    for step in ("tab:roles", "tab:boards", "clock:1", "zone:Europe/Berlin", "zone:ъ", "hour:0"):
        await tour.send(admin, page, f"k1:setup:{step}")
    for custom_id in ("k1:setup:public:", "k1:setup:clock:UTC", "k1:log:"):
        await tour.send(admin, page, custom_id)


async def run_the_server(tour, admin, two):
    world = tour.world
    await set_up(tour, admin, two)
    await tour.slash(admin, "solitaire-admin channel", channel=world.channel, hour=0)
    await world.tick()
    await tour.slash(two, "settings", named_in_posts=False)
    await world.tick(86400)
    await tour.slash(two, "daily")
    await world.tick(60)
    tour.look(world.channel.history()[-1])
    await world.tick(6 * 86400)
    await world.tick()
    await tour.explore(two, world.channel.history()[-1], "post")
    await tour.slash(admin, "solitaire-admin copies")
    for label in ("Keep it", "Remove it"):
        question = await tour.slash(admin, "solitaire-admin remove", player=two.actor)
        await tour.tap(admin, question, label)
    for command in ("bar", "inspect"):
        await tour.slash(admin, f"solitaire-admin {command}", player=two.actor)
    await tour.tap(admin, await tour.slash(admin, "solitaire-admin status"), "The whole log")
    for command in ("restore", "unbar", "unbar"):
        await tour.slash(admin, f"solitaire-admin {command}", player=two.actor)
    await tour.slash(admin, "solitaire-admin language", language="auto")
    await tour.slash(admin, "solitaire-admin off")
    for choice in (
        world.bot.tree.get_command("solitaire").get_command("leaderboard").parameters[0].choices
    ):
        await tour.slash(two, "leaderboard", board=choice.value, period="all")
    await tour.slash(world.seat(two.user), "leaderboard")
    await tour.slash(world.seat(two.user), "race")


async def hold_an_event(tour, admin, two):
    world, create = tour.world, "solitaire-admin event create"
    await tour.slash(two, "event")
    await tour.slash(admin, create, name="Кубок", starts="когда")
    await tour.slash(admin, create, name="Кубок", deals=2, repeat="weekly", account_age=1)
    await tour.slash(admin, create, name="Приз", own_deals=True, starts="tomorrow")
    await world.tick()
    await tour.explore(two, await tour.slash(two, "event"), "events")
    await tour.tap(admin, await tour.slash(admin, "event", name="Кубок"), "Play")
    await tour.slash(admin, "hint")
    await tour.slash(admin, "move", moves="ac home")
    await tour.slash(admin, "move", moves="finish")
    await tour.slash(admin, "review")
    await tour.slash(admin, "solitaire-admin event cancel", name="Приз")
    await tour.slash(admin, "solitaire-admin event cancel", name="Кубок", let_finish=True)
    await world.tick(7 * 86400)
    await world.tick()
    await tour.explore(two, world.channel.history()[-1], "podium")
    await tour.tap(two, world.channel.history()[-1], "Hall of fame")
    await tour.slash(admin, "solitaire-admin event results")
    await tour.slash(admin, "stats")


async def look_after_an_account(tour, one, two):
    await tour.slash(one, "stats", player=two.actor)
    await tour.explore(one, await tour.slash(one, "settings"), "settings")
    for command in ("play", "stats"):
        await tour.slash(one, command)
    await tour.slash(one, "table")
    tour.world.services.host = Host(table_url="https://example.org", activity=True)
    offer = await tour.slash(one, "table")
    tour.world.services.host = Host(table_url="https://example.org")  # simcord can't launch one
    await tour.tap(one, offer, "Open inside Discord")
    await tour.tap(one, await tour.slash(one, "play"), "Table")
    lobby = await tour.slash(two, "race", chat_only=True)
    await tour.send(two, lobby, "k1:chatrace:1:easy:15")
    await tour.explore(two, lobby, "chat only")
    await tour.explore(one, await tour.slash(one, "privacy"), "privacy")
    question = await tour.tap(one, await tour.slash(one, "privacy"), "Erase")
    await tour.tap(one, question, "Erase everything")


async def test_no_word_bypasses_the_catalogue(world, tour):
    staff = world.guild.create_role("Штаб", permissions=discord.Permissions(manage_guild=True))
    one, two = world.person("Ада", roles=[staff]), world.person("Боб")
    for scene in (
        play_alone,
        take_the_lesson,
        play_dailies,
        solve_puzzles,
        play_together,
        run_the_server,
        hold_an_event,
        look_after_an_account,
    ):
        await scene(tour, one, two)
    for message in world.channel.history():
        tour.look(message)

    assert tour.commands == {command.qualified_name for command in commands_of(world)}
    assert tour.routes >= set(ids._ROUTES) - {"keep", "activity"}  # which only old messages have
    bypassed = {line for line in tour.read if re.search(r"[A-Za-z]{2}", NOT_WORDS.sub("", line))}
    bypassed -= set(languages.NAMES.values())  # each is named in its own words
    assert not bypassed, sorted(bypassed)
