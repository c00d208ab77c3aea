"""One browser tab's socket: the messages that its player may see, and what that player asks."""

import asyncio
import copy
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.demo.commands import Unsendable, find_command, read_options
from bot.demo.room import Room
from bot.demo.standin.interactions import Interaction, Unanswered
from bot.demo.standin.limits import Json
from bot.demo.standin.players import Player
from bot.demo.standin.world import Message
from bot.demo.suggestions import matching_commands, suggest
from bot.demo.views import LOCALES, can_see, control_view, message_view, room_view

_WORTH_MENDING = ("moves", "deal", "date")  # options whose text stays in the box if it is refused


class Tab:
    def __init__(self, room: Room, player: Player) -> None:
        self._room, self._player = room, player
        self._outbox = asyncio.Queue[Json]()
        self._modal_opener: Interaction | None = None

    async def serve(self, socket: web.WebSocketResponse) -> None:
        """Answer requests until the socket closes. They overlap, as taps do on Discord."""
        self._outbox.put_nowait({"room": room_view(self._room, self._player)})
        self._room.listeners.add(self._changed)
        tasks = {asyncio.create_task(self._write(socket))}
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    tasks.add(task := asyncio.create_task(self._answer(frame.json())))
                    task.add_done_callback(tasks.discard)
        except ValueError:
            await socket.close(code=1007, message=b"That is not JSON.")
        finally:
            self._room.listeners.remove(self._changed)
            for each in tasks:
                each.cancel()

    def _changed(self, message: Message, present: bool) -> None:
        if can_see(self._player, message):
            view = message_view(message, self._player)
            self._outbox.put_nowait({"message": view} if present else {"gone": view["id"]})

    async def _write(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                await socket.send_json(await self._outbox.get())

    async def _answer(self, request: object) -> None:
        request = request if isinstance(request, dict) else {}
        try:
            reply = await self._do(request)
        except Unsendable as why:
            reply = {"error": str(why)}
        except (Unanswered, TimeoutError):
            reply = {"error": "The bot didn't answer in time. Try again."}
        except (LookupError, TypeError, ValueError):
            reply = {"error": "The demo can't read what this page sent. Reload the page."}
        self._outbox.put_nowait({"request": request.get("id"), "reply": reply})

    async def _do(self, request: Json) -> Json:
        # A copy, since the same player's other tabs have channels and languages of their own.
        player = copy.copy(self._player)
        player.channel = self._room.channels[int(request["channel"])]
        player.locale = LOCALES[LOCALES.index(request["locale"])]
        match request:
            case {"suggest": str(text)}:
                return {"offer": await suggest(self._room, player, text)}
            case {"send": str(text)}:
                return await self._send(player, text)
            case {"press": str(custom_id), "message": str(message_id)}:
                values = request.get("values")
                chosen = None if values is None else self._chosen(values)
                message = self._message(player, message_id)
                return await self._outcome(player.press(message, custom_id, chosen))
            case {"submit": dict(fields)} if self._modal_opener:
                filled = {
                    k: v if isinstance(v, str) else self._chosen(v) for k, v in fields.items()
                }
                return await self._outcome(player.submit(self._modal_opener, filled))
            case {"dismiss": str(message_id)}:
                if (message := self._message(player, message_id)).ephemeral:
                    self._room.remove(message)
                return {}
            case {"table": True}:
                return await self._table_link(player)
        raise ValueError(request)

    async def _send(self, player: Player, text: str) -> Json:
        found = find_command(self._room, text)
        if found is None:
            if text.startswith("/") and (near := matching_commands(self._room, player, text)):
                return {"completed": near[0]["text"]}
            raise Unsendable(
                "That isn't a command. Type / for the list, or a move as /solitaire move 7h 8s."
            )
        command, rest = found
        if not command.allows(player):
            raise Unsendable(f"/{command.path} is for admins. Switch to Player One to use it.")
        options = read_options(self._room, command, rest, player.locale)
        interaction = player.slash(command.path, **options)
        reply = await self._outcome(interaction)
        if reply or not any(name in options for name in _WORTH_MENDING):
            return reply
        # Discord doesn't mark a refusal. These commands answer with buttons unless they refuse.
        return {"refused": not (await interaction.shown()).rows}

    async def _outcome(self, interaction: Interaction) -> Json:
        await interaction
        if interaction.modal is None:
            return {}
        self._modal_opener = interaction
        return {"modal": interaction.modal}

    async def _table_link(self, player: Player) -> Json:
        """Run /solitaire table and return its link. Any other answer is shown as usual."""
        interaction = player.slash("solitaire table")
        with self._room.withholding(interaction):
            message = await interaction.shown()
            link = next((item for item in message.controls if "url" in item), None)
            if link:
                self._room.remove(message)
        return {"link": control_view(link, player)["url"]} if link else {}

    def _message(self, player: Player, message_id: str) -> Message:
        message = player.channel.messages.get(int(message_id))
        if message is None or not can_see(player, message):
            raise Unsendable("That message is gone.")
        return message

    def _chosen(self, values: list[str]) -> list[object]:
        """A select's values, with each id of a user, channel or role replaced by what it names."""
        things = self._room.choosable("mentionable") | self._room.choosable("channel")
        by_id = {str(each.id): each for each in things.values()}
        return [by_id.get(value, value) for value in values]
