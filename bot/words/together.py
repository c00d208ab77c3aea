"""Turns and credits in co-op, and why something in a race or a co-op game was refused."""

from bot.play.together.races import MAX_MINUTES, MAX_RACERS, MIN_RACERS
from bot.play.together.refusals import NeverStarted, NotYourTurn, Reason, WhyNot
from bot.play.together.turns import MAX_SEATS, Team
from bot.store.together.coops import Coop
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
            "Turn: **{name}**, of {n} player. End of the turn: {when}",
            "Turn: **{name}**, of {n} players. End of the turn: {when}",
            seats,
            name=verbatim(coop.names.get(turn.player_id, "")),
            when=moment(turn.until),
        )
    if not seats:
        return say("Taking turns: nobody has joined. Tap **Join** for a turn.")
    if seats == 1:
        return say("Taking turns: 1 joined. Tap **Join** for a turn.")
    return say("Taking turns: {n} joined, and any of them may move next.", n=seats)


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
            return say("It isn't your turn. End of this turn: {when}", when=moment(until))
        case WhyNot.RACE_GONE:
            return say("That race no longer exists.")
        case WhyNot.RACE_ELSEWHERE:
            return say("That race belongs to another server.")
        case WhyNot.RACE_NEEDS_WINNABLE:
            return say("A race is always on a winnable deal: choose easy, medium or hard.")
        case WhyNot.RACE_LENGTH:
            return say("A race lasts 1 to {n} minutes.", n=MAX_MINUTES)
        case WhyNot.RACE_KEPT_TO_CHAT:
            return say("The host has kept this race to chat, where `/solitaire play` shows it.")
        case WhyNot.RACE_FULL:
            return say("This race is full: it takes {n} players.", n=MAX_RACERS)
        case WhyNot.ALREADY_RACING:
            return say("You are already in this race.")
        case WhyNot.NOT_RACING:
            return say("You aren't in this race.")
        case WhyNot.ONLY_WATCHING:
            return say("You aren't in this race, but you can have a game of your own.")
        case WhyNot.NOT_HOST:
            return say("Only the host or a moderator can start the race.")
        case WhyNot.TOO_FEW_RACERS:
            return say("A race needs at least {n} players.", n=MIN_RACERS)
        case WhyNot.RACE_NOT_STARTED:
            return say("The race hasn't started yet. Tap **My board** again once it has.")
        case WhyNot.RACE_STARTED:
            return say("This race has already started.")
        case WhyNot.RACE_OVER:
            return say("This race is over. Open a new one with `/solitaire race`.")
        case WhyNot.RACE_FINISHED_FOR_YOU:
            return say("Your game in this race is over, and nobody is waiting for you.")
        case WhyNot.RACE_DEAL_SECRET:
            return say("A race's deal can be tried once the race is over.")
        case WhyNot.COOP_ELSEWHERE:
            return say("That co-op game belongs to another channel.")
        case WhyNot.COOP_FULL:
            return say("This game is full: {n} players take turns at most.", n=MAX_SEATS)
        case WhyNot.NO_TURNS:
            return say("Anyone may move in this game: there is nothing to join.")
        case WhyNot.ALREADY_SEATED:
            return say("You have already joined.")
        case WhyNot.NOT_SEATED:
            return say("You haven't joined this game.")
        case WhyNot.JOIN_FOR_A_TURN:
            return say("Players take turns in this game. Tap Join to get one.")
        case WhyNot.NOT_YOURS_TO_UNDO:
            return say("Only the starter or a moderator can undo someone else's move.")
        case WhyNot.NOT_YOURS_TO_RESTART:
            return say("Only the starter or a moderator can restart a co-op game.")
        case WhyNot.NOT_YOURS_TO_REWIND:
            return say("Only the starter or a moderator can rewind a co-op game.")
        case WhyNot.NOT_YOURS_TO_RESIGN:
            return say(
                "Only the starter or a moderator can resign a co-op game. "
                "After a day without a move, anyone can."
            )
