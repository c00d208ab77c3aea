"""One day's daily in one server, as its posts tell of it. Only the leaderboard's results count."""

from collections.abc import Collection, Mapping
from datetime import date

from bot.facts.posts import MOST_NAMED, Finisher, Turnout
from bot.facts.ranking import Line, Merit, Tier
from bot.store.accounts.players import names
from bot.store.database import Sql

_BOARD = "p.server_id = :server AND p.board = 'day' AND p.draw = :draw AND p.period = :day"
_RESULT = "r.board = 'dailies' AND r.day = :day AND r.draw = :draw AND r.player_id = p.player_id"
_GAMES = f"""places p CROSS JOIN results r INDEXED BY one_ranked_daily CROSS JOIN games g
    WHERE {_BOARD} AND {_RESULT} AND g.id = r.game_id"""
_ORDER = f"ORDER BY p.{', p.'.join(Merit._fields)}, p.player_id"


class DayBoard:
    """Reads one server's leaderboard for one daily."""

    def __init__(self, sql: Sql, server_id: int, day: date, draw: int) -> None:
        self.sql, self.server_id, self.day, self.draw = sql, server_id, day, draw
        self._values = {"server": server_id, "day": day.isoformat(), "draw": draw}

    async def turnout(self, still_open: bool) -> Turnout:
        statement = f"SELECT stars, count(*) FROM places p WHERE {_BOARD} GROUP BY stars"
        by_stars: dict[int, int] = dict(await self.sql.all(statement, self._values))
        named = await self._named() if by_stars else []
        return Turnout(self.draw, named, by_stars, await self._playing() if still_open else 0)

    async def first_two(self) -> list[Line]:
        statement = f"SELECT {', '.join(Line._fields)} FROM places p WHERE {_BOARD} {_ORDER}"
        return [*map(Line._make, await self.sql.all(f"{statement} LIMIT 2", self._values))]

    async def shortest_wins(self) -> list[tuple[int, int]]:
        """List the two shortest wins without help, each as its game and its moves."""
        return await self.sql.all(
            f"""SELECT g.id, g.moves FROM {_GAMES} AND p.tier = {Tier.WON.value}
            ORDER BY g.moves LIMIT 2""",
            self._values,
        )

    async def cards_home(self) -> int:
        return await self.sql.number(f"SELECT sum(g.home) FROM {_GAMES}", self._values) or 0

    async def losses(self) -> list[tuple[int, int]]:
        """List the games that the solver has looked at, each as its `lost_at` and its moves."""
        statement = f"SELECT lost_at, g.moves FROM {_GAMES} AND lost_at IS NOT NULL"
        return await self.sql.all(statement, self._values)

    async def unsolved(self, most: int) -> list[tuple[int, str, str]]:
        """List games that were played, not won and not yet solved: their ids, decks and logs."""
        return await self.sql.all(
            f"""SELECT g.id, deck, log FROM {_GAMES} AND NOT won AND g.moves AND lost_at IS NULL
            ORDER BY g.id LIMIT :most""",
            self._values | {"most": most},
        )

    async def game_of(self, player_id: int) -> int | None:
        """Find a player's game, if it is on this leaderboard."""
        statement = f"SELECT g.id FROM {_GAMES} AND p.player_id = :player"
        return await self.sql.number(statement, self._values | {"player": player_id})

    async def _named(self) -> list[Finisher]:
        rows = await self.sql.all(
            f"""SELECT game_id, p.{", p.".join(Line._fields)} FROM places p
            CROSS JOIN players CROSS JOIN results r INDEXED BY one_ranked_daily
            WHERE {_BOARD} AND id = p.player_id AND named_in_posts AND {_RESULT}
            {_ORDER} LIMIT {MOST_NAMED}""",
            self._values,
        )
        lines = {game_id: Line(*line) for game_id, *line in rows}
        known = await names(self.sql, self.server_id, (one.player_id for one in lines.values()))
        return [
            Finisher(known[line.player_id], game_id, line)
            for game_id, line in lines.items()
            if line.player_id in known
        ]

    async def _playing(self) -> int:
        playing: int = await self.sql.value(
            """SELECT count(*) FROM listed l CROSS JOIN games g INDEXED BY one_open_game_of_a_kind
            WHERE server_id = :server AND g.player_id = l.player_id AND kind = 'daily'
            AND outcome IS NULL AND ranked AND day = :day AND draw = :draw""",
            self._values,
        )
        return playing


async def named_among(sql: Sql, player_ids: Collection[int]) -> set[int]:
    """Pick out the players who let posts name them."""
    marks = ", ".join("?" * len(player_ids))
    statement = f"SELECT id FROM players WHERE named_in_posts AND id IN ({marks})"
    return set(await sql.column(statement, [*player_ids]))


async def keep_losses(tx: Sql, lost_at: Mapping[int, int]) -> None:
    for game_id, move in lost_at.items():
        await tx.run("UPDATE results SET lost_at = ? WHERE game_id = ?", (move, game_id))
