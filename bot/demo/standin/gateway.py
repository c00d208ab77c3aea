"""The gateway: sessions, heartbeats, shards and resuming."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress
from typing import Protocol

import orjson
from aiohttp import WSMsgType, web

from bot.demo.standin.limits import Json
from bot.demo.standin.world import APPLICATION, BOT, Server

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
RECONNECT, INVALID_SESSION, HELLO, ACK = 7, 9, 10, 11
GUILDS_INTENT, PRIVILEGED_INTENTS = 1, 1 << 1 | 1 << 8 | 1 << 15
# discord.py notes a heartbeat only after sending it, and takes a quicker answer for a late one.
_ACK_SECONDS = 0.5


class Connection:
    """One socket. Frames are queued, so that sending needs no await and keeps its order."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket, self.outbox = socket, asyncio.Queue[bytes]()

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(orjson.dumps({"op": op, "d": data, "s": None, "t": None}))

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self.outbox.get(), WSMsgType.TEXT)


class Session:
    """A shard's session, which outlives its connection and keeps recent events for a resume."""

    def __init__(self, connection: Connection) -> None:
        self.id = secrets.token_hex(16)
        self.connection: Connection | None = connection
        self.sequence, self.recent = 0, deque[tuple[int, bytes]](maxlen=5000)

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Host(Protocol):
    """What the gateway needs from the stand-in."""

    token: str
    gateway_url: str
    servers: list[Server]

    def on_violation(self, what: str) -> None: ...


class Gateway:
    def __init__(self, discord: Host) -> None:
        self.discord = discord
        self.sessions: dict[int, Session] = {}  # by shard
        self.shard_count = 1  # as the bot identified
        self.identifies = self.resumes = 0
        self.close_codes: list[int] = []
        self._connections: set[Connection] = set()

    @property
    def connected(self) -> bool:
        """Whether every shard is connected."""
        sessions = [self.sessions.get(shard) for shard in range(self.shard_count)]
        return all(session and session.connection for session in sessions)

    def shard_of(self, server: Server | None) -> int:
        return (server.id >> 22) % self.shard_count if server else 0

    def dispatch(self, server: Server | None, event: str, data: Json) -> None:
        """Send an event to a server's shard. With no session it is lost, as on Discord."""
        if session := self.sessions.get(self.shard_of(server)):
            session.dispatch(event, data)

    def reconnect(self, resumable: bool = True) -> None:
        """Tell each shard to reconnect. Events wait for the resume, or are lost without one."""
        for session in self.sessions.values():
            if session.connection:
                op, data = (RECONNECT, None) if resumable else (INVALID_SESSION, False)
                session.connection.send(op, data)
                session.connection = None
        if not resumable:
            self.sessions.clear()

    async def close(self, code: int = 4000) -> None:
        """Close each socket. Codes such as 4000 can be resumed; 4004 says the token is bad."""
        for session in self.sessions.values():
            session.connection = None
        for each in list(self._connections):
            # Only the frame: `close` would hang up before the bot replies, and the code be lost.
            with suppress(ConnectionError):
                await each.socket.send_frame(code.to_bytes(2), WSMsgType.CLOSE)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if code := self._receive(connection, orjson.loads(frame.data)):
                    await socket.close(code=code)
            if frame.type is WSMsgType.CLOSE:
                self.close_codes.append(frame.data)
        finally:
            writer.cancel()
            self._connections.remove(connection)
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _receive(self, connection: Connection, frame: Json) -> int | None:
        """Handle one frame, and return the code to close with, if any."""
        op, data = frame["op"], frame.get("d") or {}
        if op == HEARTBEAT:
            asyncio.get_running_loop().call_later(_ACK_SECONDS, connection.send, ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.discord.token:
            return 4004
        elif op == IDENTIFY and data["intents"] & PRIVILEGED_INTENTS:
            self.discord.on_violation("gateway: a privileged intent was asked for")
            return 4014
        elif op == IDENTIFY:
            self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)
        return None

    def _identify(self, connection: Connection, data: Json) -> None:
        shard, self.shard_count = data.get("shard") or (0, 1)
        session = self.sessions[shard] = Session(connection)
        servers = [s for s in self.discord.servers if s.has_bot and self.shard_of(s) == shard]
        ready = {
            "v": 10,
            "user": BOT,
            "application": {"id": APPLICATION["id"], "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.discord.gateway_url,
            "shard": [shard, self.shard_count],
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
        }
        session.dispatch("READY", ready)
        for server in servers if data["intents"] & GUILDS_INTENT else ():
            session.dispatch("GUILD_CREATE", server.json())
        self.identifies += 1

    def _resume(self, connection: Connection, data: Json) -> None:
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.recent[0][0] > data["seq"] + 1:
            connection.send(INVALID_SESSION, False)
            return
        session.connection = connection
        for sequence, frame in session.recent:
            if sequence > data["seq"]:
                connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        self.resumes += 1
