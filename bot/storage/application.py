"""The Discord application that a database belongs to."""
from sqlalchemy import BigInteger, Column, MetaData, Table, select
from sqlalchemy.engine import Connection

# Like Alembic's version table, this describes the database itself, and is not a model.
metadata = MetaData()
APPLICATION_TABLE = Table(
    "discord_application", metadata, Column("application_id", BigInteger, nullable=False)
)


def find_application_id(connection: Connection) -> int | None:
    """Return the stored id, or None if no bot has started on this database."""
    application_id: int | None = connection.scalar(select(APPLICATION_TABLE))
    return application_id


def set_application_id(connection: Connection, application_id: int) -> None:
    connection.execute(APPLICATION_TABLE.delete())
    connection.execute(APPLICATION_TABLE.insert().values(application_id=application_id))
