"""Words for a server's admins."""

from bot.facts.ranking import Leaderboard, Ranked
from bot.facts.servers import Purpose
from bot.facts.together import Stage
from bot.play.servers.refusals import AdminRefusal, ModeratorRole, NoSuchZone, Reason
from bot.words.games import draw_name
from bot.words.phrases import quoted
from bot.words.ranking import points_text
from bot.words.saying import say, say_as, shortened, translatable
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
_LONGEST_EVENT = 30  # so that a result fits in a list's line


def refusal(reason: Reason) -> str:
    match reason:
        case AdminRefusal.NO_SUCH_HOUR:
            return say("The hour must be between 0 and 23.")
        case AdminRefusal.NOTHING_TO_REMOVE:
            return say("That player has no ranked result in this server.")
        case AdminRefusal.NOTHING_TO_RESTORE:
            return say("That player has no removed result in this server.")
        case AdminRefusal.NOT_A_RANKED_RESULT:
            return say("That isn't one of that player's ranked results. Pick one from the list.")
        case AdminRefusal.NOT_A_REMOVED_RESULT:
            return say("That isn't one of that player's removed results. Pick one from the list.")
        case AdminRefusal.ALREADY_BARRED:
            return say("That player is already barred.")
        case AdminRefusal.NOT_BARRED:
            return say("That player isn't barred.")
        case AdminRefusal.AUTOMATIC_ROLE:
            return say(
                "I can't give out that role, because Discord or an app manages it. Create an "
                "ordinary role and choose that instead."
            )
        case AdminRefusal.ROLE_IN_USE:
            return say(
                "That role is already chosen for another setting on this page. Choose a "
                "different role for each one."
            )
        case AdminRefusal.UNKNOWN_POWERS:
            return say("I won't give out that role until an admin confirms that it is safe.")
        case AdminRefusal.ROLE_ABOVE_BOT:
            return say(
                "I can only manage roles that are below my own. In Server Settings, under Roles, "
                "drag my role above that one."
            )
        case AdminRefusal.ROLE_ABOVE_ADMIN:
            return say("You can only choose a role that is below your own highest role.")
        case AdminRefusal.BOT_CANNOT_MANAGE_ROLES:
            return say(
                "I don't have the Manage Roles permission. Turn it on for my role in Server "
                "Settings, under Roles."
            )
        case AdminRefusal.ADMIN_CANNOT_MANAGE_ROLES:
            return say("You need the Manage Roles permission to choose a role for me to give out.")
        case ModeratorRole(powers):
            names = [say(MODERATOR_POWERS[flag]) for flag in powers[:_POWERS_SHOWN]]
            return say(
                "I don't give out roles that have moderator permissions, even in a single "
                "channel. That role has: {permissions}.",
                permissions=", ".join(names + (["…"] if powers[_POWERS_SHOWN:] else [])),
            )
        case NoSuchZone(typed):
            return say(
                "I don't know a time zone called {typed}. Type a large city near you and pick a "
                "zone from the list, such as Europe/Berlin, or type UTC.",
                typed=quoted(Quoted(typed)),
            )


def purpose_name(purpose: Purpose) -> str:
    match purpose:
        case Purpose.CHAMPION:
            return say("Weekly champion")
        case Purpose.WINNER:
            return say("Event winner")
        case Purpose.PING:
            return say("Daily ping")


def result_text(result: Ranked, marked: bool = False) -> str:
    """Name a result, by its number first so that it can be pasted back. `marked` adds "removed"."""
    outcome = say("won") if result.won else say("not won")
    if result.race:  # a race can be lost with its deal won
        outcome = say("solved") if result.won else say("not solved")
    facts = say(
        "{day} {kind}, {draw}, {points}, {outcome}",
        day=result.day,
        kind=_kind_of(result),
        draw=draw_name(result.draw),
        points=points_text(result.score),
        outcome=outcome,
    )
    if marked and result.removed:
        facts = say("(removed) {result}", result=facts)
    return f"#{result.game_id}: {facts}"


def _kind_of(result: Ranked) -> str:
    if result.board == Leaderboard.DAILIES:
        return say_as("kind of result", "daily")
    if result.event is not None:
        name = shortened(result.event, _LONGEST_EVENT)
        return say("{event}, deal {n}", event=name, n=result.deal or 0)
    if result.race_won:
        return say_as("kind of result", "race win")
    if result.race == Stage.RUNNING:
        return say_as("kind of result", "race in progress")
    if result.race:
        return say_as("kind of result", "race loss")
    return say_as("kind of result", "free game")
