"""The daily posts that are kept up to date. Triggers count the changes that may outdate each."""

from datetime import date

from bot.facts.posts import LivePost, Topic
from bot.store.database import Database, Sql
from bot.store.errors import reading_row


async def add(tx: Sql, post: LivePost) -> None:
    """Store a post that is about to be sent, in place of any try that has not arrived."""
    await tx.run(
        """INSERT INTO live_posts
        (server_id, day, channel_id, weekly, topic, pictured, shown)
        VALUES (:server_id, :day, :channel_id, :weekly, :topic, :pictured, :shown)
        ON CONFLICT (server_id, day) DO UPDATE SET channel_id = :channel_id, weekly = :weekly,
        topic = :topic, pictured = :pictured, shown = :shown WHERE message_id IS NULL""",
        _values(post),
    )
    if post.topic is not None:
        earlier = [one for one in await topics(tx, post.server_id) if one != post.topic]
        statement = "UPDATE servers SET topics = ? WHERE id = ?"
        await tx.run(statement, (" ".join([*earlier, post.topic]), post.server_id))


async def topics(sql: Sql, server_id: int) -> list[str]:
    """List the topics that a server's posts have had, the latest last."""
    stored = await sql.value("SELECT topics FROM servers WHERE id = ?", (server_id,))
    return str(stored or "").split()


async def set_message(
    db: Database, server_id: int, day: date, message_id: int, next_edit_at: float
) -> None:
    await db.write(
        "UPDATE live_posts SET message_id = ?, next_edit_at = ? WHERE server_id = ? AND day = ?",
        (message_id, next_edit_at, server_id, day.isoformat()),
    )


async def outdated(sql: Sql, now: float, longest_wait: float, first_open_day: date) -> list[int]:
    """List the posts that may need an edit now. A longer wait means that the clock was set back."""
    return await sql.column(
        """SELECT id FROM live_posts WHERE message_id IS NOT NULL
        AND (changes != changes_shown OR NOT closed AND day < ?)
        AND (next_edit_at <= ? OR next_edit_at > ?) ORDER BY next_edit_at""",
        (first_open_day.isoformat(), now, now + longest_wait),
    )


async def load(sql: Sql, post_id: int) -> LivePost | None:
    statement = f"SELECT {', '.join(LivePost._fields)} FROM live_posts WHERE id = ?"
    for row in await sql.records(statement, (post_id,)):
        with reading_row("live_posts", post_id):
            return LivePost(**row)._replace(
                day=date.fromisoformat(row["day"]),
                weekly=bool(row["weekly"]),
                topic=Topic(row["topic"]) if row["topic"] else None,
                pictured=frozenset(map(int, row["pictured"].split())),
            )
    return None


async def set_next_edit(db: Database, post_id: int, at: float) -> None:
    await db.write("UPDATE live_posts SET next_edit_at = ? WHERE id = ?", (at, post_id))


async def set_shown(db: Database, post: LivePost, closed: bool, next_edit_at: float | None) -> None:
    await db.write(
        """UPDATE live_posts SET shown = :shown, pictured = :pictured, changes_shown = :changes,
        closed = :closed, next_edit_at = coalesce(:next, next_edit_at) WHERE id = :id""",
        _values(post) | {"closed": closed, "next": next_edit_at},
    )


async def remove(db: Database, post_id: int) -> None:
    await db.write("DELETE FROM live_posts WHERE id = ?", (post_id,))


async def forget(tx: Sql, before: date) -> None:
    """Delete the posts before this day, apart from any that are still owed their last edit."""
    await tx.run(
        """DELETE FROM live_posts WHERE day < ?
        AND (message_id IS NULL OR closed AND changes = changes_shown)""",
        (before.isoformat(),),
    )


def _values(post: LivePost) -> dict[str, object]:
    pictured = " ".join(map(str, sorted(post.pictured)))
    return post._asdict() | {"day": post.day.isoformat(), "pictured": pictured}
