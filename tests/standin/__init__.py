"""A stand-in for Discord on 127.0.0.1, for driving the real bot process.

    async with StandIn() as discord, BotProcess(discord, folder):
        ann = discord.player("Ann")
        board = await ann.slash("solitaire new", draw=3).shown()
        tap = await ann.click(board, "Draw")
        print(tap.seconds, board.content, board.labels, discord.calls)
        assert not discord.violations

It follows Discord's published documentation and has never been compared with Discord itself.
Components V2, modals and real rate-limit buckets are not modelled.
"""

from tests.standin.interactions import Interaction, Player, Unanswered
from tests.standin.messages import Message
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

__all__ = ["BotProcess", "Interaction", "Message", "Player", "StandIn", "Unanswered"]
