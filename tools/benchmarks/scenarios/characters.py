"""Scenarios for character sheets, beliefs, import and export."""

import json

from bot.rules.limits import MAX_BELIEFS
from tools.benchmarks.driver import NON_PARTICIPANT_NAME, MissionDriver
from tools.benchmarks.responses import check_response, get_button_argument
from tools.benchmarks.ruleset_inputs import STA_INPUTS
from tools.fake_discord import Attachment, InteractionResponse, Member
from tools.sample_data import DISTRESS_CALL_VALUE, PROMISE_VALUE, TRUTH_STATEMENT


async def view_and_edit_sheets(driver: MissionDriver) -> None:
    await _view_sheets(driver)
    await _recreate_and_edit_character(driver)


async def edit_beliefs(driver: MissionDriver) -> None:
    if driver.inputs is STA_INPUTS:
        await _edit_values(driver)
    else:
        await _edit_drive_statement(driver)


async def export_and_import_character(driver: MissionDriver) -> None:
    owner = driver.players[-1]
    file_content = await export_character(driver, owner, NON_PARTICIPANT_NAME)
    await delete_character(driver, owner, NON_PARTICIPANT_NAME)
    preview = await preview_import(driver, owner, file_content)
    draft_id = get_button_argument(preview, "import")
    await driver.measure_read(
        owner.click_custom_id(f"preview:{draft_id}"), "[Save]", is_ephemeral=True
    )
    await driver.measure_write(owner.click_button(preview, "Save"), NON_PARTICIPANT_NAME)
    if driver.inputs is STA_INPUTS:
        await delete_character(driver, owner, NON_PARTICIPANT_NAME)
        await _import_with_excess_value(driver, owner, file_content)


async def create_character(driver: MissionDriver, owner: Member, name: str) -> InteractionResponse:
    modal = await driver.measure_modal(
        owner.run_command("character create", name=name, game=driver.inputs.name)
    )
    sheet = {**driver.inputs.sheet, "Name": name}
    return await driver.measure_write(owner.submit_modal(modal, sheet), name)


async def delete_character(driver: MissionDriver, owner: Member, name: str) -> InteractionResponse:
    return await driver.measure_write(
        owner.run_command("character delete", character=name), "[Restore]", is_ephemeral=True
    )


async def export_character(driver: MissionDriver, owner: Member, name: str) -> bytes:
    """Export the character `name`, and return the content of the file."""
    response = await driver.measure_read(
        owner.run_command("character export", character=name), ".json]", is_ephemeral=True
    )
    [file_content] = response.files.values()
    return file_content


async def preview_import(
    driver: MissionDriver, owner: Member, file_content: bytes
) -> InteractionResponse:
    attachment = Attachment("character.json", file_content)
    return await driver.measure_write(
        owner.run_command("character import", file=attachment), "[Save]", is_ephemeral=True
    )


async def _view_sheets(driver: MissionDriver) -> None:
    player, belief_text = driver.players[0], driver.inputs.belief_text
    sheet = await driver.measure_read(player.run_command("character show"), belief_text)
    character_id = get_button_argument(sheet, "edit")
    await driver.measure_read(player.click_custom_id(f"sheet:{character_id}"), belief_text)
    await driver.measure_read(
        player.click_button(sheet, "History"), "turning point", is_ephemeral=True
    )
    await driver.measure_read(
        player.run_command("character history"), "turning point", is_ephemeral=True
    )
    await driver.measure_read(player.run_command("character list"), "Ilsa", is_ephemeral=True)
    for custom_id in ("characters", "page:0:characters"):
        await driver.measure_read(player.click_custom_id(custom_id), "Ilsa", is_ephemeral=True)


async def _recreate_and_edit_character(driver: MissionDriver) -> None:
    owner, edited_ratings = driver.players[-1], driver.inputs.edited_ratings
    deletion = await delete_character(driver, owner, NON_PARTICIPANT_NAME)
    await driver.measure_write(owner.click_button(deletion, "Restore"), "is restored")
    await delete_character(driver, owner, NON_PARTICIPANT_NAME)
    sheet = await create_character(driver, owner, NON_PARTICIPANT_NAME)
    await driver.measure_modal(owner.run_command("character edit", character=NON_PARTICIPANT_NAME))
    modal = await driver.measure_modal(owner.click_button(sheet, "Edit"))
    error_response = await owner.submit_modal(modal, dict.fromkeys(edited_ratings, "Juggling 3"))
    check_response(error_response, "Juggling", is_ephemeral=True)
    modal = await driver.measure_modal(owner.click_button(error_response, "Reopen form"))
    await driver.measure_write(owner.submit_modal(modal, edited_ratings), NON_PARTICIPANT_NAME)
    modal = await driver.measure_modal(owner.click_button(sheet, "Details"))
    details = {"Focuses": "Piloting\nOld maps\nBargaining", "Talents": "Bold\nCautious"}
    await driver.measure_write(owner.submit_modal(modal, details), "Old maps")


async def _edit_values(driver: MissionDriver) -> None:
    gm, player, temporary_value = driver.gm, driver.players[2], "Ask twice"
    await driver.measure_write(
        gm.run_command("value remove", value=PROMISE_VALUE, character="Marek"), "Marek"
    )
    await driver.measure_write(
        gm.run_command("value add", text=temporary_value, character="Marek"), temporary_value
    )
    options = {"value": temporary_value, "text": PROMISE_VALUE, "character": "Marek"}
    await driver.measure_write(gm.run_command("value rewrite", **options), PROMISE_VALUE)
    await driver.measure_read(player.run_command("character show"), PROMISE_VALUE)


async def _edit_drive_statement(driver: MissionDriver) -> None:
    for statement in ("No ledger is ever closed", TRUTH_STATEMENT):
        options = {"drive": "Truth", "statement": statement, "character": "Marek"}
        await driver.measure_write(driver.gm.run_command("drive set", **options), statement)


async def _import_with_excess_value(
    driver: MissionDriver, owner: Member, file_content: bytes
) -> None:
    """Import a character with more than MAX_BELIEFS Values, which opens a selection modal."""
    document = json.loads(file_content)
    document["characters"][0]["beliefs"] += [
        {"wording": f"Excess Value {index}"} for index in range(MAX_BELIEFS)
    ]
    preview = await preview_import(driver, owner, json.dumps(document).encode())
    modal = await driver.measure_modal(
        owner.click_button(preview, "Save"), variant="too many Values"
    )
    selected_values = {"Values": [DISTRESS_CALL_VALUE, PROMISE_VALUE]}
    await driver.measure_write(owner.submit_modal(modal, selected_values), PROMISE_VALUE)


async def set_rating(driver: MissionDriver) -> None:
    gm = driver.gm
    stat = (await gm.request_autocomplete("character rating", "stat", character="Tovan"))[-1][
        "value"
    ]
    await driver.measure_autocomplete(gm, "character rating", "character", "Tovan")
    await driver.measure_autocomplete(gm, "character rating", "stat", stat, character="Tovan")
    await driver.measure_write(
        gm.run_command("character rating", character="Tovan", stat=stat, rating=19), "→ 19"
    )
    await gm.run_command("undo")
