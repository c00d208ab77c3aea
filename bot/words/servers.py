"""Words for a server's admins."""

from bot.play.servers.refusals import ModeratorRole, NoSuchZone, Reason, WhyNot
from bot.store.ranking.moderation import Ranked
from bot.store.ranking.periods import Leaderboard
from bot.store.servers.roles import Purpose
from bot.words.games import draw_name
from bot.words.phrases import quoted
from bot.words.ranking import points_text
from bot.words.saying import say, say_as, translatable
from engine.phrases import Quoted

# What no role that the bot gives may carry, by discord.py's flag and Discord's own name.
MODERATOR_POWERS = {
    "administrator": translatable("Administrator"),
    "manage_guild": translatable("Manage Server"),
    "manage_roles": translatable("Manage Roles"),
    "manage_channels": translatable("Manage Channels"),
    "ban_members": translatable("Ban Members"),
    "kick_members": translatable("Kick Members"),
    "moderate_members": translatable("Timeout Members"),
    "manage_messages": translatable("Manage Messages"),
    "manage_threads": translatable("Manage Threads"),
    "manage_nicknames": translatable("Manage Nicknames"),
    "manage_webhooks": translatable("Manage Webhooks"),
    "manage_expressions": translatable("Manage Expressions"),
    "manage_events": translatable("Manage Events"),
    "pin_messages": translatable("Pin Messages"),
    "mention_everyone": translatable("Mention Everyone"),
    "view_audit_log": translatable("View Audit Log"),
    "view_guild_insights": translatable("View Server Insights"),
    "mute_members": translatable("Mute Members"),
    "deafen_members": translatable("Deafen Members"),
    "move_members": translatable("Move Members"),
}
_POWERS_SHOWN = 4


def refusal(reason: Reason) -> str:
    match reason:
        case WhyNot.NO_SUCH_HOUR:
            return say("The hour is 0 to 23.")
        case WhyNot.NOTHING_TO_REMOVE:
            return say("That player has no ranked result in this server.")
        case WhyNot.NOTHING_TO_RESTORE:
            return say("That player has no removed result in this server.")
        case WhyNot.NOT_A_RANKED_RESULT:
            return say("That is none of their ranked results. Pick one from the list.")
        case WhyNot.NOT_A_REMOVED_RESULT:
            return say("That is none of their removed results. Pick one from the list.")
        case WhyNot.ALREADY_BARRED:
            return say("That player is already barred.")
        case WhyNot.NOT_BARRED:
            return say("That player isn't barred.")
        case WhyNot.AUTOMATIC_ROLE:
            return say("Discord or an app decides who has that role. Make a plain one for this.")
        case WhyNot.ROLE_IN_USE:
            return say("I use that role for something else. Each purpose needs its own.")
        case WhyNot.ROLE_ABOVE_BOT:
            return say(
                "That role is not below mine. Drag mine above it in Server Settings, under Roles."
            )
        case WhyNot.ROLE_ABOVE_ADMIN:
            return say("That role is not below your highest, so you could not give it yourself.")
        case WhyNot.BOT_CANNOT_MANAGE_ROLES:
            return say("I lack Manage Roles. Grant it to my role in Server Settings, under Roles.")
        case WhyNot.ADMIN_CANNOT_MANAGE_ROLES:
            return say("To choose a role for me to give, you need Manage Roles yourself.")
        case ModeratorRole(powers):
            names = [say(MODERATOR_POWERS[flag]) for flag in powers[:_POWERS_SHOWN]]
            return say(
                "I give no role with a moderator's permissions, in the server or in a channel. "
                "That one has: {permissions}.",
                permissions=", ".join(names + (["…"] if powers[_POWERS_SHOWN:] else [])),
            )
        case NoSuchZone(typed):
            return say(
                "I know no time zone called {typed}. Type a large city near you and pick from the "
                "list, such as Europe/Berlin, or give UTC.",
                typed=quoted(Quoted(typed)),
            )


def purpose_name(purpose: Purpose) -> str:
    match purpose:
        case Purpose.CHAMPION:
            return say("Week's champion")
        case Purpose.WINNER:
            return say("Event winner")
        case Purpose.PING:
            return say("Daily ping")


def result_text(result: Ranked) -> str:
    """It begins with the result's number in every language, so that it can be pasted back."""
    if result.board == Leaderboard.DAILIES:
        kind = say_as("kind of result", "daily")
    elif result.event is not None:
        kind = say_as("kind of result", "event game")
    elif result.race_won:
        kind = say_as("kind of result", "race win")
    else:
        kind = say_as("kind of result", "free game")
    facts = say(
        "{day} {kind}, {draw}, {points}, {outcome}",
        day=result.day,
        kind=kind,
        draw=draw_name(result.draw),
        points=points_text(result.score),
        outcome=say("won") if result.won else say("not won"),
    )
    return f"#{result.game_id}: {facts}"
