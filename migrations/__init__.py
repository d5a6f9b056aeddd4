"""Alembic migrations. The wheel includes this package alongside `bot`."""
