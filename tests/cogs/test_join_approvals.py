"""The conditions under which joining a mission requires a GM's approval."""
from tests.cogs.helpers import (
    assert_approval_request,
    assert_error,
    delete_and_restore,
    edit_sheet,
    get_response_text,
    get_sheet_text,
)
from tools.sample_data import ILSA_SHEET, SEFA_SHEET
from tools.scenarios import create_character, end_mission, join_mission

FOUR_VALUES = ["Look first", "Trust the chart", "Keep moving", "Nobody stays behind"]
FOUR_VALUE_SHEET = {**ILSA_SHEET, "Values": "\n".join(FOUR_VALUES)}


async def test_further_character_requires_approval_by_gm(sta_board, gm, player, other_player):
    await create_character(player, {**ILSA_SHEET, "Name": "Spare"})
    for member, label in ((gm, "Decline"), (player, "Withdraw"), (gm, "Approve")):
        request = await player.run_command("mission join", character="Spare")
        assert_approval_request(request, gm)
        assert_error(await player.click_button(request, "Approve"), "Only")
        assert_error(await other_player.click_button(request, label), "Only")
        assert "**Spare**" not in await get_response_text(player, "mission status")
        approve_custom_id = request.message.custom_ids[0]
        assert (await member.click_button(request, label)).button_labels == []
        assert (await gm.click_custom_id(approve_custom_id, request)).is_ephemeral
    assert "Spare joins" in request.rendered_text and "Threat 4 → 6" in request.rendered_text
    assert "**Spare**" in await get_response_text(player, "mission status")


async def test_removed_player_requires_approval_for_any_character(sta_board, gm, player):
    await gm.run_command("mission leave", character="Ilsa")
    request = await player.click_button(sta_board, "Join")
    assert_approval_request(request, gm)
    assert "unseated" in request.rendered_text
    await gm.click_button(request, "Decline")
    await delete_and_restore(player)
    request = await player.click_button(sta_board, "Join")
    assert_approval_request(request, gm)
    assert "Ilsa joins" in (await gm.click_button(request, "Approve")).rendered_text


async def test_drive_raised_while_absent_requires_approval(dune_board, gm, player):
    await player.run_command("roll", stats="duty battle")
    await player.run_command("mission leave")
    await player.run_command("drive set", drive="power", score=8)
    request = await player.click_button(dune_board, "Join")
    assert_approval_request(request, gm)
    assert "Power 4 → 8" in request.rendered_text
    assert "**Sefa**" not in await get_response_text(player, "mission status")
    await gm.click_button(request, "Approve")
    assert "Power 4 → 8" in await get_response_text(gm, "log")


async def test_skill_raised_while_absent_is_logged_on_rejoin(dune_board, gm, player):
    await player.run_command("mission leave")
    await edit_sheet(player, {"Skills": SEFA_SHEET["Skills"].replace("Battle 6", "Battle 19")})
    assert "Sefa joins" in (await player.click_button(dune_board, "Join")).rendered_text
    assert "Battle 6 → 19" in await get_response_text(gm, "log")


async def test_restored_character_gains_no_determination_or_threat(sta_board, gm, player):
    await player.run_command("spend", benefit="Talent", detail="Bold")
    for _ in range(2):
        await player.run_command("mission leave")
        await delete_and_restore(player)
        request = await player.click_button(sta_board, "Join")
        assert_approval_request(request, gm)
        assert "○○○ 0/3" in (await gm.click_button(request, "Approve")).rendered_text
        board_text = await get_response_text(player, "mission status")
        assert "○○○ 0/3 **Ilsa**" in board_text and "Threat 4" in board_text


async def test_four_values_require_approval_once_per_channel(guild, gm, player):
    board = await gm.run_command("mission start", title="Relay")
    request = await join_mission(player, board, FOUR_VALUE_SHEET)
    assert_approval_request(request, gm)
    sheet_text = await get_sheet_text(player)
    assert all(value in sheet_text and value in request.rendered_text for value in FOUR_VALUES)
    await gm.click_button(request, "Approve")
    await end_mission(gm)
    board = await gm.run_command("mission start", title="Aftermath", keep_crew=False)
    assert "Ilsa joins" in (await player.click_button(board, "Join")).rendered_text
    await end_mission(gm)
    remote_gm = gm.copy_to_channel(guild.add_channel())
    remote_board = await remote_gm.run_command("mission start", title="Aside")
    assert_approval_request(await player.click_button(remote_board, "Join"), gm)


async def test_keep_crew_invites_character_with_unapproved_extra_value(sta_board, gm, player):
    await end_mission(gm)
    assert "Look first" in await get_response_text(player, "value add", text="Look first")
    board = await gm.run_command("mission start", title="Aftermath")
    assert "Tovan" in board.rendered_text and "Ilsa" not in board.rendered_text
    assert_approval_request(await player.click_button(await board.wait_for_followup(), "Join"), gm)


async def test_join_approval_excludes_edit_after_request(dune_board, gm, player):
    await player.run_command("roll", stats="duty battle")
    await player.run_command("mission leave")
    await player.run_command("drive set", drive="power", score=8)
    request = await player.click_button(dune_board, "Join")
    await player.run_command("drive set", drive="justice", score=19)
    assert "Sefa joins" not in (await gm.click_button(request, "Approve")).rendered_text
