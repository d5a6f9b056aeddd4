"""Starting and ending scenes, their limit, and the erasure and privacy of their titles."""
import pytest

from bot.models.scenes import list_open_scenes
from bot.repositories.erasure import ERASED_TEXT
from bot.rules import limits
from bot.service import erasure, exports, missions, pools, rolls, scenes
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import CHANNEL_ID, load_running_mission

pytestmark = pytest.mark.usefixtures("sta_mission")

THREAD_ID, OTHER_THREAD_ID = 11, 12


@pytest.fixture
def thread_gm(gm):
    return gm.switch_to_thread(THREAD_ID)


async def get_open_scene_titles(user):
    """Return the title of each open scene, keyed by channel id."""
    open_scenes = await user.read(lambda uow: list_open_scenes(load_running_mission(uow)))
    return {scene.channel_id: scene.title for scene in open_scenes}


@pytest.mark.parametrize("initial_momentum, expected_momentum", [(6, 5), (1, 0), (0, 0)])
async def test_scene_end_removes_one_momentum(gm, initial_momentum, expected_momentum):
    initial_threat = (await gm.get_mission()).threat
    await gm.write(lambda uow: setattr(load_running_mission(uow), "momentum", initial_momentum))
    await gm.end_scene()
    mission = await gm.get_mission()
    assert (mission.momentum, mission.threat) == (expected_momentum, initial_threat)
    assert await gm.get_determination("Ilsa") == 1


async def test_momentum_decision_requires_momentum_and_other_open_scene(gm, thread_gm):
    async def needs_decision():
        return await gm.read(
            lambda uow: scenes.needs_momentum_decision(scenes.get_endable_channel_scene(uow))
        )

    await gm.write(scenes.start_scene, "The bridge")
    await thread_gm.write(scenes.start_scene, "The brig")
    assert not await needs_decision()
    await gm.write(pools.change_momentum, 1)
    assert await needs_decision()
    await thread_gm.end_scene(should_drop_momentum=False)
    assert (await gm.get_mission()).momentum == 1 and not await needs_decision()


async def test_scene_end_is_rejected_in_channel_without_scene(gm, thread_gm):
    await thread_gm.write(scenes.start_scene, "The brig")
    with expect_rule_error("No scene is open here"):
        await gm.end_scene()


async def test_undo_of_scene_end_removes_successor(gm):
    await gm.write(scenes.start_scene, "The bridge")
    await gm.verify_undo(gm.end_scene)
    assert await get_open_scene_titles(gm) == {CHANNEL_ID: ""}


async def test_open_scene_limit_rejects_action_only_in_new_thread(
    gm, thread_gm, player, monkeypatch
):
    monkeypatch.setattr(limits, "MAX_OPEN_SCENES", 2)
    await gm.write(scenes.start_scene, "The bridge")
    await thread_gm.write(scenes.start_scene, "The brig")
    await player.switch_to_thread(THREAD_ID).write(rolls.make_roll, "daring conn")
    new_thread_player = player.switch_to_thread(OTHER_THREAD_ID)
    with expect_rule_error("2 scenes are open"):
        await new_thread_player.write(rolls.make_roll, "daring conn")
    await thread_gm.end_scene()
    await new_thread_player.write(rolls.make_roll, "daring conn")
    assert set(await get_open_scene_titles(gm)) == {CHANNEL_ID, OTHER_THREAD_ID}


async def test_user_erasure_redacts_only_own_scene_titles(gm, thread_gm, player):
    await gm.write(missions.change_gm, player.id, "ann")
    await player.write(scenes.start_scene, "The bridge")
    await thread_gm.write(scenes.start_scene, "The brig")
    await thread_gm.end_scene()
    await thread_gm.write(scenes.start_scene, "The brig again")
    await gm.write(erasure.erase_user_data)
    assert await get_open_scene_titles(player) == {CHANNEL_ID: "The bridge", THREAD_ID: ERASED_TEXT}
    assert "The brig" not in repr(await player.get_snapshot())


async def test_private_scene_title_is_exported_to_author_only(gm, player):
    await gm.switch_to_thread(THREAD_ID, is_private=True).write(scenes.start_scene, "The brig")
    assert "The brig" in repr(await gm.read(exports.export_user_data))
    assert "The brig" not in repr(await player.read(exports.export_user_data))
