"""/character import, and the Save and Replace buttons on its preview."""
import asyncio
import sqlite3

import pytest

from bot.rules import limits
from bot.sheets.files import serialize_export
from bot.sheets.history import SheetHistoryEntry
from bot.sheets.sheet import SheetBelief
from tests.cogs.data.helpers import export_sheet, import_sheet, read_rows_by_table, upload_file
from tests.sheets.samples import (
    CAFE_VALUE,
    EXPORT_SAMPLE_NAME,
    SAMPLE_NAMES,
    ZOE_SHEET,
    read_sample,
)
from tests.sheets.test_invalid_files import INVALID_FILES
from tests.support.engine_events import record_statements, register_engine_listener
from tools.sample_data import DISTRESS_CALL_VALUE, DUTY_STATEMENT, PROMISE_VALUE, SEFA_SHEET
from tools.scenarios import create_character, end_mission

ZOE_EXPORT = read_sample(EXPORT_SAMPLE_NAME)


def create_sheet_with_values(value_count):
    beliefs = tuple(SheetBelief(text=f"Motto {index}") for index in range(value_count))
    return ZOE_SHEET.copy(update={"beliefs": beliefs})


@pytest.mark.parametrize("sample_name", SAMPLE_NAMES)
async def test_import_shows_preview_and_stores_only_on_save(service, player, sample_name):
    preview = await upload_file(player, read_sample(sample_name))
    assert preview.is_ephemeral and preview.button_labels == ["Save"]
    assert f"{CAFE_VALUE}”~~ (crossed out)" in preview.rendered_text
    assert "Daring 11" in preview.rendered_text
    assert not await read_rows_by_table(service)
    await player.click_button(preview, "Save")
    assert await export_sheet(player) == ZOE_SHEET


@pytest.mark.parametrize(
    "case_name",
    [
        "starship",
        "Roll20",
        "PDF",
        "PNG",
        "truncated",
        "oversized file",
        "excessive nesting",
        "invalid history entries",
    ],
)
async def test_import_rejects_invalid_file_and_stores_nothing(service, player, case_name):
    build_file, expected_cause = INVALID_FILES[case_name]
    error_response = await upload_file(player, build_file())
    assert error_response.is_ephemeral and expected_cause in error_response.rendered_text
    assert "Foundry VTT" in error_response.rendered_text
    assert not error_response.button_labels and not await read_rows_by_table(service)


async def test_import_requests_new_upload_after_download_failure(discord, player):
    discord.inject_fault("GET", "/attachments/", 404)
    assert "Upload it again" in (await upload_file(player, ZOE_EXPORT)).rendered_text


async def test_import_above_value_limit_prompts_for_selection(service, player):
    sheet = create_sheet_with_values(limits.MAX_BELIEFS + 1)
    preview = await upload_file(player, serialize_export([sheet]))
    assert "9 Values" in preview.rendered_text and "room for 8" in preview.rendered_text
    modal = await player.click_button(preview, "Save")
    assert not await read_rows_by_table(service)
    await player.submit_modal(modal, {"Values": ["Motto 1", "Motto 2"]})
    assert (await export_sheet(player)).beliefs == sheet.beliefs[1:3]
    error_response = await player.submit_modal(modal, {"Values": ["Motto 0"]})
    assert "already" in error_response.rendered_text


async def test_save_keeps_more_values_than_guild_setting(player):
    sheet = create_sheet_with_values(limits.MAX_BELIEFS)
    await import_sheet(player, sheet)
    assert await export_sheet(player) == sheet


async def test_save_adds_suffix_to_duplicate_name(player):
    await import_sheet(player, ZOE_SHEET)
    duplicate_sheet = ZOE_SHEET.copy(update={"name": ZOE_SHEET.name.upper(), "traits": ()})
    assert "OKONKWO (2)" in (await import_sheet(player, duplicate_sheet)).rendered_text
    assert await export_sheet(player, ZOE_SHEET.name) == ZOE_SHEET


async def test_replace_overwrites_sheet_and_appends_only_new_history(player):
    entry = SheetHistoryEntry(event_type="complied", belief_name="Value", text=DISTRESS_CALL_VALUE)
    await import_sheet(player, ZOE_SHEET.copy(update={"history": (entry,)}))
    updated_sheet = ZOE_SHEET.copy(update={"traits": ("Tired",), "history": (entry, entry)})
    await import_sheet(player, updated_sheet, "Replace")
    assert await export_sheet(player) == updated_sheet


async def test_replace_does_not_duplicate_rewrite_history_entry(player):
    original_sheet = ZOE_SHEET.copy(update={"beliefs": (SheetBelief(text=DISTRESS_CALL_VALUE),)})
    await import_sheet(player, original_sheet)
    entry = SheetHistoryEntry(
        event_type="rewritten",
        belief_name="Value",
        text=DISTRESS_CALL_VALUE,
        new_text=PROMISE_VALUE,
    )
    updated_sheet = original_sheet.copy(
        update={"beliefs": (SheetBelief(text=PROMISE_VALUE),), "history": (entry,)}
    )
    await import_sheet(player, updated_sheet, "Replace")
    assert await export_sheet(player) == updated_sheet


async def test_replace_rejects_different_ruleset(player):
    await create_character(player, {**SEFA_SHEET, "Name": ZOE_SHEET.name}, game="Dune")
    preview = await upload_file(player, ZOE_EXPORT)
    assert "Press Save" in (await player.click_button(preview, "Replace")).rendered_text
    assert "Okonkwo (2)" in (await player.click_button(preview, "Save")).rendered_text


async def test_import_enforces_character_limit(player, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS_PER_USER", 1)
    await import_sheet(player, ZOE_SHEET)
    assert "limit" in (await import_sheet(player, ZOE_SHEET)).rendered_text


@pytest.mark.parametrize("should_leave_mission", [False, True])
@pytest.mark.parametrize("value_texts", [["New", PROMISE_VALUE], [PROMISE_VALUE], []])
async def test_replace_requests_approval_for_change_to_crossed_out_value(
    sta_board, gm, player, should_leave_mission, value_texts
):
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge")
    if should_leave_mission:
        await player.run_command("mission leave")
    original_sheet = await export_sheet(player)
    beliefs = tuple(SheetBelief(text=text) for text in value_texts)
    updated_sheet = original_sheet.copy(update={"beliefs": beliefs})
    assert "Approve" in (await import_sheet(player, updated_sheet, "Replace")).button_labels
    stored_sheet = await export_sheet(player)
    assert stored_sheet.beliefs[0] == original_sheet.beliefs[0]
    assert stored_sheet.ratings == original_sheet.ratings


async def test_replace_rejects_change_to_letter_case_of_crossed_out_value(sta_board, gm, player):
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge")
    original_sheet = await export_sheet(player)
    beliefs = (SheetBelief(text=DISTRESS_CALL_VALUE.upper()), SheetBelief(text=PROMISE_VALUE))
    response = await import_sheet(
        player, original_sheet.copy(update={"beliefs": beliefs}), "Replace"
    )
    assert "how it reads now" in response.rendered_text
    assert await export_sheet(player) == original_sheet


async def test_replace_with_older_export_keeps_value_crossed_out(sta_board, gm, player):
    older_sheet = await export_sheet(player)
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge")
    await import_sheet(player, older_sheet, "Replace")
    request = await player.run_command("value rewrite", value=DISTRESS_CALL_VALUE, text="New")
    assert "Approve" in request.button_labels
    await end_mission(gm)
    await import_sheet(player, older_sheet, "Replace")
    assert (await export_sheet(player)).beliefs[0].is_crossed_out


@pytest.mark.parametrize("field_name", ["beliefs", "ratings"])
async def test_replace_requests_approval_for_change_to_crossed_out_drive(
    dune_board, gm, player, field_name
):
    await gm.run_command("offer", character="Sefa", belief=DUTY_STATEMENT, choice="Challenge")
    await player.run_command("mission leave")
    original_sheet = await export_sheet(player)
    new_values = {"beliefs": (), "ratings": {**original_sheet.ratings, "Duty": 9}}
    updated_sheet = original_sheet.copy(update={field_name: new_values[field_name]})
    assert "Approve" in (await import_sheet(player, updated_sheet, "Replace")).button_labels
    stored_sheet = await export_sheet(player)
    assert stored_sheet.beliefs[0] == original_sheet.beliefs[0]
    assert stored_sheet.ratings == original_sheet.ratings


async def test_save_applies_once_and_only_for_uploader(service, player, other_player):
    preview = await upload_file(player, ZOE_EXPORT)
    await other_player.click_button(preview, "Save", should_skip_visibility_check=True)
    await asyncio.gather(*(player.click_button(preview, "Save") for _ in range(10)))
    character_rows = (await read_rows_by_table(service))["characters"]
    assert [row.owner_id for row in character_rows] == [player.id]


async def test_save_is_retryable_after_failed_commit(service, player, error_log):
    def fail_commit_after_insert(_connection):
        if any(statement.startswith("INSERT") for statement in statements):
            raise sqlite3.OperationalError("database or disk is full")

    preview = await upload_file(player, ZOE_EXPORT)
    with record_statements() as statements:
        with register_engine_listener("commit", fail_commit_after_insert):
            error_response = await player.click_button(preview, "Save")
    assert "nothing was saved" in error_response.rendered_text
    assert error_log.consume_records() and not await read_rows_by_table(service)
    await player.click_button(preview, "Save")
    assert "already" in (await player.click_button(preview, "Save")).rendered_text
    assert await export_sheet(player) == ZOE_SHEET
