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

from bot.facts.errors import Damaged, StoreError
from bot.store.errors import DAMAGE_REMEDY, Locked, is_corruption, is_disk_fault, is_lock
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
# Few enough that the event loop deals with them in a few milliseconds.
BATCH_ROWS = 50


class Sql:
    """One connection. Every failure comes out as a StoreError."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self.met_damage = False
        self.was_blocked = False  # by the disk or by a lock, as any write would be

    async def all(self, statement: str, values: Values = ()) -> list[Row]:
        return [*map(tuple, await self._fetch(statement, values))]

    async def one(self, statement: str, values: Values = ()) -> Row | None:
        return next(iter(await self.all(statement, values)), None)

    async def value(self, statement: str, values: Values = ()) -> Any:
        row = await self.one(statement, values)
        return None if row is None else row[0]

    async def number(self, statement: str, values: Values = ()) -> int | None:
        return cast("int | None", await self.value(statement, values))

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

    async def batches(self, statement: str, values: Values) -> AsyncIterator[list[dict[str, Any]]]:
        """Records, a few at a time. Use it only on a snapshot, as its cursor stays open."""
        try:
            cursor = await self.connection.execute(statement, values)
            while rows := await cursor.fetchmany(BATCH_ROWS):
                yield [dict(row) for row in rows]
        except sqlite3.Error as error:
            raise self._failure(error) from error

    async def _fetch(self, statement: str, values: Values) -> Iterable[sqlite3.Row]:
        """Fetch all rows in one trip. An open cursor would hold other reads to its snapshot."""
        try:
            return await self.connection.execute_fetchall(statement, values)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _failure(self, error: sqlite3.Error) -> StoreError:
        self.was_blocked |= is_disk_fault(error) or is_lock(error)
        if not is_corruption(error):
            return (Locked if is_lock(error) else StoreError)(str(error))
        # Logged here, since some callers have no use for the error.
        if not self.met_damage:
            _log.critical("The database is damaged (%s). %s.", error, DAMAGE_REMEDY)
        self.met_damage = True
        return Damaged(str(error))


class _OnTheLoop(Sql):
    """A connection whose statements run on the event loop, and so must be small and never wait.

    One takes less time than the trip to a connection's thread and back. A reader waits for no
    lock, and nor does the writer between BEGIN and COMMIT.
    """

    def __init__(self, threaded: Sql, direct: sqlite3.Connection) -> None:
        super().__init__(threaded.connection)
        self._direct, self._threaded = direct, threaded

    def _failure(self, error: sqlite3.Error) -> StoreError:
        failure = self._threaded._failure(error)
        self.met_damage = self._threaded.met_damage
        return failure

    async def _fetch(self, statement: str, values: Values) -> Iterable[sqlite3.Row]:
        try:
            return self._direct.execute(statement, cast(Any, values)).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from error

    async def change(self, statement: str, values: Values = ()) -> int:
        try:
            changed = self._direct.execute(statement, cast(Any, values)).rowcount
        except sqlite3.Error as error:
            raise self._failure(error) from error
        return changed if changed >= 0 else int(await self.value("SELECT changes()"))


class Database:
    """The open database. Writes take turns on one connection, so they never lock each other."""

    def __init__(self, path: Path, writer: Sql, on_the_loop: Sql, read: Sql, reports: Sql) -> None:
        self._path = path
        self._writer = writer
        self._on_the_loop = on_the_loop
        self.read = read  # on the event loop, so only for a few rows that an index finds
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
                read = _OnTheLoop(*await _connect(path, opened))
                reports, _ = await _connect(path, opened)
                for reader in (read, reports):
                    await reader.run("PRAGMA query_only = ON")
                opened.pop_all()
        except (StoreError, sqlite3.Error, OSError) as error:
            damaged = isinstance(error, Damaged) or is_corruption(error)
            remedy = ". Check KLONDIKE_DB, or run `klondike restore`." if damaged else ""
            raise StoreError(f"Can't use the database {path}: {error}{remedy}") from error
        return cls(path, writer, _OnTheLoop(writer, direct), read, reports)

    async def close(self) -> None:
        if self._flusher is not None:
            await asyncio.wait([self._flusher])
        async with self._turn:
            for sql in (self.reports, self.read, self._writer):
                await sql.connection.close()

    async def ping(self) -> None:
        """Raise StoreError if the database can't be read or written, or has ever proved damaged."""
        connections = self._writer, self.read, self.reports
        if any(sql.met_damage for sql in connections):
            raise Damaged("the database is damaged")
        await self.read.run("SELECT 1 FROM players LIMIT 1")
        if self._writer.was_blocked:
            # Larger than a move, which a nearly full disk could refuse after taking one page.
            async with self.transaction() as tx:
                await tx.run("CREATE TABLE trial_write AS SELECT zeroblob(256 * 1024)")
                await tx.run("DROP TABLE trial_write")
            self._writer.was_blocked = False

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Sql]:
        """A connection for one long read. It sees one moment throughout, and holds up no other."""
        async with AsyncExitStack() as opened:
            try:
                sql, _ = await _connect(self._path, opened)
            except sqlite3.Error as error:
                raise StoreError(str(error)) from error
            try:
                await sql.run("BEGIN")
                yield sql
            finally:
                self.reports.met_damage |= sql.met_damage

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
        """Commit the queued writes. One task does all, as handing the lock round is slow."""
        try:
            while self._waiting:
                if await self._write_waiting() > 1 or self._waiting:
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            self._flusher = None

    async def _write_waiting(self) -> int:
        """Commit the writes that are queued now, and return how many there were."""
        batch: list[_Write] | None = None
        failure: Exception = StoreError("the write was interrupted")
        try:
            async with self._my_turn():
                batch = self._take_waiting()
                await self._commit(batch)
        except Exception as error:
            failure = error
        finally:
            for write in self._take_waiting() if batch is None else batch:
                _settle(write, failure)
        return len(batch or ())

    async def _commit(self, batch: list[_Write]) -> None:
        """Commit the writes together, or if one is at fault, each by itself."""
        if len(batch) > 1:
            try:
                async with self._begun():
                    changed = [await self._on_the_loop.change(*one[:2]) for one in batch]
            except Locked:
                raise  # or each in turn would wait for the lock
            except Exception:
                _log.debug("A shared commit failed, so its %d writes go one by one.", len(batch))
            else:
                for write, count in zip(batch, changed, strict=True):
                    _settle(write, count)
                return
        for write in batch:
            try:
                _settle(write, await self._writer.change(*write[:2]))
            except Locked:
                raise
            except Exception as error:
                _settle(write, error)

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


def _settle(write: _Write, outcome: int | Exception) -> None:
    """Tell a write's caller how it went, unless they have been told or have gone."""
    if (done := write[2]).done():
        return
    if isinstance(outcome, int):
        done.set_result(outcome)
    else:
        done.set_exception((Damaged if isinstance(outcome, Damaged) else StoreError)(str(outcome)))


async def _connect(path: Path, opened: AsyncExitStack) -> tuple[Sql, sqlite3.Connection]:
    """Open a connection, and return it both with a thread of its own and without."""
    direct = sqlite3.connect(path, LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    connection = await opened.enter_async_context(aiosqlite.Connection(lambda: direct, 64))
    direct.row_factory = sqlite3.Row
    # Damaged text must fail the one game that holds it, not the query.
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return Sql(connection), direct
