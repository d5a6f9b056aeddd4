"""An independent model of which rows a member may change. Rows are keyed by (table, id)."""

_USER_TABLES = ("journal_entries", "rolls", "drafts", "user_settings")
_SCORE_COLUMNS = {"momentum_earned", "momentum_banked", "progress_marked", "breakthrough_count"}


def find_unauthorized_changes(member, old_rows, new_rows):
    if new_rows is old_rows:
        return []
    rows = new_rows | old_rows
    return [
        (key, old_row, new_row)
        for key in rows
        if (old_row := old_rows.get(key)) != (new_row := new_rows.get(key))
        and not _is_change_allowed(member, rows, key[0], old_row, new_row)
    ]


def _is_change_allowed(member, rows, table, old_row, new_row):
    row, is_update = old_row or new_row, old_row and new_row
    if _get_guild_id(rows, table, row) != member.guild.id:
        return False
    if member.can_manage_guild:
        return True
    if (
        table == "participants"
        and is_update
        and new_row["determination"] > old_row["determination"]
    ):
        return False
    if _is_owner(member, rows, table, row):
        return True
    if not is_update:
        return False
    changed_columns = {column for column in old_row if old_row[column] != new_row[column]}
    if table == "missions":
        return (
            _is_player(member, rows, row["id"])
            and changed_columns <= {"momentum", "momentum_overflow", "threat"}
            and new_row["threat"] >= old_row["threat"]
        )
    if table == "task_calls":
        # Rolling a call that is open to the crew assigns it to the roller.
        return changed_columns == {"participant_id", "status"} and _is_owner(
            member, rows, table, new_row
        )
    if table == "tracks":
        return changed_columns == {"total"} and _is_player(member, rows, row["mission_id"])
    return (
        table == "rolls"
        and not row["is_secret"]
        and changed_columns - _SCORE_COLUMNS in ({"assists"}, {"is_opposed"})
    )


def _is_player(member, rows, mission_id):
    participants = _list_mission_rows(rows, "participants", mission_id)
    return any(_is_owner(member, rows, "participants", row) for row in participants)


def _is_owner(member, rows, table, row):
    if table in _USER_TABLES and not row.get("participant_id"):
        return row["user_id"] == member.id
    if table == "characters":
        return row["owner_id"] == member.id
    if table == "missions":
        return _list_mission_rows(rows, "game_masters", row["id"])[0]["user_id"] == member.id
    return table != "guilds" and _is_owner(member, rows, *_get_parent(rows, row))


def _list_mission_rows(rows, table, mission_id):
    return [row for key, row in rows.items() if key[0] == table and row["mission_id"] == mission_id]


def _get_guild_id(rows, table, row):
    if table == "guilds":
        return row["id"]
    return row.get("guild_id") or _get_guild_id(rows, *_get_parent(rows, row))


def _get_parent(rows, row):
    name = next(name for name in ("character", "participant", "mission") if row.get(f"{name}_id"))
    return f"{name}s", rows[f"{name}s", row[f"{name}_id"]]
