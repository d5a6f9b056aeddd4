"""Collecting data for export files.

In a document, an async generator stands for an array that is read while the file is encoded.
"""
from datetime import datetime, timezone
from functools import partial
from typing import AsyncIterable, AsyncIterator, Mapping, NamedTuple

from bot.events.descriptions import describe_event
from bot.models import Character, Mission, Scene, Track
from bot.models.scenes import list_open_scenes
from bot.models.tracks import list_tracks
from bot.repositories.journal import LogEntry
from bot.repositories.paging import UNLIMITED_COUNT
from bot.rules import permissions
from bot.rules.privacy import Audience
from bot.service import guilds, history
from bot.service.jobs import Job, run_in_worker
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.files import create_document, serialize_model
from bot.sheets.history import History, SheetHistoryEntry
from bot.sheets.sheet import Sheet, create_sheet

JSONObject = dict[str, object]

# A character or a mission loads many related rows.
MODEL_PAGE_SIZE = 20
_SCENE_PAGE_SIZE = 200


class Export(NamedTuple):
    """Detached values, so that they can be serialized after the transaction has ended."""

    sheets: list[Sheet]
    sections: Mapping[str, object] = {}


def create_sheet_with_history(uow: UnitOfWork, character: Character) -> Sheet:
    entries = uow.history.list_for_character(character, uow.get_user_audience())
    return create_sheet(character, History.compress_entries(entries))


def export_user_data(uow: UnitOfWork) -> Export:
    """Return the data of `create_user_document` from one transaction, for the command line."""
    characters = _load_characters(uow, 0, UNLIMITED_COUNT, owned_only=True).values()
    actions = _format_log(uow.journal.list_for_user(0, UNLIMITED_COUNT), _get_own_audience(uow))
    return Export(
        [create_sheet_with_history(uow, character) for character in characters],
        {"user_id": str(uow.user_id), **_format_user_settings(uow), "actions": actions},
    )


def create_sheet_document(sheet: Sheet) -> JSONObject:
    async def iterate_batches() -> AsyncIterator[list[SheetHistoryEntry]]:
        batches = sheet.history.iterate_batches()
        while batch := await run_in_worker(lambda: next(batches, None)):
            yield batch

    async def iterate_characters() -> AsyncIterator[JSONObject]:
        yield _format_sheet(sheet, iterate_batches())

    return create_document(iterate_characters())


async def create_user_document(job: Job) -> JSONObject:
    return create_document(
        _iterate_characters(job, [], owned_only=True),
        user_id=str(job.actor.user_id),
        **await job.read(_format_user_settings),
        actions=_iterate_log(history.iterate_user_log(job), await job.read(_get_own_audience)),
    )


async def create_guild_document(job: Job) -> JSONObject:
    def create_sections(uow: UnitOfWork) -> JSONObject:
        guilds.require_manage_guild(uow, "export the server's data")
        guild = uow.get_guild()
        gm_role_id = str(guild.gm_role_id) if guild.gm_role_id else None
        return {
            "settings": {"gm_role_id": gm_role_id, "values": guild.belief_limit},
            "missions": _iterate_missions(job),
            "actions": _iterate_log(history.iterate_public_log(job, None), uow.get_user_audience()),
        }

    sections = await job.read(create_sections)
    # Filled while the characters, which precede it in the file, are encoded.
    owner_ids: list[str] = []
    characters = _iterate_characters(job, owner_ids, owned_only=False)
    return create_document(characters, owner_ids=owner_ids, **sections)


def _get_own_audience(uow: UnitOfWork) -> Audience:
    return uow.get_user_audience().grant_privilege(uow.user_id)


def _format_user_settings(uow: UnitOfWork) -> JSONObject:
    settings = uow.users.find_settings()
    return {"notify": settings.notification_level.value} if settings else {}


def _load_characters(
    uow: UnitOfWork, after_id: int, max_count: int, *, owned_only: bool
) -> dict[int, Character]:
    repository = uow.exports
    characters = repository.list_characters(after_id, max_count, owned_only=owned_only)
    return {character.id: character for character in characters}


async def _iterate_characters(
    job: Job, owner_ids: list[str], *, owned_only: bool
) -> AsyncIterator[JSONObject]:
    """Yield each character, and append its owner to `owner_ids`."""
    load_page = partial(_load_characters, owned_only=owned_only)
    async for characters in job.iterate_pages(load_page, MODEL_PAGE_SIZE):
        for character in characters:
            owner_ids.append(str(character.owner_id))
            yield _format_sheet(create_sheet(character), history.iterate_history(job, character.id))


async def _iterate_missions(job: Job) -> AsyncIterator[JSONObject]:
    def load_page(uow: UnitOfWork, after_id: int, max_count: int) -> dict[int, JSONObject]:
        missions = uow.exports.list_missions(after_id, max_count)
        return {
            mission.id: _format_mission(job, mission, uow.get_user_audience(mission))
            for mission in missions
        }

    async for missions in job.iterate_pages(load_page, MODEL_PAGE_SIZE):
        for mission in missions:
            yield mission


async def _iterate_scenes(
    job: Job, mission_id: int, audience: Audience
) -> AsyncIterator[JSONObject]:
    def load_page(uow: UnitOfWork, after_id: int, max_count: int) -> dict[int, JSONObject]:
        scenes = uow.exports.list_scenes(mission_id, after_id, max_count)
        return {scene.id: _format_scene(scene, audience) for scene in scenes}

    async for scenes in job.iterate_pages(load_page, _SCENE_PAGE_SIZE):
        for scene in scenes:
            yield scene


async def _iterate_log(
    pages: AsyncIterable[list[LogEntry]], audience: Audience
) -> AsyncIterator[JSONObject]:
    async for entries in pages:
        for formatted_entry in await run_in_worker(_format_log, entries, audience):
            yield formatted_entry


def _format_sheet(sheet: Sheet, pages: AsyncIterable[list[SheetHistoryEntry]]) -> JSONObject:
    return serialize_model(sheet) | {"history": (entry async for page in pages for entry in page)}


def _format_mission(job: Job, mission: Mission, audience: Audience) -> JSONObject:
    scenes = list_open_scenes(mission)
    traits = [*(trait for scene in scenes for trait in scene.traits), *mission.lasting_traits]
    is_gm = permissions.is_gm(mission, job.actor.user_id)
    return {
        "title": audience.filter_text(mission.title),
        "game": mission.ruleset_key,
        "running": mission.is_running,
        "scene": max(1, mission.scene_count),
        "conflict": any(scene.is_in_conflict for scene in scenes),
        "momentum": mission.momentum,
        "threat": mission.threat,
        "channel_id": str(mission.channel_id),
        "gm_ids": list(map(str, mission.gm_ids)),
        "traits": list(map(audience.filter_text, traits)),
        "directives": [
            {"kind": directive.kind, "wording": audience.filter_text(directive.text)}
            for directive in mission.directives
        ],
        "crew": [
            {
                "name": participant.character.name,
                "determination": participant.determination,
                "traits": list(
                    map(
                        audience.grant_privilege(participant.character.owner_id).filter_text,
                        participant.traits,
                    )
                ),
            }
            for participant in mission.participants
            if not participant.character.is_npc
        ],
        "scenes": _iterate_scenes(job, mission.id, audience),
        "tracks": [
            _format_track(track, audience)
            for track in list_tracks(mission)
            if is_gm or not track.is_secret
        ],
        "log": _iterate_log(history.iterate_public_log(job, mission.id), audience),
    }


def _format_scene(scene: Scene, audience: Audience) -> JSONObject:
    return {
        "number": scene.number,
        "title": audience.filter_text(scene.title),
        "open": scene.is_open,
    }


def _format_track(track: Track, audience: Audience) -> JSONObject:
    return {
        "name": audience.filter_text(track.name),
        "progress": track.progress,
        "size": track.size,
        "resistance": track.resistance,
        "difficulty": track.difficulty,
        "secret": track.is_secret,
    }


def _format_log(entries: list[LogEntry], audience: Audience) -> list[JSONObject]:
    return [_format_log_entry(entry, audience) for entry in entries]


def _format_log_entry(entry: LogEntry, audience: Audience) -> JSONObject:
    entry_audience = audience.grant_privilege(entry.subject_user_id)
    return {
        "at": datetime.fromtimestamp(entry.created_at, timezone.utc).isoformat(),
        "by": entry.user_name,
        "text": describe_event(entry.event, entry_audience.filter_text),
        "changes": list(map(str, entry.resource_changes)),
        "undone": entry.is_undone,
    }
