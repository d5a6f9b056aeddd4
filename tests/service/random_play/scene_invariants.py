"""Assertions on the isolation and the lifetime of scenes. They read only stored rows."""
from tests.service.random_play import irreversible_actions, scene_actions
from tests.service.random_play.locations import find_channel_mission_id, get_scene_location

_MISSION_WIDE_GENERATORS = (
    irreversible_actions.generate_undo,
    irreversible_actions.generate_mission_end,
    irreversible_actions.generate_character_recreation,
)


def assert_open_scenes_are_valid(step):
    open_scenes = _list_open_scenes(step.after)
    assert len({scene.channel_id for scene in open_scenes}) == len(open_scenes)
    for scene in open_scenes:
        assert find_channel_mission_id(step.after, get_scene_location(scene)) == scene.mission_id
    scene_keys = {(scene.mission_id, scene.number) for scene in step.after["scenes"].values()}
    assert len(scene_keys) == len(step.after["scenes"])


def assert_scene_effects_belong_to_open_scenes(step):
    open_keys = {(scene.mission_id, scene.number) for scene in _list_open_scenes(step.after)}
    for participant in step.after["participants"].values():
        if step.after["missions"][participant.mission_id].is_running:
            for effect in (*participant.borrowed_talents, *participant.stat_constraints):
                assert (participant.mission_id, effect.scene_number) in open_keys


def assert_other_scenes_are_unchanged(step):
    if step.generator in _MISSION_WIDE_GENERATORS:
        return
    includes_threads = step.generator is scene_actions.generate_channel_unlink
    for scene in _list_open_scenes(step.before):
        is_target = scene.channel_id == step.location.channel_id or (
            includes_threads and scene.parent_channel_id == step.location.channel_id
        )
        if not is_target:
            assert _get_scene_state(step.after, scene.id) == _get_scene_state(step.before, scene.id)


def assert_new_rows_belong_to_actor_scene(step):
    for table_name in ("rolls", "spends", "dilemmas"):
        for row in step.list_inserted_rows(table_name):
            if row.mission_id == find_channel_mission_id(step.after, step.location):
                scene = step.after["scenes"][row.scene_id]
                assert scene.is_open and get_scene_location(scene) == step.location


def _list_open_scenes(snapshot):
    return [scene for scene in snapshot["scenes"].values() if scene.is_open]


def _get_scene_state(snapshot, scene_id):
    """Return the scene's row, rolls and borrowed talents."""
    scene = snapshot["scenes"][scene_id]
    # `stat_constraints` is omitted, because those follow the character across scenes.
    rolls = [
        dict(roll._mapping, stat_constraints=None)
        for roll in snapshot["rolls"].values()
        if roll.scene_id == scene_id
    ]
    talents = [
        (participant.id, talent)
        for participant in snapshot["participants"].values()
        for talent in participant.borrowed_talents
        if (participant.mission_id, talent.scene_number) == (scene.mission_id, scene.number)
    ]
    return scene, rolls, talents
