"""Exceptions for database outages, and for errors that the CLI reports without a traceback."""


class HostError(Exception):
    """An error that the host can fix. The message states the fix and contains no secret."""

    exit_code = 1


class SettingsError(HostError):
    """A setting is missing or invalid."""

    exit_code = 2


class DatabaseInUseError(HostError):
    """A command requires exclusive access to a database that another process has open."""

    def __init__(self, database_name: str) -> None:
        super().__init__(
            f"{database_name} is in use by another process, and was not modified. "
            "Stop the bot first."
        )


class OutageError(Exception):
    """A transaction failed because of the database, and not because of its statements."""

    def __str__(self) -> str:
        # SQLAlchemy appends the statement and a documentation URL on further lines.
        return super().__str__().partition("\n")[0]


class DatabaseUnavailableError(OutageError):
    """The database is locked, full, corrupt, missing or unreachable. Nothing was committed."""


class CommitUnconfirmedError(OutageError):
    """The connection was lost during COMMIT, so the transaction's outcome is unknown."""
