"""Debounced background edits that keep each mission's board current."""
import asyncio
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.models import Mission
from bot.models.locations import MessageLocation
from bot.service.actor import Actor
from bot.service.boards import find_board_location, register_board
from bot.service.game_service import GameService
from bot.service.unit_of_work import UnitOfWork
from bot.ui.actors import ActorFactory
from bot.ui.debouncer import Debouncer
from bot.ui.error_logging import log_failure
from bot.ui.message_editor import EditFailure, MessageEditor
from bot.ui.payloads import MessagePayload
from bot.ui.stale_boards import StaleBoard, StaleBoardRegistry
from bot.ui.views.boards import render_board, render_moved_board

DEBOUNCE_SECONDS = 1.0


class _BoardKey(NamedTuple):
    guild_id: int
    mission_id: int


class _Board(NamedTuple):
    location: MessageLocation | None
    payload: MessagePayload
    mission_channel_id: int
    # Empty once the mission has ended.
    gm_ids: list[int]


@dataclass
class _PendingEdits:
    has_board_changed: bool = False
    superseded_locations: list[MessageLocation] = field(default_factory=list)


class BoardUpdater:
    """One job at a time edits a mission's messages, so an older edit never overwrites a newer."""

    def __init__(self, editor: MessageEditor, service: GameService, actors: ActorFactory) -> None:
        self._editor, self._service, self._actors = editor, service, actors
        self.stale_boards = StaleBoardRegistry()
        self._pending_edits: defaultdict[_BoardKey, _PendingEdits] = defaultdict(_PendingEdits)
        self._debouncer = Debouncer(self._apply_pending_edits, DEBOUNCE_SECONDS)
        # Board reads are serialized, so that connections remain available for interactions.
        self._read_lock = asyncio.Lock()

    def schedule_update(self, guild_id: int, mission_id: int) -> None:
        self._schedule_edits(_BoardKey(guild_id, mission_id)).has_board_changed = True

    def retry_stale_board(self, actor: Actor) -> None:
        """Retry a failed edit, since an interaction can bring a token or unarchive a thread."""
        board = self.stale_boards.find_board(actor)
        if board and board.channel_id == actor.channel_id:
            self.schedule_update(actor.guild_id, board.mission_id)

    async def move_board(
        self, actor: Actor, mission_id: int, message_id: int, posted_payload: MessagePayload
    ) -> None:
        """Register `message_id` as the board, and have the previous board link to it."""

        def register_message(uow: UnitOfWork) -> tuple[MessageLocation | None, _Board]:
            mission = uow.missions.get_by_id(mission_id)
            location = MessageLocation(actor.channel_id, message_id)
            return register_board(mission, location), _create_board(uow, mission)

        try:
            superseded_location, board = await self._service.write(actor, register_message)
        except Exception as error:
            log_failure("Moving a board", actor.guild_id, error)
            return
        self.stale_boards.remove_board(board.mission_channel_id)
        # An action can commit between rendering the message and registering it.
        if board.payload != replace(posted_payload, board_mission_id=None, followups=()):
            self.schedule_update(actor.guild_id, mission_id)
        if superseded_location:
            edits = self._schedule_edits(_BoardKey(actor.guild_id, mission_id))
            edits.superseded_locations.append(superseded_location)

    async def drain_updates(self) -> None:
        """Await all scheduled updates."""
        await self._debouncer.drain_jobs()

    async def close(self) -> None:
        """Apply the scheduled updates, except those that a rate limit or an outage delays."""
        await self._debouncer.close()

    def _schedule_edits(self, key: _BoardKey) -> _PendingEdits:
        self._debouncer.schedule_job(key)
        return self._pending_edits[key]

    async def _apply_pending_edits(self, key: _BoardKey) -> None:
        try:
            async with self._read_lock:
                # The previous job also took the edits that arrived while it awaited the lock.
                if (edits := self._pending_edits.pop(key, None)) is None:
                    return
                board = await self._service.read(
                    self._actors.create_background_actor(key.guild_id),
                    lambda uow: _create_board(uow, uow.missions.get_by_id(key.mission_id)),
                )
            if board.location is None:
                return
            if edits.has_board_changed:
                await self._edit_board(key.mission_id, board.location, board)
            for location in edits.superseded_locations:
                notice = render_moved_board(key.guild_id, key.mission_id, board.location)
                await self._editor.edit_message(location, notice)
        except Exception as error:
            log_failure("Updating a board", key.guild_id, error)

    async def _edit_board(self, mission_id: int, location: MessageLocation, board: _Board) -> None:
        failure = await self._editor.edit_message(location, board.payload)
        if failure is None or failure is EditFailure.OTHER:
            self.stale_boards.remove_board(board.mission_channel_id)
        else:
            stale_board = StaleBoard(mission_id, location.channel_id, board.gm_ids, failure)
            self.stale_boards.add_board(board.mission_channel_id, stale_board)


def _create_board(uow: UnitOfWork, mission: Mission) -> _Board:
    gm_ids = mission.gm_ids if mission.is_running else []
    return _Board(
        find_board_location(mission), render_board(uow, mission), mission.channel_id, gm_ids
    )
