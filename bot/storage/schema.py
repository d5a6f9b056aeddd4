"""Schema revisions and upgrades."""
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, inspect
from sqlalchemy.engine import Connection

import migrations
from bot.storage import application
from bot.storage.errors import HostError
from bot.storage.id_counters import advance_last_ids, get_last_ids
from bot.storage.urls import describe_database

MIGRATIONS_DIRECTORY = Path(migrations.__file__).parent
VERSION_TABLE = "alembic_version"


def list_revisions() -> list[str]:
    """Return the revisions in Alembic's revision graph, from base to head."""
    scripts = ScriptDirectory(str(MIGRATIONS_DIRECTORY)).walk_revisions()
    return [script.revision for script in scripts][::-1]


def get_head_revision() -> str:
    return list_revisions()[-1]


def get_current_revision(connection: Connection) -> str | None:
    """Return the database's revision, or None. Raise `HostError` if the revision is unknown."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.exec_driver_sql(f"SELECT * FROM {VERSION_TABLE}").scalar()
    if revision not in (None, *list_revisions()):
        raise HostError(
            f"{describe_database(connection.engine.url)} was written by a newer release: its "
            f"schema revision is {revision}, and this release supports up to "
            f"{get_head_revision()}. No changes were made. Upgrade the bot, or restore the backup "
            "that was created before that migration."
        )
    return revision


def upgrade_schema(connection: Connection, target_revision: str) -> None:
    """Run the migrations up to `target_revision`, preserving the autoincrement counters."""
    config = create_alembic_config(connection)
    current_revision = get_current_revision(connection)
    if current_revision is None:
        command.upgrade(config, target_revision)
        return
    revisions = list_revisions()
    start_index, end_index = revisions.index(current_revision), revisions.index(target_revision)
    # SQLite alters a table by recreating it, which resets its counter to the highest stored id.
    # Counters are matched by table name, so they are read again before each migration.
    for revision in revisions[start_index + 1 : end_index + 1]:
        last_ids = get_last_ids(connection)
        command.upgrade(config, revision)
        advance_last_ids(connection, last_ids)


def create_alembic_config(
    connection: Connection, target_metadata: MetaData | None = None
) -> Config:
    """Configure `migrations/env.py`. Only autogeneration requires `target_metadata`."""
    all_metadata = [target_metadata, application.metadata] if target_metadata else None
    config = Config(attributes={"connection": connection, "target_metadata": all_metadata})
    config.set_main_option("script_location", str(MIGRATIONS_DIRECTORY).replace("%", "%%"))
    return config
