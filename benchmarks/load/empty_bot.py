"""The baseline: a discord.py bot that answers with nine ready buttons and a ready 30 KiB file.

With the argument `lean` it sends them as Klondike does, in place of discord.py's own way.
"""

import io
import os
import random
import sys

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.loop import run_loop
from bot.ui.core.library import respond

PICTURE = random.Random(0).randbytes(30 * 1024)


class EmptyBot(discord.AutoShardedClient):
    async def setup_hook(self):
        self.buttons = discord.ui.View(timeout=None)
        for number in range(9):
            self.buttons.add_item(discord.ui.Button(label=f"Move {number}", custom_id=str(number)))
        self.buttons.stop()  # so that discord.py stores nothing

    async def on_interaction(self, interaction):
        picture = discord.File(io.BytesIO(PICTURE), "board.png")
        message = {"content": "Your move.", "attachments": [picture], "view": self.buttons}
        if "lean" in sys.argv:
            await respond(interaction, discord.InteractionResponseType.message_update, message)
        else:
            await interaction.response.edit_message(**message)


if __name__ == "__main__":
    Route.BASE = os.environ["KLONDIKE_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["KLONDIKE_GATEWAY_URL"])
    bot = EmptyBot(intents=discord.Intents(guilds=True), max_messages=None, shard_count=1)
    run_loop(bot.start(os.environ["DISCORD_TOKEN"]))
