"""Where dailies' results and finished sets of puzzles were shared."""

from typing import NamedTuple

from bot.store.database import Database, Sql


class Tables(NamedTuple):
    """Where one kind of result and its posts are stored."""

    results: str
    posts: str
    key: str  # the column of `posts` that names a result


DAILIES = Tables("games", "shares", "game_id")
PUZZLES = Tables("puzzle_sets", "puzzle_shares", "set_id")


async def find(sql: Sql, of: Tables, result_id: int, place_id: int) -> tuple[int, int] | None:
    statement = f"SELECT channel_id, message_id FROM {of.posts} WHERE {of.key} = ? AND place_id = ?"
    return await sql.one(statement, (result_id, place_id))


async def save(
    db: Database, of: Tables, result_id: int, place_id: int, post: tuple[int, int]
) -> None:
    # The result may have been erased since it was read.
    await db.write(
        f"""INSERT OR REPLACE INTO {of.posts}
        SELECT id, player_id, ?, ?, ? FROM {of.results} WHERE id = ?""",
        (place_id, *post, result_id),
    )
