"""Database engines, transactions, schema migration, backup and copy."""
