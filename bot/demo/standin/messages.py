"""The bot's messages, kept as Discord would keep them."""

import copy
from typing import NamedTuple

from bot.demo.standin.limits import (
    EPHEMERAL,
    LOADING,
    Refusal,
    Uploads,
    check_message,
    require,
    sized,
)
from bot.demo.standin.world import BOT, Channel, Json, snowflake, timestamp


class File(NamedTuple):
    id: int
    name: str
    alt_text: str | None
    content: bytes

    def json(self) -> Json:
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

    def __init__(self, channel: Channel, flags: int = 0, origin: Json | None = None) -> None:
        self.id, self.channel, self.flags = snowflake(), channel, flags
        self.origin = origin or {}  # the fields that tie it to an interaction
        self.content = ""
        self.embeds: list[Json] = []
        self.rows: list[Json] = []
        self.files: list[File] = []
        self.allowed_mentions: Json | None = None
        self.replies_to: Message | None = None
        self.created = timestamp()
        self.edited: str | None = None

    def __repr__(self) -> str:
        return f"<Message {self.content!r} {self.labels}>"

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def dangles(self) -> bool:
        """Whether others see it as a reply to a message that "was deleted"."""
        return not self.ephemeral and self.replies_to is not None and self.replies_to.ephemeral

    @property
    def loading(self) -> bool:
        return bool(self.flags & LOADING)

    @property
    def controls(self) -> list[Json]:
        return [item for row in self.rows for item in row["components"]]

    @property
    def labels(self) -> list[str]:
        """The buttons that can be pressed."""
        usable = (item for item in self.controls if not item.get("disabled"))
        return [item["label"] for item in usable if "label" in item and "custom_id" in item]

    def snapshot(self) -> "Message":
        return copy.copy(self)

    def write(self, body: Json, uploads: Uploads, edit: bool = False) -> None:
        """Take the fields that `body` gives, or none of them if it is refused."""
        check_message(body, uploads)
        if uploads and self.channel.server and self.channel.server.uploads_limited:
            raise Refusal("Access to file uploads has been limited", 403, 400001, violation=False)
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

    def _files_after(self, listed: list[Json] | None, uploads: Uploads) -> list[File]:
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

    def json(self) -> Json:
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
