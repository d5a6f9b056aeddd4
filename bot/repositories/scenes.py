"""Queries on scenes."""
from sqlalchemy import inspect, select
from sqlalchemy.orm import Mapped
from sqlalchemy.sql import Select

from bot.models import Mission, Scene
from bot.models.scenes import CHANNEL_SCENE
from bot.repositories.base import CHANNEL_ID, GUILD_ID, MISSION_ID, ROW_ID, Repository, load_joined

_OPEN_IN_CHANNEL = (
    select(Scene)
    .where(Scene.mission_id == MISSION_ID)
    .where(Scene.channel_id == CHANNEL_ID)
    .where(Scene.is_open)
)
_BY_ID = (
    select(Scene)
    .where(Scene.id == ROW_ID)
    .join(Scene.mission)
    .where(Mission.guild_id == GUILD_ID)
    .options(load_joined(Scene.mission))
)


def join_channel_scene(statement: Select, *path_to_mission: Mapped[Mission]) -> Select:
    """Load the mission's open scene in the current channel, which saves `find_open` a query."""
    is_channel_scene = (Scene.mission_id == Mission.id) & (Scene.channel_id == CHANNEL_ID)
    option = load_joined(*path_to_mission, CHANNEL_SCENE.attribute)
    return statement.outerjoin(Scene, is_channel_scene & Scene.is_open).options(option)


class SceneRepository(Repository):
    def get_by_id(self, scene_id: int) -> Scene:
        return self._fetch_by_id(Scene, _BY_ID, scene_id)

    def find_open(self, mission: Mission, channel_id: int) -> Scene | None:
        if channel_id != self._scope.channel_id or "channel_scene" in inspect(mission).unloaded:
            parameters = {"mission_id": mission.id, "channel_id": channel_id}
            return self._fetch_first(Scene, _OPEN_IN_CHANNEL, **parameters)
        scene = CHANNEL_SCENE.get_value(mission)
        return scene if scene and scene.is_open else None

    def add_scene(self, scene: Scene) -> Scene:
        self._session.add(scene)
        if scene.channel_id == self._scope.channel_id:
            CHANNEL_SCENE.set_loaded_value(scene.mission, scene)
        return scene
