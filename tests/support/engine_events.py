"""Temporary listeners for the events of every SQLAlchemy engine."""
from contextlib import contextmanager

from sqlalchemy import event
from sqlalchemy.engine import Engine


@contextmanager
def register_engine_listener(event_name, listener):
    """Call `listener` on each `event_name`, such as "commit", until the block exits."""
    event.listen(Engine, event_name, listener)
    try:
        yield
    finally:
        event.remove(Engine, event_name, listener)


@contextmanager
def record_statements():
    """Yield a list that collects the SQL of each statement executed in the block."""
    statements = []

    def record_statement(_connection, _cursor, statement, *_arguments):
        statements.append(statement)

    with register_engine_listener("before_cursor_execute", record_statement):
        yield statements
