"""Several processes on one PostgreSQL database."""
import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import func, select

from bot.service import mission_start, pools
from bot.service.actor import Actor
from bot.service.game_service import GameService
from bot.storage.database import Database
from bot.storage.engine import create_engine
from tests.reliability.helpers import (
    TIMEOUT_SECONDS,
    get_result_message,
    read_column,
    set_up_mission,
)
from tests.support.databases import execute_sql

# These tests override `database_url`, so they must not be parametrized by backend.
pytestmark = pytest.mark.sqlite_only

FIRST_ACTOR, SECOND_ACTOR = Actor(1, 1, 1), Actor(2, 2, 2)
# The test holds this advisory lock to keep a transaction open.
BLOCKING_LOCK_KEY = -1


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@pytest.fixture
async def other_service(database_url):
    """A service that shares only the database with `service`."""
    database = Database(database_url)
    yield GameService(database)
    await database.close()


@asynccontextmanager
async def hold_blocking_lock(url):
    engine = create_engine(url)
    async with engine.begin() as connection:
        await connection.execute(select(func.pg_advisory_xact_lock(BLOCKING_LOCK_KEY)))
        yield
    await engine.dispose()


async def wait_until_blocked(url, transaction_count):
    query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
    while len(await execute_sql(url, f"{query} AND wait_event = 'advisory'")) < transaction_count:
        await asyncio.sleep(0.01)


def add_threat(uow):
    pools.change_threat(uow, 1)


def add_threat_after_lock(uow):
    uow.session.execute(select(func.pg_advisory_xact_lock(BLOCKING_LOCK_KEY)))
    add_threat(uow)


async def test_writes_are_serialized_per_guild(service, other_service, database_url):
    for actor in (FIRST_ACTOR, SECOND_ACTOR):
        await service.write(actor, lambda uow: mission_start.start_mission(uow, "Relay"))
    async with hold_blocking_lock(database_url):
        blocked_write = asyncio.create_task(service.write(FIRST_ACTOR, add_threat_after_lock))
        await asyncio.wait_for(wait_until_blocked(database_url, 1), TIMEOUT_SECONDS)
        # More writes than the pool size. Queued writes must not occupy connections.
        queued_writes = asyncio.gather(
            *(instance.write(FIRST_ACTOR, add_threat) for instance in [service, other_service] * 10)
        )
        await asyncio.wait_for(wait_until_blocked(database_url, 2), TIMEOUT_SECONDS)
        for instance in (service, other_service):
            await asyncio.wait_for(instance.write(SECOND_ACTOR, add_threat), TIMEOUT_SECONDS)
        assert await read_column(database_url, "missions", "threat") == [0, 2]
    await asyncio.gather(blocked_write, queued_writes)
    assert await read_column(database_url, "missions", "threat") == [21, 2]


async def test_processes_serve_only_their_own_shards(discord, process_factory, database_url):
    guilds = [discord.add_guild() for _ in range(4)]
    first_process, second_process = (
        process_factory(SHARD_IDS=shard_id, SHARD_COUNT=2) for shard_id in (0, 1)
    )
    async with first_process, second_process:
        shard_ids_per_guild = [
            [session.shard_id for session in discord.gateway.get_sessions(guild)]
            for guild in guilds
        ]
        assert sorted(shard_ids_per_guild) == [[0], [0], [1], [1]]
        gms = [gm for gm, _, _ in await asyncio.gather(*map(set_up_mission, guilds))]
        await asyncio.gather(*(gm.run_command("threat", change=1) for gm in gms * 5))
        assert await read_column(database_url, "missions", "threat") == [9] * 4

        await second_process.kill_process()
        response = await gms[shard_ids_per_guild.index([0])].run_command("threat", change=1)
        assert "Threat 9 → 10" in (await get_result_message(response)).rendered_text
    assert await read_column(database_url, "guilds", "removed_at") == [None] * 4


async def test_writes_resume_after_connections_are_terminated(discord, process, database_url):
    gm, _, _ = await set_up_mission(discord.add_guild())
    other_connections_clause = (
        "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    )
    await execute_sql(
        database_url, f"SELECT pg_terminate_backend(pid) FROM {other_connections_clause}"
    )
    first_message, second_message = [
        await get_result_message(await gm.run_command("threat", change=change))
        for change in (1, 10)
    ]
    assert not second_message.is_ephemeral
    expected_threat = 14 if "nothing was saved" in first_message.rendered_text else 15
    assert await read_column(database_url, "missions", "threat") == [expected_threat]
