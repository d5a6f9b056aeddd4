"""Detecting that an open SQLite database's files were deleted, renamed or overwritten."""
import os
from pathlib import Path

from bot.storage.errors import DatabaseUnavailableError

_WRITE_VERSION_OFFSET = 18
_WAL_WRITE_VERSION = b"\x02"


class SQLiteFile:
    """The files of a database in WAL mode, to which a connection is open.

    Closing any descriptor of a file releases all of this process's POSIX locks on it, including
    SQLite's. Call `close` only after closing the connections.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        file_paths = (self._path, get_wal_path(self._path))
        self._stat_results = {file_path: file_path.stat() for file_path in file_paths}
        self._header_reader = self._path.open("rb", buffering=0)

    def verify_identity(self) -> None:
        """Raise if a commit would go to a file that the next start does not open."""
        try:
            is_same_file = all(
                os.path.samestat(file_path.stat(), stat_result)
                for file_path, stat_result in self._stat_results.items()
            )
        except OSError:
            is_same_file = False
        # `cp` keeps the target's inode, but a backup is not in WAL mode.
        self._header_reader.seek(_WRITE_VERSION_OFFSET)
        if not is_same_file or self._header_reader.read(1) != _WAL_WRITE_VERSION:
            raise DatabaseUnavailableError(
                f"{self._path} or its WAL was deleted, moved or replaced while the bot was "
                "running. Move it back, or stop the bot and run: determination-bot restore PATH"
            )

    def close(self) -> None:
        self._header_reader.close()


def get_wal_path(database_path: Path) -> Path:
    return Path(f"{database_path}-wal")
