"""Events about task calls and tracks."""
from bot.events.base import Event
from bot.models import RequestStatus
from bot.models.serialization import ValueObject
from bot.models.user_text import EMPTY_TEXT, UserText


class TaskCallUpdated(Event, event_type="task_call_updated"):
    """A roll was called for, or the call was closed, according to `status`."""

    stats_label: str
    status: RequestStatus
    # Empty if any member of the crew may roll.
    character_name: UserText = EMPTY_TEXT
    difficulty: int | None = None
    description: UserText = EMPTY_TEXT


class TrackState(ValueObject):
    name: UserText
    progress: int
    size: int


class TrackChange(ValueObject):
    track: TrackState
    change: int
    breakthrough_count: int = 0


class TrackConfigured(Event, event_type="track_configured"):
    track: TrackState
    is_new: bool
    resistance: int = 0
    difficulty: int | None = None


class TrackMarked(Event, event_type="track_marked"):
    track_change: TrackChange


class TrackRemoved(Event, event_type="track_removed"):
    name: UserText
