"""Players, and the interactions that they start."""

import asyncio
import secrets
import time

from tests.standin import world
from tests.standin.limits import DEADLINE, FILE_SIZE
from tests.standin.world import BOT_ID, DM, Channel, member_json, snowflake, user_json

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4


class Unanswered(AssertionError):
    """The player saw "This interaction failed"."""


class Interaction:
    """It is sent when made, so taps can overlap. Await it for the bot's first answer."""

    def __init__(self, player, channel, kind, name, data, clicked=None):
        self.player, self.channel, self.kind, self.name = player, channel, kind, name
        self.id, self.token = snowflake(), "aW50ZXJhY3Rpb246" + secrets.token_hex(70)
        self.clicked = clicked and channel.messages.get(clicked.id, clicked)
        self.answer = None  # the callback's type
        self.seconds = None  # until the callback
        self.message = None  # the one that the callback sent or stands for
        self.followups = []
        self.choices = None
        self.expired = False  # set it to have the token refused
        self.excused = False  # a fault was injected, so a late or second answer is no violation
        self._first_shown = None
        self._settled, self._visible = asyncio.Event(), asyncio.Event()
        self._timer = asyncio.get_running_loop().call_later(DEADLINE, self._give_up)
        self.sent_at = time.monotonic()
        player.discord.send_interaction(self, self._json(data, clicked))

    def __repr__(self):
        return f"<{self.name!r} by {self.player.name}>"

    def __await__(self):
        yield from self._settled.wait().__await__()
        if self.answer is None:
            raise Unanswered(f"{self} got no answer within {DEADLINE} s")
        return self

    async def shown(self, timeout=30):
        """The first message that the player gets to read, also after a deferral."""
        await self
        await asyncio.wait_for(self._visible.wait(), timeout)
        return self._first_shown

    def answered(self, answer):
        self.answer, self.seconds = answer, time.monotonic() - self.sent_at
        self._timer.cancel()
        self._settled.set()

    def show(self, message):
        self._first_shown = self._first_shown or message
        self._visible.set()

    def origin(self):
        """What a message says of the interaction that made it."""
        metadata = {"id": str(self.id), "type": self.kind, "user": self.player.json}
        return {
            "webhook_id": str(BOT_ID),
            "application_id": str(BOT_ID),
            "interaction_metadata": metadata | {"authorizing_integration_owners": self._owners()},
        }

    def _give_up(self):
        self.player.discord.unanswered.append(self)
        self._settled.set()

    def _owners(self):
        server = self.channel.server
        if not (self.channel.has_bot or (server and server.has_commands)):
            return {"1": str(self.player.id)}
        return {"0": str(server.id) if server else "0"}

    def _json(self, data, clicked):
        channel, player = self.channel, self.player
        payload = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel": channel.json(),
            "channel_id": str(channel.id),
            "context": context_of(channel),
            "locale": "en-US",
            "app_permissions": str(channel.bot_permissions),
            "authorizing_integration_owners": self._owners(),
            "attachment_size_limit": FILE_SIZE,
            "entitlements": [],
        }
        if clicked:
            payload["message"] = clicked.json()
        if channel.server is None:
            return payload | {"user": player.json}
        return payload | {
            "guild_id": str(channel.server.id),
            "guild": {"id": str(channel.server.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": member_json(user=player.json, permissions=str(player.permissions)),
        }


def context_of(channel):
    return 0 if channel.server else 1 if channel.type == DM else 2


class Player:
    """Commands go to `channel`; set it to move. What Discord's app would not send is an error."""

    def __init__(self, discord, name, channel, manager=False, user_id=None):
        self.discord, self.name, self.channel = discord, name, channel
        self.id = user_id or snowflake()
        self.permissions = world.EVERYONE | (world.MANAGE_SERVER if manager else 0)
        self.json = user_json(self.id, name)

    def slash(self, path, /, **options):
        """`slash("solitaire stats", player=bob)`"""
        return Interaction(self, self.channel, COMMAND, path, self._command(path, options))

    def autocomplete(self, path, focused, text, /, **options):
        data = self._command(path, options | {focused: text}, focused)
        return Interaction(self, self.channel, AUTOCOMPLETE, f"{path} {focused}", data)

    def click(self, message, label):
        if label not in message.labels:
            raise LookupError(f"{message} has no button {label!r}")
        button = next(item for item in message.controls if item.get("label") == label)
        return self.press(message, button["custom_id"])

    def select(self, message, label):
        """Pick the option with this label, in whichever select has it."""
        for item in message.controls:
            for option in item.get("options", ()):
                if option["label"] == label and not item.get("disabled"):
                    return self.press(message, item["custom_id"], [option["value"]])
        raise LookupError(f"{message} has no option {label!r}")

    def press(self, message, custom_id, values=None):
        """Send any id, whether the message has it or not."""
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        name = "button" if values is None else "select"
        return Interaction(self, message.channel, COMPONENT, name, data, message)

    def _command(self, path, values, focused=None):
        top, *below = path.split()
        node = command = _named(self.discord.commands, top)
        if context_of(self.channel) not in (command.get("contexts") or (0, 1)) or not (
            self.channel.has_bot or 1 in (command.get("integration_types") or ())
        ):
            raise LookupError(f"/{top} is not offered in this channel")
        data = leaf = {"id": command["id"], "name": top, "type": 1}
        for name in below:
            node = _named(node.get("options", ()), name)
            leaf["options"] = [{"name": name, "type": node["type"]}]
            leaf = leaf["options"][0]
        leaf["options"] = []
        for name, value in values.items():
            option = _named(node.get("options", ()), name)
            if option.get("choices") and value not in [c["value"] for c in option["choices"]]:
                raise LookupError(f"{name} has no choice {value!r}")
            if isinstance(value, Player | Channel):
                self._resolve(data.setdefault("resolved", {}), value)
                value = str(value.id)
            given = {"name": name, "type": option["type"], "value": value}
            leaf["options"].append(given | {"focused": True} if name == focused else given)
        return data

    def _resolve(self, resolved, value):
        key = str(value.id)
        if isinstance(value, Channel):
            permissions = {"permissions": str(self.permissions)}
            resolved.setdefault("channels", {})[key] = value.json() | permissions
            return
        resolved.setdefault("users", {})[key] = value.json
        if self.channel.server:
            member = member_json(permissions=str(value.permissions))
            resolved.setdefault("members", {})[key] = member


def _named(entries, name):
    for entry in entries:
        if entry["name"] == name:
            return entry
    raise LookupError(f"The bot registered nothing called {name!r} there")
