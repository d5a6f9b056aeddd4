"""A minimal model and operations on it, for transaction tests that need no game data."""
from sqlalchemy import Column, Integer, Text, func, select
from sqlalchemy.orm import declarative_base

Base = declarative_base()
GUILD_ID = 1


class Item(Base):
    __tablename__ = "items"

    id = Column(Integer, primary_key=True)
    name = Column(Text)


def create_item_table(session):
    Base.metadata.create_all(session.connection())


def add_item(session):
    session.add(Item())


def get_item_count(session):
    return session.scalar(select(func.count(Item.id)))


def await_in_operation(session, coroutine):
    """Await `coroutine` from a synchronous operation, while its transaction stays open."""
    return session.connection().connection.run_async(lambda _driver_connection: coroutine)
