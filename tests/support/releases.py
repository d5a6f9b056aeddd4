"""Simulated future releases, each with one migration after the head revision."""
import shutil
from textwrap import indent

from bot.storage import schema

HEAD_REVISION = schema.get_head_revision()
NEXT_REVISION = f"{int(HEAD_REVISION) + 1:04}"

# Other tables reference `characters`, and `alter_column` forces SQLite to recreate it.
ADD_COLUMN_SOURCE = """
with op.batch_alter_table("characters", table_kwargs={"sqlite_autoincrement": True}) as table:
    table.add_column(sa.Column("rank", sa.Text()))
    table.alter_column("name", nullable=True)
"""
_MIGRATION_HEADER = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{NEXT_REVISION}", "{HEAD_REVISION}"

def upgrade():
"""


def create_next_release(output_directory, upgrade_source=ADD_COLUMN_SOURCE):
    """Copy the migrations, add one that runs `upgrade_source`, and return the copy's path.

    With `output_directory` as its working directory, `python -m bot` imports the copy.
    """
    migrations_directory = output_directory / "migrations"
    shutil.copytree(schema.MIGRATIONS_DIRECTORY, migrations_directory)
    # The file name has no revision prefix: only the revision graph may determine the order.
    migration_path = migrations_directory / "versions" / "next_release.py"
    migration_path.write_text(_MIGRATION_HEADER + indent(upgrade_source, "    "))
    return migrations_directory
