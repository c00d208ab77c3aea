"""Who may use an admin's private pages."""

from datetime import timedelta

import discord

from bot.pages.request import Declined
from bot.ui.core.sent import has_button
from bot.ui.request import ChatRequest
from bot.words.saying import say

GRANT_LASTS = timedelta(minutes=15)


def need_admin(request: ChatRequest) -> discord.Guild:
    """Return the server, or raise Declined. Discord checks commands, but not taps.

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
            say(
                "Only this server's admins can use that. If you are an admin, run the command "
                "again to get a new page."
            )
        )
    return guild
