"""What an admin's private pages have in common."""

from datetime import timedelta

import discord

from bot.ui.core.errors import Declined
from bot.ui.core.messages import has_button
from bot.ui.core.request import Request
from bot.words.saying import say

GRANT_LASTS = timedelta(minutes=15)


def need_admin(request: Request) -> discord.Guild:
    """Discord checks who may use a command, but not who may tap.

    Someone without Manage Server may have been granted the command. Their proof is a button of the
    private page that it gave them, and that proof runs out, as the grant may have been withdrawn.
    """
    interaction, page = request.interaction, request.interaction.message
    guild = interaction.client.get_guild(request.need_server())
    assert guild is not None
    granted = interaction.permissions
    if page is None or granted.manage_guild or granted.administrator:
        return guild
    is_theirs = page.flags.ephemeral and has_button(page, interaction.custom_id)
    if not is_theirs or discord.utils.utcnow() - page.created_at > GRANT_LASTS:
        raise Declined(
            say("That is for this server's admins. If you are one, send the command again.")
        )
    return guild
