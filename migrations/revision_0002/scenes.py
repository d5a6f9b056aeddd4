"""Splitting scenes and channels from the missions of revision 0001, in rows and in undo data."""
from typing import Iterator, Mapping

from migrations.revision_0002.attribution import JSONData, create_user_text

Values = dict[str, JSONData]

_SCENE_COLUMN_NAMES = {"is_in_conflict": "is_in_conflict", "scene_traits": "traits"}


class SceneIndex:
    """Assigns a row id to each scene number of each mission."""

    def __init__(self, max_numbers: Mapping[int, int]) -> None:
        """`max_numbers` has the highest scene number that any row of each mission refers to."""
        self._max_numbers, self._id_offsets = max_numbers, {}
        offset = 0
        for mission_id, max_number in max_numbers.items():
            self._id_offsets[mission_id] = offset
            offset += max_number

    def get_scene_id(self, mission_id: int | None, number: int) -> int | None:
        return self._id_offsets[mission_id] + number if mission_id else None

    def iterate_scene_rows(self, mission: Values) -> Iterator[Values]:
        """Yield the scenes of a converted mission. Only the current one has state."""
        for number in range(1, self._max_numbers[mission["id"]] + 1):
            is_current = number == mission["scene_count"]
            yield {
                "id": self.get_scene_id(mission["id"], number),
                "mission_id": mission["id"],
                "number": number,
                "channel_id": mission["channel_id"],
                "is_private_thread": False,
                "title": create_user_text("", None),
                "is_open": is_current and mission["is_running"],
                "is_in_conflict": is_current and mission["is_in_conflict"],
                "traits": mission["scene_traits"] if is_current else [],
            }

    def split_mission_change(self, change: Values, scene_number: int) -> list[Values]:
        """Split a converted update of a mission that was in scene `scene_number` before it."""
        mission_id, before, after = change["row_id"], change["before"], change["after"]
        scene_id = self.get_scene_id(mission_id, scene_number)
        scene_before, scene_after = pop_scene_values(before), pop_scene_values(after)
        updates = [
            ("missions", mission_id, before, after),
            ("scenes", scene_id, scene_before, scene_after),
        ]
        if "scene_count" in after:
            scene_before["is_open"], scene_after["is_open"] = True, False
            next_scene_id = self.get_scene_id(mission_id, after["scene_count"])
            updates.append(("scenes", next_scene_id, {"is_open": False}, {"is_open": True}))
        keys = ("table", "row_id", "before", "after")
        return [dict(zip(keys, update)) for update in updates if update[-1]]


def pop_scene_values(mission_values: Values) -> Values:
    return {
        new_name: mission_values.pop(name)
        for name, new_name in _SCENE_COLUMN_NAMES.items()
        if name in mission_values
    }


def create_channel_row(mission: Values) -> Values:
    return {
        "id": mission["id"],
        "guild_id": mission["guild_id"],
        "mission_id": mission["id"],
        "channel_id": mission["channel_id"],
        "is_active": mission["is_running"],
    }
