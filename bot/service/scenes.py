"""Naming and ending scenes, and starting or ending conflicts."""
from bot.events.missions import ConflictChanged, SceneEnded, SceneStarted
from bot.models import Scene
from bot.models.scenes import list_open_scenes
from bot.rules import limits, permissions, pools, scenes
from bot.rules.errors import RuleError
from bot.service import resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork

_END_ACTION = "end the scene"


def start_scene(uow: UnitOfWork, raw_title: str) -> ActionResult:
    scene = uow.get_or_open_scene(resolvers.get_mission_as_gm(uow, "start a scene"))
    scenes.name_scene(scene, uow.accept_text(raw_title, limits.TITLE))
    return uow.record_event(
        SceneStarted(scene_number=scene.number, title=scene.title), scene.mission
    )


def get_endable_channel_scene(uow: UnitOfWork) -> Scene:
    mission = resolvers.get_mission_as_gm(uow, _END_ACTION)
    if scene := uow.find_scene(mission):
        return scene
    if list_open_scenes(mission):
        raise RuleError("No scene is open here. /mission status lists those that are.")
    # A table with its own dice can play a scene without any action of the bot.
    return uow.get_or_open_scene(mission)


def get_endable_scene(uow: UnitOfWork, scene_id: int) -> Scene:
    scene = uow.scenes.get_by_id(scene_id)
    permissions.require_gm(scene.mission, uow.user_id, _END_ACTION)
    if not scene.is_open:
        raise RuleError("That scene has already ended.")
    return scene


def needs_momentum_decision(scene: Scene) -> bool:
    return scene.mission.momentum > 0 and bool(scenes.list_other_open_scenes(scene))


def end_scene(uow: UnitOfWork, scene: Scene, should_drop_momentum: bool = True) -> ActionResult:
    mission = scene.mission
    # At a table that plays in one channel, each scene follows the previous one at once.
    has_successor = (
        scene.channel_id == mission.channel_id
        and scene.number == mission.scene_count
        and not scenes.list_other_open_scenes(scene)
    )
    scenes.close_scene(scene)
    if should_drop_momentum:
        pools.adjust_pools(mission, momentum=-1)
    if has_successor:
        # A flush records inserts first, so undo would reopen `scene` beside its successor.
        uow.session.flush()
        uow.scenes.add_scene(scenes.open_scene(mission, scene.location))
    event = SceneEnded(scene_number=scene.number, title=scene.title, has_successor=has_successor)
    return uow.record_event(event, mission)


def set_conflict(uow: UnitOfWork, is_active: bool) -> ActionResult:
    mission = resolvers.get_mission_as_gm(uow, "start or end a conflict")
    scenes.set_conflict(uow.get_or_open_scene(mission), is_active)
    return uow.record_event(ConflictChanged(is_active=is_active), mission)
