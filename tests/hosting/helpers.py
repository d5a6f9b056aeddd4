"""Running a GatewaySupervisor in this process."""
import asyncio
from contextlib import asynccontextmanager

from bot.lifecycle import cancel_task

TIMEOUT_SECONDS = 30


@asynccontextmanager
async def run_supervisor(discord, supervisor):
    """Log in and connect, enter the block once the bot is ready, and close the bot on exit."""
    await supervisor.log_in()
    task = asyncio.create_task(supervisor.run_forever())
    try:
        await discord.wait_until(
            lambda: supervisor.is_connected and discord.registered_commands, TIMEOUT_SECONDS
        )
        yield
    finally:
        await cancel_task(task)
        await supervisor.close()
