"""Copying the rows of revision 0001 into the tables of revision 0002."""
from collections import Counter
from typing import Iterator, Mapping

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from migrations.revision_0002 import schema
from migrations.revision_0002.attribution import AuthorIndex, JSONData, Origin
from migrations.revision_0002.events import EventConverter, index_authors
from migrations.revision_0002.rows import ADDED_COLUMN_VALUES, TABLE_NAMES, RowConverter, Values
from migrations.revision_0002.scenes import SceneIndex, create_channel_row, pop_scene_values

BATCH_ROW_COUNT = 2000


class DataTransfer:
    def __init__(self, connection: Connection, source_tables: Mapping[str, sa.Table]) -> None:
        """`source_tables` is keyed by the table names of revision 0001."""
        self._connection, self._source_tables = connection, source_tables
        self._owner_ids = {row["id"]: row["owner_id"] for row in self._read_rows("characters")}
        self._npc_ids = self._read_npc_ids()
        self._missions = {
            row["id"]: (row["channel_id"], row["game"]) for row in self._read_rows("missions")
        }
        self._character_ids = {row["id"]: row["character_id"] for row in self._read_rows("seats")}
        self._scene_numbers = {row["id"]: row["scene"] for row in self._read_rows("missions")}
        self._scenes = SceneIndex(self._read_max_scene_numbers())
        # While entries are converted: the number of scenes that each mission has ended so far.
        self._ended_scene_counts = Counter[int]()
        authors = AuthorIndex()
        for entry in self._read_rows("entries"):
            index_authors(authors, entry, self._get_origin("entries", entry))
        self._rows, self._events = RowConverter(
            authors, self._owner_ids, self._scenes
        ), EventConverter(authors)

    def copy_tables(self) -> None:
        for table, new_name in TABLE_NAMES.items():
            for batch in self._read_batches(table):
                rows = [self._convert_row(table, row) for row in batch]
                if table == "missions":
                    self._insert_missions(rows)
                else:
                    self._insert_rows(new_name, rows)

    def _insert_rows(self, table: str, rows: list[dict[str, JSONData]]) -> None:
        self._connection.execute(schema.metadata.tables[table].insert(), rows)

    def _insert_missions(self, missions: list[dict[str, JSONData]]) -> None:
        scenes = [row for mission in missions for row in self._scenes.iterate_scene_rows(mission)]
        for mission in missions:
            pop_scene_values(mission)
        self._insert_rows("missions", missions)
        self._insert_rows("scenes", scenes)
        self._insert_rows("mission_channels", list(map(create_channel_row, missions)))

    def _convert_row(self, table: str, row: Values) -> dict[str, JSONData]:
        origin = self._get_origin(table, row)
        if table == "entries":
            return self._convert_entry(row, origin)
        values = self._rows.convert_values(table, row, origin)
        if table == "dilemmas":
            values["scene_id"] = self._scenes.get_scene_id(origin.mission_id, origin.scene_number)
        return {**values, **ADDED_COLUMN_VALUES.get(table, {})}

    def _convert_entry(self, row: Values, origin: Origin) -> dict[str, JSONData]:
        _, ruleset_key = self._missions.get(row["mission_id"], (None, None))
        event = self._events.convert_entry(row, origin, ruleset_key)
        origin = origin._replace(scene_number=self._ended_scene_counts[row["mission_id"]] + 1)
        if event["event_type"] == "scene_ended" and not row["undone"]:
            self._ended_scene_counts[row["mission_id"]] += 1
        undo_data = [
            new_change
            for change in row["undo"] or ()
            for new_change in self._convert_change(origin, *change)
        ]
        return {
            "id": row["id"],
            "guild_id": row["server_id"],
            "mission_id": row["mission_id"],
            "channel_id": origin.channel_id,
            "interaction_id": row["interaction_id"],
            "created_at": row["at"],
            "user_id": row["user_id"],
            "user_name": row["user_name"],
            "character_id": row["character_id"],
            "subject_user_id": row["about_id"],
            "is_secret": row["secret"],
            **event,
            "resource_changes": [
                dict(zip(("name", "before", "after"), change)) for change in row["shifts"]
            ],
            "undo_data": undo_data or None,
            "is_undone": row["undone"],
        }

    def _convert_change(
        self, origin: Origin, table: str, row_id: int, before: Values | None, after: Values | None
    ) -> list[JSONData]:
        # Other rows with text belong to the entry's own character.
        if table == "seats" and (character_id := self._character_ids.get(row_id)):
            origin = origin._replace(
                character_id=character_id, owner_id=self._owner_ids[character_id]
            )
        elif table == "missions":
            origin = origin._replace(character_id=None, owner_id=None)
        change: JSONData = {
            "table": TABLE_NAMES[table],
            "row_id": row_id,
            "before": before and self._rows.convert_values(table, before, origin),
            "after": after and self._rows.convert_values(table, after, origin),
        }
        if table == "missions":
            return self._scenes.split_mission_change(change, origin.scene_number)
        return [change]

    def _get_origin(self, table: str, row: Values) -> Origin:
        mission_id = row["id"] if table == "missions" else row.get("mission_id")
        channel_id, _ = self._missions.get(mission_id, (None, None))
        character_id = row.get("character_id") or self._character_ids.get(row.get("seat_id"))
        # An entry keeps the owner's id after its character is deleted.
        owner_id = row.get("about_id") if table == "entries" else self._owner_ids.get(character_id)
        return Origin(
            row.get("server_id", 0),
            mission_id,
            channel_id,
            character_id,
            character_id and owner_id,
            character_id in self._npc_ids,
            int(row.get("scene") or self._scene_numbers.get(mission_id) or 0),
        )

    def _read_max_scene_numbers(self) -> dict[int, int]:
        """A roll or spend that /undo skipped can be in a scene whose start was undone."""
        max_numbers = dict(self._scene_numbers)
        for table in (self._source_tables["rolls"], self._source_tables["spends"]):
            statement = sa.select(table.c.mission_id, sa.func.max(table.c.scene))
            for mission_id, number in self._connection.execute(
                statement.group_by(table.c.mission_id)
            ):
                if mission_id:
                    max_numbers[mission_id] = max(max_numbers[mission_id], number)
        return max_numbers

    def _read_npc_ids(self) -> set[int]:
        entry = self._source_tables["entries"].c
        # Only an NPC has secret entries, and they remain after its row is deleted.
        statement = sa.select(entry.character_id).where(entry.secret).distinct()
        deleted_ids = set(self._connection.execute(statement).scalars()) - {None, *self._owner_ids}
        return deleted_ids | {row["id"] for row in self._read_rows("characters") if row["npc"]}

    def _read_rows(self, table: str) -> Iterator[Values]:
        for batch in self._read_batches(table):
            yield from batch

    def _read_batches(self, table: str) -> Iterator[list[Values]]:
        source_table, last_id = self._source_tables[table], -1
        statement = source_table.select().order_by(source_table.c.id).limit(BATCH_ROW_COUNT)
        while rows := self._connection.execute(statement.where(source_table.c.id > last_id)).all():
            yield [row._asdict() for row in rows]
            last_id = rows[-1].id
