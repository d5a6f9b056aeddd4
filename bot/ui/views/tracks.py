"""Tracks, as bars with numbers."""
from typing import Iterable

from bot.models import Track
from bot.rules.privacy import Audience
from bot.ui.payloads import MessagePayload
from bot.ui.views.common import format_text

_MAX_BAR_LENGTH = 12


def format_track(audience: Audience, track: Track) -> str:
    length = min(track.size, _MAX_BAR_LENGTH)
    # A bar is empty or full only if its track is.
    filled_count = max(track.progress > 0, track.progress * length // track.size)
    parts = [
        f"{'▰' * filled_count}{'▱' * (length - filled_count)} {track.progress}/{track.size} "
        f"**{format_text(audience, track.name)}**",
        f"Resistance {track.resistance}" if track.resistance else "",
        "" if track.difficulty is None else f"Difficulty {track.difficulty}",
        "complete" if track.is_complete else "",
        "secret" if track.is_secret else "",
    ]
    return " · ".join(filter(None, parts))


def render_secret_tracks(audience: Audience, tracks: Iterable[Track]) -> list[MessagePayload]:
    """Return a GM's ephemeral followup, or nothing if none of `tracks` is secret."""
    lines = [format_track(audience, track) for track in tracks if track.is_secret]
    content = "Only GMs see these tracks."
    return [MessagePayload(content, lines=lines, is_ephemeral=True)] if lines else []
