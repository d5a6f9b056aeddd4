"""Converting the journal entries of revision 0001 to typed event payloads."""
import re
from collections import defaultdict
from typing import Mapping

from migrations.revision_0002.attribution import (
    AuthorIndex,
    JSONData,
    Origin,
    create_belief_text,
    create_user_text,
)
from migrations.revision_0002.templates import UNDO_PREFIX, parse_template

Entry = Mapping[str, JSONData]

_INTEGER_FIELDS = {
    "change",
    "complication_count",
    "dice_count",
    "difficulty",
    "face",
    "overflow",
    "scene_number",
    "success_count",
}
_PHRASE_VALUES: dict[str, dict[str, str | bool]] = {
    "is_removed": {"now": False, "no longer": True},
    "is_active": {"begins": True, "is over": False},
    "is_lasting": {"lasting trait": True, "trait": False},
    "choice": {
        "complies with": "Comply",
        "challenges": "Challenge",
        "refuses the point offered for": "Refuse",
    },
    "status": {
        "suggests a dilemma on": "awaiting_approval",
        "asks to recover": "awaiting_approval",
        "faces a dilemma over": "awaiting_answer",
        "recovers": "resolved",
        "is declined": "declined",
        "is withdrawn": "withdrawn",
        "has lapsed": "expired",
    },
    "effect": {
        "Perfect Opportunity": "set_die",
        "Automatic 1": "set_die",
        "Moment of Inspiration": "reroll",
        "Re-roll": "reroll",
        "Special Technique": "borrow_talent",
        "Declaration": "declare_trait",
        "Extra Action": "extra_action",
        "Talent": "use_talent",
    },
}
_EVENT_TYPES_WITH_RULESET = {
    "character_joined",
    "determination_spent",
    "mission_ended",
    "mission_started",
    "spend_vetoed",
}
_SHEET_EVENT_TYPES = {
    "belief_added",
    "belief_removed",
    "belief_rewritten",
    "drive_set",
    "recovery_updated",
    "sheet_edited",
}
_LIST_FIELDS = {"added_beliefs", "removed_beliefs"}
# The AuthorIndex category of each field whose text can be copied to other entries and rows.
_CATEGORIES = {
    "assistant_name": "name",
    "belief_text": "npc_belief",
    "complication": "trait",
    "detail": "detail",
    "mission_title": "title",
    "removed_trait": "trait",
    "roller_name": "name",
    "situation": "situation",
    "talent": "talent",
    "text": "trait",
    "title": "title",
}


def index_authors(authors: AuthorIndex, entry: Entry, origin: Origin) -> None:
    """Add the texts that `entry` introduced to `authors`."""
    if entry["template"].startswith(UNDO_PREFIX):
        return
    event_type, _, field_names = parse_template(entry["template"])
    if event_type in _SHEET_EVENT_TYPES:
        return
    texts = dict(zip(field_names, entry["words"]))
    if event_type == "roll_made" and origin.character_id:
        authors.add_text("name", origin, texts["roller_name"], origin.owner_id, is_sheet_text=True)
    for text in entry["typed"]:
        categories = [_get_category(event_type, name) for name in texts if texts[name] == text]
        # These two templates omit some of the user input.
        if event_type == "mission_started":
            categories.append("directive")
        elif event_type == "dilemma_updated":
            categories.append("trait")
        for category in filter(None, categories):
            authors.add_text(category, origin, text, entry["user_id"], is_sheet_text=False)


class EventConverter:
    """Converts entries, which must be passed in id order."""

    def __init__(self, authors: AuthorIndex) -> None:
        self._authors = authors
        # Stacks of converted events, which supply the attribution of the entries that undid them.
        self._undone_events = defaultdict[tuple[object, ...], list[JSONData]](list)

    def convert_entry(self, entry: Entry, origin: Origin, ruleset_key: str | None) -> JSONData:
        """Return the entry's `event_type` and `payload`."""
        template = entry["template"].removeprefix(UNDO_PREFIX)
        key = (origin.mission_id, template, *entry["words"])
        is_undo = template != entry["template"]
        if is_undo and self._undone_events.get(key):
            event = self._undone_events[key].pop()
        else:
            event = self._create_event(template, entry, origin, ruleset_key)
        if entry["undone"]:
            self._undone_events[key].append(event)
        if is_undo:
            return {"event_type": "action_undone", "payload": {"undone_event": event}}
        return event

    def _create_event(
        self, template: str, entry: Entry, origin: Origin, ruleset_key: str | None
    ) -> JSONData:
        event_type, literal_fields, field_names = parse_template(template)
        payload = {name: _parse_literal(name, value) for name, value in literal_fields.items()}
        for name, text in zip(field_names, entry["words"], strict=True):
            user_text = self._attribute_field(event_type, name, text, entry, origin)
            payload[name] = (
                [*payload.get(name, ()), user_text] if name in _LIST_FIELDS else user_text
            )
        if event_type in _EVENT_TYPES_WITH_RULESET:
            payload["ruleset_key"] = ruleset_key
        _restructure_payload(event_type, payload)
        return {"event_type": event_type, "payload": payload}

    def _attribute_field(
        self, event_type: str, name: str, text: str, entry: Entry, origin: Origin
    ) -> JSONData:
        if name == "user_name":
            return create_user_text(text, entry["about_id"])
        # An assist's entry belongs to the assistant's character, if there is one.
        is_leader = name == "roller_name" and event_type != "roll_assisted"
        is_assistant = name == "assistant_name" and text not in entry["typed"]
        is_character_name = name == "character_name" or is_leader or is_assistant
        if event_type in _SHEET_EVENT_TYPES and not is_character_name:
            return create_belief_text(text, origin)
        if event_type in _SHEET_EVENT_TYPES or (origin.character_id and is_character_name):
            return create_user_text(text, origin.owner_id)
        if name == "belief_text" and text not in entry["typed"]:
            return self._authors.attribute_belief(origin, text)
        category = "name" if name == "character_name" else _get_category(event_type, name)
        if text in entry["typed"] or category is None:
            return create_user_text(text, entry["user_id"], origin.channel_id)
        return self._authors.attribute_text(category, origin, text)


def _get_category(event_type: str, field_name: str) -> str | None:
    return "directive" if event_type.startswith("directive") else _CATEGORIES.get(field_name)


def _parse_literal(name: str, value: str) -> JSONData:
    if name in _INTEGER_FIELDS:
        return int(value)
    return _PHRASE_VALUES[name][value] if name in _PHRASE_VALUES else value


def _parse_rating_changes(text: str) -> list[JSONData]:
    return [
        {"stat": stat, "before": _parse_rating(before), "after": _parse_rating(after)}
        for stat, before, after in re.findall(r"(\w+) (\w+) → (\w+)", text)
    ]


def _parse_rating(text: str) -> int | None:
    return None if text == "none" else int(text)


def _pop_fields(payload: JSONData, *names: str) -> JSONData:
    return {name: payload.pop(name) for name in names if name in payload}


def _restructure_payload(event_type: str, payload: JSONData) -> None:
    """Convert a pattern's flat groups to the event's nested and derived fields."""
    if payload.pop("direction", None) == "loses":
        payload["change"] = -payload["change"]
    if "faces" in payload:
        payload["result"] = {
            **_pop_fields(
                payload, "roller_name", "success_count", "complication_count", "difficulty"
            ),
            "stats_label": payload.pop("result_label"),
            "faces": list(map(int, payload.pop("faces").split(","))),
            "earns_threat": payload.pop("pool", None) == "Threat",
        }
    if "rating_changes" in payload:
        payload["rating_changes"] = _parse_rating_changes(payload["rating_changes"])
    if event_type == "sheet_edited":
        payload["diff"] = _pop_fields(payload, "rating_changes", *_LIST_FIELDS)
    if "rating_change" in payload:
        text = f"{payload['stat']} {payload['rating_change']}"
        (payload["rating_change"],) = _parse_rating_changes(text)
    if event_type == "recovery_updated":
        payload["plan"] = _pop_fields(payload, "raised_stat", "statement_stat", "statement")
    if "choice" in payload:
        is_unnamed = payload["choice"] == "Comply" and "complication" not in payload
        payload["status"] = "awaiting_complication" if is_unnamed else "resolved"
