"""Classification of database exceptions: an outage, as opposed to a bug in a statement."""
import asyncio
import sqlite3

from sqlalchemy.exc import DBAPIError

# The sqlite3 module of Python 3.10 exposes messages, but no result codes.
SQLITE_OUTAGE_MESSAGE_PREFIXES = (
    "attempt to write a readonly database",
    "database disk image is malformed",
    "database is locked",
    "database or disk is full",
    "database schema is locked",
    "database table is locked",
    "disk I/O error",
    "file is not a database",
    "locking protocol",
    "malformed database schema",
    "not a writable directory",
    "unable to open database file",
)
POSTGRES_OUTAGE_SQLSTATE_PREFIXES = (
    "08",  # connection_exception
    "25006",  # read_only_sql_transaction
    "25P03",  # idle_in_transaction_session_timeout
    "53",  # insufficient_resources
    "55P03",  # lock_not_available
    "57",  # operator_intervention: shutdown or statement timeout
    "58",  # system_error: I/O
    "XX001",  # data_corrupted
    "XX002",  # index_corrupted
)


def is_outage(error: Exception) -> bool:
    """Return whether `error`, raised on an open connection, indicates an outage."""
    if is_connection_lost(error):
        return True
    driver_error = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(driver_error, sqlite3.Error):
        return str(driver_error).startswith(SQLITE_OUTAGE_MESSAGE_PREFIXES)
    return _get_sqlstate(driver_error).startswith(POSTGRES_OUTAGE_SQLSTATE_PREFIXES)


def is_connect_outage(error: Exception) -> bool:
    """Return whether `error`, raised while connecting, indicates an outage."""
    # SQLAlchemy does not wrap these: DNS, TLS and socket errors, and the server's rejections.
    return isinstance(error, OSError) or bool(_get_sqlstate(error)) or is_outage(error)


def is_connection_lost(error: Exception) -> bool:
    """Return whether `error` indicates that the connection was closed or timed out."""
    if isinstance(error, DBAPIError):
        return bool(error.connection_invalidated)
    return isinstance(error, (ConnectionError, TimeoutError, asyncio.TimeoutError))


def _get_sqlstate(driver_error: BaseException) -> str:
    return getattr(driver_error, "sqlstate", None) or ""
