"""Construction of the pooled async engine, for SQLite or PostgreSQL."""
import json

import orjson
from sqlalchemy import event
from sqlalchemy.engine import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import AsyncAdaptedQueuePool

from bot.storage import sqlite
from bot.storage.urls import get_sqlite_path

# Identifies a running bot's connections in pg_stat_activity.
POSTGRES_APPLICATION_NAME = "determination-bot"


def create_engine(url: URL, pool_size: int = 1, application_name: str = "") -> AsyncEngine:
    """Create an engine for `url`. It does not connect until it is used."""
    is_sqlite = get_sqlite_path(url) is not None
    # sqlite3 sends no implicit BEGIN before SELECT or DDL, so callers send it explicitly.
    sqlite_arguments = {"isolation_level": None}
    postgres_arguments = {"server_settings": {"application_name": application_name}}
    engine = create_async_engine(
        url,
        poolclass=AsyncAdaptedQueuePool,
        pool_size=pool_size,
        max_overflow=0,
        pool_use_lifo=True,
        # Callers end every transaction, so the pool's rollback would be a redundant round trip.
        pool_reset_on_return=None,
        # PostgreSQL servers and proxies close idle connections.
        pool_pre_ping=not is_sqlite,
        # Keeps user text out of exception messages, and therefore out of the host's log.
        hide_parameters=True,
        json_serializer=json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode,
        json_deserializer=orjson.loads,
        connect_args=sqlite_arguments if is_sqlite else postgres_arguments,
    )
    if is_sqlite:
        event.listen(engine.sync_engine, "connect", sqlite.set_pragmas)
    return engine
