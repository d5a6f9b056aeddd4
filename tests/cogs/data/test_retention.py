"""A guild's data is erased 30 days after the guild removes the bot, and only then."""
import asyncio
import logging
import time
from functools import partial
from unittest.mock import AsyncMock

import pytest

from bot.client import DeterminationBot
from bot.service import guilds
from bot.service.actor import Actor
from bot.service.guilds import RetentionStatus
from bot.settings import Settings
from tests.cogs.data.helpers import erase_data, read_rows_by_table
from tools.fake_discord.payloads import BOT_ID
from tools.fake_discord.protocol import get_shard_id
from tools.fake_discord.server import POLL_INTERVAL_SECONDS
from tools.in_process_bot import GUILD_READY_TIMEOUT_SECONDS
from tools.sample_data import ILSA_SHEET
from tools.scenarios import create_character

DAY_SECONDS = 24 * 60 * 60
STATUS_TIMEOUT_SECONDS = 30
# The id of a guild that does not contain the bot.
ABSENT_GUILD_ID = 7
# Discord derives a guild's shard id from the bits above this offset.
SNOWFLAKE_TIMESTAMP_SHIFT_BITS = 22


class SweepRunner:
    """Runs retention sweeps with the service's clock frozen at a given day."""

    def __init__(self, bot, service):
        self._bot = bot
        self._service = service
        self._start_time = time.time()
        self._set_clock(elapsed_days=0)

    async def run_sweep(self, elapsed_days):
        """Sweep `elapsed_days` after the test's start, and return the remaining guild ids."""
        self._set_clock(elapsed_days)
        await self._bot.retention.sweep_guilds()
        return [row.id for row in (await read_rows_by_table(self._service)).get("guilds", ())]

    def _set_clock(self, elapsed_days):
        self._service.clock = lambda: self._start_time + elapsed_days * DAY_SECONDS


@pytest.fixture
def sweep_runner(bot, service):
    return SweepRunner(bot, service)


async def wait_for_retention_status(service, guild, expected_status):
    async def get_status():
        use_case = partial(
            guilds.get_retention_statuses, application_id=guild.discord.application_id
        )
        return (await service.read(Actor(0), use_case))[guild.id]

    async def poll_status():
        while await get_status() is not expected_status:
            await asyncio.sleep(POLL_INTERVAL_SECONDS)

    await asyncio.wait_for(poll_status(), STATUS_TIMEOUT_SECONDS)


async def remove_bot(service, guild):
    await guild.kick_bot()
    await wait_for_retention_status(service, guild, RetentionStatus.REMOVED)


async def record_action(service, guild_id):
    """Store a guild row and a journal entry for `guild_id`, bypassing Discord."""
    actor = Actor(guild_id, can_manage_guild=True)
    await service.write(actor, lambda uow: guilds.update_settings(uow, belief_limit=4))


async def record_membership(service, guild_id, application_id=BOT_ID):
    """Store a guild in which the bot user of `application_id` was seen."""
    await record_action(service, guild_id)
    await service.write(Actor(guild_id), lambda uow: guilds.mark_guild_active(uow, application_id))


async def test_sweep_erases_guild_thirty_days_after_removal(
    sweep_runner, service, guild, sta_board, caplog
):
    caplog.set_level(logging.INFO, "bot")
    await remove_bot(service, guild)
    assert await sweep_runner.run_sweep(elapsed_days=29.9) == [guild.id]
    await sweep_runner.run_sweep(elapsed_days=30)
    assert await read_rows_by_table(service) == {}
    assert f"Guild {guild.id} removed the bot" in caplog.text
    assert f"Erased guild {guild.id}" in caplog.text


@pytest.mark.sqlite_only
async def test_sweep_runs_vacuum_after_erasure(sweep_runner, player, caplog):
    caplog.set_level(logging.INFO, "bot")
    await create_character(player, ILSA_SHEET)
    await sweep_runner.run_sweep(elapsed_days=0)
    assert "VACUUM" not in caplog.text
    await erase_data(player)
    await sweep_runner.run_sweep(elapsed_days=0)
    assert "Completed the VACUUM" in caplog.text


async def test_reinvitation_resets_retention_period(sweep_runner, service, guild, player):
    await create_character(player, ILSA_SHEET)
    await remove_bot(service, guild)
    await sweep_runner.run_sweep(elapsed_days=29)
    await guild.invite_bot()
    await wait_for_retention_status(service, guild, RetentionStatus.ACTIVE)
    await remove_bot(service, guild)
    assert await sweep_runner.run_sweep(elapsed_days=58) == [guild.id]
    assert await sweep_runner.run_sweep(elapsed_days=59) == []


async def test_sweep_detects_reinvitation_during_downtime(sweep_runner, service, guild, player):
    await create_character(player, ILSA_SHEET)
    await service.write(Actor(guild.id), lambda uow: guilds.mark_guild_removed(uow, BOT_ID))
    assert await sweep_runner.run_sweep(elapsed_days=40) == [guild.id]
    assert (await read_rows_by_table(service))["guilds"][0].removed_at is None


async def test_removal_during_downtime_starts_retention_period_at_detection(sweep_runner, service):
    await record_membership(service, ABSENT_GUILD_ID)
    assert await sweep_runner.run_sweep(elapsed_days=100) == [ABSENT_GUILD_ID]
    assert await sweep_runner.run_sweep(elapsed_days=129) == [ABSENT_GUILD_ID]
    assert await sweep_runner.run_sweep(elapsed_days=130) == []


async def test_idle_guild_without_bot_user_is_never_erased(sweep_runner, service):
    await record_action(service, ABSENT_GUILD_ID)
    for elapsed_days in (0, 1000):
        assert await sweep_runner.run_sweep(elapsed_days) == [ABSENT_GUILD_ID]


async def test_guild_of_other_application_is_never_erased(sweep_runner, service):
    await record_membership(service, ABSENT_GUILD_ID, application_id=BOT_ID + 1)
    for elapsed_days in (0, 1000):
        assert await sweep_runner.run_sweep(elapsed_days) == [ABSENT_GUILD_ID]


async def test_action_after_removal_cancels_retention_period(sweep_runner, service):
    await record_membership(service, ABSENT_GUILD_ID)
    await sweep_runner.run_sweep(elapsed_days=0)
    await sweep_runner.run_sweep(elapsed_days=20)
    await record_action(service, ABSENT_GUILD_ID)
    for elapsed_days in (30, 31, 1000):
        assert await sweep_runner.run_sweep(elapsed_days) == [ABSENT_GUILD_ID]


async def test_guild_outage_does_not_start_retention_period(sweep_runner, guild, player):
    await create_character(player, ILSA_SHEET)
    await guild.start_outage()
    assert await sweep_runner.run_sweep(elapsed_days=0) == [guild.id]
    assert await sweep_runner.run_sweep(elapsed_days=60) == [guild.id]


async def test_sweep_erases_only_removed_guilds_of_own_shards(discord, service):
    shard_count = 2
    unavailable_guild = discord.add_guild()
    await unavailable_guild.start_outage()
    shard_id = get_shard_id(unavailable_guild.id, shard_count)
    removed_guild_id = (shard_count + shard_id) << SNOWFLAKE_TIMESTAMP_SHIFT_BITS
    other_shard_guild_id = (shard_count + shard_id + 1) << SNOWFLAKE_TIMESTAMP_SHIFT_BITS
    for guild_id in (unavailable_guild.id, removed_guild_id, other_shard_guild_id):
        await record_membership(service, guild_id)

    settings = Settings.construct(shard_ids=[shard_id], shard_count=shard_count)
    with discord.redirect_client():
        async with DeterminationBot(
            settings, service, guild_ready_timeout=GUILD_READY_TIMEOUT_SECONDS
        ) as bot:
            await bot.login(discord.token)
            connection_task = asyncio.create_task(bot.connect())
            await bot.retention.sweep_guilds()
            service.clock = lambda: time.time() + 31 * DAY_SECONDS
            await bot.retention.sweep_guilds()
        await connection_task
    guild_rows = (await read_rows_by_table(service))["guilds"]
    removal_times = {row.id: row.removed_at for row in guild_rows}
    assert removal_times == {unavailable_guild.id: None, other_shard_guild_id: None}


async def test_sweep_detects_removal_between_gateway_sessions(
    sweep_runner, discord, bot, guild, player, monkeypatch
):
    # discord.py sleeps for a random backoff, and for 5 seconds before a shard identifies again.
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _backoff: 0)
    monkeypatch.setattr(DeterminationBot, "before_identify_hook", AsyncMock())
    retained_guild = discord.add_guild()
    for member in (player, retained_guild.add_member("ben")):
        await create_character(member, ILSA_SHEET)
    await sweep_runner.run_sweep(elapsed_days=0)
    guild.has_bot = False
    discord.gateway.abort_connections()
    discord.gateway.sessions.clear()
    await bot.wait_for("shard_ready", timeout=60)
    await sweep_runner.run_sweep(elapsed_days=0)
    assert await sweep_runner.run_sweep(elapsed_days=30) == [retained_guild.id]
