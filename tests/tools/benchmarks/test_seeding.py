"""Generation of large databases for the benchmarks."""

import sqlite3
from contextlib import closing

import pytest

from tools.benchmarks import seeding


async def test_large_database_has_complete_mission_per_guild(tmp_path):
    database_path = await seeding.get_or_create_large_database(tmp_path, guild_count=6)
    with closing(sqlite3.connect(database_path)) as connection:
        assert not connection.execute("PRAGMA foreign_key_check").fetchall()
        entry_counts = connection.execute(
            "SELECT count(*) FROM journal_entries JOIN missions ON missions.id = mission_id "
            "WHERE missions.guild_id = journal_entries.guild_id GROUP BY missions.guild_id"
        )
        assert entry_counts.fetchall() == [(seeding.TYPICAL_ENTRY_COUNT,)] * 6


def test_duplicate_rows_rejects_negative_copy_count():
    # The database has no tables, so a regression fails here instead of filling the disk.
    with closing(sqlite3.connect(":memory:")) as connection:
        with pytest.raises(ValueError, match="copy_count"):
            seeding._duplicate_rows(connection, ["journal_entries"], copy_count=-1)
