"""Linking, unlinking and deleting the channels of a mission."""
import pytest

from bot.models import Choice
from bot.rules import limits
from bot.service import dilemmas, mission_channels, mission_start, scenes, undo
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import CHANNEL_ID, OTHER_CHANNEL_ID
from tools.sample_data import DISTRESS_CALL_VALUE

pytestmark = pytest.mark.usefixtures("sta_mission")

THREAD_ID, THIRD_CHANNEL_ID = 21, 30


async def link_channel(user, is_forum=False):
    return await user.write(mission_channels.link_channel, None, is_forum)


async def unlink_channel(user):
    return await user.write(mission_channels.unlink_channel, None, False)


async def list_open_scene_channel_ids(user):
    scene_rows = (await user.get_snapshot())["scenes"].values()
    return [scene.channel_id for scene in scene_rows if scene.is_open]


@pytest.fixture
async def linked_gm(gm, sta_mission):
    """The GM, in OTHER_CHANNEL_ID after linking it."""
    linked_gm = gm.switch_channel(OTHER_CHANNEL_ID)
    await link_channel(linked_gm)
    return linked_gm


async def test_link_limit_is_freed_by_unlink(gm, linked_gm, sta_mission, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINKED_CHANNELS", 1)
    third_channel_gm = gm.switch_channel(THIRD_CHANNEL_ID)
    with expect_rule_error("which is the limit"):
        await link_channel(third_channel_gm)
    await unlink_channel(linked_gm)
    await link_channel(third_channel_gm)
    assert (await third_channel_gm.get_mission()).id == sta_mission.id


async def test_link_rejects_channel_and_thread_of_other_mission(gm, other_gm):
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    channel_gm = gm.switch_channel(OTHER_CHANNEL_ID)
    for user in (channel_gm, channel_gm.switch_to_thread(THREAD_ID)):
        with expect_rule_error("Another mission"):
            await link_channel(user)


async def test_forum_link_requires_manage_guild_and_includes_every_post(gm, sta_mission):
    forum_gm = gm.switch_channel(OTHER_CHANNEL_ID).replace_actor(is_in_forum=True)
    post_gm = forum_gm.switch_to_thread(THREAD_ID)
    with expect_rule_error("Manage Server"):
        await link_channel(post_gm, is_forum=True)
    await link_channel(post_gm.replace_actor(can_manage_guild=True), is_forum=True)
    assert (await forum_gm.switch_to_thread(THREAD_ID + 1).get_mission()).id == sta_mission.id


@pytest.mark.parametrize(
    "use_case, arguments",
    [
        (mission_channels.unlink_channel, [None, False]),
        (mission_channels.handle_channel_deletion, []),
    ],
    ids=["unlink", "deletion"],
)
async def test_channel_removal_closes_only_own_scenes(gm, linked_gm, use_case, arguments):
    for user in (gm, linked_gm, linked_gm.switch_to_thread(THREAD_ID)):
        await user.write(scenes.start_scene, "A scene")
    await linked_gm.write(use_case, *arguments)
    assert await list_open_scene_channel_ids(gm) == [CHANNEL_ID]


async def test_undo_of_unlink_is_blocked_by_new_mission_in_channel(gm, linked_gm, other_gm):
    await unlink_channel(linked_gm)
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    with expect_rule_error("cannot be undone"):
        await gm.write(undo.undo_action)


async def test_repeated_offer_from_unlinked_channel_opens_scene_in_home_channel(gm, linked_gm):
    dilemma = await linked_gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE, choice=Choice.CHALLENGE)
    await linked_gm.write(dilemmas.veto_answer, dilemma.id)
    await unlink_channel(linked_gm)
    await linked_gm.write(dilemmas.repeat_offer, dilemma.id)
    assert await list_open_scene_channel_ids(gm) == [CHANNEL_ID]


async def test_mission_end_frees_linked_channel(gm, linked_gm, other_gm):
    await gm.end_mission()
    mission, _ = await other_gm.write(mission_start.start_mission, "Elsewhere")
    assert (await linked_gm.get_mission()).id == mission.id
