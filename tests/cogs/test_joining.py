"""The board's Join button, and the character picker."""
from tools.sample_data import ILSA_SHEET, TOVAN_SHEET
from tools.scenarios import create_character


async def test_join_shows_picker_for_multiple_characters(gm, player):
    board = await gm.run_command("mission start", title="Relay")
    for sheet in (ILSA_SHEET, TOVAN_SHEET):
        await create_character(player, sheet)
    picker = await player.click_button(board, "Join")
    assert picker.is_ephemeral and picker.button_labels == ["New character", "Ilsa", "Tovan"]
    assert "Tovan joins" in (await player.click_button(picker, "Tovan")).rendered_text


async def test_rejoin_restores_previous_determination(sta_board, gm, player):
    await gm.run_command("determination", character="Ilsa", change=2, reason="A gift")
    await player.run_command("mission leave")
    assert "●●● 3/3" in (await player.click_button(sta_board, "Join")).rendered_text


async def test_join_shows_picker_to_existing_participant(sta_board, player):
    await create_character(player, {**ILSA_SHEET, "Name": "Spare"})
    picker = await player.click_button(sta_board, "Join")
    assert picker.is_ephemeral and "Spare" in picker.button_labels


async def test_join_modal_explains_character_in_other_mission(guild, sta_board, gm, player):
    board = await gm.copy_to_channel(guild.add_channel()).run_command(
        "mission start", title="Aside"
    )
    modal = (await player.click_button(board, "Join")).modal
    assert "Ilsa is at another table" in modal.fields["Name"].description
