"""Migration of a database to the head revision, with a backup beforehand."""
import logging

from sqlalchemy.engine import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema
from bot.storage.backup import create_backup, generate_backup_path
from bot.storage.connections import open_exclusive_transaction, open_read_connection
from bot.storage.integrity import check_integrity
from bot.storage.sqlite_vacuum import request_vacuum
from bot.storage.urls import get_sqlite_path

logger = logging.getLogger(__name__)


async def read_revision(url: URL) -> str | None:
    """Return the revision of the database at `url`, or None if it is uninitialized."""
    if (sqlite_path := get_sqlite_path(url)) and not sqlite_path.exists():
        return None
    async with open_read_connection(url) as connection:
        revision: str | None = await connection.run_sync(schema.get_current_revision)
    return revision


async def migrate_database(url: URL) -> None:
    """Create or upgrade the schema in a single transaction."""
    head_revision = schema.get_head_revision()
    if await read_revision(url) == head_revision:
        return
    async with open_exclusive_transaction(url) as connection:
        # Another process may have migrated the database while this one waited for the lock.
        current_revision = await connection.run_sync(schema.get_current_revision)
        if current_revision is None:
            await connection.run_sync(schema.upgrade_schema, head_revision)
        elif current_revision != head_revision:
            await _upgrade_with_backup(connection, url, head_revision)


async def _upgrade_with_backup(connection: AsyncConnection, url: URL, target_revision: str) -> None:
    backup_path = generate_backup_path(url, f"-before-{target_revision}")
    logger.info("Creating backup %s, then migrating to revision %s.", backup_path, target_revision)
    await create_backup(url, backup_path)
    try:
        await connection.run_sync(schema.upgrade_schema, target_revision)
        await connection.run_sync(check_integrity)
        if get_sqlite_path(url):
            # An older release may have left remnants of erased rows.
            await connection.run_sync(request_vacuum)
    except Exception:
        # The transaction is rolled back, and a restart loop must not fill the disk with backups.
        backup_path.unlink()
        raise
