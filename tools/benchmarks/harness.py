"""A fake Discord with one bot process per shard."""

import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime, timedelta, timezone
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.engine import URL

from bot.storage.daily_backups import get_daily_backup_path
from bot.storage.migration import migrate_database
from bot.storage.urls import create_sqlite_url
from tools.benchmarks.baseline_bot import BASELINE_COMMAND_NAME, BASELINE_RESPONSE_TEXT
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.responses import check_response, get_latency_seconds
from tools.fake_discord import BotProcess, FakeDiscord, Guild, Member
from tools.fake_discord.protocol import get_shard_id

BOT_COMMAND = (sys.executable, "-m", "bot")
BASELINE_BOT_COMMAND = (sys.executable, str(Path(__file__).with_name("baseline_bot.py")))
TRACED_BOT_COMMAND = (sys.executable, str(Path(__file__).with_name("traced_bot.py")))
# The default temporary directory can be a tmpfs, on which fsync has no cost.
DISK_TEMPORARY_DIRECTORY = "/var/tmp"
# High enough that a slow response is measured instead of raising ResponseTimeoutError.
DEFERRED_RESPONSE_TIMEOUT_SECONDS = 120
MAX_ACTIONS_PER_MINUTE = 10**9


class BenchmarkHarness:
    """Starts bot processes in `working_directory`. Closing `exit_stack` stops them."""

    def __init__(
        self,
        exit_stack: AsyncExitStack,
        discord: FakeDiscord,
        working_directory: Path,
        shard_count: int,
    ) -> None:
        self.discord = discord
        self.working_directory = working_directory
        self.shard_count = shard_count
        self.processes: list[BotProcess] = []
        self._exit_stack = exit_stack

    def get_database_path(self, shard_id: int = 0) -> Path:
        """Return the path of the shard's default SQLite file."""
        return self.working_directory / f"{shard_id}.db"

    async def start_bot(
        self,
        shard_id: int = 0,
        command: Sequence[str] = BOT_COMMAND,
        database: Path | URL | None = None,
    ) -> BotProcess:
        """Call `prepare_database` and `spawn_bot`. `database` defaults to the shard's file."""
        database = database or self.get_database_path(shard_id)
        await self.prepare_database(database)
        return await self.spawn_bot(shard_id, command, database)

    async def prepare_database(self, database: Path | URL) -> None:
        """Create `database` unless it exists, and prevent its daily backup."""
        url = create_sqlite_url(database) if isinstance(database, Path) else database
        # Once its commands are registered, the bot refuses to start without a database.
        await migrate_database(url)
        # The bot skips an existing backup. A run can continue past midnight.
        today = datetime.now(timezone.utc).date()
        for day in (today, today + timedelta(days=1)):
            backup_path = self.working_directory / get_daily_backup_path(url, day)
            backup_path.parent.mkdir(parents=True, exist_ok=True)
            backup_path.touch()

    async def spawn_bot(
        self, shard_id: int, command: Sequence[str], database: Path | URL
    ) -> BotProcess:
        """Run `command` on `shard_id`, and wait until it accepts interactions."""
        environment = {
            "SHARD_IDS": shard_id,
            "SHARD_COUNT": self.shard_count,
            "DATABASE_URL": format_database_url(database),
            "ACTIONS_PER_MINUTE": MAX_ACTIONS_PER_MINUTE,
            # Enable the bytecode cache, as in production.
            "PYTHONDONTWRITEBYTECODE": None,
        }
        process = BotProcess(self.discord, self.working_directory, command, environment)
        self.processes.append(process)
        return await self._exit_stack.enter_async_context(process)

    async def start_baseline_bot(self) -> Member:
        """Start the baseline bot on the last shard, and return a member of a guild on that shard.

        Call this before `start_bot`, because the last process to start defines the commands.
        """
        shard_id = self.shard_count - 1
        await self.start_bot(shard_id, BASELINE_BOT_COMMAND)
        return self.add_guild(shard_id).add_member("member")

    def add_guild(self, shard_id: int = 0) -> Guild:
        """Create guilds until one maps to `shard_id`, and return it. The others remain unused."""
        while True:
            guild = self.discord.add_guild()
            if get_shard_id(guild.id, self.shard_count) == shard_id:
                return guild


@asynccontextmanager
async def open_harness(shard_count: int = 1) -> AsyncIterator[BenchmarkHarness]:
    """Yield a harness. On exit, raise BenchmarkError if a bot process logged a traceback."""
    async with AsyncExitStack() as exit_stack:
        working_directory = exit_stack.enter_context(create_disk_directory())
        discord = await exit_stack.enter_async_context(FakeDiscord(should_validate=False))
        discord.deferred_response_timeout_seconds = DEFERRED_RESPONSE_TIMEOUT_SECONDS
        harness = BenchmarkHarness(exit_stack, discord, Path(working_directory), shard_count)
        try:
            yield harness
        finally:
            error_outputs = [
                process.output for process in harness.processes if "Traceback" in process.output
            ]
            print(*error_outputs, sep="\n", end="", file=sys.stderr)
        if error_outputs:
            raise BenchmarkError("A bot process logged a traceback. See its output on stderr.")


async def measure_baseline_latency(member: Member) -> float:
    """Return the latency in seconds of one command that `member` sends to the baseline bot."""
    response = await member.run_command(BASELINE_COMMAND_NAME)
    check_response(response, BASELINE_RESPONSE_TEXT)
    await member.guild.flush_events()
    return get_latency_seconds(response)


def create_disk_directory() -> "TemporaryDirectory[str]":
    """Create a temporary directory on a disk-backed file system."""
    return TemporaryDirectory(prefix="benchmark-", dir=DISK_TEMPORARY_DIRECTORY)


def format_database_url(database: Path | URL) -> str:
    """Format a SQLite path or a URL as a value for DATABASE_URL."""
    if isinstance(database, Path):
        return f"sqlite:///{database}"
    return database.render_as_string(hide_password=False)
