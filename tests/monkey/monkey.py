"""Players who do anything at all on both screens, several things at once, as the world changes.

The seed fixes every choice. How overlapping steps interleave is left to the event loop, so a
rare failure may need a few runs of its seed.
"""

import asyncio
import random
from collections import Counter, deque
from unittest.mock import patch

from bot.demo.standin import world
from bot.demo.standin.limits import modal_fields
from bot.play.lesson.steps import STEPS
from bot.ui.core import reply
from bot.words.moves import offer_label
from tests.monkey import audit, inputs
from tests.monkey.tables import Tables
from tests.stacked_puzzles import PUZZLES
from tests.world import EASY, STUCK, WINS

NAMES = ["Ann", "Bob", "*_`~|@<>" * 4, "🂡" * 32, "שלום", "\u3164"]
HOUR, DAY = 3600, 86400
JUMPS = [5] * 6 + [70] * 4 + [20 * 60] * 3 + [5 * HOUR] * 2 + [DAY] * 3 + [3 * DAY, -HOUR]
AUDIT_EVERY = 100
_CHANNEL_SELECT, _ROLE_SELECT, _TEXT_INPUT = 8, 6, 4


class Monkey:
    def __init__(self, host, seed):
        self.host, self.discord, self.luck = host, host.discord, random.Random(seed)
        host.dealer.puzzles, host.dealer.mistakes = PUZZLES, PUZZLES[:1]
        self.servers = self.discord.servers[:2]
        self.players = [
            self.discord.player(
                name, self.servers[n % 2].channel, manager=n < 2, user_id=10**17 + n
            )
            for n, name in enumerate(NAMES)
        ]
        staff = {world.BOT_ID, *(player.id for player in self.players[:2])}
        for server in self.servers:
            self.discord.add_role(server, "Winner")
            self.discord.add_role(server, "Ping")
            self.discord.add_role(
                server, "Staff", permissions=world.MANAGE_ROLES, position=2, holders=staff
            )
        self.dms = {player: self.discord.dm(player) for player in self.players}
        self.commands = inputs.commands(self.discord.commands)
        self.sent, self.happened = set(), Counter()
        self.trail = deque(maxlen=40)  # the latest interactions, to read after a failure
        self.tables = Tables(host, self.players, self.trail, self.happened)
        self._latest = {}  # each player's
        self._old = deque(maxlen=300)  # who saw which message, as it was then
        self._ids = deque(maxlen=300)

    async def run(self, steps, logged):
        """`logged` is a list to which unwanted log records are added."""
        await self.tables.open()
        try:
            await self._play(steps, logged)
        finally:
            await self.tables.close()

    async def _play(self, steps, logged):
        acts = {
            self.tap: 30,
            self.play_at_table: 20,
            self.command: 16,
            self.tap_anothers: 8,
            self.tap_old: 6,
            self.tap_made_up: 6,
            self.win: 5,
            self.solve_puzzles: 3,
            self.tap_twice: 3,
            self.complete: 2,
            self.race: 2,
            self.follow_the_post: 2,
            self.learn: 1,
            self.wander: 2,
            self.pass_time: 4,
            self.erase: 0.7,
        }
        changes = {
            None: 90,
            self.restart: 2,
            self.draw_through_a_drop: 6,
            self.change_deck: 3,
            self.hinder: 3,
            self.kick_bot: 0.2,
        }
        luck, done = self.luck, 0
        while done < steps:
            if change := _weighted(luck, changes):
                await change(luck)
            # Half of the steps that overlap are one player's.
            first, count = luck.choice(self.players), luck.choice([1, 1, 2, 3, 4])
            players = [luck.choice([first, luck.choice(self.players)]) for _ in range(count)]
            with patch.object(reply, "DEFER_AFTER", 0 if luck.random() < 0.1 else 600):
                await asyncio.gather(
                    *(_weighted(luck, acts)(random.Random(luck.random()), p) for p in players)
                )
                await self.host.settle()
            self.host.clock.now += luck.uniform(0, 4)
            done += count
            faults = audit.answers(self.host) + [record.getMessage() for record in logged]
            if done % AUDIT_EVERY < count or done >= steps:
                faults += await self.tables.behind()
                await self.tables.close()  # a tab's look at a game may end it, in mid-audit
                faults += await audit.database(self.host)
                await self.tables.open()
            assert not faults, "\n".join([f"After {done} steps:", *self.trail, "", *faults])
            self.happened["waiting"] += await audit.games_waiting(self.host)

    # What players do

    async def command(self, luck, player):
        unsent = [path for path in self.commands if path not in self.sent]
        weights = {path: inputs.WEIGHTS.get(path, 1) for path in self.commands}
        path = luck.choice(unsent) if unsent and luck.random() < 0.7 else _weighted(luck, weights)
        if "admin" in path and luck.random() < 0.9:
            player = luck.choice(self.players[:2])
        await self._slash(player, path, **self._options(luck, player, path))

    async def complete(self, luck, player):
        path, name = luck.choice(
            [
                (path, option["name"])
                for path, options in self.commands.items()
                for option in options
                if option.get("autocomplete")
            ]
        )
        given = self._options(luck, player, path)
        typed = luck.choice(["", inputs.text(luck, name)])
        self.trail.append(f"{player.name} completes /{path} {name}: {typed!r} {given}")
        if self._offered(player, path):
            await player.autocomplete(path, name, typed, **given)

    async def tap(self, luck, player):
        for _ in range(luck.randint(1, 3)):
            await self._use(luck, player, self._latest.get(player))

    async def tap_twice(self, luck, player):
        seed, message = luck.random(), self._latest.get(player)
        await asyncio.gather(*(self._use(random.Random(seed), player, message) for _ in "12"))

    async def tap_anothers(self, luck, player):
        public = [m for m in player.channel.messages.values() if m.rows and not m.ephemeral]
        await self._use(luck, player, luck.choice(public[-8:] or [None]))

    async def tap_old(self, luck, player):
        seen = [message for who, message in self._old if who is player or not message.ephemeral]
        await self._use(luck, player, luck.choice(seen or [None]))

    async def tap_made_up(self, luck, player):
        if (message := self._latest.get(player)) and message.id in message.channel.messages:
            values = [inputs.text(luck, "")] if luck.random() < 0.1 else None
            await self._press(player, message, inputs.made_up_id(luck, self._ids), values)

    async def win(self, luck, player):
        """On the easy deck, which is the usual one."""
        board = await self._slash(player, luck.choice(["solitaire play", "solitaire daily"]))
        await self._follow(player, board, "A♣ → home", "Finish")

    async def learn(self, luck, player):
        """Take some or all of the lesson's steps, and perhaps leave it."""
        steps = [offer_label(step.wanted) if step.wanted else "Finish" for step in STEPS]
        taps = steps[: luck.choice([1, 5, len(steps)])]
        taps.append(luck.choice(["Skip the lesson", "Play an easy game"]))
        await self._follow(player, await self._slash(player, "solitaire learn"), *taps)

    async def solve_puzzles(self, luck, player):
        for _ in range(3):
            page = await self._slash(player, "solitaire puzzle")
            answer = await self._use(luck, player, page)
        self.happened["puzzles finished"] += bool(answer and "of 3 right" in answer.content)
        await self._follow(player, answer, luck.choice(["Share", "More puzzles"]))

    async def race(self, luck, player):
        lobby = await self._slash(player, "solitaire race", minutes=luck.choice([1, 15]))
        others = luck.sample([other for other in self.players if other is not player], 2)
        await asyncio.gather(*(self._follow(other, lobby, "Join") for other in others))
        await self._follow(player, lobby, "Start")
        taps = ("My board", "A♣ → home", "Finish")
        await asyncio.gather(
            *(self._follow(racer, lobby, *taps[: luck.randrange(4)]) for racer in (player, *others))
        )

    async def follow_the_post(self, luck, player):
        """Have a daily post, appear in it or stay out of it, and watch someone's game."""
        admin = luck.choice(self.players[:2])
        if server := admin.channel.server:
            await self._slash(admin, "solitaire-admin channel", channel=server.channel, hour=0)
        await self._follow(
            player, await self._slash(player, "solitaire daily"), "A♣ → home", "Finish"
        )
        await self._slash(player, "solitaire settings", named_in_posts=luck.random() < 0.5)
        board = await self._slash(player, "solitaire leaderboard")
        await self._use(luck, player, await self._follow(player, board, "Watch a game"))
        self.host.clock.now += 60
        await self.host.tick()

    async def erase(self, luck, player):
        page = await self._slash(player, "solitaire privacy")
        told = await self._follow(player, page, "Erase", "Erase everything")
        self.happened["erasure"] += bool(told and "has been erased" in told.content)

    async def play_at_table(self, luck, player):
        tab = luck.choice(self.tables.tabs[player])
        async with tab.lock:
            if not tab.token or luck.random() < 0.1:
                page = await self._slash(player, "solitaire table")
                for link in (item["url"] for item in page.controls if "url" in item):
                    await tab.sign_in(link)
            elif luck.random() < 0.1:
                await tab.reload()
            for _ in range(luck.randint(1, 5)):
                if await tab.connect():
                    asks = [tab.any_ask(luck) for _ in range(luck.choice([1, 1, 1, 3]))]
                    await tab.send(luck, asks, drop=luck.random() < 0.2)

    async def wander(self, luck, player):
        server = luck.choice(self.servers)
        player.channel = luck.choice([server.channel] * 4 + [server.thread, self.dms[player]])

    async def pass_time(self, luck, _):
        self.host.clock.now += (seconds := luck.choice(JUMPS))
        self.trail.append(f"The clock moves by {seconds} s")
        await self.host.tick()

    # What happens to them

    async def restart(self, _):
        self.trail.append("A restart")
        self.happened["restart"] += 1
        await self.tables.close()
        await self.host.restart()
        await self.tables.open()

    async def draw_through_a_drop(self, luck):
        await luck.choice(self.tables.tabs[luck.choice(self.players)]).draw_through_a_drop(luck)

    async def change_deck(self, luck):
        self.host.dealer.deck = luck.choice([EASY] * 4 + [STUCK, WINS[0]["deck"]])

    async def hinder(self, luck):
        server = luck.choice(self.servers)
        server.left = {player.id for player in self.players if luck.random() < 0.1}
        server.uploads_limited = luck.random() < 0.2
        self.discord.deny(server.channel, luck.choice([0] * 5 + [world.ATTACH, world.VIEW]))
        if public := [m for m in server.channel.messages.values() if not m.ephemeral]:
            del server.channel.messages[luck.choice(public[-5:]).id]
        self.trail.append(f"Uploads off: {server.uploads_limited}, denied: {server.channel.denied}")

    async def kick_bot(self, luck):
        """For a while, or for so long that the server is forgotten."""
        server, bot = luck.choice(self.servers), self.host.bot
        self.trail.append("The bot is removed, and added again")
        self.discord.kick_bot(server)
        await self.discord.until(lambda: bot.get_guild(server.id) is None)
        await asyncio.gather(*(self.tap(luck, player) for player in self.players))
        self.host.clock.now += luck.choice([HOUR, 31 * DAY])
        await self.host.tick()
        await self.host.settle()
        server.has_bot = True
        self.discord.gateway.dispatch(server, "GUILD_CREATE", server.json())
        await self.discord.until(lambda: bot.get_guild(server.id))

    # Sending

    def _options(self, luck, player, path):
        server = player.channel.server or self.servers[0]
        return inputs.options(luck, self.commands[path], self.players, server)

    def _offered(self, player, path):
        command = next(each for each in self.discord.commands if each["name"] == path.split()[0])
        return player.channel.server is not None or 1 in command["contexts"]

    async def _slash(self, player, path, /, **options):
        if not self._offered(player, path):
            return None
        self.sent.add(path)
        return await self._read(player.slash(path, **options), f"/{path} {options}")

    async def _follow(self, player, message, *labels):
        """Tap these in turn, for as long as they are there."""
        for label in labels:
            if message is None or message.id not in message.channel.messages:
                return None
            found = [item for item in message.controls if item.get("label") == label]
            message = await self._press(player, message, found[0]["custom_id"]) if found else None
        return message

    async def _use(self, luck, player, message):
        """Any one of a message's buttons and lists."""
        there = message is not None and message.id in message.channel.messages
        usable = [item for item in message.controls if _is_usable(item)] if there else []
        if not usable:
            return await self._slash(player, "solitaire play")
        item = luck.choice(usable)
        values = None if item["type"] == 2 else self._picked(luck, item, message.channel)
        return await self._press(player, message, item["custom_id"], values)

    def _picked(self, luck, select, channel):
        server = channel.server or self.servers[0]
        pools = {_CHANNEL_SELECT: [server.channel], _ROLE_SELECT: server.roles}
        if select.get("min_values") == 0 and luck.random() < 0.2:
            return []
        listed = [option["value"] for option in select.get("options", ())]
        return [luck.choice(listed or pools.get(select["type"], self.players))]

    async def _press(self, player, message, custom_id, values=None):
        return await self._read(player.press(message, custom_id, values), f"{custom_id} {values}")

    async def _read(self, interaction, what):
        player = interaction.player
        self.trail.append(f"{player.name} sends {what}")
        await interaction
        if interaction.modal is not None:
            return await self._fill_in(interaction)
        message = await interaction.shown(120)
        self.trail.append(f"  {player.name} reads {message.content[:150]!r}")
        if message.rows:
            self._latest[player] = message
            self._old.append((player, message.snapshot()))
            self._ids.extend(item["custom_id"] for item in message.controls if _is_usable(item))
        return message

    async def _fill_in(self, opener):
        luck = random.Random(self.luck.random())
        values = {
            item["custom_id"]: inputs.text(luck, item["custom_id"], item.get("max_length", 4000))
            if item["type"] == _TEXT_INPUT
            else self._picked(luck, item, opener.channel)
            for holder in opener.modal["components"]
            for item in modal_fields(holder)
        }
        return await self._read(opener.player.submit(opener, values), f"a form {values}")


def _is_usable(item):
    return "custom_id" in item and not item.get("disabled")


def _weighted(luck, weights):
    return luck.choices(list(weights), list(weights.values()))[0]
