"""The periodic jobs of the bot process: the heartbeat and the daily backup."""
import asyncio
import logging
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timezone
from typing import AsyncIterator, Awaitable, Callable, NamedTuple

from bot.gateway import GatewaySupervisor
from bot.health import HEARTBEAT_INTERVAL_SECONDS, get_heartbeat_path
from bot.settings import Settings
from bot.storage.daily_backups import create_daily_backup
from bot.storage.database import Database
from bot.storage.errors import HostError
from bot.ui.error_logging import log_failure

logger = logging.getLogger(__name__)

# Keeps the backup out of startup, and out of a restart loop.
FIRST_BACKUP_DELAY_SECONDS = 60
BACKUP_CHECK_INTERVAL_SECONDS = 60 * 60
CONNECTION_POLL_INTERVAL_SECONDS = 0.5


class _Job(NamedTuple):
    name: str
    callback: Callable[[], Awaitable[None]]
    first_delay_seconds: float
    interval_seconds: float


@asynccontextmanager
async def run_background_jobs(
    settings: Settings, database: Database, supervisor: GatewaySupervisor
) -> AsyncIterator[None]:
    heartbeat_path = get_heartbeat_path(settings)

    async def record_heartbeat() -> None:
        while not supervisor.is_connected:
            await asyncio.sleep(CONNECTION_POLL_INTERVAL_SECONDS)
        await database.check_connection()
        heartbeat_path.parent.mkdir(parents=True, exist_ok=True)
        heartbeat_path.touch()

    async def back_up_database() -> None:
        # A file that replaced the open database must not displace a valid backup.
        await database.check_connection()
        await create_daily_backup(settings.url, datetime.now(timezone.utc).date())

    stop_event = asyncio.Event()
    jobs = (
        _Job("The heartbeat", record_heartbeat, 0, HEARTBEAT_INTERVAL_SECONDS),
        _Job(
            "The daily backup",
            back_up_database,
            FIRST_BACKUP_DELAY_SECONDS,
            BACKUP_CHECK_INTERVAL_SECONDS,
        ),
    )
    tasks = [asyncio.create_task(_repeat_job(job, stop_event)) for job in jobs]
    try:
        yield
    finally:
        # SQLAlchemy can swallow a cancellation, and a second one would interrupt its cleanup.
        stop_event.set()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        with suppress(OSError):
            heartbeat_path.unlink()


async def _repeat_job(job: _Job, stop_event: asyncio.Event) -> None:
    delay_seconds = job.first_delay_seconds
    while not stop_event.is_set():
        await asyncio.sleep(delay_seconds)
        delay_seconds = job.interval_seconds
        try:
            await job.callback()
        except (HostError, OSError) as error:
            logger.error("%s failed: %s", job.name, error)
        except Exception as error:
            log_failure(job.name, None, error)
