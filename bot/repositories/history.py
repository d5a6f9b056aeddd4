"""Queries on belief history. Text that the audience may not read is replaced in the results."""
from collections import Counter
from typing import Iterable, cast

from sqlalchemy import func, insert, not_, select
from sqlalchemy.engine import Row

from bot.models import BeliefEventType, BeliefHistoryEntry, Character, GameMaster, UserText
from bot.models.user_text import SECRET_CHANNEL_ID
from bot.repositories.base import CHARACTER_ID, MISSION_ID, USER_ID, Repository
from bot.repositories.characters import IS_OWNED, IS_VISIBLE
from bot.repositories.paging import MAX_COUNT, UNLIMITED_COUNT, select_page
from bot.rules.privacy import Audience
from bot.sheets.history import PrivateKey, SheetHistoryEntry

HistoryByCharacterId = dict[int, list[SheetHistoryEntry]]

# Maps each text column to its key in an export file.
_TEXT_KEYS = {
    name: SheetHistoryEntry.__fields__[name].alias
    for name in ("mission_title", "text", "situation", "new_text")
}
_entry, _game_master = BeliefHistoryEntry.__table__.c, GameMaster.__table__.c
_IS_MISSION_GM = (
    select(_game_master.id)
    .where(_game_master.mission_id == _entry.mission_id)
    .where(_game_master.user_id == USER_ID)
    .exists()
)
# An NPC is visible only to its owner and its GMs.
_IS_USER_PRIVILEGED = IS_OWNED | Character.is_npc | _IS_MISSION_GM
_VISIBLE = (
    select(
        _entry.id,
        _entry.character_id,
        _entry.event_type,
        _entry.belief_name,
        *(_entry[name] for name in _TEXT_KEYS),
        Character.is_npc,
        _IS_USER_PRIVILEGED.label("is_user_privileged"),
    )
    .join_from(BeliefHistoryEntry.__table__, Character.__table__)
    .where(IS_VISIBLE)
)
_BY_CHARACTER = _VISIBLE.where(_entry.character_id == CHARACTER_ID)
_BY_MISSION = _VISIBLE.where(_entry.mission_id == MISSION_ID).where(not_(Character.is_npc))
_PAGE_BY_CHARACTER = select_page(_BY_CHARACTER, BeliefHistoryEntry.__table__)
_LATEST_BY_CHARACTER = _BY_CHARACTER.order_by(_entry.id.desc()).limit(MAX_COUNT)
_LATEST_BY_MISSION = _BY_MISSION.order_by(_entry.id.desc()).limit(MAX_COUNT)
_COUNT_BY_CHARACTER = select(func.count(_entry.id)).where(_entry.character_id == CHARACTER_ID)
_COUNTS_BY_MISSION = _BY_MISSION.with_only_columns([_entry.event_type, func.count()]).group_by(
    _entry.event_type
)


class HistoryRepository(Repository):
    """Every result is ordered oldest first."""

    def list_for_character(
        self, character: Character, audience: Audience, max_count: int = UNLIMITED_COUNT
    ) -> list[SheetHistoryEntry]:
        """Return the latest `max_count` entries."""
        rows = self._fetch_rows(
            _LATEST_BY_CHARACTER, character_id=character.id, max_count=max_count
        )
        return self._create_entries(rows[::-1], audience)

    def get_page(
        self, character_id: int, audience: Audience, after_id: int, max_count: int
    ) -> dict[int, SheetHistoryEntry]:
        rows = self._fetch_rows(
            _PAGE_BY_CHARACTER, character_id=character_id, after_id=after_id, max_count=max_count
        )
        return dict(zip((row.id for row in rows), self._create_entries(rows, audience)))

    def count_for_character(self, character: Character) -> int:
        return int(self._fetch_rows(_COUNT_BY_CHARACTER, character_id=character.id)[0][0])

    def list_for_crew(
        self, mission_id: int, audience: Audience, max_count: int
    ) -> HistoryByCharacterId:
        """Return the mission's latest `max_count` entries."""
        rows = self._fetch_rows(_LATEST_BY_MISSION, mission_id=mission_id, max_count=max_count)
        rows.reverse()
        entries: HistoryByCharacterId = {}
        for row, entry in zip(rows, self._create_entries(rows, audience)):
            entries.setdefault(row.character_id, []).append(entry)
        return entries

    def count_for_crew(self, mission_id: int) -> Counter[BeliefEventType]:
        rows = self._fetch_rows(_COUNTS_BY_MISSION, mission_id=mission_id)
        return Counter({event_type: entry_count for event_type, entry_count in rows})

    def insert_entries(self, character: Character, entries: Iterable[SheetHistoryEntry]) -> None:
        """Insert imported history in bulk. This cannot be undone."""
        rows = [_create_row(character, entry) for entry in entries]
        if rows:
            self._execute_write(insert(BeliefHistoryEntry.__table__), rows)

    def _create_entries(self, rows: list[Row], audience: Audience) -> list[SheetHistoryEntry]:
        privileged_audience = audience.grant_privilege(self._scope.user_id)
        guild_audience = Audience(is_channel_public=audience.is_channel_public)
        return [
            _create_entry(
                row, privileged_audience if row.is_user_privileged else audience, guild_audience
            )
            for row in rows
        ]


def _create_entry(row: Row, audience: Audience, guild_audience: Audience) -> SheetHistoryEntry:
    texts = {name: audience.filter_text(getattr(row, name)) for name in _TEXT_KEYS}
    private_keys = (
        key
        for name, key in _TEXT_KEYS.items()
        if not (row.is_npc or guild_audience.can_read(texts[name]))
    )
    return SheetHistoryEntry.construct(
        None,
        event_type=row.event_type,
        belief_name=row.belief_name,
        private_keys=cast(tuple[PrivateKey, ...], tuple(private_keys)),
        **texts,
    )


def _create_row(character: Character, entry: SheetHistoryEntry) -> dict[str, object]:
    texts = {
        name: UserText(
            getattr(entry, name),
            channel_id=SECRET_CHANNEL_ID if key in entry.private_keys else None,
        ).replace_author(character.owner_id)
        for name, key in _TEXT_KEYS.items()
    }
    return {
        "character_id": character.id,
        "event_type": entry.event_type,
        "belief_name": entry.belief_name,
        **texts,
    }
