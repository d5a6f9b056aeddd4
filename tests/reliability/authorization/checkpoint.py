"""Capturing and reverting the changes that an attempt makes to a SQLite database."""
import asyncio
import sqlite3
from contextlib import closing, contextmanager

from bot.models import metadata


@contextmanager
def create_checkpoint(url):
    with closing(sqlite3.connect(url.database, check_same_thread=False)) as connection:
        with closing(sqlite3.connect(":memory:", check_same_thread=False)) as backup:
            yield DatabaseCheckpoint(connection, backup)


class DatabaseCheckpoint:
    def __init__(self, connection, backup):
        self._connection, self._backup = connection, backup
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA synchronous=OFF")
        connection.backup(backup)
        self.initial_rows, self._data_version = self._read_rows(), self._read_data_version()

    async def restore_database(self):
        """Restore the database to `initial_rows`, and return the rows from before the restore."""
        if self._read_data_version() == self._data_version:
            return self.initial_rows
        rows = self._read_rows()
        # In a thread, because the bot may need the event loop to release its write lock.
        await asyncio.to_thread(self._backup.backup, self._connection, sleep=0.002)
        self._data_version = self._read_data_version()
        return rows

    def _read_data_version(self):
        return self._connection.execute("PRAGMA data_version").fetchone()[0]

    def _read_rows(self):
        """Return the rows by (table, id), without the `board_*` columns."""
        return {
            (table, row["id"]): {
                column: row[column] for column in row.keys() if not column.startswith("board_")
            }
            # Card locations are saved in the background, at any time.
            for table in metadata.tables.keys() - {"card_messages"}
            for row in self._connection.execute(f"SELECT * FROM {table}").fetchall()
        }
