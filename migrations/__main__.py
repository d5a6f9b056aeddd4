"""Autogenerate the next migration from the difference between the models and the schema."""
from argparse import ArgumentParser

from alembic import command
from sqlalchemy import create_engine

from bot.models import metadata
from bot.storage import schema


def generate_migration(message: str) -> None:
    head_revision = schema.get_head_revision()
    with create_engine("sqlite://").begin() as connection:
        schema.upgrade_schema(connection, head_revision)
        command.revision(
            schema.create_alembic_config(connection, metadata),
            message=message,
            autogenerate=True,
            rev_id=f"{int(head_revision) + 1:04}",
        )


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m migrations", description=__doc__)
    parser.add_argument("message", help="a one-line description of the schema change")
    generate_migration(parser.parse_args().message)
