"""Holding a killed bot's database against itself, and against what its players were shown."""

import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from bot.facts.ranking import Period
from bot.pages.actions import Replay, Share, TapBoard, TryDeal
from bot.store import games
from bot.store.database import Database
from bot.ui.core.ids import read_id
from bot.web.piles import piles_of
from bot.words.figures import duration
from bot.words.games import moves_count
from bot.words.piles import alt_text
from engine.view import view_of
from tests.standin.guests import is_board

_FAULTS = {
    "integrity": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "a broken reference": "PRAGMA foreign_key_check",
    "a damaged game": "SELECT id FROM games WHERE outcome = 'damaged'",
    # A free deal that was passed over untouched has none.
    "not one result for one ended game": """SELECT id FROM games
        WHERE (outcome IS NOT NULL AND (outcome, version, kind) != ('replaced', 0, 'free'))
        != (SELECT count(*) FROM results WHERE game_id = games.id)""",
    "a total that is not its results' sum": f"""SELECT * FROM (
        SELECT player_id, board, draw, sum(points), count(*) FROM (
            SELECT *, own_score AS points, row_number() OVER (
                PARTITION BY player_id, board, draw ORDER BY own_score DESC) AS n
            FROM results WHERE board IN ('dailies', 'free'))
        WHERE n <= {Period.ALL.best} GROUP BY 1, 2, 3
        EXCEPT SELECT player_id, board, draw, -negated_points, counted FROM standings
        WHERE period = 'all')""",
    "an event's game that is not entered with its points": """SELECT id FROM games
        LEFT JOIN event_games e ON game_id = id WHERE kind = 'event'
        AND (game_id IS NULL OR points IS NOT iif(outcome IS NULL, NULL, own_score))""",
    "an event's attempts that are not its games": """SELECT id FROM events
        WHERE (SELECT total(begun) FROM event_attempts WHERE event_id = id)
        != (SELECT count(*) FROM event_games WHERE event_id = id)""",
    "an event's standing that is not its games' sum": """WITH sums AS (
            SELECT event_id, e.player_id, -sum(own_score), -sum(won), sum(own_moves), count(*)
            FROM event_games e JOIN results USING (game_id) GROUP BY 1, 2)
        SELECT * FROM (SELECT * FROM sums EXCEPT SELECT * FROM entrants)
        UNION ALL SELECT * FROM (SELECT * FROM entrants EXCEPT SELECT * FROM sums)""",
}


@dataclass
class Audit:
    faults: list = field(default_factory=list)
    kills: int = 0
    turns: Counter = field(default_factory=Counter)  # answered, by screen
    cut_off: Counter = field(default_factory=Counter)  # in flight at a kill, by screen and kind
    boards: Counter = field(default_factory=Counter)  # checked, by screen and kind of game
    ahead: Counter = field(default_factory=Counter)  # saved, and killed before it was shown
    results: int = 0
    steps: Counter = field(default_factory=Counter)  # checked for a doubled move, by screen

    def check_step(self, screen, before, after):
        """Compare the (game, version) that a player tapped with the next that they were shown.

        However often the tap was sent, and whatever was killed meanwhile, it is one move at most.
        """
        if before[0] == after[0] and None not in (*before, *after):
            self.steps[screen] += 1
            if after[1] > before[1] + 1:
                self.faults.append(f"a doubled move, {screen}: from {before} to {after}")


class Shown:
    """What one bot's players have been shown. Each board is checked at the kill that follows it."""

    def __init__(self, discord):
        self._discord = discord
        self._at_tables = {}  # the last board of each game
        self._game_on = {}  # by message, since an event's result names no game
        self._checked = {}

    def at_table(self, board):
        """Returns the game, and its version unless it has ended."""
        self._at_tables[board["game"]] = board
        return board["game"], None if board["outcome"] else board["version"]

    def in_chat(self, message):
        """Returns the game on it, and its version unless it has ended."""
        actions = [read_id(item["custom_id"]) for item in message.controls if "custom_id" in item]
        for action in actions:
            if isinstance(action, TapBoard | TryDeal | Share | Replay):
                self._game_on[message.id] = action.game_id
                return action.game_id, action.version if isinstance(action, TapBoard) else None
        return self._game_on[message.id], None

    async def check(self, bot, audit, everything=False):
        """Look at a copy, so that the bot has to recover the real files by itself."""
        if everything:
            self._checked.clear()
        with tempfile.TemporaryDirectory() as folder:
            for file in bot.folder.glob(f"{bot.database.name}*"):
                shutil.copy(file, folder)
            db = await Database.open(Path(folder, bot.database.name))
            try:
                audit.results = await db.read.value("SELECT count(*) FROM results")
                for fault, query in _FAULTS.items():
                    audit.faults += [f"{fault}: {row}" for row in await db.read.all(query)]
                await self._check_boards(db.read, audit, counted=not everything)
            finally:
                await db.close()

    async def _check_boards(self, sql, audit, counted):
        boards = [
            ("table", game_id, None if board["outcome"] else board["version"], board, _fits_table)
            for game_id, board in self._at_tables.items()
            if self._is_new(("table", game_id), board)
        ] + [
            ("chat", *self.in_chat(message), message, _fits_message)
            for channel in self._discord.channels.values()
            for message in filter(is_board, channel.messages.values())
            if self._is_new(("chat", message.id), message.rows)
        ]
        for screen, game_id, version, board, fits in boards:
            saved = await games.load(sql, game_id)
            ahead = saved and version is not None and _progress(saved, version)
            if not (ahead or (saved and version in (None, saved.version) and fits(saved, board))):
                audit.faults.append(f"shown and then lost, {screen}: {board}")
            elif counted:
                audit.boards[f"{screen} {saved.kind}"] += 1
                audit.ahead.update([f"{screen} {ahead}"] if ahead else [])

    def _is_new(self, key, state):
        before, self._checked[key] = self._checked.get(key), state
        return before != state


def _progress(saved, version):
    """What was saved after this version of an open game was shown, if anything."""
    if saved.outcome and saved.version >= version:
        return "ending"
    return "move" if saved.version > version else None


def _fits_table(saved, board):
    stored = saved.version, saved.outcome or "", piles_of(view_of(saved.game.position))
    return stored == (board["version"], board["outcome"], board["piles"])


def _fits_message(saved, message):
    if "More" in message.labels:
        return message.files[0].alt_text == alt_text(view_of(saved.game.position), tray=True)
    figures = [f"Score {saved.score:,}"]
    if saved.ranked and saved.count.score != saved.score:
        figures.append(f"Counts as {saved.count.score:,}")
    figures += [f"Par {saved.par:,}"] if saved.par else []
    figures = " · ".join([*figures, moves_count(saved.game.moves), duration(saved.seconds)])
    return saved.outcome is not None and figures in message.content
