"""Paged queries on the characters, missions and scenes of an export."""
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from bot.models import Character, Mission, Scene
from bot.models.scenes import OPEN_SCENES
from bot.models.tracks import TRACKS
from bot.repositories.base import MISSION_ID, Repository
from bot.repositories.characters import IS_OWNED, IS_VISIBLE
from bot.repositories.missions import IS_MISSION_IN_GUILD
from bot.repositories.paging import select_page

_VISIBLE_CHARACTERS = select_page(
    select(Character).where(IS_VISIBLE).options(selectinload(Character.beliefs)),
    Character.__table__,
)
_OWNED_CHARACTERS = _VISIBLE_CHARACTERS.where(IS_OWNED)
_MISSIONS = select_page(select(Mission).where(IS_MISSION_IN_GUILD), Mission.__table__).options(
    selectinload(Mission.directives),
    selectinload(OPEN_SCENES.attribute),
    selectinload(Mission.participants),
    selectinload(TRACKS.attribute),
)
_SCENES = select_page(select(Scene).where(Scene.mission_id == MISSION_ID), Scene.__table__)


class ExportRepository(Repository):
    def list_characters(
        self, after_id: int, max_count: int, *, owned_only: bool
    ) -> list[Character]:
        statement = _OWNED_CHARACTERS if owned_only else _VISIBLE_CHARACTERS
        return self._fetch_all(Character, statement, after_id=after_id, max_count=max_count)

    def list_missions(self, after_id: int, max_count: int) -> list[Mission]:
        return self._fetch_all(Mission, _MISSIONS, after_id=after_id, max_count=max_count)

    def list_scenes(self, mission_id: int, after_id: int, max_count: int) -> list[Scene]:
        """`mission_id` must be that of a mission from `list_missions`."""
        return self._fetch_all(
            Scene, _SCENES, mission_id=mission_id, after_id=after_id, max_count=max_count
        )
