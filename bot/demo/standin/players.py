"""A user, and what Discord's app sends when they type a command or press a button."""

from collections.abc import Callable, Mapping, Sequence

from bot.demo.standin import world
from bot.demo.standin.interactions import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    SUBMIT,
    Interaction,
    context_of,
)
from bot.demo.standin.limits import Json, modal_fields
from bot.demo.standin.state import State
from bot.demo.standin.world import Channel, Message, Role, snowflake, user_json

BUTTON, STRING_SELECT, TEXT_INPUT = 2, 3, 4


class Player:
    """A user who acts in `channel`. What Discord's app would not send raises an error."""

    def __init__(
        self,
        discord: State,
        name: str,
        channel: Channel,
        manager: bool = False,
        user_id: int | None = None,
        locale: str = "en-US",
    ) -> None:
        self.discord, self.name, self.channel, self.locale = discord, name, channel, locale
        self.id = user_id or snowflake()
        self.permissions = world.EVERYONE | (world.MANAGE_SERVER if manager else 0)
        self.json = discord.users[self.id] = user_json(self.id, name)
        self.send: Callable[[Interaction, Json], None] = discord.send_interaction
        self.on_settled: Callable[[Interaction], None] = discord.on_settled

    def slash(self, path: str, /, **options: object) -> Interaction:
        """Send a command, as in `slash("solitaire stats", player=bob)`."""
        return Interaction(self, self.channel, COMMAND, path, self._command(path, options))

    def autocomplete(self, path: str, focused: str, text: str, /, **options: object) -> Interaction:
        data = self._command(path, options | {focused: text}, focused)
        return Interaction(self, self.channel, AUTOCOMPLETE, f"{path} {focused}", data)

    def click(self, message: Message, label: str) -> Interaction:
        if label not in message.labels:
            raise LookupError(f"{message} has no button {label!r}")
        button = next(item for item in message.controls if item.get("label") == label)
        return self.press(message, button["custom_id"])

    def select(self, message: Message, label: str) -> Interaction:
        """Pick the option with this label, in whichever select has it."""
        for item in message.controls:
            for option in item.get("options", ()):
                if option["label"] == label and not item.get("disabled"):
                    return self.press(message, item["custom_id"], [option["value"]])
        raise LookupError(f"{message} has no option {label!r}")

    def press(
        self, message: Message, custom_id: str, values: Sequence[object] | None = None
    ) -> Interaction:
        """Send any id, whether the message has it or not. A value may be a Channel or a Role."""
        data: Json = {"custom_id": custom_id, "component_type": BUTTON}
        if values is not None:
            kinds = (i["type"] for i in message.controls if i.get("custom_id") == custom_id)
            data["component_type"] = next(kinds, STRING_SELECT)
            data["values"] = [self._sent(value, data) for value in values]
        name = "button" if values is None else "select"
        return Interaction(self, message.channel, COMPONENT, name, data, message)

    def submit(self, opener: Interaction, values: Mapping[str, Sequence[object]]) -> Interaction:
        """Send the modal that `opener` got: by custom_id, an input's text or a select's list."""
        if opener.modal is None:
            raise LookupError(f"{opener} opened no modal")
        data: Json = {"custom_id": opener.modal["custom_id"], "components": []}
        for holder in opener.modal["components"]:
            fields = []
            for item in modal_fields(holder):
                field, given = {key: item[key] for key in ("type", "custom_id")}, item["custom_id"]
                if item["type"] == TEXT_INPUT:
                    field["value"] = values.get(given, item.get("value") or "")
                else:
                    field["values"] = [self._sent(value, data) for value in values.get(given, ())]
                fields.append(field)
            held = {"component": fields[0]} if "component" in holder else {"components": fields}
            data["components"].append({"type": holder["type"]} | held)
        return Interaction(self, opener.channel, SUBMIT, "modal", data, opener.clicked)

    def _command(self, path: str, values: Mapping[str, object], focused: str = "") -> Json:
        top, *below = path.split()
        node = command = _named(self.discord.commands, top)
        if context_of(self.channel) not in (command.get("contexts") or (0, 1)) or not (
            self.channel.has_bot or 1 in (command.get("integration_types") or ())
        ):
            raise LookupError(f"/{top} is not offered in this channel")
        data: Json = {"id": command["id"], "name": top, "type": 1}
        leaf = data
        for name in below:
            node = _named(node.get("options", ()), name)
            leaf["options"] = [{"name": name, "type": node["type"]}]
            leaf = leaf["options"][0]
        leaf["options"] = []
        for name, value in values.items():
            option = _named(node.get("options", ()), name)
            if option.get("choices") and value not in [c["value"] for c in option["choices"]]:
                raise LookupError(f"{name} has no choice {value!r}")
            given = {"name": name, "type": option["type"], "value": self._sent(value, data)}
            leaf["options"].append(given | {"focused": True} if name == focused else given)
        return data

    def _sent(self, value: object, data: Json) -> object:
        """Encode a value. A user, channel or role goes as its id, described under `resolved`."""
        if not isinstance(value, Player | Channel | Role):
            return value
        key, resolved = str(value.id), data.setdefault("resolved", {})
        if isinstance(value, Channel):
            permissions = {"permissions": str(self.permissions)}
            resolved.setdefault("channels", {})[key] = value.json() | permissions
        elif isinstance(value, Role):
            resolved.setdefault("roles", {})[key] = value.json()
        else:
            resolved.setdefault("users", {})[key] = value.json
            if server := self.channel.server:
                member = server.member_json(value.json, permissions=str(value.permissions))
                del member["user"]
                resolved.setdefault("members", {})[key] = member
        return key


def _named(entries: Sequence[Json], name: str) -> Json:
    for entry in entries:
        if entry["name"] == name:
            return entry
    raise LookupError(f"The bot registered nothing called {name!r} there")
