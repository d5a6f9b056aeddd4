"""Runs an unmodified bot in a subprocess whose discord.py is redirected to the fake Discord."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import ResponseTimeoutError

if TYPE_CHECKING:
    from .server import FakeDiscord

NON_INHERITED_VARIABLES = ("DISCORD_TOKEN", "DATABASE_URL")
_READ_CHUNK_BYTES = 1 << 16


class BotProcess:
    """An async context manager for a bot subprocess, which can be restarted inside the block.

    `environment` overrides environment variables. A value of None unsets the variable.
    """

    def __init__(
        self,
        discord: FakeDiscord,
        working_directory: Path | str,
        command: Sequence[str | Path] = (sys.executable, "-m", "bot"),
        environment: Mapping[str, object] | None = None,
    ) -> None:
        self.discord = discord
        self.working_directory = working_directory
        self.command = command
        self.environment = dict(environment or {})
        self._process: asyncio.subprocess.Process | None = None
        self._reader_task: asyncio.Task[None] | None = None
        self._output_buffer = bytearray()

    async def __aenter__(self) -> BotProcess:
        await self.start_process()
        return self

    async def __aexit__(self, *_exception_info: object) -> None:
        await self.stop_process()

    @property
    def pid(self) -> int:
        assert self._process is not None, "pid is undefined before start_process()"
        return self._process.pid

    @property
    def exit_code(self) -> int | None:
        return self._process.returncode if self._process else None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self.exit_code is None

    @property
    def output(self) -> str:
        """The combined stdout and stderr, accumulated across restarts."""
        return self._output_buffer.decode(errors="replace")

    async def start_process(self, timeout_seconds: float = 60) -> None:
        """Start the process unless it is running, and wait until it accepts interactions."""
        if self.is_running:
            return
        # Each process connects to a dedicated port, so `url` identifies its gateway sessions.
        url = await self.discord.add_listener()
        self._process = await asyncio.create_subprocess_exec(
            *self.command,
            cwd=self.working_directory,
            env=self._build_environment(url),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self._reader_task = asyncio.create_task(self._read_output(self._process))
        try:
            with suppress(ResponseTimeoutError):
                await self.discord.wait_until(
                    lambda: self._is_ready(url) or not self.is_running, timeout_seconds
                )
        finally:
            if not (is_ready := self._is_ready(url)):
                await self.kill_process()
        if not is_ready:
            raise ResponseTimeoutError(
                f"The bot did not start (exit code {self.exit_code}):\n{self.output}"
            )

    async def stop_process(self, timeout_seconds: float = 15) -> int | None:
        """Send SIGTERM, then SIGKILL after `timeout_seconds`, and return the exit code."""
        if self._reader_task is None:
            return None
        if self.is_running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGTERM)
        try:
            await asyncio.wait([self._reader_task], timeout=timeout_seconds)
        finally:
            await self.kill_process()
        return self.exit_code

    async def kill_process(self) -> None:
        """Send SIGKILL, and wait for the process to exit."""
        if self._reader_task is None:
            return
        if not self._reader_task.done():
            # Signal the process group, because the bot may be a child of a command such as `make`.
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        await self._reader_task

    def _is_ready(self, url: str) -> bool:
        has_session = any(session.url == url for session in self.discord.gateway.sessions.values())
        return has_session and bool(self.discord.registered_commands)

    def _build_environment(self, url: str) -> dict[str, str]:
        inherited_variables = {
            name: value for name, value in os.environ.items() if name not in NON_INHERITED_VARIABLES
        }
        redirect_variables = self.discord.build_environment(url)
        # The redirecting sitecustomize module must be first on PYTHONPATH.
        python_paths = [
            redirect_variables["PYTHONPATH"],
            self.environment.get("PYTHONPATH"),
            inherited_variables.get("PYTHONPATH"),
        ]
        variables: dict[str, object] = {
            **inherited_variables,
            "PYTHONUNBUFFERED": "1",
            **redirect_variables,
            **self.environment,
            "PYTHONPATH": os.pathsep.join(str(path) for path in python_paths if path),
        }
        return {name: str(value) for name, value in variables.items() if value is not None}

    async def _read_output(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout is not None, "stdout must be a pipe"
        while chunk := await process.stdout.read(_READ_CHUNK_BYTES):
            self._output_buffer += chunk
        await process.wait()
