"""The descriptions of events about task calls and tracks."""

from bot.events import tasks
from bot.events.descriptions.base import (
    CLOSED_PHRASES,
    describe_value,
    format_optional,
    join_sentences,
)
from bot.models import RequestStatus


@describe_value.register
def _describe_task_call_updated(event: tasks.TaskCallUpdated) -> str:
    roller = event.character_name or "anyone"
    if event.status in CLOSED_PHRASES:
        return f"The call for {roller} to roll {event.stats_label} {CLOSED_PHRASES[event.status]}."
    if event.status is RequestStatus.RESOLVED:
        return f"{roller} has made the called roll of {event.stats_label}."
    difficulty = "" if event.difficulty is None else f" at Difficulty {event.difficulty}"
    return join_sentences(
        f"The GM calls for {roller} to roll {event.stats_label}{difficulty}.",
        format_optional("Task: {}", event.description),
    )


@describe_value.register
def _describe_track_configured(event: tasks.TrackConfigured) -> str:
    track, difficulty = event.track, event.difficulty
    parts = (
        f"{track.progress}/{track.size}",
        format_optional("Resistance {}", event.resistance),
        "" if difficulty is None else f"Difficulty {difficulty}",
    )
    subject = f"New track “{track.name}”:" if event.is_new else f"“{track.name}” is now"
    return f"{subject} {', '.join(filter(None, parts))}."


@describe_value.register
def _describe_track_change(track_change: tasks.TrackChange) -> str:
    track, change = track_change.track, track_change.change
    count = track_change.breakthrough_count
    return join_sentences(
        f"{f'{change:+}' if change else 'No'} progress on “{track.name}”: "
        f"{track.progress}/{track.size}.",
        f"{count} breakthroughs!" if count > 1 else format_optional("Breakthrough!", count),
        "It is complete." if change > 0 and track.progress == track.size else "",
    )


@describe_value.register
def _describe_track_marked(event: tasks.TrackMarked) -> str:
    return _describe_track_change(event.track_change)


@describe_value.register
def _describe_track_removed(event: tasks.TrackRemoved) -> str:
    return f"The track “{event.name}” is removed."
