"""Read-only queries that verify a benchmark's database, on SQLite or PostgreSQL."""

from sqlalchemy.engine import URL

from bot.storage.connections import open_read_connection


async def count_journal_entries(database_url: URL) -> int:
    async with open_read_connection(database_url) as connection:
        result = await connection.exec_driver_sql("SELECT count(*) FROM journal_entries")
        return int(result.scalar_one())


async def read_interaction_ids(database_url: URL) -> set[int]:
    """Return the ids of the interactions that have a journal entry."""
    async with open_read_connection(database_url) as connection:
        result = await connection.exec_driver_sql("SELECT interaction_id FROM journal_entries")
        return set(result.scalars())
