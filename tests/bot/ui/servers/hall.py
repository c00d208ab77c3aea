"""A server on the strict stand-in, with an admin, two members and some roles."""

from bot.demo.standin import world
from bot.demo.standin.world import BOT_ID, MANAGE_ROLES
from tests.bot.ranked import add_result, join

HOUR, DAY = 3600, 86400


class Hall:
    def __init__(self, host):
        self.host, self.discord = host, host.discord
        self.server = server = self.discord.servers[0]
        self.lobby = server.channel
        self.admin = self.discord.player("Admin", manager=True)
        self.ann, self.bob = self.discord.player("Ann"), self.discord.player("Bob")
        self.games = world.Channel(world.TEXT, server)
        self.games_thread = world.Channel(world.THREAD, server, self.games)
        for channel in (self.games, self.games_thread):
            server.channels.append(channel)
            self.discord.channels[channel.id] = channel
        self.crown, self.cup = world.Role("Crown"), world.Role("Cup")
        self.staff = world.Role("Staff", MANAGE_ROLES, 5, holders={self.admin.id})
        self.own = world.Role("Klondike", MANAGE_ROLES, 4, holders={BOT_ID}, managed=True)
        server.roles += [self.crown, self.cup, self.staff, self.own]

    async def changed(self):
        """Tell the bot of whatever has changed in the server, and wait until it has heard."""
        name = self.server.name = f"Hall {world.snowflake()}"
        self.discord.gateway.dispatch(self.server, "GUILD_CREATE", self.server.json())
        await self.discord.until(lambda: self.host.bot.get_guild(self.server.id).name == name)

    async def delete(self, channel):
        self.server.channels.remove(channel)
        del self.discord.channels[channel.id]
        self.discord.gateway.dispatch(self.server, "CHANNEL_DELETE", channel.json())
        await self.changed()

    async def read(self, interaction):
        """Its last answer."""
        first = await interaction.shown()
        await self.host.settle()
        return (interaction.followups or [first])[-1]

    async def slash(self, player, name, /, **options):
        return await self.read(player.slash(name, **options))

    async def tap(self, player, message, label):
        return await self.read(player.click(message, label))

    async def choose(self, what, *values):
        """On the setup page, as the admin. Returns the page."""
        page = await self.slash(self.admin, "solitaire-admin setup")
        tab = {"public": "Boards", "champion": "Roles", "winner": "Roles", "ping": "Roles"}.get(
            what
        )
        if tab:
            await self.tap(self.admin, page, tab)
        assert f"k1:setup:{what}:" in [item["custom_id"] for item in page.controls]
        return await self.read(self.admin.press(page, f"k1:setup:{what}:", values))

    async def status(self):
        message = await self.slash(self.admin, "solitaire-admin status")
        return "\n".join([message.content, *(embed["description"] for embed in message.embeds)])

    async def tick(self, seconds=5):
        self.host.clock.now += seconds
        await self.host.settle()
        await self.host.tick()
        await self.host.settle()

    async def result(self, player, day, score, **more):
        async with self.host.db.transaction() as tx:
            await join(tx, self.server.id, player.id, player.name)
            await add_result(tx, player.id, day, score, **more)

    def posts(self, channel=None):
        messages = (channel or self.lobby).messages.values()
        return [message for message in messages if "Daily challenge" in message.content]
