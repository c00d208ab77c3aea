"""A stand-in for Discord on 127.0.0.1, for driving the real bot process.

    async with StandIn() as discord, BotProcess(discord, folder):
        ann = discord.player("Ann")
        board = await ann.slash("solitaire new", draw=3).shown()
        tap = await ann.click(board, "Draw")
        print(tap.seconds, board.content, board.labels, discord.calls)
        assert not discord.violations

Discord's side of it is in bot/demo/standin/, which the demo runs on too.
"""

from bot.demo.standin.interactions import Interaction, Unanswered
from bot.demo.standin.players import Player
from bot.demo.standin.world import Message
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

__all__ = ["BotProcess", "Interaction", "Message", "Player", "StandIn", "Unanswered"]
