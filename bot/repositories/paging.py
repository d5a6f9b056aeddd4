"""Keyset pagination by row id."""
from sqlalchemy import BigInteger, Integer, Table, bindparam
from sqlalchemy.sql import Select

MAX_COUNT = bindparam("max_count", type_=Integer())
# The largest value of MAX_COUNT.
UNLIMITED_COUNT = 2**31 - 1
_AFTER_ID = bindparam("after_id", type_=BigInteger())


def select_page(statement: Select, table: Table) -> Select:
    """Limit `statement` to the first `max_count` rows whose id is greater than `after_id`."""
    return statement.where(table.c.id > _AFTER_ID).order_by(table.c.id).limit(MAX_COUNT)
