"""Sheet modals through the fake Discord: retry after an error, and concurrent edits."""
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    DUTY_STATEMENT,
    ILSA_SHEET,
    PROMISE_VALUE,
    SEFA_SHEET,
)
from tools.scenarios import create_character


def get_default_values(response):
    return {label: field.default_value for label, field in response.modal.fields.items()}


async def test_reopen_button_prefills_rejected_input(player):
    invalid_inputs = {**ILSA_SHEET, "Departments": "Security 4\nCo 3"}
    error = await create_character(player, invalid_inputs)
    assert error.is_ephemeral and "Departments, line 2" in error.rendered_text
    assert "no characters" in (await player.run_command("character list")).rendered_text

    reopened_modal = await player.click_button(error, "Reopen form")
    assert get_default_values(reopened_modal) == invalid_inputs
    response = await player.submit_modal(reopened_modal, {"Departments": "Security 4\nCom 3"})
    assert not response.is_ephemeral
    assert "Command 3, Security 4" in response.rendered_text
    assert DISTRESS_CALL_VALUE in response.rendered_text


async def test_reopened_join_modal_joins_mission(gm, player):
    board = await gm.run_command("mission start", title="Salt", game="Dune")
    modal = await player.click_button(board, "Join")
    error = await player.submit_modal(modal, {**SEFA_SHEET, "Drives": "Truth hurts"})
    reopened_modal = await player.click_button(error, "Reopen form")
    response = await player.submit_modal(reopened_modal, {"Drives": SEFA_SHEET["Drives"]})
    assert "Sefa joins" in response.rendered_text and "Move 7" in response.rendered_text


async def test_reopen_button_rejects_other_user(player, other_player):
    error = await create_character(player, {**ILSA_SHEET, "Attributes": "Control"})
    response = await other_player.click_button(
        error, "Reopen form", should_skip_visibility_check=True
    )
    assert response.modal is None


async def test_details_and_edit_modals_update_separate_fields(player):
    sheet_message = await create_character(player, ILSA_SHEET)
    details = {"Name": "Ilsa Renn", "Focuses": "Law\nSalvage", "Talents": "Bold", "Traits": "Human"}
    await player.submit_modal(await player.click_button(sheet_message, "Details"), details)
    edit_modal = await player.click_button(sheet_message, "Edit")
    await player.submit_modal(edit_modal, {"Attributes": "Control 7"})

    assert get_default_values(await player.click_button(sheet_message, "Details")) == details
    assert get_default_values(await player.click_button(sheet_message, "Edit")) == {
        "Values": ILSA_SHEET["Values"],
        "Attributes": "Control 7",
        "Departments": ILSA_SHEET["Departments"],
    }


async def test_unmodified_field_preserves_concurrent_change(player):
    await create_character(player, ILSA_SHEET)
    modal = await player.run_command("character edit")
    await player.run_command("value rewrite", value=PROMISE_VALUE, text="Rules bend")
    sheet_text = (await player.submit_modal(modal, {"Attributes": "Control 7"})).rendered_text
    assert "Rules bend" in sheet_text and "Control 7" in sheet_text
    assert PROMISE_VALUE not in sheet_text


async def test_stale_field_is_saved_only_on_resubmission(player):
    await create_character(player, SEFA_SHEET, game="Dune")
    modal = await player.run_command("character edit")
    await player.run_command("drive set", drive="Faith", statement="Water remembers")

    inputs = {"Drives": f"Duty 7: {DUTY_STATEMENT}", "Skills": "Move 1"}
    error = await player.submit_modal(modal, inputs)
    assert "newer change" in error.rendered_text and "Water remembers" in error.rendered_text
    sheet_text = (await player.run_command("character show")).rendered_text
    assert "Water remembers" in sheet_text and "Move 7" in sheet_text

    response = await player.submit_modal(await player.click_button(error, "Reopen form"))
    assert "Duty 7" in response.rendered_text and "Move 1" in response.rendered_text


async def test_modal_reopened_after_parse_error_detects_stale_field(player):
    await create_character(player, ILSA_SHEET)
    modal = await player.run_command("character edit")
    error = await player.submit_modal(modal, {"Values": "Mine alone", "Attributes": "Control"})
    await player.run_command("value rewrite", value=PROMISE_VALUE, text="Rules bend")
    reopened_modal = await player.click_button(error, "Reopen form")
    response = await player.submit_modal(reopened_modal, {"Attributes": "Control 7"})
    assert "newer change" in response.rendered_text


async def test_edit_preserves_crossed_out_value(sta_board, gm, player):
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge")
    reorder_response = await player.submit_modal(
        await player.run_command("character edit"),
        {"Values": f"{PROMISE_VALUE}\n{DISTRESS_CALL_VALUE}"},
    )
    assert "crossed out" in reorder_response.rendered_text
    removal_response = await player.submit_modal(
        await player.run_command("character edit"), {"Values": PROMISE_VALUE}
    )
    assert "Approve" in removal_response.button_labels
    assert "crossed out" in (await player.run_command("character show")).rendered_text
