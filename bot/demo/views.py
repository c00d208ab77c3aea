"""The room and its messages as the page gets them. static/types.js describes each."""

import io
from contextlib import suppress
from urllib.parse import quote

from babel import Locale
from PIL import Image

from bot.demo.room import Room
from bot.demo.standin.limits import Json
from bot.demo.standin.players import Player
from bot.demo.standin.world import BOT, File, Message
from bot.demo.table import own_link

LOCALES = ("en-US", "de", "es-ES", "es-419", "fr", "pt-BR", "ru", "ja", "ko", "zh-CN")


def can_see(player: Player, message: Message) -> bool:
    asker = message.origin.get("interaction_metadata", {}).get("user")
    return not message.ephemeral or (asker is not None and asker["id"] == str(player.id))


def room_view(room: Room, player: Player) -> Json:
    def named(kind: str) -> list[Json]:
        return [{"id": str(each.id), "name": each.name} for each in room.choosable(kind).values()]

    return {
        "you": str(player.id),
        "bot": {"id": BOT["id"], "name": BOT["global_name"]},
        "users": named("user"),
        "channels": named("channel"),
        "roles": named("role"),
        "languages": [
            {"id": code, "name": Locale.parse(code, sep="-").get_display_name()} for code in LOCALES
        ],
        "messages": [
            message_view(each, player) for each in room.messages() if can_see(player, each)
        ],
    }


def message_view(message: Message, viewer: Player) -> Json:
    cause = message.origin.get("interaction_metadata", {})
    return {
        "id": str(message.id),
        "channel": str(message.channel.id),
        "asker": cause.get("user", {}).get("global_name", ""),
        "command": cause.get("name", ""),
        "created": message.created,
        "private": message.ephemeral,
        "loading": message.loading,
        "content": message.content,
        "embeds": message.embeds,
        "rows": [
            [control_view(item, viewer) for item in row["components"]] for row in message.rows
        ],
        "files": [_file_view(file) for file in message.files],
    }


def control_view(item: Json, viewer: Player) -> Json:
    return item | {"url": own_link(item["url"], viewer.json["username"])} if "url" in item else item


def _file_view(file: File) -> Json:
    width = height = 0  # a picture's, so that the page can hold its place while it loads
    with suppress(OSError), Image.open(io.BytesIO(file.content)) as picture:
        width, height = picture.size
    return {
        "name": file.name,
        "url": f"/files/{file.id}/{quote(file.name, safe='')}",
        "alt": file.alt_text or "",
        "bytes": len(file.content),
        "width": width,
        "height": height,
    }
