"""The journal entries that sheet edits produce."""
from bot.models import Choice
from bot.rules.rulesets import DUNE
from bot.service import (
    approvals,
    beliefs,
    dilemmas,
    imports,
    mission_start,
    participants,
    recoveries,
    spends,
)
from tests.support.service_user import (
    OTHER_CHANNEL_ID,
    create_character_loader,
    create_participant_loader,
)
from tools.sample_data import DISTRESS_CALL_VALUE, DUTY_STATEMENT, PROMISE_VALUE, SEFA_SHEET


async def test_value_edit_logs_removed_and_added_text(sta_mission, player):
    await player.edit_character("Ilsa", {"Values": f"New text\n{PROMISE_VALUE}"})
    expected_text = f"Ilsa's sheet is edited. Out: “{DISTRESS_CALL_VALUE}”. In: “New text”."
    assert (await player.get_log_texts())[-1] == expected_text


async def test_drive_rating_edit_logs_old_and_new_rating(dune_mission, player):
    drives_text = SEFA_SHEET["Drives"].replace("Duty 8", "Duty 7").replace("\nPower 4", "")
    await player.edit_character("Sefa", {"Drives": drives_text}, DUNE)
    expected_text = "Sefa's sheet is edited. Duty 8 → 7. Power 4 → none."
    assert (await player.get_log_texts())[-1] == expected_text


async def test_statement_moved_to_other_drive_logs_removed_and_added_text(dune_mission, player):
    drives_text = SEFA_SHEET["Drives"].replace(f": {DUTY_STATEMENT}", "")
    await player.edit_character("Sefa", {"Drives": f"{drives_text}: {DUTY_STATEMENT}"}, DUNE)
    expected_text = f"Sefa's sheet is edited. Out: “{DUTY_STATEMENT}”. In: “{DUTY_STATEMENT}”."
    assert (await player.get_log_texts())[-1] == expected_text


async def test_talent_edit_logs_added_talent(sta_mission, player):
    await player.edit_character("Ilsa", {"Talents": "Steady Hands"})
    assert "Steady Hands" in (await player.get_log_texts())[-1]


async def test_edit_without_changes_is_absent_from_mission_log(sta_mission, player):
    log_entries = await player.get_log_entries()
    await player.edit_character("Ilsa", {"Name": "Ilsa"})
    assert await player.get_log_entries() == log_entries


async def test_imported_crossing_out_is_logged_and_undoable(sta_mission, gm, player):
    sheet = await player.get_sheet("Ilsa")
    sheet_beliefs = tuple(belief.copy(update={"is_crossed_out": True}) for belief in sheet.beliefs)
    new_sheet = sheet.copy(update={"beliefs": sheet_beliefs})
    await gm.verify_undo(lambda: player.write(imports.import_replacement_character, new_sheet))
    assert f"Crossed out: “{PROMISE_VALUE}”" in (await gm.get_log_texts())[-1]


async def test_changes_by_previous_gm_are_logged_in_current_mission(
    dune_mission, gm, player, other_gm
):
    vetoed_dilemma = await gm.offer_dilemma("Sefa", "Faith", choice=Choice.CHALLENGE)
    await gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    load_participant, load_sefa = create_participant_loader("Sefa"), create_character_loader("Sefa")
    spend = await player.write(
        spends.spend_determination, load_participant, "Declaration", "Truth", "Tall"
    )
    await player.write(participants.leave_mission, None)
    await other_gm.write(mission_start.start_mission, "Elsewhere", DUNE)
    await player.switch_channel(OTHER_CHANNEL_ID).join_mission("Sefa")
    request = await player.write(beliefs.set_drive, load_sefa, "Duty", 9, None)
    for arguments in (
        (dilemmas.veto_answer, vetoed_dilemma.id),
        (spends.veto_spend, spend.id),
        (approvals.approve_request, request.id),
        (beliefs.set_drive, load_sefa, "Duty", 8, None),
        (recoveries.recover_stat, load_sefa, "Duty", "I choose my House"),
    ):
        entry_count = len(await other_gm.get_log_entries())
        await gm.write(*arguments)
        new_entries = (await other_gm.get_log_entries())[entry_count:]
        assert [entry.event_type for entry in new_entries] == ["sheet_edited"], arguments
