"""The demo's messages on disk: one JSON file for each, in a folder beside the database."""

import json
import logging
from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path

from bot.demo.standin.limits import Json
from bot.demo.standin.world import Channel, File, Message

_log = logging.getLogger(__name__)
_FIELDS = ("id", "flags", "origin", "content", "embeds", "rows", "created", "edited")


class History:
    def __init__(self, database: Path) -> None:
        """Open the folder. Do so before the database is made: a new one starts with no messages."""
        self._folder = database.with_name(f"{database.name}.messages")
        self._folder.mkdir(mode=0o700, exist_ok=True)
        if not database.exists():
            for path in self._paths():
                path.unlink()

    def load(self, channels: Mapping[int, Channel]) -> None:
        for path in self._paths():
            try:
                message = _message(json.loads(path.read_bytes()), channels)
            except (OSError, ValueError, LookupError, TypeError) as error:
                _log.warning("The message in %s can't be read, and is left out: %r", path, error)
            else:
                message.channel.messages[message.id] = message

    def keep(self, message: Message, present: bool) -> None:
        path = self._folder / f"{message.id}.json"
        try:
            if present:
                draft = path.with_suffix(".new")
                draft.write_text(json.dumps(_record(message)), encoding="ascii")
                draft.replace(path)
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            _log.warning("A message can't be kept for the next start: %s", error)

    def _paths(self) -> list[Path]:
        paths = (path for path in self._folder.glob("*.json") if path.stem.isdecimal())
        return sorted(paths, key=lambda path: int(path.stem))


def _record(message: Message) -> Json:
    files = [
        file._asdict() | {"content": b64encode(file.content).decode()} for file in message.files
    ]
    fields = {name: getattr(message, name) for name in _FIELDS}
    return fields | {"channel": message.channel.id, "files": files}


def _message(record: Json, channels: Mapping[int, Channel]) -> Message:
    message = Message(channels[record["channel"]])
    for name in _FIELDS:
        setattr(message, name, record[name])
    message.files = [
        File(**file | {"content": b64decode(file["content"])}) for file in record["files"]
    ]
    return message
