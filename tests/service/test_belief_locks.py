"""Only the GM can change a belief that was crossed out in a running mission."""
import pytest

from bot import models
from bot.models import Choice, RequestStatus
from bot.rules.rulesets import DUNE
from bot.service import beliefs, characters, imports, mission_start, participants, rolls
from bot.sheets.sheet import SheetBelief
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import (
    OTHER_CHANNEL_ID,
    create_character_loader,
    create_value_loader,
)
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    DUTY_STATEMENT,
    ILSA_SHEET,
    PROMISE_VALUE,
    SEFA_SHEET,
)

NEW_TEXT = "Some calls are traps"

load_ilsa = create_character_loader("Ilsa")
load_sefa = create_character_loader("Sefa")
load_distress_call_value = create_value_loader("Ilsa", DISTRESS_CALL_VALUE)


async def import_beliefs(user, character_name, belief_texts):
    sheet = await user.get_sheet(character_name)
    sheet_beliefs = tuple(SheetBelief(text=text) for text in belief_texts)
    _, request = await user.write(
        imports.import_replacement_character, sheet.copy(update={"beliefs": sheet_beliefs})
    )
    return request


async def import_without_duty_statement(user):
    sheet = await user.get_sheet("Sefa")
    sheet_beliefs = tuple(belief for belief in sheet.beliefs if belief.stat != "Duty")
    _, request = await user.write(
        imports.import_replacement_character, sheet.copy(update={"beliefs": sheet_beliefs})
    )
    return request


async def replace_in_drives_field(user, old_text, new_text):
    drives_text = SEFA_SHEET["Drives"].replace(old_text, new_text)
    return await user.edit_character("Sefa", {"Drives": drives_text}, DUNE)


VALUE_EDITS = {
    "rewrite": lambda user: user.write(
        beliefs.rewrite_belief, load_ilsa, load_distress_call_value, NEW_TEXT
    ),
    "remove": lambda user: user.write(beliefs.remove_belief, load_ilsa, load_distress_call_value),
    "rewrite_in_modal": lambda user: user.edit_character(
        "Ilsa", {"Values": f"{NEW_TEXT}\n{PROMISE_VALUE}"}
    ),
    "remove_in_modal": lambda user: user.edit_character("Ilsa", {"Values": PROMISE_VALUE}),
    "import": lambda user: import_beliefs(user, "Ilsa", [NEW_TEXT, PROMISE_VALUE]),
}
DRIVE_EDITS = {
    "set_statement": lambda user: user.write(beliefs.set_drive, load_sefa, "Duty", None, NEW_TEXT),
    "set_rating": lambda user: user.write(beliefs.set_drive, load_sefa, "Duty", 4, None),
    "rewrite_in_modal": lambda user: replace_in_drives_field(user, DUTY_STATEMENT, NEW_TEXT),
    "remove_in_modal": lambda user: replace_in_drives_field(user, f": {DUTY_STATEMENT}", ""),
    "set_rating_in_modal": lambda user: replace_in_drives_field(user, "Duty 8", "Duty 4"),
    "import": lambda user: import_without_duty_statement(user),
}


async def assert_edit_requires_approval(apply_edit, character_name, owner):
    old_sheet = await owner.get_sheet(character_name)
    request = await apply_edit(owner)
    assert request.status is RequestStatus.AWAITING_APPROVAL
    assert await owner.get_sheet(character_name) == old_sheet


async def assert_locked_until_mission_ends(apply_edit, character_name, belief_query, gm, owner):
    await gm.offer_dilemma(character_name, belief_query, choice=Choice.CHALLENGE)
    await assert_edit_requires_approval(apply_edit, character_name, owner)
    await owner.write(participants.leave_mission, character_name)
    await assert_edit_requires_approval(apply_edit, character_name, owner)
    await gm.end_mission()
    old_snapshot = await owner.get_snapshot()
    await apply_edit(owner)
    new_snapshot = await owner.get_snapshot()
    assert any(
        old_snapshot[table_name] != new_snapshot[table_name]
        for table_name in ("characters", "beliefs")
    )


@pytest.mark.parametrize("apply_edit", VALUE_EDITS.values(), ids=VALUE_EDITS)
async def test_crossed_out_value_is_locked_until_mission_ends(sta_mission, gm, player, apply_edit):
    await assert_locked_until_mission_ends(apply_edit, "Ilsa", DISTRESS_CALL_VALUE, gm, player)


@pytest.mark.parametrize("apply_edit", DRIVE_EDITS.values(), ids=DRIVE_EDITS)
async def test_crossed_out_drive_is_locked_until_mission_ends(dune_mission, gm, player, apply_edit):
    await assert_locked_until_mission_ends(apply_edit, "Sefa", "Duty", gm, player)


async def test_character_with_locked_belief_is_deletable_after_mission_ends(
    sta_mission, gm, player
):
    await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE, choice=Choice.CHALLENGE)
    with expect_rule_error("running mission"):
        await player.write(characters.delete_character, load_ilsa)
    await player.write(participants.leave_mission, "Ilsa")
    with expect_rule_error("crossed out in a running game"):
        await player.write(characters.delete_character, load_ilsa)
    await gm.end_mission()
    await player.write(characters.delete_character, load_ilsa)
    assert await player.read(lambda uow: uow.characters.list_owned()) == []


async def test_resaving_old_sheet_keeps_value_crossed_out(sta_mission, gm, player):
    exported_sheet = await player.get_sheet("Ilsa")
    await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE, choice=Choice.CHALLENGE)
    await player.write(imports.import_replacement_character, exported_sheet)
    await player.edit_character(
        "Ilsa", {"Values": f"{PROMISE_VALUE}\n{DISTRESS_CALL_VALUE}", "Talents": "Steady Hands"}
    )
    sheet = await player.get_sheet("Ilsa")
    crossed_out_texts = [belief.text for belief in sheet.beliefs if belief.is_crossed_out]
    assert crossed_out_texts == [DISTRESS_CALL_VALUE]
    assert sheet.talents == ("Steady Hands",)


async def test_locked_value_is_editable_only_by_original_gm_after_joining_other_mission(
    sta_mission, gm, player, other_gm
):
    await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE, choice=Choice.CHALLENGE)
    await player.write(participants.leave_mission, None)
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    player_in_other_channel = player.switch_channel(OTHER_CHANNEL_ID)
    await player_in_other_channel.join_mission("Ilsa")
    with expect_rule_error("only its GM"):
        await VALUE_EDITS["rewrite"](other_gm)
    await VALUE_EDITS["rewrite"](gm)
    await player_in_other_channel.write(rolls.make_roll, "daring sec", belief_query=NEW_TEXT)
    assert await other_gm.get_determination("Ilsa") == 0


async def test_roll_outside_mission_rejects_crossed_out_drive(dune_mission, gm, player):
    await gm.offer_dilemma(
        "Sefa", "Duty", test_scope=models.TestScope.NONE, choice=Choice.CHALLENGE
    )
    with expect_rule_error("crossed out"):
        await player.switch_channel(OTHER_CHANNEL_ID).write(rolls.make_roll, "duty battle")


async def test_owner_edits_attributes_but_not_values_after_acting(sta_mission, player):
    await player.write(rolls.make_roll, "daring sec")
    await assert_edit_requires_approval(VALUE_EDITS["rewrite_in_modal"], "Ilsa", player)
    attributes_text = ILSA_SHEET["Attributes"].replace("Daring 11", "Daring 12")
    await player.edit_character("Ilsa", {"Attributes": attributes_text})
    assert (await player.write(rolls.make_roll, "daring sec")).target_number == 16
