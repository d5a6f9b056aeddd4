"""Logging failures according to their cause."""
import logging

from bot.rules.errors import RuleError
from bot.storage.errors import CommitUnconfirmedError, DatabaseUnavailableError

logger = logging.getLogger(__name__)


def log_failure(operation: str, guild_id: int | None, error: BaseException | None) -> None:
    """Log an outage as one line and a bug with its traceback. Rejected input is not logged."""
    guild_suffix = f" in guild {guild_id}" if guild_id else ""
    if isinstance(error, (DatabaseUnavailableError, CommitUnconfirmedError)):
        # SQLAlchemy appends the statement and a documentation URL on further lines.
        cause = str(error).partition("\n")[0]
        logger.error("%s failed%s: database outage: %s", operation, guild_suffix, cause)
    elif not isinstance(error, RuleError):
        logger.error("%s failed%s: unexpected error.", operation, guild_suffix, exc_info=error)
