"""Bot subprocesses: sharding, restarts, startup failures and the environment."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tools.fake_discord import BotProcess, ResponseTimeoutError

REPOSITORY_ROOT = Path(__file__).parents[3]
SAMPLE_BOT_COMMAND = (sys.executable, "-m", "tests.tools.fake_discord.sample_bot")


async def test_process_receives_only_interactions_of_own_shard(fake_discord, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///production.db")
    members = [fake_discord.add_guild().add_member("ann") for _ in range(4)]
    members.sort(key=lambda member: (member.guild.id >> 22) % 2)
    processes = [
        BotProcess(fake_discord, REPOSITORY_ROOT, SAMPLE_BOT_COMMAND, {"SHARD": f"{shard_id}/2"})
        for shard_id in range(2)
    ]
    async with processes[0] as first_process, processes[1] as second_process:
        response_texts = [(await member.run_command("shard")).text for member in members]
        assert response_texts == [f"0 {first_process.pid}"] * 2 + [f"1 {second_process.pid}"] * 2
        await first_process.kill_process()
        with pytest.raises(ResponseTimeoutError):
            await members[0].run_command("shard")
        await first_process.start_process()
        assert (await members[0].run_command("shard")).text == f"0 {first_process.pid}"
        assert await second_process.stop_process() == -signal.SIGTERM
    assert "Database: None" in first_process.output


async def test_startup_failure_reports_exit_code_and_output(fake_discord, tmp_path):
    process = BotProcess(fake_discord, tmp_path, (sys.executable, "-c", "exit('Startup failed')"))
    with pytest.raises(ResponseTimeoutError, match="exit code 1.*\nStartup failed"):
        await process.start_process()


async def test_sitecustomize_ignores_missing_discord_py(fake_discord):
    # -S excludes site-packages, so discord.py is not importable.
    completed_process = subprocess.run(
        [sys.executable, "-S", "-c", "import site; site.execsitecustomize()"],
        env=fake_discord.build_environment(),
        capture_output=True,
    )
    assert (completed_process.returncode, completed_process.stderr) == (0, b"")
