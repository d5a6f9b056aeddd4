"""Converting the column values of revision 0001, in whole rows and in undo data."""
from typing import Mapping

from migrations.revision_0002.attribution import (
    AuthorIndex,
    JSONData,
    Origin,
    create_belief_text,
    create_user_text,
)
from migrations.revision_0002.scenes import SceneIndex

Values = Mapping[str, JSONData]

# Parents precede their children.
TABLE_NAMES = {
    "servers": "guilds",
    "characters": "characters",
    "missions": "missions",
    "gms": "game_masters",
    "beliefs": "beliefs",
    "milestones": "belief_history_entries",
    "seats": "participants",
    "rolls": "rolls",
    "spends": "spends",
    "dilemmas": "dilemmas",
    "recoveries": "approval_requests",
    "entries": "journal_entries",
}

_COMMON_COLUMN_NAMES = {
    "game": "ruleset_key",
    "npc": "is_npc",
    "scene": "scene_id",
    "seat_id": "participant_id",
    "server_id": "guild_id",
    "vetoed": "is_vetoed",
}
_COLUMN_NAMES = {
    "characters": {"folded_name": "normalized_name"},
    "missions": {"scene": "scene_count", "running": "is_running", "conflict": "is_in_conflict"},
    "beliefs": {
        "wording": "text",
        "crossed_out": "is_crossed_out",
        "crossed_in_id": "crossed_out_mission_id",
    },
    "milestones": {
        "event": "event_type",
        "belief": "belief_name",
        "wording": "text",
        "new_wording": "new_text",
    },
    "seats": {
        "place": "status",
        "acted": "has_acted",
        "recovered": "recovered_stats",
        "next_test": "stat_constraints",
    },
    "rolls": {
        "name": "roller_name",
        "stats": "stats_label",
        "target": "target_number",
        "critical": "critical_threshold",
        "complication_from": "complication_threshold",
        "free_dice": "free_dice_count",
        "free_reroll": "free_reroll_talent",
        "earned": "momentum_earned",
        "banked": "momentum_banked",
        "bindings": "stat_constraints",
    },
    "spends": {
        "wording": "belief_text",
        "old_trait": "removed_trait",
        "old_trait_lasting": "removed_trait_scope",
        "old_dice": "previous_dice",
        "early": "is_awaiting_roll",
    },
    "dilemmas": {
        "kind": "belief_kind",
        "wording": "belief_text",
        "test": "test_scope",
        "answered_aloud": "is_answer_recorded_by_gm",
        "held_before": "balance_before",
        "held_after": "balance_after",
    },
}
# The values of added columns in existing rows.
ADDED_COLUMN_VALUES: dict[str, Values] = {
    "characters": {"extra_belief_channel_ids": []},
    "missions": {
        "momentum_carry": 0,
        "threat_carry": 0,
        "trait_carries": [],
        "momentum_overflow": 0,
        "vacated_seats": [],
    },
    "seats": {"answer_count": 0, "determination_carry": 0, "is_removed_by_gm": False},
    "rolls": {
        **dict.fromkeys(("momentum_spends", "complication_traits", "carry_changes"), []),
        **dict.fromkeys(("created_at", "removed_overflow"), 0),
        **dict.fromkeys(("is_success_at_cost", "is_opposed", "is_secret"), False),
        **dict.fromkeys(("bonus_momentum", "bought_off_count", "difficulty_modifier"), 0),
        **dict.fromkeys(("progress_modifier", "progress_marked", "breakthrough_count"), 0),
    },
    "spends": {
        "user_id": 0,
        "added_trait_scope": "sheet",
        "is_expired": False,
        "carry_changes": [],
    },
    "dilemmas": {"user_id": 0, "created_at": 0, "carry_changes": []},
    "recoveries": {"created_at": 0},
}
_ENUM_VALUES = {
    "suggested": "awaiting_approval",
    "offered": "awaiting_answer",
    "unnamed": "awaiting_complication",
    "settled": "resolved",
    "lapsed": "expired",
    "set die": "set_die",
    "re-roll": "reroll",
    "borrow talent": "borrow_talent",
    "declare": "declare_trait",
    "act again": "extra_action",
    "use talent": "use_talent",
    "no spend": "no_spend",
    "last use": "last_use",
    "barred": "forbidden",
}
# The AuthorIndex category of each column that contains one user input or a list of them.
_CATEGORIES = {
    ("missions", "title"): "title",
    ("missions", "scene_traits"): "trait",
    ("missions", "lasting_traits"): "trait",
    ("seats", "traits"): "trait",
    ("rolls", "free_reroll"): "talent",
    ("spends", "detail"): "detail",
    ("dilemmas", "situation"): "situation",
    ("dilemmas", "complication"): "trait",
}
_UNNAMED_COMPLICATION = "Unnamed complication"


class RowConverter:
    def __init__(
        self, authors: AuthorIndex, owner_ids: Mapping[int, int], scenes: SceneIndex
    ) -> None:
        self._authors, self._owner_ids, self._scenes = authors, owner_ids, scenes

    def convert_values(self, table: str, values: Values, origin: Origin) -> dict[str, JSONData]:
        """Convert a whole row, or the changed columns of an update."""
        new_column_names = _COMMON_COLUMN_NAMES | _COLUMN_NAMES.get(table, {})
        if table == "recoveries" and "id" in values:
            return _convert_recovery(values, origin)
        converted_values = {
            new_column_names.get(column, column): self._convert_value(table, column, values, origin)
            for column in values
        }
        if "next_test" in values:
            converted_values["has_awaiting_spends"] = "promised" in values["next_test"].values()
        if "critical" in values:
            critical = values["critical"]
            converted_values["second_rating"] = critical if critical > 1 else None
        return converted_values

    def _convert_value(self, table: str, column: str, values: Values, origin: Origin) -> JSONData:
        value = values[column]
        if category := _CATEGORIES.get((table, column)):
            if isinstance(value, list):
                return [self._attribute_text(category, origin, text) for text in value]
            return self._attribute_text(category, origin, value)
        match table, column:
            case _, "status" | "effect":
                return _ENUM_VALUES.get(value, value)
            case _, "next_test" | "bindings":
                return [
                    {
                        "answer_number": 0,
                        "stat": stat,
                        "constraint": _ENUM_VALUES[constraint],
                        "scene_number": origin.scene_number,
                    }
                    for stat, constraint in sorted(value.items())
                    if constraint != "promised"
                ]
            case "rolls" | "spends", "scene":
                return self._scenes.get_scene_id(origin.mission_id, value)
            case "seats", "borrowed_talents":
                texts = (self._attribute_text("detail", origin, text) for text in value)
                return [{"text": text, "scene_number": origin.scene_number} for text in texts]
            case _, "dice" | "old_dice":
                return [dict(zip(("face", "is_set", "previous_faces"), die)) for die in value]
            case "rolls", "assists":
                return [self._convert_assist(origin, *assist) for assist in value]
            case "rolls", "name" if origin.character_id:
                return create_user_text(value, origin.owner_id)
            case "rolls", "name" | "task":
                return create_user_text(value, values["user_id"], origin.channel_id)
            case "beliefs", "wording" if values.get("mission_id"):
                return self._authors.attribute_text("directive", origin, value)
            case "spends" | "dilemmas", "wording":
                return self._authors.attribute_belief(origin, value)
            case "spends", "old_trait_lasting":
                return "sheet" if value else "participant"
            case "spends", "old_trait" if not values["old_trait_lasting"]:
                return self._attribute_text("trait", origin, value)
            case "milestones", "mission_title" | "situation":
                return create_user_text(value, origin.owner_id, origin.channel_id)
            case "milestones", "wording" if values["belief"] in ("Objective", "Prohibition"):
                return create_user_text(value, origin.owner_id, origin.channel_id)
            case _, "wording" | "new_wording":
                return create_belief_text(value, origin)
            case _, "old_trait":
                return create_user_text(value, origin.owner_id)
        return value

    def _attribute_text(self, category: str, origin: Origin, text: str) -> JSONData:
        if text == _UNNAMED_COMPLICATION:
            return create_user_text(text, None)
        return self._authors.attribute_text(category, origin, text)

    def _convert_assist(
        self, origin: Origin, name: str, user_id: int, character_id: int | None, *numbers: int
    ) -> JSONData:
        if character_id:
            # A deleted character's owner is no longer known, but is usually the assisting user.
            attributed_name = create_user_text(name, self._owner_ids.get(character_id, user_id))
        else:
            attributed_name = create_user_text(name, user_id, origin.channel_id)
        return {
            "name": attributed_name,
            "user_id": user_id,
            "character_id": character_id,
            **dict(zip(("target_number", "critical_threshold", "face"), numbers, strict=True)),
            "is_ship": False,
            "momentum_change": 0,
            "threat_change": 0,
        }


def _convert_recovery(row: Values, origin: Origin) -> dict[str, JSONData]:
    return {
        "id": row["id"],
        "mission_id": row["mission_id"],
        "character_id": origin.character_id,
        "proposal": {
            "kind": "recovery",
            "stat": row["stat"],
            "raised_stat": row["rises"],
            "statement": create_belief_text(row["wording"], origin),
        },
        "location": {
            "channel_id": origin.channel_id,
            "parent_channel_id": None,
            "is_private_thread": False,
        },
        "status": _ENUM_VALUES.get(row["status"], row["status"]),
    }
