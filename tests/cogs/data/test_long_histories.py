"""Histories and logs that span several transactions, with reduced batch sizes."""
import pytest

from bot.rules import limits
from bot.service import erasure, history, jobs
from bot.sheets import history as sheet_history
from bot.sheets.files import parse_import, serialize_export
from bot.sheets.history import SheetHistoryEntry
from tests.cogs.data.helpers import (
    erase_data,
    export_sheet,
    fail_statements,
    get_attachment_content,
    import_sheet,
    read_rows_by_table,
    upload_file,
)
from tests.sheets.samples import ZOE_SHEET
from tools.sample_data import DISTRESS_CALL_VALUE
from tools.scenarios import end_mission

HISTORY_TABLE = "belief_history_entries"


def create_sheet(entry_count):
    entries = tuple(
        SheetHistoryEntry(event_type="complied", belief_name="Value", text=f"Step {index}")
        for index in range(entry_count)
    )
    return ZOE_SHEET.copy(update={"history": entries})


@pytest.fixture(autouse=True)
def reduce_batch_sizes(monkeypatch):
    monkeypatch.setattr(sheet_history, "BATCH_SIZE", 2)
    monkeypatch.setattr(jobs, "PAGE_SIZE", 2)
    monkeypatch.setattr(erasure, "MAX_BATCH_BYTES", 1)


async def delete_character(bot, member):
    """Run `/character delete`, and await the background deletion of the history."""
    deletion = await member.run_command("character delete")
    await bot.get_cog("character").tombstone_debouncer.drain_jobs()
    return deletion


@pytest.mark.parametrize("button_label", ["Save", "Replace"])
async def test_interrupted_import_is_completed_by_second_click(player, error_log, button_label):
    if button_label == "Replace":
        await import_sheet(player, create_sheet(1))
    preview = await upload_file(player, serialize_export([create_sheet(7)]))
    with fail_statements(f"INSERT INTO {HISTORY_TABLE}", success_count=1):
        assert "partly done" in (await player.click_button(preview, button_label)).rendered_text
    assert error_log.consume_records()
    await player.click_button(preview, button_label)
    assert "already" in (await player.click_button(preview, button_label)).rendered_text
    assert await export_sheet(player) == create_sheet(7)


async def test_replace_rejects_total_history_above_limit(player, monkeypatch):
    monkeypatch.setattr(limits, "MAX_HISTORY_ENTRIES", 5)
    await import_sheet(player, create_sheet(4))
    sheet = ZOE_SHEET.copy(update={"history": create_sheet(6).history[4:]})
    assert "too long" in (await import_sheet(player, sheet, "Replace")).rendered_text
    assert await export_sheet(player) == create_sheet(4)


async def test_history_above_limit_is_exported_deleted_and_restored(
    bot, service, player, monkeypatch
):
    await import_sheet(player, create_sheet(7))
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_HISTORY_ENTRIES", 5)
        deletion = await delete_character(bot, player)
        assert set(await read_rows_by_table(service)) == {"guilds", "journal_entries"}
        await player.click_button(deletion, "Restore")
    assert parse_import(get_attachment_content(deletion)) == create_sheet(7)
    assert await export_sheet(player) == create_sheet(7)


@pytest.mark.parametrize("should_erase_user", [False, True])
async def test_interrupted_history_deletion_is_hidden_and_completed_later(
    bot, service, player, admin, error_log, should_erase_user
):
    await import_sheet(player, create_sheet(7))
    with fail_statements(f"DELETE FROM {HISTORY_TABLE}", success_count=1):
        assert "Restore" in (await delete_character(bot, player)).button_labels
    assert error_log.consume_records() and HISTORY_TABLE in await read_rows_by_table(service)
    export = await admin.run_command("data export", scope="Server")
    assert b'"characters": []' in get_attachment_content(export)
    await (erase_data(player) if should_erase_user else bot.get_cog("data").clean_up_data())
    assert not {"characters", HISTORY_TABLE} & set(await read_rows_by_table(service))


async def test_delete_rejects_character_that_changed_after_copy(player, monkeypatch):
    async def edit_character(_job, _character_id):
        await player.run_command("value add", text="A late addition")
        return {}

    await import_sheet(player, create_sheet(3))
    monkeypatch.setattr(erasure, "prepare_character_deletion", edit_character)
    assert "changed just now" in (await player.run_command("character delete")).rendered_text
    assert (await export_sheet(player)).beliefs[-1].text == "A late addition"


async def test_history_displays_latest_entries_and_total(player, monkeypatch):
    monkeypatch.setattr(history, "MAX_DISPLAYED_HISTORY_ENTRIES", 2)
    await import_sheet(player, create_sheet(7))
    text = (await player.run_command("character history")).rendered_text
    assert "7 turning points" in text and "latest 2" in text
    assert "Step 4" not in text and text.index("Step 5") < text.index("Step 6")


async def test_mission_end_counts_all_dilemmas_and_attaches_whole_log(
    service, sta_board, gm, monkeypatch
):
    monkeypatch.setattr(history, "MAX_RECAP_ENTRIES", 1)
    for index in range(3):
        await gm.run_command(
            "offer",
            character="Ilsa",
            belief=DISTRESS_CALL_VALUE,
            choice="Comply",
            complication=f"Wound {index}",
        )
    recap = await end_mission(gm)
    assert "3 dilemmas" in recap.rendered_text and "latest 1" in recap.rendered_text
    journal_rows = (await read_rows_by_table(service))["journal_entries"]
    assert not any(row.undo_data for row in journal_rows)
    assert get_attachment_content(recap).count(b" UTC ") == len(journal_rows)
