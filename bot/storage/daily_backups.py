"""One verified backup per UTC day, of which the newest are retained."""
import asyncio
import logging
import re
import shutil
import time
from datetime import date
from pathlib import Path

from sqlalchemy.engine import URL

from bot.storage.backup import TEMPORARY_DIRECTORY_PREFIX, create_backup, get_backup_directory

logger = logging.getLogger(__name__)

RETAINED_BACKUP_COUNT = 7
# A more recent temporary directory can belong to a backup that another process is writing.
MIN_ABANDONED_AGE_SECONDS = 60 * 60


def get_daily_backup_path(url: URL, day: date) -> Path:
    return get_backup_directory(url) / "daily" / f"{_get_database_name(url)}-{day}.db"


async def create_daily_backup(url: URL, today: date) -> None:
    """Create the backup for `today` unless it exists, and then delete the oldest ones."""
    backup_path = get_daily_backup_path(url, today)
    if backup_path.exists():
        return
    await asyncio.to_thread(_delete_abandoned_backups, backup_path.parent)
    await create_backup(url, backup_path, should_verify=True)
    logger.info("Created and verified the daily backup %s.", backup_path)
    name_pattern = re.compile(rf"{re.escape(_get_database_name(url))}-\d{{4}}-\d\d-\d\d\.db")
    previous_paths = sorted(
        path
        for path in backup_path.parent.iterdir()
        if name_pattern.fullmatch(path.name) and path != backup_path
    )
    for expired_path in previous_paths[: -(RETAINED_BACKUP_COUNT - 1)]:
        await asyncio.to_thread(expired_path.unlink, missing_ok=True)
        logger.info("Deleted the daily backup %s.", expired_path)


def _delete_abandoned_backups(daily_directory: Path) -> None:
    """Delete the partial copies that killed processes left, since they contain user data."""
    for path in daily_directory.glob(f"{TEMPORARY_DIRECTORY_PREFIX}*"):
        if path.is_dir() and time.time() - path.stat().st_mtime >= MIN_ABANDONED_AGE_SECONDS:
            shutil.rmtree(path, ignore_errors=True)


def _get_database_name(url: URL) -> str:
    # Several databases can share a directory.
    return Path(url.database or "postgres").stem
