"""The actions that undo reverts, and the conditions that block it."""
import pytest

from bot.models import Choice, RequestStatus
from bot.rules import limits
from bot.rules.rulesets import DUNE
from bot.service import (
    beliefs,
    characters,
    dilemmas,
    mission_start,
    missions,
    participants,
    pools,
    rolls,
    traits,
    undo,
)
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import (
    OTHER_CHANNEL_ID,
    create_character_loader,
    create_participant_loader,
    create_value_loader,
)
from tools.sample_data import DISTRESS_CALL_VALUE, PROMISE_VALUE

NEW_TEXT = "New text"

load_ilsa = create_character_loader("Ilsa")
load_distress_call_value = create_value_loader("Ilsa", DISTRESS_CALL_VALUE)


async def assert_undo_blocked(gm, reason_pattern):
    """Assert that undo raises UndoBlockedError and changes no row, and return the error."""
    snapshot = await gm.get_snapshot()
    with pytest.raises(undo.UndoBlockedError, match=reason_pattern) as exception_info:
        await gm.write(undo.undo_action)
    assert await gm.get_snapshot() == snapshot
    return exception_info.value


async def skip_blocked_action(user, blocked_error):
    await user.write(undo.skip_action, blocked_error.mission_id, blocked_error.entry_id)


async def move_to_other_mission(gm, player, character_name, other_gm, ruleset=None):
    await gm.write(participants.leave_mission, character_name)
    await other_gm.write(mission_start.start_mission, "Elsewhere", ruleset)
    await player.switch_channel(OTHER_CHANNEL_ID).join_mission(character_name)


async def test_undo_requires_gm_and_excludes_start_and_gm_changes(
    sta_mission, gm, player, other_player
):
    await gm.write(missions.change_gm, other_player.id, "ben")
    with expect_rule_error("GM"):
        await player.write(undo.undo_action)
    for _ in range(2):
        await other_player.write(undo.undo_action)
    with expect_rule_error("nothing to undo"):
        await gm.write(undo.undo_action)
    assert await gm.get_crew_names() == []
    assert (await player.get_sheet("Ilsa")).name == "Ilsa"


async def test_undo_of_answer_reopens_dilemma(sta_mission, gm, player):
    offer = await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE)
    await player.write(dilemmas.answer_dilemma, offer.id, Choice.CHALLENGE)
    _, [reopened_offer] = await gm.write(undo.undo_action)
    assert (reopened_offer.id, reopened_offer.status) == (offer.id, RequestStatus.AWAITING_ANSWER)
    await player.write(dilemmas.answer_dilemma, offer.id, Choice.COMPLY)
    assert await player.get_determination("Ilsa") == 2


async def test_undo_of_roll_deletes_it_and_makes_previous_roll_latest(sta_mission, gm, player):
    previous_roll = await player.write(rolls.make_roll, "daring sec")
    undone_roll = await player.write(rolls.make_roll, "daring sec")
    await gm.write(undo.undo_action)
    await player.write(rolls.reroll_dice, previous_roll.id, [0], DISTRESS_CALL_VALUE, None)
    _, reposted_models = await gm.write(undo.undo_action)
    assert [model.id for model in reposted_models] == [previous_roll.id]
    await player.write(rolls.make_roll, "daring sec")
    with expect_rule_error("gone"):
        await gm.write(rolls.veto_roll, undone_roll.id)


async def test_undo_reverts_sheet_edit_without_belief_changes(sta_mission, gm, player):
    await gm.write(pools.change_momentum, 2)
    await player.edit_character("Ilsa", {"Talents": "Steady Hands"})
    await gm.write(undo.undo_action)
    assert (await player.get_sheet("Ilsa")).talents == ()
    assert (await gm.get_mission()).momentum == 2


async def test_later_change_blocks_undo_and_skip_exposes_previous_action(sta_mission, gm, player):
    await gm.write(pools.change_momentum, 2)
    await gm.write(traits.add_trait, "Limping", "Ilsa", is_lasting=True)
    await gm.write(participants.leave_mission, "Ilsa")
    await player.edit_character("Ilsa", {"Traits": "Limping\nTall"})
    await skip_blocked_action(gm, await assert_undo_blocked(gm, "unseats.*the sheet has changed"))
    blocked_error = await assert_undo_blocked(gm, "Limping.*the sheet has changed")
    with expect_rule_error("GM"):
        await skip_blocked_action(player, blocked_error)
    await skip_blocked_action(gm, blocked_error)
    with expect_rule_error("no longer the latest"):
        await skip_blocked_action(gm, blocked_error)
    await gm.write(undo.undo_action)
    assert (await player.get_sheet("Ilsa")).traits == ("Limping", "Tall")
    assert (await gm.get_mission()).momentum == 0


async def test_undo_is_blocked_for_character_in_other_mission(sta_mission, gm, player, other_gm):
    await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE, choice=Choice.CHALLENGE)
    await move_to_other_mission(gm, player, "Ilsa", other_gm)
    await skip_blocked_action(gm, await assert_undo_blocked(gm, "clash"))
    await assert_undo_blocked(gm, "plays at another table")


async def test_undo_is_blocked_for_offer_to_inactive_participant(sta_mission, gm, player, other_gm):
    offer = await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE)
    await player.write(dilemmas.answer_dilemma, offer.id, Choice.REFUSE)
    await move_to_other_mission(gm, player, "Ilsa", other_gm)
    await skip_blocked_action(gm, await assert_undo_blocked(gm, "clash"))
    await assert_undo_blocked(gm, "has left")


async def test_undo_is_blocked_for_offer_on_rewritten_value(sta_mission, gm, player):
    await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE)
    await gm.write(participants.leave_mission, "Ilsa")
    await player.write(beliefs.rewrite_belief, load_ilsa, load_distress_call_value, NEW_TEXT)
    await assert_undo_blocked(gm, "the sheet has changed")


async def test_undo_is_blocked_for_value_locked_by_other_mission(sta_mission, gm, player, other_gm):
    await player.write(beliefs.rewrite_belief, load_ilsa, load_distress_call_value, NEW_TEXT)
    await move_to_other_mission(gm, player, "Ilsa", other_gm)
    await other_gm.offer_dilemma("Ilsa", NEW_TEXT, choice=Choice.CHALLENGE)
    await other_gm.write(participants.leave_mission, "Ilsa")
    await skip_blocked_action(gm, await assert_undo_blocked(gm, "the sheet has changed"))
    await assert_undo_blocked(gm, "crossed out at another table")


async def test_undo_is_blocked_for_drive_locked_by_other_mission(
    dune_mission, gm, player, other_gm
):
    for drive in ("Duty", "Power"):
        await player.write(beliefs.set_drive, create_character_loader("Sefa"), drive, 3, None)
    await move_to_other_mission(gm, player, "Sefa", other_gm, DUNE)
    await other_gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    await other_gm.write(participants.leave_mission, "Sefa")
    await skip_blocked_action(gm, await assert_undo_blocked(gm, "the sheet has changed"))
    await gm.write(undo.undo_action)
    await assert_undo_blocked(gm, "crossed out at another table")


@pytest.mark.parametrize(
    "added_texts",
    [[f"Value {index}" for index in range(limits.MAX_BELIEFS - 1)], [DISTRESS_CALL_VALUE]],
    ids=["over_capacity", "duplicate"],
)
async def test_undo_is_blocked_for_excess_or_duplicate_value(sta_mission, gm, player, added_texts):
    await player.write(beliefs.remove_belief, load_ilsa, load_distress_call_value)
    await gm.write(participants.leave_mission, "Ilsa")
    await player.edit_character("Ilsa", {"Values": "\n".join([PROMISE_VALUE, *added_texts])})
    await skip_blocked_action(gm, await assert_undo_blocked(gm, "the sheet has changed"))
    await assert_undo_blocked(gm, "has other Values now")


async def test_undo_reverts_only_pool_changes_of_deleted_character(sta_mission, gm, player):
    await player.write(participants.leave_mission, None)
    await player.write(characters.delete_character, load_ilsa)
    for _ in range(2):
        await gm.write(undo.undo_action)
    assert (await gm.get_crew_names(), (await gm.get_mission()).threat) == ([], 0)
    with expect_rule_error("nothing to undo"):
        await gm.write(undo.undo_action)


async def test_mission_end_clears_undo_data(sta_mission, gm, player):
    load_participant = create_participant_loader(None)
    await player.write(dilemmas.suggest_dilemma, load_participant, DISTRESS_CALL_VALUE, "They beg")
    await gm.end_mission()
    journal_entries = (await gm.get_snapshot())["journal_entries"].values()
    assert not any(entry.undo_data for entry in journal_entries)
