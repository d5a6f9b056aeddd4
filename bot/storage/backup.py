"""Creating backups. A backup is a single SQLite file, also when the source is PostgreSQL."""
import asyncio
import os
from contextlib import contextmanager
from datetime import datetime, timezone
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterator

from sqlalchemy.engine import URL

from bot.storage.connections import open_read_connection, require_database_file
from bot.storage.database_copy import copy_database
from bot.storage.errors import HostError
from bot.storage.integrity import check_integrity
from bot.storage.urls import create_sqlite_url, get_data_directory, get_sqlite_path

TEMPORARY_DIRECTORY_PREFIX = "incomplete-"


def get_backup_directory(url: URL) -> Path:
    return get_data_directory(url) / "backups"


def generate_backup_path(url: URL, suffix: str = "") -> Path:
    """Return an unused path in the backup directory, named after the current UTC time."""
    stem = f"{datetime.now(timezone.utc):%Y-%m-%d-%H%M%S}{suffix}"
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    paths = (get_backup_directory(url) / f"{candidate_stem}.db" for candidate_stem in stems)
    return next(path for path in paths if not path.exists())


async def create_backup(url: URL, backup_path: Path, *, should_verify: bool = False) -> None:
    """Write a consistent snapshot to `backup_path` atomically. The bot may be running."""
    # Otherwise a data directory that was moved away would be created again.
    require_database_file(url)
    if backup_path.exists():
        raise HostError(
            f"{backup_path} already exists and was not overwritten. Specify another path."
        )
    with create_temporary_file(backup_path) as temporary_path:
        if get_sqlite_path(url):
            async with open_read_connection(url) as connection:
                await connection.exec_driver_sql("VACUUM INTO :path", {"path": str(temporary_path)})
        else:
            await copy_database(url, create_sqlite_url(temporary_path))
        if should_verify:
            async with open_read_connection(create_sqlite_url(temporary_path)) as connection:
                await connection.run_sync(check_integrity)
        with temporary_path.open("r+b") as backup_file:
            await asyncio.to_thread(os.fsync, backup_file)
        temporary_path.rename(backup_path)


@contextmanager
def create_temporary_file(final_path: Path) -> Iterator[Path]:
    """Yield an empty, owner-only file that can be renamed to `final_path` atomically."""
    final_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(
        prefix=TEMPORARY_DIRECTORY_PREFIX, dir=final_path.parent
    ) as temporary_directory:
        temporary_path = Path(temporary_directory, final_path.name).absolute()
        temporary_path.touch(0o600)
        yield temporary_path
