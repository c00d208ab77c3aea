"""The bot's messages, kept as Discord would keep them."""

import copy
from typing import NamedTuple

from tests.standin.limits import EPHEMERAL, LOADING, check_message, require, sized
from tests.standin.world import BOT, snowflake, timestamp


class File(NamedTuple):
    id: int
    name: str
    alt_text: str | None
    content: bytes

    def json(self):
        url = f"http://127.0.0.1/attachments/{self.id}/{self.name}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "description": self.alt_text,
            "size": len(self.content),
            "url": url,
            "proxy_url": url,
        }


class Message:
    """An edit changes it in place. Keep a `snapshot()` to click on an outdated one."""

    def __init__(self, channel, flags=0, origin=None):
        self.id, self.channel, self.flags = snowflake(), channel, flags
        self.origin = origin or {}  # the fields that tie it to an interaction
        self.content, self.embeds, self.rows, self.files = "", [], [], []
        self.allowed_mentions = None
        self.created, self.edited = timestamp(), None

    def __repr__(self):
        return f"<Message {self.content!r} {self.labels}>"

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def controls(self):
        return [item for row in self.rows for item in row["components"]]

    @property
    def labels(self):
        """The buttons that can be pressed."""
        usable = (item for item in self.controls if not item.get("disabled"))
        return [item["label"] for item in usable if "label" in item and "custom_id" in item]

    def snapshot(self):
        return copy.copy(self)

    def write(self, body, uploads, edit=False):
        """Take the fields that `body` gives, or none of them if it is refused."""
        check_message(body, uploads)
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        rows = body.get("components", self.rows) or []
        files = self._files_after(body.get("attachments"), uploads)
        require(content.strip() or embeds or rows or files, "message: it is empty", code=50006)
        self.content, self.embeds, self.rows, self.files = content, embeds, rows, files
        self.allowed_mentions = body.get("allowed_mentions")
        self.flags &= ~LOADING
        if edit:
            self.edited = timestamp()

    def _files_after(self, listed, uploads):
        """Old files stay only if they are listed, or if there is no list."""
        entries = {int(entry["id"]): entry for entry in listed or []}
        unknown = entries.keys() - uploads.keys() - {file.id for file in self.files}
        require(not unknown, f"attachments: no file has the id {unknown}")
        files = [file for file in self.files if listed is None or file.id in entries]
        for index, (name, content) in uploads.items():
            files.append(
                File(snowflake(), name, entries.get(index, {}).get("description"), content)
            )
        sized("files", files, 10)
        return files

    def json(self):
        return self.origin | {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 20 if self.origin else 0,
            "author": BOT,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.rows,
            "attachments": [file.json() for file in self.files],
            "flags": self.flags,
            "timestamp": self.created,
            "edited_timestamp": self.edited,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
