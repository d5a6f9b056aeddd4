"""Who can take control of a crew, a thread or the board, and what a new mission inherits."""
from tests.cogs.helpers import assert_error, assert_public, get_response_text, get_sheet_text
from tools.sample_data import PROMISE_VALUE
from tools.scenarios import end_mission


async def test_keep_crew_by_new_gm_invites_owners(guild, sta_board, gm, player, other_player):
    await end_mission(gm)
    new_gm = guild.add_member("new-gm")
    board = await new_gm.run_command("mission start", title="Mine", keep_crew=True)
    assert "Ilsa" not in board.rendered_text
    for command_name, option_values in (
        ("value remove", {"value": "rule"}),
        ("value rewrite", {"value": "rule", "text": "Obey"}),
        ("offer", {"belief": "rule", "choice": "Challenge"}),
    ):
        response = await new_gm.run_command(command_name, character="Ilsa", **option_values)
        assert response.is_ephemeral
    assert f"“{PROMISE_VALUE}”\n" in await get_sheet_text(player)
    invitation = await board.wait_for_followup()
    assert invitation.notified_mentions == {player.id, other_player.id}
    assert "Ilsa joins" in (await player.click_button(invitation, "Join")).rendered_text
    assert "Tovan" not in await get_response_text(new_gm, "mission status")


async def test_mission_start_in_played_thread_requires_gm_or_manage_guild(
    guild, sta_board, gm, player, other_player, admin
):
    for authorized_member in (gm, admin):
        thread = guild.default_channel.add_thread()
        await player.copy_to_channel(thread).run_command("roll", stats="daring conn")
        response = await other_player.copy_to_channel(thread).run_command(
            "mission start", title="Mine"
        )
        assert_error(response, "Manage Server")
        thread_member = authorized_member.copy_to_channel(thread)
        assert_public(await thread_member.run_command("mission start", title="Aside"))
    unused_thread_member = other_player.copy_to_channel(guild.default_channel.add_thread())
    assert_public(await unused_thread_member.run_command("mission start", title="Mine"))


async def test_mission_status_moves_board_only_for_gm_outside_private_thread(
    discord, guild, sta_board, gm, player
):
    thread = guild.default_channel.add_thread()
    private_thread = guild.default_channel.add_thread(is_private=True)
    for member in (player.copy_to_channel(thread), gm.copy_to_channel(private_thread)):
        board_copy = await member.run_command("mission status")
        assert board_copy.is_ephemeral and "Ilsa" in board_copy.rendered_text
    await player.run_command("momentum", change=2)
    await discord.wait_until(lambda: "Momentum 2/6" in sta_board.text)
    assert_public(await gm.copy_to_channel(thread).run_command("mission status"))
    await discord.wait_until(lambda: "has moved" in sta_board.text)


async def test_prime_directive_carries_over_until_disabled(gm):
    for option_value, expected_count in ((True, 1), (None, 1), (True, 1), (False, 0), (None, 0)):
        board = await gm.run_command("mission start", title="Relay", prime_directive=option_value)
        assert board.rendered_text.count("Prohibition:") == expected_count
        await end_mission(gm)
