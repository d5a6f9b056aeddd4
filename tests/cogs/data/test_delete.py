"""/character delete, and its Restore button."""
from bot.sheets.files import parse_import
from tests.cogs.data.helpers import export_sheet, get_attachment_content, read_rows_by_table
from tools.sample_data import DISTRESS_CALL_VALUE
from tools.scenarios import end_mission


async def test_restore_recreates_deleted_character_with_history_once(
    service, sta_board, gm, player
):
    await gm.run_command(
        "offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge", situation="Trap"
    )
    await player.run_command("roll", stats="Daring + Security", determination="rule")
    await end_mission(gm)
    original_sheet = await export_sheet(player)

    deletion = await player.run_command("character delete")
    assert deletion.is_ephemeral
    assert parse_import(get_attachment_content(deletion)) == original_sheet
    assert [row.name for row in (await read_rows_by_table(service))["characters"]] == ["Tovan"]
    assert "Ilsa" in (await gm.run_command("log")).rendered_text

    await player.click_button(deletion, "Restore")
    assert "already" in (await player.click_button(deletion, "Restore")).rendered_text
    assert await export_sheet(player) == original_sheet and original_sheet.history


async def test_delete_rejects_character_in_active_mission(sta_board, player):
    assert "/mission leave" in (await player.run_command("character delete")).rendered_text


async def test_delete_and_export_reject_non_owner(sta_board, gm, player):
    await player.run_command("mission leave")
    for command_name in ("character delete", "character export"):
        error_response = await gm.run_command(command_name, character="Ilsa")
        assert "Only" in error_response.rendered_text and not error_response.files


async def test_delete_rejects_character_with_value_crossed_out_in_active_mission(
    sta_board, gm, player
):
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge")
    await player.run_command("mission leave")
    assert "can be deleted once" in (await player.run_command("character delete")).rendered_text
