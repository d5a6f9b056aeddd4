"""Per-user rate limiting and concurrency limiting."""
import asyncio
from math import ceil
from weakref import WeakValueDictionary

from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.rules.errors import RuleError
from bot.rules.text import format_count

_MAX_TRACKED_USERS = 5000
_WINDOW_SECONDS = 60


class RateLimiter:
    def __init__(self, actions_per_minute: int) -> None:
        self._actions_per_minute = actions_per_minute
        self._cooldowns: TTLCache[tuple[int, bool], Cooldown] = TTLCache(
            _MAX_TRACKED_USERS, _WINDOW_SECONDS
        )
        self._locks: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = WeakValueDictionary()

    def check_rate_limit(self, user_id: int, *, is_autocomplete: bool = False) -> None:
        """Count one request. Autocomplete has its own bucket, separate from the action limit."""
        key = (user_id, is_autocomplete)
        cooldown = self._cooldowns.get(key)
        if cooldown is None:
            cooldown = self._cooldowns[key] = Cooldown(self._actions_per_minute, _WINDOW_SECONDS)
        if retry_after_seconds := cooldown.update_rate_limit():
            delay = format_count(ceil(retry_after_seconds), "second")
            raise RuleError(
                f"Slow down: that is more than {self._actions_per_minute} actions in a minute. "
                f"Nothing was changed. Try again in {delay}."
            )

    def get_user_lock(self, user_id: int, *, is_write: bool) -> asyncio.Lock:
        """Return the lock that limits a user to one queued read and one queued write."""
        return self._locks.setdefault((user_id, is_write), asyncio.Lock())
