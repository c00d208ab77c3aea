"""Killing the bot while people play in chat and at the table, free games, dailies and events."""

import asyncio
import random
from contextlib import suppress

from engine import deck_text, numbered_deck
from tests.faults.audit import Audit, Shown
from tests.faults.scene import SMALL, query
from tests.standin.guests import Guest, Turn, hold_event
from tests.standin.table_guests import TableGuest, browsers, table_settings

ON_EACH_SCREEN = 10
EVENT_DEALS_AHEAD = 5
TURNS = range(10, 40)  # in chat between two kills
MOST_TURNS = 75  # for one guest between two kills: fewer than a page may ask at once


def settings():
    return SMALL | table_settings()


class Killing:
    """Games are short, so that kills also fall on deals, endings and results."""

    def __init__(self, bot, seed=0):
        self.bot, self.audit, self.shown = bot, Audit(), Shown(bot.discord)
        self._luck = random.Random(seed)
        self._killed = False

    async def run(self, times):
        """On a bot that was started with `settings()`. It is left dead."""
        discord = self.bot.discord
        async with browsers(self.bot) as http:
            chat, tables = [], []
            for n in range(ON_EACH_SCREEN):
                habits = {"seed": self._luck.random(), "patience": 1 + n, "events": True}
                # Or most would be waiting for the solver at a kill, and few writing.
                habits |= {"hints": n == 0, "solved": n == 1}
                chat.append(Guest(discord.player(f"Guest {n}"), **habits))
                tables.append(TableGuest(discord.player(f"Visitor {n}"), http, **habits))
            await self._deal_ahead(chat + tables)
            for number in range(times):
                if number:
                    await self.bot.start()
                await self._play_and_kill(chat, tables)
                await self.shown.check(self.bot, self.audit)
        await self.shown.check(self.bot, self.audit, everything=True)
        return self.audit

    async def _deal_ahead(self, guests):
        """A bot lives for about a second here, which is often too short for the solver."""
        discord = self.bot.discord
        await hold_event(discord, discord.servers[0])
        for number in range(1, EVENT_DEALS_AHEAD + 1):
            deck = deck_text(numbered_deck(number))
            query(
                self.bot, f"INSERT INTO event_deals SELECT id, {number}, '{deck}', '' FROM events"
            )
        # Its par is found by a plain worker of low priority, beside other bots.
        await discord.player("Early").slash("solitaire daily").shown(timeout=300)
        for guest in guests:
            await guest.player.slash("solitaire new", difficulty="random").shown()
        for guest in guests[::5]:  # which leaves their free games waiting
            page = await guest.player.slash("solitaire event").shown()
            play = next(label for label in page.labels if label.startswith("Play"))
            await guest.player.click(page, play).shown()

    async def _play_and_kill(self, chat, tables):
        await asyncio.gather(*map(self._sit_down, tables))
        self._killed = False
        enough = self.audit.turns["chat"] + self._luck.choice(TURNS)
        tasks = [asyncio.create_task(self._play("chat", guest)) for guest in chat]
        tasks += [asyncio.create_task(self._play("table", guest)) for guest in tables]
        try:
            await self.bot.discord.until(lambda: self.audit.turns["chat"] >= enough, 120)
            await asyncio.sleep(self._luck.uniform(0, 0.02))
            self._killed = True
            await self.bot.kill()
            self.audit.kills += 1
            await asyncio.sleep(0.05)  # answers that were on their way still count as shown
        finally:
            for task in tasks:
                task.cancel()
            for task in tasks:
                with suppress(asyncio.CancelledError):
                    await task

    async def _sit_down(self, guest):
        """A table sends the ask that the kill cut off again, which must not make a second move."""
        before = self._note("table", guest.board)
        await guest.sit_down()
        self.audit.check_step("table", before, self._note("table", guest.board))

    async def _play(self, screen, guest):
        shown = self._note(screen, guest.board)
        for _ in range(MOST_TURNS):
            if self._killed:
                return
            try:
                turn = await guest.turn()
            except asyncio.CancelledError:
                turn = Turn(guest.doing, "unanswered", 0)
            before, shown = shown, self._note(screen, guest.board)
            self.audit.check_step(screen, before, shown)
            if self._killed and turn.outcome == "unanswered":
                self.audit.cut_off[f"{screen} {turn.kind}"] += 1
                return
            self.audit.turns[screen] += 1
            if turn.outcome in ("error", "refused"):
                self.audit.faults.append(f"an answer that is a failure, {screen}: {turn}")
            await self._keep_pace(screen)

    async def _keep_pace(self, screen):
        """The table is far quicker, and would use its turns up long before the kill."""
        turns = self.audit.turns
        while screen == "table" and turns["table"] > 2 * turns["chat"] and not self._killed:
            await asyncio.sleep(0.005)

    def _note(self, screen, board):
        """Returns the game that is shown, and its version unless it has ended."""
        if board is None:
            return None, None
        return (self.shown.at_table if screen == "table" else self.shown.in_chat)(board)
