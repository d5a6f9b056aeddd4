"""Changes to the sheet of a character in a mission: logging, undo and approval."""
from tests.cogs.data.helpers import export_sheet, import_sheet
from tests.cogs.helpers import (
    assert_approval_request,
    edit_sheet,
    get_response_text,
    get_sheet_text,
    submit_button_modal,
)
from tools.sample_data import ILSA_SHEET, PROMISE_VALUE, SEFA_SHEET

RAISED_SKILLS = SEFA_SHEET["Skills"].replace("Battle 6", "Battle 19")


async def test_sheet_edit_is_logged_and_undoable_by_every_route(guild, dune_board, gm, player):
    async def assert_logged_and_undoable(expected_log_text, expected_undo_text):
        assert expected_log_text in await get_response_text(gm, "log")
        assert expected_undo_text in await get_response_text(gm, "undo")
        assert await get_sheet_text(player) == original_text

    original_text = await get_sheet_text(player)
    await edit_sheet(player, {"Skills": RAISED_SKILLS})
    await assert_logged_and_undoable("Battle 6 → 19", "Battle 19 → 6")
    remote_player = player.copy_to_channel(guild.add_channel())
    await remote_player.run_command("drive set", drive="power", score=5)
    await assert_logged_and_undoable("4 → 5", "5 → 4")
    sheet_response = await player.run_command("character show")
    await submit_button_modal(player, sheet_response, "Details", {"Focuses": "Knives"})
    await assert_logged_and_undoable("Knives", "Knives")
    sheet = await export_sheet(player)
    await import_sheet(
        player, sheet.copy(update={"ratings": {**sheet.ratings, "Move": 9}}), "Replace"
    )
    await assert_logged_and_undoable("Move 7 → 9", "Move 9 → 7")


async def test_locked_value_change_creates_request_by_every_route(sta_board, gm, player):
    async def assert_declinable_request(request, expected_text):
        assert_approval_request(request, gm)
        assert expected_text in request.rendered_text
        assert "declined" in (await gm.click_button(request, "Decline")).rendered_text
        assert await get_sheet_text(player) == original_text

    await player.run_command("roll", stats="daring conn")
    original_text = await get_sheet_text(player)
    request = await player.run_command("value rewrite", value="rule", text="Look first")
    await assert_declinable_request(request, "Look first")
    request = await player.run_command("value remove", value="rule")
    await assert_declinable_request(request, PROMISE_VALUE)
    request = await edit_sheet(player, {"Values": f"{ILSA_SHEET['Values']} too"})
    await assert_declinable_request(request, f"{PROMISE_VALUE} too")
    sheet = await export_sheet(player)
    request = await import_sheet(
        player, sheet.copy(update={"beliefs": sheet.beliefs[:1]}), "Replace"
    )
    await assert_declinable_request(request, PROMISE_VALUE)


async def test_edit_applies_skill_immediately_and_drive_after_approval(dune_board, gm, player):
    await player.run_command("roll", stats="duty battle")
    drives = SEFA_SHEET["Drives"].replace("Power 4", "Power 8")
    request = await edit_sheet(player, {"Skills": RAISED_SKILLS, "Drives": drives})
    assert_approval_request(request, gm)
    assert "Battle 6 → 19" in request.rendered_text and "Power 4 → 8" in request.rendered_text
    sheet_text = await get_sheet_text(player)
    assert "Battle 19" in sheet_text and "Power 4" in sheet_text
    await gm.click_button(request, "Approve")
    assert "Power 8" in await get_sheet_text(player)
    reposted_request = await (await gm.run_command("undo")).wait_for_followup()
    assert "Approve" in reposted_request.button_labels
    assert await get_sheet_text(player) == sheet_text


async def test_outdated_request_does_not_overwrite_gm_change(dune_board, gm, player):
    await player.run_command("roll", stats="duty battle")
    request = await player.run_command("drive set", drive="power", score=8)
    approve_custom_id = request.message.custom_ids[0]
    await gm.run_command("drive set", drive="power", score=5, character="Sefa")
    response_text = (await gm.click_custom_id(approve_custom_id, request)).rendered_text
    assert "lapsed" in response_text and "Nothing was changed" in response_text
    assert "Power 5" in await get_sheet_text(player)


async def test_value_beyond_setting_requires_approval_once(sta_board, gm, player):
    request = await player.run_command("value add", text="Look first")
    assert_approval_request(request, gm)
    assert "Look first" not in await get_sheet_text(player)
    await gm.click_button(request, "Approve")
    await player.run_command("value add", text="Keep moving")
    sheet_text = await get_sheet_text(player)
    assert "Look first" in sheet_text and "Keep moving" in sheet_text


async def test_request_lists_each_belief_change_on_its_own_line(sta_board, player):
    await player.run_command("roll", stats="daring conn")
    request = await edit_sheet(player, {"Values": "Look first\nKeep moving"})
    lines = request.rendered_text.splitlines()
    assert not any("Look first" in line and "Keep moving" in line for line in lines)
    assert "Look first" in request.rendered_text and "Keep moving" in request.rendered_text
