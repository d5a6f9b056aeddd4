"""Requests to join or to change a sheet, across transactions and with undo."""
from bot.models import Choice, RequestStatus
from bot.rules.rulesets import DUNE
from bot.service import approvals, beliefs, characters, mission_start, participants, requests, rolls
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import create_character_loader, create_row_loader, parse_sheet
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET, PROMISE_VALUE, SEFA_SHEET

load_ilsa = create_character_loader("Ilsa")
load_sefa = create_character_loader("Sefa")


async def approve_with_undo(gm, request):
    return await gm.verify_undo(lambda: gm.write(approvals.approve_request, request.id))


async def test_further_character_joins_after_approval(sta_mission, gm, player):
    await player.write(characters.create_character, parse_sheet(ILSA_SHEET | {"Name": "Maren"}))
    request = await gm.verify_undo(lambda: player.join_mission("Maren"))
    assert await gm.get_crew_names() == ["Ilsa", "Tovan"]
    await approve_with_undo(gm, request)
    assert await gm.get_crew_names() == ["Ilsa", "Tovan", "Maren"]


async def test_removed_player_stays_out_after_decline_or_withdrawal(sta_mission, gm, player):
    await gm.verify_undo(lambda: gm.write(participants.leave_mission, "Ilsa"))
    for close_request in (
        lambda loader: gm.verify_undo(lambda: gm.write(requests.decline_request, loader)),
        # An owner's withdrawal cannot be undone.
        lambda loader: player.write(requests.withdraw_request, loader),
    ):
        request = await player.join_mission("Ilsa")
        await close_request(create_row_loader("approvals", request.id))
        with expect_rule_error("declined|withdrawn"):
            await gm.write(approvals.approve_request, request.id)
    assert await gm.get_crew_names() == ["Tovan"]


async def test_recreated_character_gains_no_starting_point(sta_mission, gm, player):
    await player.write(rolls.make_roll, "daring sec", belief_query=PROMISE_VALUE)
    await player.write(participants.leave_mission, None)
    await player.write(characters.delete_character, load_ilsa)
    await approve_with_undo(gm, await player.join_with_new_character(ILSA_SHEET))
    assert (await gm.get_determination("Ilsa"), (await gm.get_mission()).threat) == (0, 4)


async def test_drive_change_during_absence_is_logged_on_approval(dune_mission, gm, player):
    await player.write(rolls.make_roll, "duty battle")
    await player.write(participants.leave_mission, None)
    await player.write(beliefs.set_drive, load_sefa, "Power", 9, None)
    await approve_with_undo(gm, await player.join_mission("Sefa"))
    assert "Changed while away: Power 4 → 9" in (await gm.get_log_texts())[-1]


async def test_edit_applies_skill_and_requests_drive_change(dune_mission, gm, player):
    await player.write(rolls.make_roll, "duty battle")
    texts_by_label = {
        "Drives": SEFA_SHEET["Drives"].replace("Power 4", "Power 9"),
        "Skills": SEFA_SHEET["Skills"].replace("Battle 6", "Battle 19"),
    }
    request = await gm.verify_undo(lambda: player.edit_character("Sefa", texts_by_label, DUNE))
    assert "Battle 6 → 19" in (await gm.get_log_texts())[-1]
    assert (await player.write(rolls.make_roll, "power battle")).target_number == 23
    await approve_with_undo(gm, request)
    assert (await player.get_sheet("Sefa")).ratings["Power"] == 9


async def test_missing_statement_is_added_without_approval(dune_mission, gm, player):
    await player.write(rolls.make_roll, "duty battle")
    assert await player.write(beliefs.set_drive, load_sefa, "Justice", 5, "Keep count") is None
    request = await player.write(beliefs.set_drive, load_sefa, "Power", 6, "Debts are leashes")
    assert request.proposal.belief_changes == ()
    assert "In: “Debts are leashes”" in (await gm.get_log_texts())[-1]


async def test_gm_approves_locked_part_of_edit_after_owner_leaves(sta_mission, gm, player):
    await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE, choice=Choice.CHALLENGE)
    await player.write(participants.leave_mission, None)
    request = await player.edit_character("Ilsa", {"Values": "First\nSecond"})
    assert (await approve_with_undo(gm, request)).status is RequestStatus.RESOLVED
    assert [belief.text for belief in (await player.get_sheet("Ilsa")).beliefs] == [
        "First",
        "Second",
    ]


async def test_next_mission_keeps_only_approved_extra_values(sta_mission, gm, player, other_player):
    await approve_with_undo(gm, await player.write(beliefs.add_belief, load_ilsa, "Third"))
    await gm.end_mission()
    await other_player.write(beliefs.add_belief, create_character_loader("Tovan"), "Third")
    _, invited_characters = await gm.write(mission_start.start_mission, "Next")
    assert [character.name for character in invited_characters] == ["Tovan"]
    assert await gm.get_crew_names() == ["Ilsa"]
    assert (await other_player.join_mission("Tovan")).status is RequestStatus.AWAITING_APPROVAL
