"""Guild settings, and the retention of a guild's data after it removes the bot."""
from enum import Enum, auto

from bot.events.administration import SettingsChanged
from bot.models import Guild
from bot.repositories.guilds import Membership
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.service.unit_of_work import UnitOfWork

RETENTION_DAYS = 30
_RETENTION_SECONDS = RETENTION_DAYS * 24 * 60 * 60


class RetentionStatus(Enum):
    # The application's bot user is not known to have joined, so its absence erases nothing.
    UNTRACKED = auto()
    ACTIVE = auto()
    REMOVED = auto()
    # Removed for longer than RETENTION_DAYS.
    EXPIRED = auto()


def require_manage_guild(uow: UnitOfWork, action: str) -> None:
    if not uow.actor.can_manage_guild:
        raise RuleError(f"Only someone with Manage Server can {action}. Ask them.")


def update_settings(
    uow: UnitOfWork, gm_role_id: int | None = None, belief_limit: int | None = None
) -> Guild:
    """Change the settings that are not None, and return the guild."""
    require_manage_guild(uow, "see or change the settings")
    if gm_role_id is None and belief_limit is None:
        return uow.get_guild()
    guild = uow.get_or_create_guild()
    if belief_limit is not None:
        if not 1 <= belief_limit <= limits.MAX_BELIEFS:
            raise RuleError(f"Choose a number of Values from 1 to {limits.MAX_BELIEFS}.")
        guild.belief_limit = belief_limit
    if gm_role_id is not None:
        # The id of @everyone equals the guild's.
        guild.gm_role_id = None if gm_role_id == guild.id else gm_role_id
    uow.record_event(SettingsChanged())
    return guild


def list_guild_ids(uow: UnitOfWork) -> list[int]:
    return uow.guilds.list_ids()


def get_retention_statuses(uow: UnitOfWork, application_id: int) -> dict[int, RetentionStatus]:
    """Return the status of every stored guild, by id."""
    return {
        guild_id: _get_retention_status(membership, application_id, uow.now)
        for guild_id, membership in uow.guilds.get_memberships().items()
    }


def mark_guild_active(uow: UnitOfWork, application_id: int) -> None:
    guild = uow.get_guild()
    guild.application_id, guild.removed_at = application_id, None


def mark_guild_removed(uow: UnitOfWork, application_id: int) -> bool:
    """Start the retention period, and return whether the guild has any data."""
    if guild := uow.guilds.find_current():
        guild.application_id, guild.removed_at = application_id, uow.now
    return guild is not None


def confirm_guild_expiry(uow: UnitOfWork, application_id: int) -> bool:
    """Return whether the guild has been removed and unused for RETENTION_DAYS."""
    guild = uow.get_guild()
    membership = Membership(guild.application_id, guild.removed_at)
    if _get_retention_status(membership, application_id, uow.now) is not RetentionStatus.EXPIRED:
        return False
    if (uow.journal.find_last_action_time() or 0) > (guild.removed_at or 0):
        # The guild has installed the commands again, without the bot user.
        guild.application_id = guild.removed_at = None
        return False
    return True


def _get_retention_status(membership: Membership, application_id: int, now: int) -> RetentionStatus:
    if membership.application_id != application_id:
        return RetentionStatus.UNTRACKED
    if membership.removed_at is None:
        return RetentionStatus.ACTIVE
    is_expired = now - membership.removed_at >= _RETENTION_SECONDS
    return RetentionStatus.EXPIRED if is_expired else RetentionStatus.REMOVED
