"""The demo over a small bot that sends what a test asks for, and says what it was sent."""

import asyncio
import io

import discord
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.demo.running import run
from bot.signals import stop_on_signals
from bot.ui.core.library import quiet_about_voice

solitaire = app_commands.Group(name="solitaire", description="Toy")
event = app_commands.Group(name="event", description="Events", parent=solitaire)


@solitaire.command()
async def play(interaction):
    await interaction.response.send_message(f"Locale {interaction.locale}")


@solitaire.command()
async def say(interaction, text: str):
    await interaction.response.send_message(text)


@solitaire.command()
async def mention(interaction):
    tree = interaction.client.tree
    (before,), (after,) = await tree.fetch_commands(), await tree.sync()
    assert before.id == after.id
    await interaction.response.send_message(f"Try </solitaire play:{after.id}>")


@solitaire.command()
async def slow(interaction):
    await interaction.response.defer()
    await asyncio.sleep(0.7)
    await interaction.followup.send("At last")


@event.command()
async def create(interaction, name: str, role: discord.Role, channel: discord.TextChannel):
    await channel.send(f"{name} for {role.mention} in {channel.mention}")
    await interaction.response.send_message("Announced", ephemeral=True)


class Form(ui.Modal, title="A form"):
    name = ui.Label(text="Name", component=ui.TextInput(default="Cup"))
    role = ui.Label(text="For", component=ui.RoleSelect(required=True))

    async def on_submit(self, interaction):
        (role,) = self.role.component.values
        await interaction.response.send_message(f"Got {self.name.component.value}, {role}")


class Controls(ui.View):
    @ui.button(label="Form")
    async def form(self, interaction, _):
        await interaction.response.send_modal(Form())

    @ui.button(label="Shuffle")
    async def shuffle(self, interaction, button):
        button.label = "Resign"
        await interaction.response.edit_message(view=self)

    @ui.select(
        placeholder="Number", options=[discord.SelectOption(label=f"No. {n}") for n in range(25)]
    )
    async def number(self, interaction, select):
        await interaction.response.send_message(f"Got {select.values[0]}")

    @ui.select(cls=ui.ChannelSelect, placeholder="Channels", max_values=2)
    async def channels(self, interaction, select):
        await interaction.response.send_message(f"Got {' '.join(c.name for c in select.values)}")

    @ui.select(cls=ui.RoleSelect, placeholder="Role")
    async def role(self, interaction, select):
        await interaction.response.send_message(f"Got {select.values[0].name}")


@solitaire.command()
async def controls(interaction):
    view = Controls().add_item(ui.Button(label="Elsewhere", url="http://127.0.0.1/elsewhere"))
    embed = discord.Embed(title="Title", description="**Bold**").add_field(name="Field", value="7")
    file = discord.File(io.BytesIO(b"<script>1</script>"), "a page.html")
    await interaction.response.send_message("Controls", view=view, embed=embed, file=file)


async def serve(settings, _announce):
    stop = stop_on_signals()
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = settings.api_url, URL(settings.gateway_url)
    quiet_about_voice()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        tree = client.tree = app_commands.CommandTree(client)
        tree.add_command(solitaire)
        await client.login(settings.token)
        await tree.sync()
        connected = asyncio.create_task(client.connect())
        await stop.wait()
    await connected


if __name__ == "__main__":
    run(serve, 0, False, None)
