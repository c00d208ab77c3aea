"""Turns and credits in co-op, and why something in a race or a co-op game was refused."""

from bot.facts.together import Coop
from bot.play.together.races import MAX_MINUTES, MAX_RACERS, MIN_RACERS
from bot.play.together.refusals import GroupRefusal, NeverStarted, NotYourTurn, Reason
from bot.play.together.turns import MAX_SEATS, Team
from bot.words.figures import dotted, moment
from bot.words.games import moves_count
from bot.words.races import remark_text
from bot.words.saying import say, say_count, verbatim

_SHARES_SHOWN = 25


def turns(team: Team) -> str:
    """Empty in a game without turns."""
    (coop, turn), seats = team, len(team.coop.seats)
    if not coop.turns:
        return ""
    if turn is not None:
        return say_count(
            "It's **{name}**'s turn ({n} player has joined). Deadline to move: {when}",
            "It's **{name}**'s turn ({n} players have joined). Deadline to move: {when}",
            seats,
            name=verbatim(coop.names.get(turn.player_id, "")),
            when=moment(turn.until),
        )
    if not seats:
        return say(
            "Players take turns in this game, but nobody has joined yet. Tap **Join** to play."
        )
    if seats == 1:
        return say(
            "Players take turns in this game, and one has joined so far. Tap **Join** to play."
        )
    return say(
        "Players take turns in this game. Any of the {n} who have joined can move next.", n=seats
    )


def contributions(coop: Coop) -> list[str]:
    lines = [
        dotted(
            say("**{name}**", name=verbatim(coop.names.get(share.player_id, ""))),
            moves_count(share.moves),
            say("{n} turned up", n=share.turned),
            say("{n} sent home", n=share.home),
        )
        for share in coop.shares[:_SHARES_SHOWN]
    ]
    if len(coop.shares) > _SHARES_SHOWN:
        lines.append(say("…and {n} more.", n=len(coop.shares) - _SHARES_SHOWN))
    return lines


def refusal(reason: Reason) -> str:
    match reason:
        case NeverStarted(remark):
            again = say("Open a new one with `/solitaire race`.")
            return " ".join([say("This race never started."), remark_text(remark), again])
        case NotYourTurn(until):
            return say("It isn't your turn. The current turn ends: {when}", when=moment(until))
        case GroupRefusal.RACE_GONE:
            return say("That race no longer exists.")
        case GroupRefusal.RACE_ELSEWHERE:
            return say("That race belongs to another server.")
        case GroupRefusal.RACE_NEEDS_WINNABLE:
            return say(
                "A race can't use a random shuffle, because its deal must be winnable. Choose "
                "easy, medium or hard."
            )
        case GroupRefusal.RACE_LENGTH:
            return say("A race lasts 1 to {n} minutes.", n=MAX_MINUTES)
        case GroupRefusal.RACE_KEPT_TO_CHAT:
            return say(
                "The host turned off browser play for this race. Use `/solitaire play` in "
                "Discord to see your board."
            )
        case GroupRefusal.RACE_FULL:
            return say("This race is full: it takes {n} players.", n=MAX_RACERS)
        case GroupRefusal.ALREADY_RACING:
            return say("You are already in this race.")
        case GroupRefusal.NOT_RACING:
            return say("You aren't in this race.")
        case GroupRefusal.LEFT_RACE:
            return say("You have left this race.")
        case GroupRefusal.ONLY_WATCHING:
            return say("You aren't in this race, but you can have a game of your own.")
        case GroupRefusal.NOT_HOST:
            return say("Only the host or a moderator can start the race.")
        case GroupRefusal.TOO_FEW_RACERS:
            return say("A race needs at least {n} players.", n=MIN_RACERS)
        case GroupRefusal.RACE_NOT_STARTED:
            return say("The race hasn't started yet. Tap **My board** again once it has.")
        case GroupRefusal.RACE_STARTED:
            return say("This race has already started.")
        case GroupRefusal.RACE_OVER:
            return say("This race is over. Open a new one with `/solitaire race`.")
        case GroupRefusal.RACE_FINISHED_FOR_YOU:
            return say("Your game in this race is already over, so you don't need to leave.")
        case GroupRefusal.RACE_DEAL_SECRET:
            return say("You can try this deal once the race is over.")
        case GroupRefusal.COOP_ELSEWHERE:
            return say("That co-op game belongs to another channel.")
        case GroupRefusal.COOP_FULL:
            return say("This game is full. The limit is {n} players.", n=MAX_SEATS)
        case GroupRefusal.NO_TURNS:
            return say("You don't need to join or leave this game. Anyone can make a move.")
        case GroupRefusal.ALREADY_SEATED:
            return say("You have already joined.")
        case GroupRefusal.NOT_SEATED:
            return say("You haven't joined this game.")
        case GroupRefusal.JOIN_FOR_A_TURN:
            return say("Players take turns in this game. Tap Join to get one.")
        case GroupRefusal.NOT_YOURS_TO_UNDO:
            return say(
                "Only a moderator or the player who started this game can undo someone else's move."
            )
        case GroupRefusal.NOT_YOURS_TO_RESTART:
            return say("Only a moderator or the player who started this game can restart it.")
        case GroupRefusal.NOT_YOURS_TO_REWIND:
            return say("Only a moderator or the player who started this game can rewind it.")
        case GroupRefusal.NOT_YOURS_TO_RESIGN:
            return say(
                "Only a moderator or the player who started this game can resign it. If nobody "
                "moves for a day, anyone can."
            )
