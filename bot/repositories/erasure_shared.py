"""Reducing a deleted character's journal entries to their changes to shared state.

That is the mission's pools, its tracks and the other side of a contest.
"""
from sqlalchemy import Text, cast, or_

from bot.events.administration import ActionErased
from bot.models import JournalEntry, Mission, Roll, Track
from bot.models.serialization import JSONData

_POOL_NAMES = ("Momentum", "Threat")
_SHARED_COLUMNS = {
    Mission.__tablename__: ("momentum", "momentum_carry", "threat", "threat_carry"),
    Track.__tablename__: ("total",),
    Roll.__tablename__: (
        "difficulty",
        "defence_id",
        "is_opposed",
        "momentum_earned",
        "momentum_banked",
        "removed_overflow",
        "bought_off_count",
        "progress_marked",
        "breakthrough_count",
    ),
}

_resource_changes, _payload, _undo_data = (
    cast(JournalEntry.__table__.c[name], Text)
    for name in ("resource_changes", "payload", "undo_data")
)
# Quotes in user text are escaped, so it cannot match the patterns that have them.
HAS_SHARED_CHANGES = or_(
    *map(_resource_changes.contains, _POOL_NAMES),
    _undo_data.contains(f'"table":"{Track.__tablename__}"'),
    _undo_data.contains('"is_opposed":true'),
    _payload.contains('"contest":{'),
)


def reduce_undo_data(entry: dict[str, JSONData]) -> dict[str, JSONData]:
    """Return the column values of `entry`, with undo data that reverts only shared state."""
    changes = [
        {**change, "before": _select_shared_values(change, "before"), "after": after}
        for change in entry["undo_data"]
        if change["before"] and (after := _select_shared_values(change, "after"))
    ]
    return {**entry, "undo_data": changes}


def anonymize_entry(entry: dict[str, JSONData]) -> dict[str, JSONData]:
    """Like `reduce_undo_data`, but also remove the event and every reference to the character."""
    return {
        **reduce_undo_data(entry),
        "character_id": None,
        "subject_user_id": None,
        "event_type": ActionErased.event_type,
        "payload": {},
        "resource_changes": [
            change for change in entry["resource_changes"] if change["name"] in _POOL_NAMES
        ],
    }


def _select_shared_values(change: dict[str, JSONData], key: str) -> dict[str, JSONData]:
    column_names = _SHARED_COLUMNS.get(change["table"], ())
    return {name: value for name, value in (change[key] or {}).items() if name in column_names}
