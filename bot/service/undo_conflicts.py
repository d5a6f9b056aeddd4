"""Naming, in players' words, the state that prevents an undo."""
from bot.models import (
    ApprovalRequest,
    Belief,
    BeliefHistoryEntry,
    Character,
    Dilemma,
    Mission,
    Participant,
    Roll,
    Scene,
    Spend,
    TaskCall,
    Track,
)
from bot.models.missions import MissionChannel
from bot.repositories.row_changes import ConstraintViolatedError, RevertError

_TABLE_DESCRIPTIONS = {
    ApprovalRequest.__tablename__: "the request",
    Belief.__tablename__: "the sheet",
    BeliefHistoryEntry.__tablename__: "the character's history",
    Character.__tablename__: "the sheet",
    Dilemma.__tablename__: "the dilemma",
    MissionChannel.__tablename__: "the channel's link",
    Participant.__tablename__: "the character",
    Roll.__tablename__: "the roll",
    Scene.__tablename__: "the scene",
    Spend.__tablename__: "the spend",
    TaskCall.__tablename__: "the called roll",
    Track.__tablename__: "the track",
}
# A carry has the description of its resource.
_COLUMN_DESCRIPTIONS = {
    (Mission.__tablename__, "momentum"): "Momentum",
    (Mission.__tablename__, "threat"): "Threat",
    (Mission.__tablename__, "scene_count"): "the scene",
    (Mission.__tablename__, "lasting_traits"): "a lasting trait",
    (Mission.__tablename__, "vacated_seats"): "a deleted character's seat",
    (Participant.__tablename__, "status"): "the character's seat",
    (Participant.__tablename__, "determination"): "the character's Determination",
    (Participant.__tablename__, "traits"): "a trait of the character",
    (Scene.__tablename__, "traits"): "a trait of the scene",
}


def describe_conflict(error: RevertError) -> str:
    subject = _describe_subject(error)
    if isinstance(error, ConstraintViolatedError):
        return f"it would clash with what has happened to {subject} since"
    return f"{subject} has changed since"


def _describe_subject(error: RevertError) -> str:
    change = error.change
    for column_name in error.column_names:
        key = (change.table, column_name.removesuffix("_carry"))
        if key in _COLUMN_DESCRIPTIONS:
            return _COLUMN_DESCRIPTIONS[key]
    values = change.after or change.before or {}
    if change.table == Belief.__tablename__ and values.get("mission_id"):
        return "the Directive"
    return _TABLE_DESCRIPTIONS.get(change.table, "the game")
