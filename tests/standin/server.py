"""What tests add to the stand-in: what it records, and the faults that it can inject."""

import asyncio
import math
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from aiohttp import web

from bot.demo.standin import world
from bot.demo.standin.limits import ENTRY_POINT, Refusal
from bot.demo.standin.players import Player
from bot.demo.standin.routes import ROUTES
from bot.demo.standin.server import LocalDiscord

TOKEN = "stand-in.token.that-opens-nothing-anywhere-else"


@dataclass
class _Fault:
    times: float
    refusal: Refusal | None = None
    delay: float = 0
    applied: bool = False
    hangs_up: bool = False


class StandIn(LocalDiscord):
    """Use it with `async with`. Change `token` to have the bot's refused."""

    def __init__(self, servers=1, shards=1):
        super().__init__(TOKEN, shards)
        self.violations = []  # what a correct bot would never have sent, as text
        self.unanswered = []  # interactions that met the deadline with no answer
        self.calls = Counter()  # by route
        self.timings = defaultdict(list)  # seconds to each first answer, by Interaction.name
        self._faults, self._banned_until = defaultdict(list), 0
        for _ in range(servers):
            self.add_server()

    def add_server(self, has_bot=True):
        """It has a `channel` and a `thread`. Without the bot, only user installs reach it."""
        # A millisecond apart, so that servers take the shards in turn.
        server = world.Server(world.BOT_ID + (len(self.servers) + 1 << 22), has_bot=has_bot)
        channel = world.Channel(world.TEXT, server)
        server.channels += [channel, world.Channel(world.THREAD, server, channel)]
        self.open_server(server)
        return server

    def add_role(self, server, name, **options):
        """Give the bot one with `holders={BOT_ID}`."""
        role = world.Role(name, **options)
        server.roles.append(role)
        self.gateway.dispatch(server, "GUILD_CREATE", server.json())
        return role

    def kick_bot(self, server):
        server.has_bot = False
        self.gateway.dispatch(server, "GUILD_DELETE", {"id": str(server.id)})

    def deny(self, channel, permissions):
        """Set which of the permissions in `world` the bot lacks in a text channel."""
        channel.denied = permissions
        self.gateway.dispatch(channel.server, "CHANNEL_UPDATE", channel.gateway_json())

    def private_thread(self, channel):
        """The bot is not in it until `bot_added` is set, yet commands work there."""
        thread = world.Channel(world.PRIVATE_THREAD, channel.server, channel)
        self.channels[thread.id] = thread
        return thread

    def enable_activities(self):
        """Discord then adds a command of its own, which an overwrite must not leave out."""
        launch = {
            "id": str(world.snowflake()),
            "application_id": str(world.BOT_ID),
            "version": "1",
            "type": ENTRY_POINT,
            "name": "launch",
            "name_localizations": {"de": "starten"},
            "description": "Launch an activity",
            "handler": 2,
        }
        self.commands.append(launch)
        return launch

    def player(self, name="Player", channel=None, **options):
        return Player(self, name, channel or self.servers[0].channel, **options)

    def dm(self, *players):
        """One player's DM with the bot, or a group of several that the bot is not in."""
        kind = world.DM if len(players) == 1 else world.GROUP
        channel = world.Channel(kind, recipients=[player.json for player in players])
        self.channels[channel.id] = channel
        return channel

    def fail(self, route, status, code=0, *, times=1, applied=False, retry_after=0.05):
        """Answer the next calls with an error. If `applied`, they take effect all the same.

        A route is the name of a function in routes.py, or "gateway". `times` may be math.inf.
        """
        refusal = Refusal("An injected fault", status, code, violation=False)
        refusal.retry_after = retry_after
        self._inject(route, _Fault(times, refusal, applied=applied))

    def delay(self, route, seconds):
        """Hold the next call this long before it takes effect."""
        self._inject(route, _Fault(1, delay=seconds))

    def hang_up(self, route):
        """Close the connection of the next call, with no answer and no effect."""
        self._inject(route, _Fault(1, hangs_up=True))

    def ban(self, seconds):
        """Turn the bot's address away on every route, as Cloudflare does."""
        self._banned_until = time.monotonic() + seconds

    def mend(self):
        """Forget the faults that are still to come."""
        self._banned_until = 0
        self._faults.clear()

    async def until(self, condition, timeout=30):
        async with asyncio.timeout(timeout):
            while not condition():
                await asyncio.sleep(0.01)

    def on_violation(self, what):
        self.violations.append(what)

    def on_settled(self, interaction):
        if interaction.answer is None:
            self.unanswered.append(interaction)
        else:
            self.timings[interaction.name].append(interaction.seconds)

    async def respond(self, route, request, call):
        self.calls[route] += 1
        if (left := self._banned_until - time.monotonic()) > 0:
            headers = {"Retry-After": str(math.ceil(left))}
            return web.Response(text="error code: 1015", status=429, headers=headers)
        fault = self._next_fault(route, call.path.get("token"))
        if fault.delay:
            await asyncio.sleep(fault.delay)
        if fault.hangs_up:
            request.transport.abort()
            raise ConnectionResetError
        if fault.refusal and not fault.applied:
            raise fault.refusal
        response = await super().respond(route, request, call)
        if fault.refusal:
            raise fault.refusal
        return response

    def _inject(self, route, fault):
        if route not in (*ROUTES, "gateway"):
            raise LookupError(f"There is no route {route!r}. Choose from {list(ROUTES)}.")
        self._faults[route].append(fault)

    def _next_fault(self, route, token):
        waiting = self._faults[route]
        if not waiting:
            return _Fault(0)
        if token in self.interactions:
            self.interactions[token].excused = True
        waiting[0].times -= 1
        return waiting[0] if waiting[0].times > 0 else waiting.pop(0)
