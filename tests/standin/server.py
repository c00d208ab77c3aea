"""The stand-in itself: the HTTP server, what it records, and the faults that it can inject."""

import asyncio
import json
import re
import time
from collections import Counter, OrderedDict, defaultdict
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from tests.standin import limits, world
from tests.standin.gateway import Gateway
from tests.standin.interactions import Player
from tests.standin.limits import Refusal
from tests.standin.routes import ROUTES, Call

TOKEN = "stand-in.token.that-opens-nothing-anywhere-else"
_FILE_PART = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')


@dataclass
class _Fault:
    times: float
    refusal: Refusal | None = None
    delay: float = 0
    applied: bool = False
    retry_after: float = 0
    hangs_up: bool = False


class StandIn:
    """Use it with `async with`. Change `token` to have the bot's refused."""

    def __init__(self, servers=1, shards=1):
        self.token, self.shards, self.identifies_allowed = TOKEN, shards, 1000
        self.violations = []  # what a correct bot would never have sent, as text
        self.unanswered = []  # interactions that met the deadline with no answer
        self.calls = Counter()  # by route
        self.timings = defaultdict(list)  # seconds to each first answer, by Interaction.name
        self.commands, self.servers, self.channels, self.nonces = [], [], {}, {}
        self.interactions = OrderedDict()  # by token, while that lives
        self.gateway = Gateway(self)
        self._faults = defaultdict(list)
        for _ in range(servers):
            self.add_server()

    async def __aenter__(self):
        app = web.Application(client_max_size=limits.REQUEST_SIZE)
        for name, (method, path, _) in ROUTES.items():
            app.router.add_route(method, f"/api/v10{path}", partial(self._serve, name))
        app.router.add_get("/gateway", partial(self._serve, "gateway"))
        app.router.add_route("*", "/{rest:.*}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self.gateway.close()
        await self._runner.cleanup()

    def add_server(self, has_bot=True):
        """Without the bot, a server is reached by user installs alone."""
        server = world.Server(len(self.servers), has_bot)
        self.servers.append(server)
        self.channels |= {channel.id: channel for channel in (server.channel, server.thread)}
        if has_bot:
            self.gateway.dispatch(server, "GUILD_CREATE", server.json())
        return server

    def kick_bot(self, server):
        server.has_bot = False
        self.gateway.dispatch(server, "GUILD_DELETE", {"id": str(server.id)})

    def deny(self, channel, permissions):
        """Set which of the permissions in `world` the bot lacks in a text channel."""
        channel.denied = permissions
        self.gateway.dispatch(channel.server, "CHANNEL_UPDATE", channel.json())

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
        self._inject(route, _Fault(times, refusal, applied=applied, retry_after=retry_after))

    def delay(self, route, seconds, *, times=1):
        """Hold the next calls this long before they take effect."""
        self._inject(route, _Fault(times, delay=seconds))

    def hang_up(self, route, *, times=1):
        """Close the connection of the next calls, with no answer and no effect."""
        self._inject(route, _Fault(times, hangs_up=True))

    def mend(self):
        """Forget the faults that are still to come."""
        self._faults.clear()

    async def until(self, condition, timeout=30):
        async with asyncio.timeout(timeout):
            while not condition():
                await asyncio.sleep(0.01)

    def send_interaction(self, interaction, payload):
        self.interactions[interaction.token] = interaction
        while next(iter(self.interactions.values())).sent_at < time.monotonic() - limits.TOKEN_LIFE:
            self.interactions.popitem(last=False)
        self.gateway.dispatch(interaction.channel.server, "INTERACTION_CREATE", payload)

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

    async def _serve(self, route, request):
        self.calls[route] += 1
        fault = self._next_fault(route, request.match_info.get("token"))
        try:
            body, files = await _read(request)
            if fault.delay:
                await asyncio.sleep(fault.delay)
            if fault.hangs_up:
                request.transport.abort()
                raise ConnectionResetError
            if fault.refusal and not fault.applied:
                raise fault.refusal
            if route == "gateway":
                return await self.gateway.serve(request)
            signed = request.headers.get("Authorization") == f"Bot {self.token}"
            if not (signed or "token" in request.match_info):
                raise Refusal("401: Unauthorized", 401, 0, violation=False)
            result = ROUTES[route][2](Call(self, request.match_info, request.query, body, files))
            if fault.refusal:
                raise fault.refusal
        except ConnectionError:  # nobody is left to answer
            return web.Response(status=400)
        except Refusal as refusal:
            return self._refuse(route, refusal, fault.retry_after)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            return self._refuse(route, Refusal(f"a malformed request: {error!r}"))
        return web.Response(status=204) if result is None else _json(result)

    async def _unknown(self, request):
        return self._refuse("unknown route", Refusal(f"{request.method} {request.path}", 404, 0))

    def _refuse(self, route, refusal, retry_after=0):
        if refusal.violation:
            self.violations.append(f"{route}: {refusal}")
        error = {"code": refusal.code, "message": str(refusal)}
        if refusal.status == 429:
            error |= {"retry_after": retry_after, "global": False}
        return _json(error, refusal.status)


def _json(data, status=200):
    # discord.py wants exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


async def _read(request):
    """The JSON and the uploads. Split by hand, as aiohttp's reader would cost more than the bot."""
    try:
        raw = await request.read() if request.can_read_body else b""
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("request: it is over 25 MiB", 413, 40005) from None
    boundary = request.headers.get("Content-Type", "").partition("boundary=")[2].strip('"')
    if not boundary:
        return json.loads(raw or b"{}"), {}
    body, files = {}, {}
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part[:-2].partition(b"\r\n\r\n")
        if found := _FILE_PART.search(head):
            files[int(found[1])] = found[2].decode(), content
        else:
            body = json.loads(content)
    return body, files
