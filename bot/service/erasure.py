"""Erasing a user's or a guild's data.

Each erasure is complete as one use case. Before it, a `prepare_*` job can do most of the work in
batches. An interrupted erasure is finished by running both again.
"""
from functools import partial
from typing import Sequence

from bot.models import Mission
from bot.repositories import erasure_steps
from bot.repositories.erasure import NO_PROGRESS, Progress, StepProgress
from bot.repositories.erasure_steps import ErasureStep
from bot.rules import vacated_seats
from bot.service import guilds, missions
from bot.service.actor import Actor
from bot.service.game_service import GameService
from bot.service.jobs import Job
from bot.service.unit_of_work import UnitOfWork

# The size of the rows that one write transaction changes, each with _ROW_OVERHEAD_BYTES.
MAX_BATCH_BYTES = 1_000_000
_ROW_OVERHEAD_BYTES = 2000
_SCAN_PAGE_SIZE = 2000

# Row ids by step index.
_Batch = dict[int, list[int]]


def authorize_guild_erasure(uow: UnitOfWork) -> None:
    guilds.require_manage_guild(uow, "erase the server's data")


async def prepare_guild_erasure(job: Job) -> Progress:
    await job.read(authorize_guild_erasure)
    return await _run_batches(job, erasure_steps.list_guild_steps(job.actor.guild_id))


def erase_guild_data(uow: UnitOfWork, progress: Progress = NO_PROGRESS) -> None:
    authorize_guild_erasure(uow)
    uow.erasure.delete_guild(progress)


async def prepare_user_erasure(job: Job) -> Progress:
    for mission in await job.read(_list_missions_without_other_gm):
        await prepare_mission_end(job, mission.id)
    steps = erasure_steps.list_user_steps(job.actor.guild_id, job.actor.user_id)
    return await _run_batches(job, steps)


def erase_user_data(uow: UnitOfWork, progress: Progress = NO_PROGRESS) -> None:
    """Erase the actor's data in this guild, and end each mission in which they are the only GM."""
    uow.stale_board_ids.update(mission.id for mission in uow.missions.list_running())
    for mission in _list_missions_without_other_gm(uow):
        missions.close_mission(uow, mission)
    for mission in uow.participants.list_missions_with_removal():
        vacated_seats.add_erased_removal(mission)
    uow.flush_without_undo()
    uow.erasure.erase_user(progress)


async def prepare_mission_end(job: Job, mission_id: int) -> None:
    """Clear all but the newest of the undo data that ending the mission clears."""
    await _run_batches(job, [erasure_steps.create_undo_data_step(mission_id)])


async def prepare_character_deletion(job: Job, character_id: int) -> Progress:
    steps = erasure_steps.list_character_steps(job.actor.guild_id, character_id)
    return await _run_batches(job, steps)


async def delete_tombstones(service: GameService, guild_id: int) -> None:
    await _run_steps(Job(service, Actor(guild_id)), erasure_steps.list_tombstone_steps(guild_id))


async def delete_expired_data(service: GameService) -> None:
    """Delete the expired drafts, and the tombstones that a stopped process left, of all guilds."""
    job = Job(service, Actor(guild_id=0))
    await _run_steps(job, [erasure_steps.create_expired_drafts_step(int(service.clock()))])
    for guild_id in await job.read(lambda uow: uow.erasure.list_guilds_with_tombstones()):
        await delete_tombstones(service, guild_id)


def _list_missions_without_other_gm(uow: UnitOfWork) -> list[Mission]:
    return [mission for mission in uow.missions.list_running() if mission.gm_ids == [uow.user_id]]


async def _run_steps(job: Job, steps: Sequence[ErasureStep]) -> None:
    progress = await _run_batches(job, steps)
    if await job.read(lambda uow: any(map(uow.erasure.has_rows, steps))):
        await job.write(lambda uow: uow.erasure.apply_steps(steps, progress))


async def _run_batches(job: Job, steps: Sequence[ErasureStep]) -> Progress:
    """Search in read transactions, and write each full batch. A small erasure writes nothing."""
    batch: _Batch = {}
    max_ids, batch_bytes = {}, 0
    for index, step in enumerate(steps):
        if not step.can_run_in_batches:
            continue
        if step.condition is not None:
            max_ids[index] = await job.read(lambda uow: uow.erasure.get_max_id(step))
        async for page in job.iterate_pages(partial(_load_row_sizes, step), _SCAN_PAGE_SIZE):
            for row_id, size_bytes in page:
                if batch_bytes >= MAX_BATCH_BYTES:
                    await job.write(partial(_apply_batch, steps, batch))
                    batch, batch_bytes = {}, 0
                batch.setdefault(index, []).append(row_id)
                batch_bytes += size_bytes + _ROW_OVERHEAD_BYTES
    return {index: StepProgress(max_id, batch.get(index, [])) for index, max_id in max_ids.items()}


def _load_row_sizes(
    step: ErasureStep, uow: UnitOfWork, after_id: int, max_count: int
) -> dict[int, tuple[int, int]]:
    return {row[0]: row for row in uow.erasure.list_row_sizes(step, after_id, max_count)}


def _apply_batch(steps: Sequence[ErasureStep], batch: _Batch, uow: UnitOfWork) -> None:
    for index, row_ids in batch.items():
        uow.erasure.apply_batch(steps[index], row_ids)
