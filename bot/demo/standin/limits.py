"""Discord's documented limits. Each check raises Refusal for the first one that is broken."""

import re
from collections.abc import Sized
from typing import Any

import regex

Json = dict[str, Any]
Uploads = dict[int, tuple[str, bytes]]
"""Each upload's name and bytes, by its index."""

DEADLINE = 3.0
TOKEN_LIFE = 15 * 60
# Discord publishes no figures for error 30046. These are the ones that other bots report.
OLD_MESSAGE_SECONDS, OLD_EDITS, OLD_EDITS_SECONDS = 3600, 3, 20
FILE_SIZE = 10 * 2**20
REQUEST_SIZE = 25 * 2**20
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
ENTRY_POINT = 4  # a type of command

_PICTURE = r"(?![0-9#*])\p{Emoji}\ufe0f?\p{Emoji_Modifier}?"
_EMOJI = regex.compile(
    rf"{_PICTURE}(\u200d{_PICTURE})*|[0-9#*]\ufe0f?\u20e3|\p{{Regional_Indicator}}{{2}}"
)


class Refusal(Exception):
    """An error answer. It is a `violation` if a correct bot would never have earned it."""

    def __init__(self, why: str, status: int = 400, code: int = 50035, violation: bool = True):
        super().__init__(why)
        self.status, self.code, self.violation = status, code, violation
        self.retry_after = 0.0  # for a 429


def require(condition: object, why: str, status: int = 400, code: int = 50035) -> None:
    if not condition:
        raise Refusal(why, status, code)


def sized(what: str, value: Sized | None, most: int, least: int = 0) -> int:
    """The length of a text or a list, which must be within its limits."""
    size = 0 if value is None else len(value)
    if not least <= size <= most:
        raise Refusal(f"{what}: length {size}, allowed {least} to {most}")
    return size


def distinct(what: str, values: list[str]) -> None:
    require(len(values) == len(set(values)), f"{what}: repeated in {values}")


def check_message(body: Json, files: Uploads) -> None:
    require(not (body.get("flags") or 0) & COMPONENTS_V2, "flags: Components V2 is not modelled")
    sized("content", body.get("content"), 2000)
    sized("nonce", str(body.get("nonce", "")), 25)
    embeds = body.get("embeds") or []
    sized("embeds", embeds, 10)
    require(sum(map(_embed_size, embeds)) <= 6000, "embeds: over 6000 characters in all")
    _check_rows(body.get("components") or [])
    sized("files", files, 10)
    for attachment in body.get("attachments") or []:
        sized("alt text", attachment.get("description"), 1024)
    for name, content in files.values():
        require(len(content) <= FILE_SIZE, f"file: {name} is too large", 413, 40005)
        # Discord takes this, but it is what a File that is sent twice looks like.
        require(content, f"file: {name} is empty")


def _embed_size(embed: Json) -> int:
    fields = embed.get("fields") or []
    sized("embed fields", fields, 25)
    return (
        sized("embed title", embed.get("title"), 256)
        + sized("embed description", embed.get("description"), 4096)
        + sized("embed footer", (embed.get("footer") or {}).get("text"), 2048)
        + sized("embed author", (embed.get("author") or {}).get("name"), 256)
        + sum(sized("embed field name", field.get("name"), 256) for field in fields)
        + sum(sized("embed field value", field.get("value"), 1024) for field in fields)
    )


def _check_rows(rows: list[Json]) -> None:
    sized("rows", rows, 5)
    ids = []
    for row in rows:
        require(row.get("type") == 1, "rows: only action rows may be at the top")
        sized("row", row.get("components"), 5, 1)
        for item in row["components"]:
            if item["type"] == 2:
                sized("button label", item.get("label"), 80, 0 if item.get("emoji") else 1)
                _check_emoji(item.get("emoji"))
            else:
                require(len(row["components"]) == 1, "select: it needs a row of its own")
                _check_select(item)
            if item.get("style") == 5:
                sized("button url", item.get("url"), 512, 1)
                require(not item.get("custom_id"), "custom_id: a link button has none")
            else:
                sized("custom_id", item.get("custom_id"), 100, 1)
                ids.append(item["custom_id"])
    distinct("custom_id", ids)


def _check_select(select: Json) -> None:
    require(select["type"] in (3, 5, 6, 7, 8), f"row: it can't hold type {select['type']}")
    sized("select placeholder", select.get("placeholder"), 150)
    most = 25
    if select["type"] == 3:
        most = sized("select options", select.get("options"), 25, 1)
        for option in select["options"]:
            sized("option label", option.get("label"), 100, 1)
            sized("option value", option.get("value"), 100, 1)
            sized("option description", option.get("description"), 100)
            _check_emoji(option.get("emoji"))
        distinct("option value", [option["value"] for option in select["options"]])
        defaults = sum(bool(option.get("default")) for option in select["options"])
        require(defaults <= select.get("max_values", 1), "select: too many defaults")
    wanted = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= wanted[0] <= wanted[1] <= most, f"select: {wanted} values of {most}")


def _check_emoji(emoji: Json | None) -> None:
    if emoji and not emoji.get("id"):
        require(_EMOJI.fullmatch(emoji.get("name") or ""), f"emoji: {emoji} is none")


def check_modal(modal: Json) -> None:
    sized("modal title", modal.get("title"), 45, 1)
    sized("modal custom_id", modal.get("custom_id"), 100, 1)
    sized("modal components", modal.get("components"), 5, 1)
    for holder in modal["components"]:
        sized("modal label", holder.get("label"), 45)
        sized("modal description", holder.get("description"), 100)
        for item in modal_fields(holder):
            sized("custom_id", item.get("custom_id"), 100, 1)
            if item["type"] == 4:
                sized("input label", holder.get("label") or item.get("label"), 45, 1)
                sized("input placeholder", item.get("placeholder"), 100)
                sized("input value", item.get("value"), 4000)
            else:
                _check_select(item)


def modal_fields(holder: Json) -> list[Json]:
    """The inputs in one of a modal's rows or labels."""
    return [holder["component"]] if "component" in holder else holder.get("components", [])


def check_choices(choices: list[Json]) -> int:
    """Check an option's choices, and count the characters that they add to a command."""
    sized("choices", choices, 25)
    return sum(
        sized("choice name", choice.get("name"), 100, 1)
        + sized("choice value", str(choice["value"]), 100)
        for choice in choices
    )


def check_commands(commands: list[Json]) -> None:
    sized("commands", commands, 100)
    distinct("command name", [command["name"] for command in commands])
    for command in commands:
        require(_command_size(command, 0) <= 8000, f"{command['name']}: over 8000 characters")


def _command_size(node: Json, depth: int) -> int:
    name, options = node["name"], node.get("options") or []
    valid = re.fullmatch(r"[-_\w']{1,32}", name) and name == name.lower()
    require(valid, f"command name: {name!r} is not 1 to 32 lower-case letters")
    sized(f"options of {name}", options, 25)
    distinct(f"options of {name}", [option["name"] for option in options])
    nested = [option["type"] in (1, 2) for option in options]
    require(all(nested) or not any(nested), f"{name}: subcommands beside options")
    require(not any(nested) or depth == 0 or (depth, node["type"]) == (1, 2), f"{name}: too deep")
    needed = [bool(option.get("required")) for option in options]
    require(needed == sorted(needed, reverse=True), f"{name}: required options come first")
    require(not (node.get("autocomplete") and node.get("choices")), f"{name}: fixed autocomplete")
    require((node.get("max_length") or 1) <= 6000, f"{name}: max_length is over 6000")
    return (
        len(name)
        + sized(f"description of {name}", node.get("description"), 100, 1)
        + check_choices(node.get("choices") or [])
        + sum(_command_size(option, depth + 1) for option in options)
    )
