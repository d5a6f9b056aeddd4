"""The mapping of channels and threads to missions, and the permissions to run a mission."""
import pytest

from bot.service import guilds, mission_channels, mission_start, missions, rolls
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import CHANNEL_ID, GUILD_ID, OTHER_CHANNEL_ID
from tools.sample_data import DISTRESS_CALL_VALUE

pytestmark = pytest.mark.usefixtures("sta_mission")

THREAD_ID = 11
GM_ROLE_ID = 77


def find_running_mission(uow):
    return uow.missions.find_running()


async def test_start_rejects_channel_with_running_mission(player):
    with expect_rule_error("is running here"):
        await player.write(mission_start.start_mission, "Second mission")


async def test_thread_uses_own_mission_before_parent_channel_mission(sta_mission, player, other_gm):
    thread_player, thread_gm = (
        user.replace_actor(channel_id=THREAD_ID, parent_channel_id=CHANNEL_ID)
        for user in (player, other_gm)
    )
    assert (await thread_player.get_mission()).id == sta_mission.id
    thread_mission, _ = await thread_gm.write(mission_start.start_mission, "Thread mission")
    assert (await thread_player.get_mission()).id == thread_mission.id
    assert (await player.get_mission()).id == sta_mission.id
    await thread_gm.end_mission()
    assert (await thread_player.write(rolls.make_roll, "daring sec")).mission_id == sta_mission.id


async def test_start_in_played_thread_requires_gm_or_manage_guild(gm, player, other_gm):
    thread_gm, thread_player, thread_member = (
        user.replace_actor(channel_id=THREAD_ID, parent_channel_id=CHANNEL_ID)
        for user in (gm, player, other_gm)
    )
    await thread_player.write(rolls.make_roll, "daring sec")
    for user in (thread_player, thread_member):
        with expect_rule_error("being played in this thread"):
            await user.write(mission_start.start_mission, "Thread mission")
    for user in (thread_gm, thread_member.replace_actor(can_manage_guild=True)):
        thread_mission, _ = await user.write(mission_start.start_mission, "Thread mission")
        assert thread_mission.channel_id == THREAD_ID
        await user.end_mission()


async def test_standing_directive_carries_over_until_disabled(gm):
    directive_counts = []
    for has_standing_directive in (None, True, None, False, None):
        await gm.end_mission()
        mission, _ = await gm.write(
            mission_start.start_mission, "Next", has_standing_directive=has_standing_directive
        )
        directive_counts.append(len(mission.directives))
    assert directive_counts == [0, 1, 1, 0, 0]


async def test_thread_deletion_keeps_parent_channel_mission_running(gm):
    await gm.switch_channel(THREAD_ID).write(mission_channels.handle_channel_deletion)
    assert await gm.read(find_running_mission)


async def test_channel_deletion_ends_mission_and_releases_crew(gm, player, other_gm):
    await gm.write(mission_channels.handle_channel_deletion)
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    await player.switch_channel(OTHER_CHANNEL_ID).join_mission("Ilsa")
    assert await gm.read(find_running_mission) is None


async def test_gm_role_restricts_start_and_grants_no_mission_permissions(player, other_player):
    await player.replace_actor(can_manage_guild=True).write(guilds.update_settings, GM_ROLE_ID)
    user_without_role = other_player.switch_channel(OTHER_CHANNEL_ID)
    with expect_rule_error("GM role"):
        await user_without_role.write(mission_start.start_mission, "Elsewhere")
    user_with_role = user_without_role.replace_actor(role_ids=[GUILD_ID, GM_ROLE_ID])
    await user_with_role.write(mission_start.start_mission, "Elsewhere")
    admin_with_role = other_player.replace_actor(role_ids=[GM_ROLE_ID], can_manage_guild=True)
    with expect_rule_error("GM"):
        await admin_with_role.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE)


async def test_manage_guild_permission_allows_adding_gm(gm, other_player):
    with expect_rule_error("GM"):
        await other_player.write(missions.change_gm, other_player.id, "ben")
    admin = other_player.replace_actor(can_manage_guild=True)
    await admin.write(missions.change_gm, other_player.id, "ben")
    await other_player.write(missions.change_gm, gm.id, "gm", should_remove=True)
    await other_player.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE)
    with expect_rule_error("GM"):
        await gm.end_scene()
