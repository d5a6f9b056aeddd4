"""The CLI commands for database maintenance."""
import os
from pathlib import Path

from sqlalchemy.engine import URL

from bot.models import metadata
from bot.settings import DEFAULT_DATABASE_PATH, Settings
from bot.storage.application import set_application_id
from bot.storage.backup import create_backup, generate_backup_path
from bot.storage.connections import open_exclusive_transaction, open_read_connection
from bot.storage.database_copy import copy_database
from bot.storage.errors import HostError, SettingsError
from bot.storage.integrity import check_columns, check_integrity, check_writable
from bot.storage.migration import migrate_database, read_revision
from bot.storage.restore import restore_backup
from bot.storage.schema import get_head_revision
from bot.storage.urls import create_sqlite_url, describe_database, get_sqlite_path
from bot.token_setup import MISSING_TOKEN_MESSAGE


async def run_check(settings: Settings) -> None:
    """Validate the database and the settings, without contacting Discord."""
    status = await _check_database(settings.url)
    print(f"{describe_database(settings.url)} {status}.", flush=True)
    if not settings.discord_token:
        raise SettingsError(MISSING_TOKEN_MESSAGE)
    print("The settings are valid. Discord validates the token when the bot starts.")


async def _check_database(url: URL) -> str:
    """Return a description of the database's status. Raise `HostError` if a check fails."""
    revision = await _require_revision(url)
    async with open_read_connection(url) as connection:
        await connection.run_sync(check_integrity)
        await connection.run_sync(check_writable)
        if revision != get_head_revision():
            return f"is valid, at revision {revision}. The next start backs it up and migrates it"
        await connection.run_sync(check_columns, metadata)
    return "is valid and up to date"


async def _require_revision(url: URL) -> str:
    revision = await read_revision(url)
    if revision is None:
        raise HostError(
            f"There is no database at {describe_database(url)}. Check the working directory and "
            "DATABASE_URL. The first start creates it, as does: determination-bot init"
        )
    return revision


async def require_current_schema(url: URL) -> None:
    """Raise `HostError` unless the database exists and is at the head revision."""
    # Migrating it here would break a running bot of the previous release.
    if await _require_revision(url) != get_head_revision():
        raise HostError(
            f"{describe_database(url)} is from an older release. Start the bot to migrate it."
        )


async def run_init(settings: Settings) -> None:
    if await read_revision(settings.url):
        raise HostError(f"{describe_database(settings.url)} already exists and was not modified.")
    await migrate_database(settings.url)
    print(f"Created a new, empty database: {describe_database(settings.url)}")


async def run_switch_application(settings: Settings, application_id: int) -> None:
    await require_current_schema(settings.url)
    async with open_exclusive_transaction(settings.url) as connection:
        await connection.run_sync(set_application_id, application_id)
    print(
        f"{describe_database(settings.url)} now belongs to application {application_id}. "
        "Start the bot, and invite it to each guild. No guild's data is erased meanwhile."
    )


async def run_backup(settings: Settings, output_path: str | None) -> None:
    """Create a backup at `output_path`: a new file, a directory, or None for the default."""
    backup_path = generate_backup_path(settings.url)
    if output_path:
        # `Path` would drop the trailing separator of a directory that does not exist yet.
        is_directory = os.path.isdir(output_path) or not os.path.basename(output_path)
        backup_path = Path(output_path, backup_path.name) if is_directory else Path(output_path)
    await create_backup(settings.url, backup_path)
    print(f"Created backup {backup_path}")


async def run_restore(settings: Settings, backup_path: Path) -> None:
    row_count, replaced_data_path = await restore_backup(backup_path, settings.url)
    print(f"Restored {row_count:,} rows to {describe_database(settings.url)}.")
    if replaced_data_path:
        print(f"The replaced data is in {replaced_data_path}")


async def run_copy(settings: Settings, source_path: Path | None) -> None:
    """Copy the SQLite database at `source_path` to the PostgreSQL database in DATABASE_URL."""
    # The target is a setting, which keeps its password out of shell history and process lists.
    if get_sqlite_path(settings.url):
        raise SettingsError(
            "The copy command requires a PostgreSQL target. "
            "Set DATABASE_URL=postgresql://USER:PASSWORD@HOST/DATABASE"
        )
    source_url = create_sqlite_url(source_path or DEFAULT_DATABASE_PATH)
    row_count = await copy_database(source_url, settings.url, should_show_progress=True)
    print(
        f"Copied {row_count:,} rows to {describe_database(settings.url)}. "
        "The SQLite file was not modified."
    )
