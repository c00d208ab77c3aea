"""The connections: one that writes, one for quick reads and one for reports."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeAlias, cast

import aiosqlite

from bot.store.errors import DAMAGE_REMEDY, Damaged, StoreError, is_corruption
from bot.store.upgrade import upgrade

_log = logging.getLogger(__name__)

Row: TypeAlias = tuple[Any, ...]
Values: TypeAlias = Sequence[object] | Mapping[str, object]
_Write: TypeAlias = tuple[str, Values, asyncio.Future[int]]

# How long a write waits for another program's lock, and then for its turn among ours.
LOCK_SECONDS = 4.0
TURN_SECONDS = 8.0
# A commit costs as much as several taps, so a stream of writes is left to gather for this long.
GATHER_SECONDS = 0.01


class Sql:
    """One connection. Every failure comes out as a StoreError."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self.met_damage = False

    async def all(self, statement: str, values: Values = ()) -> list[Row]:
        return [*map(tuple, await self._fetch(statement, values))]

    async def one(self, statement: str, values: Values = ()) -> Row | None:
        return next(iter(await self.all(statement, values)), None)

    async def value(self, statement: str, values: Values = ()) -> Any:
        row = await self.one(statement, values)
        return None if row is None else row[0]

    async def column(self, statement: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in await self.all(statement, values)]

    async def run(self, statement: str, values: Values = ()) -> None:
        await self.all(statement, values)

    async def change(self, statement: str, values: Values = ()) -> int:
        """Run an INSERT, UPDATE or DELETE, and return how many rows it changed, triggers apart."""
        try:
            changed = (await self.connection.execute(statement, values)).rowcount
        except sqlite3.Error as error:
            raise self._failure(error) from error
        return changed if changed >= 0 else int(await self.value("SELECT changes()"))

    async def insert(self, table: str, row: Mapping[str, object]) -> int:
        """Add a row inside a transaction, and return its id."""
        marks = ", ".join("?" * len(row))
        await self.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])
        return int(await self.value("SELECT last_insert_rowid()"))

    async def records(self, statement: str, values: Values = ()) -> list[dict[str, Any]]:
        """Rows with their columns' names."""
        rows = await self._fetch(statement, values)
        return [dict(zip(row.keys(), row, strict=True)) for row in rows]

    async def _fetch(self, statement: str, values: Values) -> Iterable[sqlite3.Row]:
        """In one trip: a cursor left open would hold others' reads to its old snapshot."""
        try:
            return await self.connection.execute_fetchall(statement, values)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _failure(self, error: sqlite3.Error) -> StoreError:
        if not is_corruption(error):
            return StoreError(str(error))
        # Logged here, since some callers have no use for the error.
        if not self.met_damage:
            _log.critical("The database is damaged (%s). %s.", error, DAMAGE_REMEDY)
        self.met_damage = True
        return Damaged(str(error))


class _OnTheLoop(Sql):
    """The writer between BEGIN and COMMIT, where a statement waits for no lock and no flush.

    A small one takes less time than the trip to the connection's thread and back.
    """

    def __init__(self, writer: Sql, direct: sqlite3.Connection) -> None:
        super().__init__(writer.connection)
        self._direct = direct

    async def _fetch(self, statement: str, values: Values) -> Iterable[sqlite3.Row]:
        try:
            return self._direct.execute(statement, cast(Any, values)).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    async def change(self, statement: str, values: Values = ()) -> int:
        await self.run(statement, values)
        return int(await self.value("SELECT changes()"))


class Database:
    """All writes take turns on one connection, so ours never lock each other out."""

    def __init__(self, writer: Sql, on_the_loop: Sql, read: Sql, reports: Sql) -> None:
        self._writer = writer
        self._on_the_loop = on_the_loop
        self.read = read
        self.reports = reports  # apart, so that a large board never holds up a tap
        self._turn = asyncio.Lock()
        self._waiting: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open or create the database and bring it up to date. Raises StoreError."""
        stop = threading.Event()
        try:
            async with AsyncExitStack() as opened:
                try:
                    await asyncio.to_thread(upgrade, path, LOCK_SECONDS, stop)
                finally:
                    stop.set()  # if this task was cancelled, the thread is still at work
                writer, direct = await _connect(path, opened)
                for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
                    await writer.run(f"PRAGMA {setting}")
                readers = [(await _connect(path, opened))[0] for _ in range(2)]
                for reader in readers:
                    await reader.run("PRAGMA query_only = ON")
                opened.pop_all()
        except (StoreError, sqlite3.Error, OSError) as error:
            damaged = isinstance(error, Damaged) or is_corruption(error)
            remedy = ". Check KLONDIKE_DB, or run `klondike restore`." if damaged else ""
            raise StoreError(f"Can't use the database {path}: {error}{remedy}") from error
        return cls(writer, _OnTheLoop(writer, direct), *readers)

    async def close(self) -> None:
        if self._flusher is not None:
            await asyncio.wait([self._flusher])
        async with self._turn:
            for sql in (self.reports, self.read, self._writer):
                await sql.connection.close()

    async def ping(self) -> None:
        """Raises StoreError if it can't be read, or if the file has ever proved damaged."""
        if any(
            sql.met_damage for sql in (self._writer, self._on_the_loop, self.read, self.reports)
        ):
            raise Damaged("the database is damaged")
        await self.read.run("SELECT 1 FROM players LIMIT 1")

    @asynccontextmanager
    async def transaction(self, brief: bool = False) -> AsyncIterator[Sql]:
        """Statements that are committed together or not at all.

        `brief` ones touch one player's rows at most, found by an index. They run on the event loop:
        when that is busy, every trip to a thread is slow, and all other writes would wait for it.
        """
        async with self._my_turn(), self._begun():
            yield self._on_the_loop if brief else self._writer

    async def write(self, statement: str, values: Values = ()) -> int:
        """Commit one brief statement, and return how many rows it changed.

        Those that queue up share a commit, and so a wait for the disk.
        """
        done: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._waiting.append((statement, values, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return await done

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased rows would otherwise linger."""
        with suppress(StoreError):
            async with self._my_turn():
                await self._writer.run("PRAGMA busy_timeout = 200")
                try:
                    await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await self._writer.run(f"PRAGMA busy_timeout = {int(LOCK_SECONDS * 1000)}")

    async def _flush(self) -> None:
        """One task takes the turn for all waiting writes: passing it along each would be slow."""
        try:
            while self._waiting:
                if await self._write_waiting() > 1 or self._waiting:
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            self._flusher = None

    async def _write_waiting(self) -> int:
        """Returns how many were written."""
        batch: list[_Write] | None = None
        changed: list[int] = []
        failure: Exception | None = StoreError("the write was interrupted")
        try:
            async with self._my_turn():
                batch = self._take_waiting()
                if len(batch) == 1:
                    changed = [await self._writer.change(*batch[0][:2])]
                elif batch:
                    async with self._begun():
                        changed = [await self._on_the_loop.change(*one[:2]) for one in batch]
            failure = None
        except Exception as error:
            failure = error
        finally:
            for index, (*_, done) in enumerate(self._take_waiting() if batch is None else batch):
                if done.done():
                    continue
                if failure is None:
                    done.set_result(changed[index])
                else:
                    kind = Damaged if isinstance(failure, Damaged) else StoreError
                    done.set_exception(kind(str(failure)))
        return len(changed)

    def _take_waiting(self) -> list[_Write]:
        waiting, self._waiting = self._waiting, []
        return [write for write in waiting if not write[2].cancelled()]

    @asynccontextmanager
    async def _my_turn(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(TURN_SECONDS if self._turn.locked() else None):
                await self._turn.acquire()
        except TimeoutError:
            raise StoreError("the database has been busy for too long") from None
        try:
            yield
        finally:
            self._turn.release()

    @asynccontextmanager
    async def _begun(self) -> AsyncIterator[None]:
        try:
            await self._writer.run("BEGIN IMMEDIATE")
            yield
            await self._writer.run("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                await self._writer.connection.rollback()
            raise


async def _connect(path: Path, opened: AsyncExitStack) -> tuple[Sql, sqlite3.Connection]:
    """A connection with a thread of its own, and the same one without."""
    direct = sqlite3.connect(path, LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    connection = await opened.enter_async_context(aiosqlite.Connection(lambda: direct, 64))
    direct.row_factory = sqlite3.Row
    # Damaged text must fail the one game that holds it, not the query.
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return Sql(connection), direct
