"""The CLI commands that export or erase data for those who can no longer do so in Discord."""
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import AsyncIterator

from sqlalchemy.engine import URL

from bot.maintenance import require_current_schema
from bot.service import erasure, exports, guilds
from bot.service.actor import Actor
from bot.service.game_service import GameService, Result, UseCase
from bot.service.jobs import Job
from bot.sheets.files import serialize_export
from bot.storage.database import Database
from bot.storage.errors import HostError, OutageError
from bot.storage.sqlite import share_write_lock
from bot.storage.urls import describe_database


class _CommandJob(Job):
    """A job that lets the running bot's process write between its transactions."""

    async def write(self, use_case: UseCase[Result]) -> Result:
        async with share_write_lock():
            return await super().write(use_case)


async def run_export_user(url: URL, user_id: int, output_directory: Path | None) -> None:
    """Write one file per guild in which the user has data, as `/data export` would create it."""
    output_directory = output_directory or Path(f"user-{user_id}")
    async with _open_service(url) as service:
        exports_by_guild_id = await _export_user_data(service, user_id)
    if not exports_by_guild_id:
        raise HostError(f"User {user_id} has no characters or actions. No file was written.")
    output_directory.mkdir(parents=True, exist_ok=True)
    for guild_id, export in exports_by_guild_id.items():
        output_path = output_directory / f"guild-{guild_id}.json"
        with output_path.open("xb") as output_file:
            output_file.write(serialize_export(export.sheets, **export.sections))
        print(f"Created {output_path}")


async def run_erase_user(url: URL, user_id: int) -> None:
    async with _open_service(url) as service:
        guild_count = len(await _export_user_data(service, user_id))
        # Other users can have mentioned the user in any guild.
        for guild_id in await _list_guild_ids(service):
            job = _CommandJob(service, Actor(guild_id, user_id=user_id))
            progress = await erasure.prepare_user_erasure(job)
            await job.write(partial(erasure.erase_user_data, progress=progress))
        await _purge_erased_data(service.database)
    print(
        f"Erased user {user_id} everywhere. Guilds with their characters or actions: {guild_count}."
    )


async def run_erase_guild(url: URL, guild_id: int) -> None:
    async with _open_service(url) as service:
        if guild_id not in await _list_guild_ids(service):
            raise HostError(f"Guild {guild_id} has no data. Nothing was erased.")
        job = _CommandJob(service, Actor(guild_id, can_manage_guild=True))
        progress = await erasure.prepare_guild_erasure(job)
        await job.write(partial(erasure.erase_guild_data, progress=progress))
        await _purge_erased_data(service.database)
    print(f"Erased guild {guild_id}.")


async def _purge_erased_data(database: Database) -> None:
    if not await database.purge_erased_data():
        print(
            "Remnants can stay in the file's unused space until the bot runs VACUUM: "
            "when it is idle, or at its next start."
        )


async def _export_user_data(service: GameService, user_id: int) -> dict[int, exports.Export]:
    """Map the id of each guild in which the user has characters or actions to their export."""
    exports_by_guild_id = {}
    for guild_id in await _list_guild_ids(service):
        export = await service.read(Actor(guild_id, user_id=user_id), exports.export_user_data)
        if export.sheets or export.sections["actions"]:
            exports_by_guild_id[guild_id] = export
    return exports_by_guild_id


async def _list_guild_ids(service: GameService) -> list[int]:
    return await service.read(Actor(guild_id=0), guilds.list_guild_ids)


@asynccontextmanager
async def _open_service(url: URL) -> AsyncIterator[GameService]:
    await require_current_schema(url)
    database = Database(url)
    try:
        yield GameService(database)
    except OutageError as error:
        raise HostError(
            f"{describe_database(url)} became unavailable: {error}. Run the command again."
        ) from error
    finally:
        await database.close()
