"""/mission link, and the deletion of a linked channel."""
import pytest

from tests.cogs.helpers import assert_error, assert_public, get_response_text
from tests.cogs.play_by_post import copy_members, send_offer, wait_until_idle

MISSION_TITLE = "The Silent Relay"


@pytest.fixture
async def linked_gm(sta_board, guild, gm):
    """The GM in a linked channel, whose scene has the trait Smoke."""
    linked_gm = gm.copy_to_channel(guild.add_channel())
    assert_public(await linked_gm.run_command("mission link"))
    assert_public(await linked_gm.run_command("trait add", text="Smoke"))
    return linked_gm


async def is_in_mission(member, channel):
    return MISSION_TITLE in await get_response_text(
        member.copy_to_channel(channel), "mission status"
    )


async def delete_home_channel(bot, linked_gm):
    """Return a board in the linked channel, once the deletion has updated it."""
    board = (await linked_gm.run_command("mission status")).message
    await wait_until_idle(bot)
    edit_count = board.edit_count
    await linked_gm.guild.default_channel.delete_channel()
    await linked_gm.discord.wait_until(lambda: board.edit_count > edit_count)
    return board


async def test_link_shares_pools_with_channel_and_its_threads(linked_gm, player):
    await player.copy_to_channel(linked_gm.channel.add_thread()).run_command("momentum", change=2)
    assert "Momentum 2/6" in await get_response_text(player, "momentum")


async def test_post_link_excludes_other_posts(sta_board, guild, gm, player):
    forum = guild.add_forum()
    post = forum.add_thread()
    assert_public(await gm.copy_to_channel(post).run_command("mission link"))
    assert await is_in_mission(player, post)
    assert not await is_in_mission(player, forum.add_thread())


async def test_forum_link_requires_manage_guild_and_includes_every_post(
    sta_board, guild, gm, player
):
    forum = guild.add_forum()
    post_gm, thread_gm = (gm.copy_to_channel(parent.add_thread()) for parent in (forum, gm.channel))
    assert_error(await post_gm.run_command("mission link", forum=True), "Manage Server")
    post_gm.can_manage_guild = thread_gm.can_manage_guild = True
    assert_error(await thread_gm.run_command("mission link", forum=True), "not a forum post")
    assert_public(await post_gm.run_command("mission link", forum=True))
    assert await is_in_mission(player, forum.add_thread())
    assert_error(await post_gm.run_command("mission link", remove=True), "set forum to True")
    await post_gm.run_command("mission link", forum=True, remove=True)
    assert not await is_in_mission(player, post_gm.channel)


async def test_forum_link_accepts_forum_of_home_post(guild, admin):
    forum = guild.add_forum()
    post_admin = admin.copy_to_channel(forum.add_thread())
    await post_admin.run_command("mission start", title=MISSION_TITLE)
    assert_public(await post_admin.run_command("mission link", forum=True))
    assert await is_in_mission(admin, forum.add_thread())


async def test_link_rejects_channels_of_other_mission(linked_gm, guild, admin):
    forum = guild.add_forum()
    await linked_gm.copy_to_channel(forum.add_thread()).run_command("mission link")
    await admin.copy_to_channel(guild.add_channel()).run_command("mission start", title="Other")
    for channel in (guild.default_channel, linked_gm.channel, linked_gm.channel.add_thread()):
        assert_error(await admin.copy_to_channel(channel).run_command("mission link"), "Another")
    post_admin = admin.copy_to_channel(forum.add_thread())
    assert_error(await post_admin.run_command("mission link", forum=True), "Another")


async def test_link_requires_gm_and_unambiguous_mission(linked_gm, guild, gm, player):
    free_gm, free_player = copy_members(guild.add_channel(), gm, player)
    assert_error(await free_player.run_command("mission link"), "GM of no running game")
    linked_player = player.copy_to_channel(linked_gm.channel)
    assert_error(await linked_player.run_command("mission link", remove=True), "Only")
    await gm.copy_to_channel(guild.add_channel()).run_command("mission start", title="Other")
    assert_error(await free_gm.run_command("mission link"), "Which one")
    [choice] = await free_gm.request_autocomplete("mission link", "mission", "silent")
    assert_public(await free_gm.run_command("mission link", mission=choice["value"]))
    assert await is_in_mission(player, free_gm.channel)


async def test_unlink_ends_scene_and_rejects_home_channel(linked_gm, gm, player):
    assert_error(await gm.run_command("mission link", remove=True), "was started here")
    await linked_gm.run_command("mission link", remove=True)
    assert not await is_in_mission(player, linked_gm.channel)
    assert "Smoke" not in await get_response_text(player, "mission status")


async def test_deletion_of_linked_channel_ends_only_its_scene(
    discord, sta_board, linked_gm, gm, player
):
    await gm.run_command("trait add", text="Fog")
    await gm.run_command("momentum", change=2)
    await send_offer(linked_gm)
    await discord.wait_until(lambda: "Smoke" in sta_board.text)
    await linked_gm.channel.delete_channel()
    await discord.wait_until(lambda: "Open scenes" not in sta_board.text)
    assert "Fog" in sta_board.text and "Momentum 2/6" in sta_board.text
    await player.click_button(await player.run_command("pending"), "Challenge")
    await discord.wait_until(lambda: "Ilsa chose: Challenge" in gm.channel.messages[-1].text)


async def test_deletion_of_home_channel_keeps_mission_in_linked_channel(
    discord, bot, linked_gm, gm, player
):
    await send_offer(gm)
    board = await delete_home_channel(bot, linked_gm)
    assert "Smoke" in board.text
    linked_player = player.copy_to_channel(linked_gm.channel)
    await linked_player.click_button(await linked_player.run_command("pending"), "Challenge")
    await discord.wait_until(lambda: "Ilsa chose" in linked_gm.channel.messages[-1].text)


async def test_answer_opens_no_scene_in_deleted_home_channel(bot, linked_gm, gm, player):
    await send_offer(gm)
    await linked_gm.run_command("scene end")
    board = await delete_home_channel(bot, linked_gm)
    card = await player.click_button(board, "Open 1: Ilsa")
    assert_public(await player.click_button(card, "Challenge"))
    await linked_gm.run_command("momentum", change=1)
    assert "Momentum 1 → 0" in await get_response_text(linked_gm, "scene end")


async def test_board_omits_scenes_of_linked_private_channel(bot, sta_board, guild, gm):
    channel = guild.add_channel(is_private=True)
    await gm.copy_to_channel(channel).run_command("mission link")
    for scene_channel in (channel, channel.add_thread()):
        await gm.copy_to_channel(scene_channel).run_command("trait add", text="Fog")
    await wait_until_idle(bot)
    assert "Open scenes" not in sta_board.text


async def test_unlink_rejects_post_of_linked_forum(sta_board, guild, gm):
    post_gm = gm.copy_to_channel(guild.add_forum().add_thread())
    post_gm.can_manage_guild = True
    for is_forum in (False, True):
        assert_public(await post_gm.run_command("mission link", forum=is_forum))
    assert_error(await post_gm.run_command("mission link", remove=True), "set forum to True")
