"""Fixtures that run the CLI, or its parts in this process, redirected to the fake Discord."""
import asyncio
import os
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from typing import NamedTuple

import pytest

from bot.client import DeterminationBot
from bot.gateway import GatewaySupervisor
from bot.settings import Settings
from bot.ui import board_updater
from tools.fake_discord import BotProcess, FakeDiscord
from tools.in_process_bot import GUILD_READY_TIMEOUT_SECONDS

COMMAND_TIMEOUT_SECONDS = 60


class CommandResult(NamedTuple):
    exit_code: int
    output: str


class Shell:
    """Runs processes in `working_directory`. A None in `environment` unsets that variable."""

    def __init__(self, discord, working_directory):
        self._discord = discord
        self._working_directory = working_directory

    def create_bot_process(self, **environment):
        return BotProcess(self._discord, self._working_directory, environment=environment)

    async def spawn_process(self, command_line, streams, **environment):
        search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        variables = {
            **os.environ,
            "PATH": search_path,
            **self._discord.build_environment(),
            **environment,
        }
        return await asyncio.create_subprocess_shell(
            f"exec {command_line}",
            cwd=self._working_directory,
            env={name: value for name, value in variables.items() if value is not None},
            start_new_session=True,
            **streams,
        )

    async def run_command(self, command_line, **environment):
        """Run `command_line` without a TTY, and assert that it prints no traceback or token."""
        streams = {"stdin": DEVNULL, "stdout": PIPE, "stderr": STDOUT}
        process = await self.spawn_process(command_line, streams, **environment)
        try:
            stdout, _ = await asyncio.wait_for(process.communicate(), COMMAND_TIMEOUT_SECONDS)
        finally:
            if process.returncode is None:
                process.kill()
        output = stdout.decode()
        assert "Traceback" not in output
        assert self._discord.token not in output
        return CommandResult(process.returncode, output)


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path):
    """An environment and a working directory without the developer's settings."""
    monkeypatch.chdir(tmp_path)
    for field_name in Settings.__fields__:
        monkeypatch.delenv(field_name.upper(), raising=False)


@pytest.fixture
def shell(discord, tmp_path):
    return Shell(discord, tmp_path)


@pytest.fixture
def guild(discord):
    """A guild without the in-process bot."""
    return discord.add_guild()


@pytest.fixture
async def stopped_discord():
    """A fake Discord whose port refuses connections."""
    async with FakeDiscord() as discord:
        return discord


@pytest.fixture
async def supervisor_factory(discord, service, monkeypatch):
    """A function that creates a GatewaySupervisor on `service`. The test must log it in."""
    monkeypatch.setattr(board_updater, "DEBOUNCE_SECONDS", 0)

    def create_bot():
        return DeterminationBot(
            Settings.construct(), service, guild_ready_timeout=GUILD_READY_TIMEOUT_SECONDS
        )

    def create_supervisor():
        supervisor = GatewaySupervisor(create_bot, discord.token)
        exit_stack.push_async_callback(supervisor.close)
        return supervisor

    with discord.redirect_client():
        async with AsyncExitStack() as exit_stack:
            yield create_supervisor


@pytest.fixture
def supervisor(supervisor_factory):
    return supervisor_factory()
