"""The connection survives Discord's outages, and never exhausts the token's session starts."""
import asyncio
import logging
import math
from unittest.mock import AsyncMock

import pytest
from discord import SessionStartLimits

from bot import gateway
from bot.client import DeterminationBot
from bot.discord_errors import replace_traceback
from bot.lifecycle import cancel_task
from bot.storage.errors import SettingsError
from tests.cogs.data.helpers import upload_file
from tests.hosting.helpers import TIMEOUT_SECONDS, run_supervisor
from tests.sheets.samples import EXPORT_SAMPLE_NAME, read_sample
from tools.fake_discord.gateway import CloseCode, HandshakeFault

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(autouse=True)
def remove_retry_delays(monkeypatch):
    monkeypatch.setattr(gateway, "RETRY_DELAYS_SECONDS", (0.001,))
    monkeypatch.setattr(gateway, "SYNC_TIMEOUT_SECONDS", 0.001)
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _backoff: 0)
    # discord.py sleeps for 5 seconds before a shard identifies again.
    monkeypatch.setattr(DeterminationBot, "before_identify_hook", AsyncMock())


async def test_outage_during_reconnect_preserves_service_and_drafts(
    discord, supervisor, player, caplog, monkeypatch
):
    monkeypatch.setattr(logging.getLogger("discord.shard"), "filters", [replace_traceback])
    async with run_supervisor(discord, supervisor):
        preview = await upload_file(player, read_sample(EXPORT_SAMPLE_NAME))
        original_bot = supervisor.bot
        discord.gateway.handshake_faults += HandshakeFault
        discord.inject_fault("GET", "/users/@me", 503)
        discord.gateway.request_reconnect()
        await discord.wait_until(
            lambda: supervisor.bot is not original_bot and supervisor.is_connected, TIMEOUT_SECONDS
        )
        assert not (await player.click_button(preview, "Save")).is_ephemeral
    assert caplog.text.count("HTTP status 503") == 2 and "Traceback" not in caplog.text


@pytest.mark.parametrize("status, code", [(503, 0), (400, 30034), (429, 0)])
async def test_failing_command_sync_does_not_block_registered_commands(
    discord, supervisor_factory, gm, status, code
):
    async with run_supervisor(discord, supervisor_factory()):
        expected_commands = discord.registered_commands
    fault = discord.inject_fault("PUT", "commands", status, code, count=math.inf)
    async with run_supervisor(discord, supervisor_factory()):
        assert "Join" in (await gm.run_command("mission start", title="Relay")).button_labels
        assert discord.registered_commands is expected_commands
        fault.remaining_count = 0
        await discord.wait_until(
            lambda: discord.registered_commands is not expected_commands, TIMEOUT_SECONDS
        )


async def test_commands_declare_guild_installation_only(discord, bot):
    assert {tuple(command["integration_types"]) for command in discord.registered_commands} == {
        (0,)
    }


async def test_fatal_close_code_is_reported_without_retry(discord, supervisor):
    discord.gateway.identify_close_code = CloseCode.SHARDING_REQUIRED
    await supervisor.log_in()
    with pytest.raises(SettingsError, match="SHARD_COUNT"):
        await asyncio.wait_for(supervisor.run_forever(), TIMEOUT_SECONDS)


@pytest.mark.parametrize("remaining_count, expected_delay_seconds", [(400, 216), (0, 86_400)])
async def test_low_session_limit_delays_connection(
    discord, supervisor, caplog, remaining_count, expected_delay_seconds
):
    limits = SessionStartLimits(
        total=1000, remaining=remaining_count, reset_after=86_400_000, max_concurrency=1
    )
    supervisor.bot.fetch_session_start_limits = AsyncMock(return_value=limits)
    await supervisor.log_in()
    task = asyncio.create_task(supervisor.run_forever())
    await discord.wait_until(lambda: discord.registered_commands, TIMEOUT_SECONDS)
    await cancel_task(task)
    assert f"Connecting in {expected_delay_seconds} s" in caplog.text
    assert not discord.gateway.sessions
