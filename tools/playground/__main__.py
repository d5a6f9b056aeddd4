"""The entry point of `python -m tools.playground`."""

import asyncio
import shutil
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from tempfile import TemporaryDirectory

from tools.fake_discord import BotProcess, FakeDiscord, ResponseTimeoutError
from tools.playground.shell import PlaygroundShell
from tools.playground.terminal_input import read_stdin_line

BOT_COMMAND = (sys.executable, "-m", "bot")
MIN_WIDTH_COLUMNS = 40
MAX_WIDTH_COLUMNS = 80
BANNER_TEXT = """\
You are gm. The bot runs on a fake Discord, with a temporary database. Type "help", or begin with:
/mission start title:The Silent Relay objective:Find the survey team
"""


def run_playground(
    bot_command: Sequence[str] = BOT_COMMAND, environment: Mapping[str, str] | None = None
) -> None:
    """Start `bot_command` with the variables in `environment`, and run the shell until it exits."""
    try:
        with suppress(asyncio.CancelledError, BrokenPipeError):
            asyncio.run(_run_shell_with_bot(bot_command, environment))
    except ResponseTimeoutError as error:
        sys.exit(str(error))


async def _run_shell_with_bot(
    bot_command: Sequence[str], environment: Mapping[str, str] | None
) -> None:
    _cancel_task_on_signals()
    with TemporaryDirectory() as working_directory:
        async with FakeDiscord() as discord:
            guild = discord.add_guild()
            guild.add_role("GMs")
            async with BotProcess(discord, working_directory, bot_command, environment):
                print(BANNER_TEXT)
                terminal_width = shutil.get_terminal_size().columns
                width = max(MIN_WIDTH_COLUMNS, min(terminal_width, MAX_WIDTH_COLUMNS))
                await PlaygroundShell(guild, read_stdin_line, print, width).run_loop()


def _cancel_task_on_signals() -> None:
    """Cancel the current task on a termination signal, so that it stops the bot process."""
    current_task = asyncio.current_task()
    assert current_task is not None, "_cancel_task_on_signals must be called from a task"
    for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(signal_number, current_task.cancel)


if __name__ == "__main__":
    run_playground()
