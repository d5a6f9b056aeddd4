"""The token prompt on the first run."""
import asyncio
import os
import pty
import signal
import stat
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.settings import load_settings

TIMEOUT_SECONDS = 30
READ_BUFFER_BYTES = 1 << 16
PROMPT_TEXT = "Paste the token"
END_OF_FILE = "\x04"


class Terminal:
    """The master side of the pseudoterminal that `process` is attached to."""

    def __init__(self, process, master_descriptor, discord):
        self.process = process
        self._master_descriptor = master_descriptor
        self._discord = discord
        self._output = ""

    def read_output(self):
        """Return all output since the process started."""
        with suppress(OSError):
            self._output += os.read(self._master_descriptor, READ_BUFFER_BYTES).decode()
        return self._output

    async def wait_for_output(self, expected_text, min_count=1):
        await self._discord.wait_until(
            lambda: self.read_output().count(expected_text) >= min_count, TIMEOUT_SECONDS
        )

    async def send_input(self, input_text, prompt_number=1):
        await self.wait_for_output(PROMPT_TEXT, prompt_number)
        os.write(self._master_descriptor, input_text.encode())

    async def wait_for_exit(self):
        """Return the exit code, and assert that the process printed no traceback."""
        exit_code = await asyncio.wait_for(self.process.wait(), TIMEOUT_SECONDS)
        assert "Traceback" not in self.read_output()
        return exit_code


@asynccontextmanager
async def start_in_terminal(shell, discord):
    """Start the bot with no token, on a pseudoterminal, redirected to `discord`."""
    master_descriptor, slave_descriptor = pty.openpty()
    os.set_blocking(master_descriptor, False)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave_descriptor)
    environment = {**discord.build_environment(), "DISCORD_TOKEN": None}
    process = await shell.spawn_process("determination-bot", streams, **environment)
    try:
        yield Terminal(process, master_descriptor, discord)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
        os.close(master_descriptor)
        os.close(slave_descriptor)


async def test_entered_token_is_hidden_saved_owner_only_and_used(shell, discord):
    env_path = Path(".env")
    env_template = "# Comment\nDISCORD_TOKEN={token}\nACTIONS_PER_MINUTE=50"
    env_path.write_text(env_template.format(token=""))
    async with start_in_terminal(shell, discord) as terminal:
        await terminal.send_input("\n")
        await terminal.send_input(f" {discord.token} \n", prompt_number=2)
        await terminal.wait_for_output("/oauth2/authorize")
        terminal.process.send_signal(signal.SIGINT)
        assert await terminal.wait_for_exit() == 0
        assert "Reset Token" in terminal.read_output()
        assert discord.token not in terminal.read_output()
    assert env_path.read_text() == env_template.format(token=discord.token)
    assert stat.S_IMODE(env_path.stat().st_mode) == 0o600


async def test_rejected_token_is_removed_from_env_file(shell, discord):
    async with start_in_terminal(shell, discord) as terminal:
        await terminal.send_input("invalid.token\n")
        assert await terminal.wait_for_exit() == 2
        assert "rejected the token" in terminal.read_output()
    assert load_settings().discord_token is None


async def test_token_is_saved_if_discord_is_unreachable(shell, stopped_discord):
    async with start_in_terminal(shell, stopped_discord) as terminal:
        await terminal.send_input("unverified.token\n")
        assert await terminal.wait_for_exit() == 1
    assert load_settings().discord_token.get_secret_value() == "unverified.token"


async def test_aborted_prompt_creates_no_files(shell, discord):
    async with start_in_terminal(shell, discord) as terminal:
        await terminal.send_input(END_OF_FILE)
        assert await terminal.wait_for_exit() == 2
    async with start_in_terminal(shell, discord) as terminal:
        await terminal.wait_for_output(PROMPT_TEXT)
        terminal.process.send_signal(signal.SIGINT)
        assert await terminal.wait_for_exit() == 130
    assert not os.listdir()


async def test_missing_token_without_tty_prints_instructions(shell):
    exit_code, output = await shell.run_command("python -m bot", DISCORD_TOKEN=None)
    assert exit_code == 2
    assert "discord.com/developers" in output and "DISCORD_TOKEN=" in output
    assert not os.listdir()
