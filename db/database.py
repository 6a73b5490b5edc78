"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, cast

from sqlalchemy import URL, Engine, Executable, Table, create_engine, event, exc, func, make_url, select
from sqlalchemy import Connection as Connection
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.engine.interfaces import DBAPIConnection

from data.types.errors import StorageError, UserError

_SQLITE_TROUBLE = {
    sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB,
}  # fmt: skip
_OLDEST_SQLITE = (3, 35)  # for RETURNING and DROP COLUMN
_PROGRAM_LIMIT = "54"  # the one class of PostgreSQL's operational errors that a retry cannot cure

SCRUB_WAIT_MS = 100  # for readers; writers wait meanwhile


class Lock(IntEnum):
    """PostgreSQL advisory locks, each paired with a second number."""

    MIGRATION = 0x4D6100
    CLAIM = 0x4D6101
    WORKER = 0x4D6102
    REBUILD = 0x4D6103


class CommitHook(NamedTuple):
    before: Callable[[], None]  # the transaction's last step
    after: Callable[[], None]  # only if it has been committed


class Database:
    def __init__(self, url: str, *, timeout: float = 10) -> None:
        """`timeout` is how many seconds to wait for a lock or a connection."""
        self.url = _checked(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _engine(self.url, timeout)

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        """SQLite's write lock is taken at the first write, or at once with `writing`, which savepoints need."""
        with self.engine.begin() as connection:
            if writing and self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            hooks = connection.info["hooks"] = list[CommitHook]()
            yield connection
            for hook in hooks:
                hook.before()
        for hook in hooks:
            hook.after()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection outside any transaction, so that slow work between its queries holds nobody up."""
        with self.engine.connect() as connection:
            yield connection if self.is_sqlite else connection.execution_options(isolation_level="AUTOCOMMIT")

    def scrub(self) -> bool:
        """Clear SQLite's write-ahead log of the rows that have been deleted. False if a reader still needs them."""
        if not self.is_sqlite:
            return True
        with self.engine.connect() as connection:
            usual_wait = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
            connection.exec_driver_sql(f"PRAGMA busy_timeout={SCRUB_WAIT_MS}")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={usual_wait}")

    def close(self) -> None:
        self.engine.dispose()

    def __str__(self) -> str:
        return self.url.set(query={}).render_as_string(hide_password=True)


@contextmanager
def savepoint(connection: Connection) -> Iterator[None]:
    """Undo the block's writes if it raises."""
    # Not `begin_nested`, which names and compiles its statements anew each time, at several times the cost.
    connection.exec_driver_sql("SAVEPOINT step")
    hooks = connection.info.get("hooks", [])
    earlier_hooks = len(hooks)
    try:
        yield
    except StorageError:
        raise  # the whole transaction is lost
    except Exception:
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT step")
        del hooks[earlier_hooks:]
        raise
    connection.exec_driver_sql("RELEASE SAVEPOINT step")


def _is_passing(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_TROUBLE


def on_commit(connection: Connection, hook: CommitHook) -> None:
    connection.info["hooks"].append(hook)


def hold(connection: Connection, lock: Lock) -> None:
    """Keep other processes out until this transaction ends. SQLite's one writer needs no more."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(int(lock), 0)))


def upsert(connection: Connection, table: Table, *replaced: str) -> Executable:
    """An insert that, where the key exists, sets only the columns named."""
    return cast(Executable, _upsert(connection.dialect.name, table, replaced))


@cache
def _upsert(dialect: str, table: Table, replaced: tuple[str, ...]) -> Any:
    insert: Any
    if dialect == "sqlite":
        from sqlalchemy.dialects import sqlite

        insert = sqlite.insert(table)
    else:
        from sqlalchemy.dialects import postgresql

        insert = postgresql.insert(table)
    if not replaced:
        return insert.on_conflict_do_nothing()
    changes = {name: insert.excluded[name] for name in replaced}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


def _checked(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise UserError("MATINEE_DATABASE_URL must look like sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.")


def _engine(url: URL, timeout: float) -> Engine:
    if url.get_backend_name() == "sqlite":
        _require_recent_sqlite()
        options = {"timeout": timeout, "isolation_level": "IMMEDIATE"}
        # Each connection has a page cache, which another's commit makes stale: so reuse the last one.
        engine = create_engine(url, hide_parameters=True, pool_use_lifo=True, connect_args=options)
        event.listen(engine, "connect", _make_durable)
    else:
        options = {"connect_timeout": max(2, round(timeout))}
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=options)
        event.listen(engine, "connect", _keep_alive)
    event.listen(engine, "handle_error", _name_trouble)
    return engine


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UserError(
            "This Python has SQLite {version}, and Matinee needs 3.35 or later. Use a newer Python, or PostgreSQL.",
            version=sqlite3.sqlite_version,
        )


def _keep_alive(connection: DBAPIConnection, _record: object) -> None:
    """Keepalives free the locks of a worker whose machine has vanished. PgBouncer refuses them as start-up options."""
    with closing(connection.cursor()) as cursor:
        cursor.execute("SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3")
    connection.commit()


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    # On macOS only fullfsync makes the drive write out its cache.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _name_trouble(context: ExceptionContext) -> None:
    error = context.original_exception
    if isinstance(error, sqlite3.Error):
        passing = _is_passing(error)
    else:
        operational = isinstance(context.sqlalchemy_exception, exc.OperationalError | exc.InterfaceError)
        passing = operational and not (getattr(error, "sqlstate", "") or "").startswith(_PROGRAM_LIMIT)
    if passing and not context.is_pre_ping:
        raise StorageError(" ".join(str(error).split()))
