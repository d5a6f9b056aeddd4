"""Tracking the boards whose last edit failed, and telling their GMs the cause once."""
from typing import Collection, NamedTuple

from cachetools import LRUCache
from discord import ChannelType

from bot.service.actor import Actor
from bot.ui.message_editor import EditFailure

_MAX_TRACKED_BOARDS = 5000

_CAUSES = {
    EditFailure.MISSING_ACCESS: "I need the View Channel permission there",
    EditFailure.MISSING_EMBED_LINKS: "I need the Embed Links permission there",
    EditFailure.THREAD_ARCHIVED: "the thread is closed",
    EditFailure.THREAD_LOCKED: "the thread is locked, and I lack the Manage Threads permission",
}
_ADDITIONAL_ACCESS_REQUIREMENTS: dict[ChannelType | None, str] = {
    ChannelType.private_thread: ", and to be in the thread: mention me to add me",
    ChannelType.voice: ", and Connect",
    ChannelType.stage_voice: ", and Connect",
}


class StaleBoard(NamedTuple):
    mission_id: int
    # The mission's channel, or one of its threads.
    channel_id: int
    gm_ids: Collection[int]
    failure: EditFailure


class StaleBoardRegistry:
    """Holds at most one board for each mission channel."""

    def __init__(self) -> None:
        self._boards: LRUCache[int, StaleBoard] = LRUCache(_MAX_TRACKED_BOARDS)
        self._reported_failures: LRUCache[tuple[int, EditFailure], None] = LRUCache(
            _MAX_TRACKED_BOARDS
        )

    def add_board(self, mission_channel_id: int, board: StaleBoard) -> None:
        self._boards[mission_channel_id] = board

    def remove_board(self, mission_channel_id: int) -> None:
        self._boards.pop(mission_channel_id, None)

    def find_board(self, actor: Actor) -> StaleBoard | None:
        """Return the stale board of the actor's channel, or else of its parent."""
        return self._boards.get(actor.channel_id) or self._boards.get(actor.parent_channel_id or 0)

    def take_notice(self, actor: Actor, channel_type: ChannelType | None) -> str | None:
        """Return the notice for a GM in a channel of `channel_type`, once per mission and cause."""
        board = self.find_board(actor)
        if board is None or actor.user_id not in board.gm_ids:
            return None
        is_board_channel = actor.channel_id == board.channel_id
        # The response that would carry the notice unarchives the thread.
        if is_board_channel and board.failure is EditFailure.THREAD_ARCHIVED:
            return None
        if (board.mission_id, board.failure) in self._reported_failures:
            return None
        self._reported_failures[board.mission_id, board.failure] = None
        cause = _CAUSES[board.failure]
        if is_board_channel and board.failure is EditFailure.MISSING_ACCESS:
            cause += _ADDITIONAL_ACCESS_REQUIREMENTS.get(channel_type, "")
        return (
            f"I can't keep the board in <#{board.channel_id}> up to date: {cause}. "
            "/mission status posts a current one."
        )
