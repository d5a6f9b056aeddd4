"""The heartbeat file, which a healthy bot touches and the health command reads."""
import time
from pathlib import Path

from bot.settings import Settings
from bot.storage.errors import HostError
from bot.storage.urls import get_data_directory

HEARTBEAT_INTERVAL_SECONDS = 15
MAX_HEARTBEAT_AGE_SECONDS = 4 * HEARTBEAT_INTERVAL_SECONDS


def get_heartbeat_path(settings: Settings) -> Path:
    # Processes with different shards can share a directory.
    shard_suffix = "".join(f"-{shard_id}" for shard_id in (settings.shard_ids or ())[:1])
    return get_data_directory(settings.url) / f"heartbeat{shard_suffix}"


async def run_health_check(settings: Settings) -> None:
    """Raise `HostError` unless the bot has recently reached both Discord and its database."""
    heartbeat_path = get_heartbeat_path(settings)
    modified_at = heartbeat_path.stat().st_mtime if heartbeat_path.exists() else 0
    if time.time() - modified_at > MAX_HEARTBEAT_AGE_SECONDS:
        raise HostError(
            "Unhealthy: the bot is stopped, or cannot reach Discord or its database. See its log."
        )
    print("Healthy: the bot is connected to Discord and to its database.")
