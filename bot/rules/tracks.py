"""Tracks, and the progress that a passed roll marks on one."""
from math import ceil

from bot.models import Mission, Roll, Track, UserText
from bot.models.tracks import list_tracks
from bot.rules import dice, limits
from bot.rules.errors import RuleError
from bot.rules.matching import Option
from bot.rules.rulesets import get_ruleset
from bot.rules.text import contains_text


def create_track_option(track: Track) -> Option:
    label = f"{track.name} ({track.progress}/{track.size}{', secret' if track.is_secret else ''})"
    return Option(label, f"track:{track.id}", [track.name])


def add_track(mission: Mission, name: UserText, size: int) -> Track:
    tracks = list_tracks(mission)
    if contains_text((track.name for track in tracks), name):
        raise RuleError(f"“{name}” is already a track. Choose another name.")
    if len(tracks) >= limits.MAX_TRACKS:
        raise RuleError(f"There are already {len(tracks)} tracks. Make room with /track remove.")
    return Track(mission=mission, name=name, size=size)


def mark_track(track: Track, change: int) -> int:
    """Apply a GM's `change`, clamped to the track, and return the number of breakthroughs."""
    new_progress = max(0, min(track.size, track.progress + change))
    if new_progress == track.progress:
        raise RuleError(
            f"“{track.name}” is at {track.progress}/{track.size}, so a change of {change} "
            "moves nothing. Choose another."
        )
    return max(0, _set_total(track, new_progress))


def require_incomplete_track(track: Track) -> None:
    if track.is_complete:
        raise RuleError(f"“{track.name}” is complete. Leave track out, or choose another.")


def update_progress(roll: Roll) -> None:
    """Move the roll's track by the difference between its previous and its new progress."""
    track = roll.track
    if track is None or track.is_removed:
        return
    change = _calculate_progress(roll) - roll.progress_marked
    roll.progress_marked += change
    # A GM's correction can leave a veto more to remove than there is.
    old_total = max(0, track.total) if change > 0 else track.total
    breakthrough_change = _set_total(track, old_total + change)
    roll.breakthrough_count = max(0, roll.breakthrough_count + breakthrough_change)


def _calculate_progress(roll: Roll) -> int:
    score = dice.score_roll(roll)
    if roll.is_vetoed or not score.is_passed:
        return 0
    ship_ratings = (assist.critical_threshold for assist in roll.assists if assist.is_ship)
    base_progress = get_ruleset(roll).base_progress or max([roll.second_rating or 0, *ship_ratings])
    bought_progress = sum(spend.progress for spend in roll.momentum_spends)
    progress = max(1, base_progress + roll.progress_modifier)
    return max(
        0, progress + (0 if score.is_at_cost else bought_progress) - score.complication_count
    )


def _set_total(track: Track, total: int) -> int:
    """Return the change in the number of breakthroughs that the track has reached."""
    fractions = get_ruleset(track.mission).breakthrough_fractions
    thresholds = [ceil(track.size * fraction) for fraction in fractions]
    old_total, track.total = track.total, total
    return sum((total >= threshold) - (old_total >= threshold) for threshold in thresholds)
