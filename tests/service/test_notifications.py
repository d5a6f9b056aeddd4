"""Notification levels, the quiet period, and the export and erasure of a user's settings."""
import pytest

from bot.models import NotificationLevel
from bot.service import erasure, exports, notifications, pools
from bot.service.notifications import QUIET_PERIOD_SECONDS
from tests.support.service_user import GUILD_ID


@pytest.mark.parametrize(
    "level, is_pinged_to_act, is_pinged_for_result",
    [
        (NotificationLevel.ALL, True, True),
        (NotificationLevel.REQUIRED, True, False),
        (NotificationLevel.NONE, False, False),
    ],
)
async def test_level_selects_pings(gm, player, level, is_pinged_to_act, is_pinged_for_result):
    await player.write(notifications.set_level, level)
    required_ids = await gm.read(notifications.filter_required_users, [player.id])
    waiting_ids = await gm.read(notifications.filter_waiting_users, [player.id])
    assert (player.id in required_ids) is is_pinged_to_act
    assert (player.id in waiting_ids) is is_pinged_for_result


async def test_latest_level_applies_to_one_user_in_one_guild(player, other_player):
    for level in (NotificationLevel.REQUIRED, NotificationLevel.NONE):
        await player.write(notifications.set_level, level)
    assert await player.read(notifications.get_level) is NotificationLevel.NONE
    for user in (other_player, player.replace_actor(guild_id=GUILD_ID + 1)):
        assert await user.read(notifications.get_level) is NotificationLevel.ALL


async def test_waiting_users_exclude_actor_erased_user_and_duplicates(gm, player):
    user_ids = [gm.id, 0, player.id, player.id]
    assert await gm.read(notifications.filter_waiting_users, user_ids) == [player.id]


@pytest.mark.parametrize(
    "elapsed_seconds, is_pinged", [(QUIET_PERIOD_SECONDS, False), (QUIET_PERIOD_SECONDS + 1, True)]
)
async def test_quiet_period_suppresses_only_result_pings(
    service, sta_mission, gm, player, elapsed_seconds, is_pinged
):
    action_time = service.clock()
    service.clock = lambda: action_time
    await player.write(pools.change_momentum, 1)
    service.clock = lambda: action_time + elapsed_seconds
    await gm.write(pools.change_momentum, 1)
    waiting_ids = await gm.read(notifications.filter_waiting_users, [player.id])
    assert (player.id in waiting_ids) is is_pinged
    assert await gm.read(notifications.filter_required_users, [player.id]) == [player.id]


async def test_user_export_contains_only_own_level(player, other_player):
    await player.write(notifications.set_level, NotificationLevel.REQUIRED)
    assert "'notify': 'Required'" in repr(await player.read(exports.export_user_data))
    assert "notify" not in repr(await other_player.read(exports.export_user_data))


async def test_erasure_deletes_settings_in_its_scope(gm, player, other_player):
    async def list_settings_user_ids():
        return [row.user_id for row in (await gm.get_snapshot())["user_settings"].values()]

    for user in (player, other_player):
        await user.write(notifications.set_level, NotificationLevel.NONE)
    await player.write(erasure.erase_user_data)
    assert await list_settings_user_ids() == [other_player.id]
    await gm.replace_actor(can_manage_guild=True).write(erasure.erase_guild_data)
    assert await list_settings_user_ids() == []
