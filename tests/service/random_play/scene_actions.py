"""Generators of the undoable actions on scenes and linked channels."""
from bot.service import mission_channels, scenes
from tests.service.random_play.action import create_action
from tests.service.random_play.locations import LINKED_CHANNEL
from tests.service.random_play.picker import NoCandidateError
from tests.support.service_user import CHANNEL_ID


def generate_scene_start(picker):
    return create_action(picker.pick_gm_id(), scenes.start_scene, picker.pick_text())


def generate_scene_end(picker):
    return create_action(
        picker.pick_gm_id(),
        scenes.end_scene,
        scenes.get_endable_channel_scene,
        should_drop_momentum=picker.pick_boolean(),
    )


def generate_conflict_change(picker):
    is_in_conflict = any(scene.is_in_conflict for scene in picker.list_location_scenes())
    is_active = picker.pick_item([not is_in_conflict], [True, False])
    return create_action(picker.pick_gm_id(), scenes.set_conflict, is_active)


def generate_channel_link(picker):
    return _create_link_action(picker, mission_channels.link_channel, should_be_linked=False)


def generate_channel_unlink(picker):
    return _create_link_action(picker, mission_channels.unlink_channel, should_be_linked=True)


def _create_link_action(picker, use_case, should_be_linked):
    links = picker.list_mission_rows("mission_channels", channel_id=LINKED_CHANNEL.channel_id)
    if picker.channel_id != CHANNEL_ID or bool(links) != should_be_linked:
        raise NoCandidateError
    picker.location = LINKED_CHANNEL
    return create_action(picker.pick_gm_id(), use_case, f"mission:{picker.mission.id}", False)


WEIGHTS_BY_GENERATOR = {
    generate_channel_link: 8,
    generate_scene_end: 3,
    generate_scene_start: 2,
    generate_conflict_change: 2,
    generate_channel_unlink: 1,
}
