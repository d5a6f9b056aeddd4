"""Typed journal events, one module per subject. `descriptions` renders them as text.

Stored entries refer to an event by its type and field names. Renaming either needs a migration,
and a new field needs a default.
"""
