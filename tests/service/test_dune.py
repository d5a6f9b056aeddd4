"""Dune's stat constraints, spends before a roll and recoveries, across transactions."""
import pytest

from bot import models
from bot.models import BeliefEventType, Choice
from bot.rules.rolls import RollOptions
from bot.service import (
    approvals,
    assists,
    dilemmas,
    mission_start,
    pools,
    recoveries,
    requests,
    rolls,
    spends,
)
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import (
    OTHER_CHANNEL_ID,
    create_character_loader,
    create_participant_loader,
    create_row_loader,
)
from tools.sample_data import DUTY_STATEMENT, FAITH_STATEMENT

pytestmark = pytest.mark.usefixtures("dune_mission")

NEW_STATEMENT = "I choose my own House"

load_sefa = create_character_loader("Sefa")


async def declare_trait(user, drive, trait="Knows the steward"):
    load_participant = create_participant_loader("Sefa")
    return await user.write(
        spends.spend_determination, load_participant, "Declaration", drive, trait
    )


async def test_pending_offer_blocks_drive_and_challenge_allows_one_last_use(gm, player):
    offer = await gm.offer_dilemma("Sefa", "Duty")
    with expect_rule_error("offer on Duty is open"):
        await player.write(rolls.make_roll, "duty battle")
    await player.write(dilemmas.answer_dilemma, offer.id, Choice.CHALLENGE)
    assert (await player.write(rolls.make_roll, "duty battle")).target_number == 14
    with expect_rule_error("Duty is crossed out"):
        await player.write(rolls.make_roll, "duty battle")


async def test_rejected_roll_keeps_stat_constraint(gm, player):
    await gm.offer_dilemma("Sefa", "Duty", choice=Choice.COMPLY)
    for _ in range(2):
        with expect_rule_error("takes no Determination"):
            await player.write(rolls.make_roll, "duty battle", belief_query="Duty")
    roll = await player.write(rolls.make_roll, "duty battle")
    _, reroll_beliefs = await player.read(rolls.prepare_reroll, roll.id)
    assert reroll_beliefs == []
    with expect_rule_error("takes no Determination"):
        await player.write(rolls.reroll_dice, roll.id, [0], "Duty", None)


async def test_assist_obeys_and_keeps_stat_constraint(gm, player, other_player):
    await gm.offer_dilemma("Sefa", "Duty", choice=Choice.REFUSE)
    roll = await other_player.write(rolls.make_roll, "power move")
    assistant = await player.get_character("Sefa")
    with expect_rule_error("another Drive"):
        await player.write(assists.assist_roll, roll.id, "duty move", False, assistant.id)
    await player.write(assists.assist_roll, roll.id, "faith move", False, assistant.id)
    with expect_rule_error("another Drive"):
        await player.write(rolls.make_roll, "duty move", belief_query="Duty")
    await player.write(rolls.make_roll, "faith move")
    assert (await player.write(rolls.make_roll, "duty move")).stat == "Duty"


async def test_refuse_vetoes_last_roll_and_constrains_next(gm, player, other_player, dice):
    await player.write(rolls.make_roll, "faith move")
    dice.queue_faces(2, 3)
    roll = await player.write(rolls.make_roll, "duty battle", RollOptions(difficulty=1))
    await other_player.write(rolls.make_roll, "power move")
    offer = await gm.offer_dilemma("Sefa", "Duty", test_scope=models.TestScope.LAST)
    await player.write(dilemmas.answer_dilemma, offer.id, Choice.REFUSE)
    assert (await gm.read(create_row_loader("rolls", roll.id))).is_vetoed
    assert (await gm.get_mission()).momentum == 0
    with expect_rule_error("another Drive"):
        await player.write(rolls.make_roll, "duty battle")


async def test_veto_restores_last_use(gm, player):
    await gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    roll = await player.write(rolls.make_roll, "duty battle")
    await gm.write(rolls.veto_roll, roll.id)
    assert (await player.write(rolls.make_roll, "duty battle")).stat == "Duty"


async def test_declaration_before_roll_attaches_to_next_roll(gm, player):
    spend = await declare_trait(player, "Duty")
    with expect_rule_error("must use it"):
        await player.write(rolls.make_roll, "faith battle")
    roll = await player.write(rolls.make_roll, "duty battle")
    assert (await gm.read(create_row_loader("spends", spend.id))).roll_id == roll.id
    with expect_rule_error("For Last"):
        await gm.offer_dilemma("Sefa", "Duty", test_scope=models.TestScope.LAST)


async def test_required_stat_persists_until_all_spends_are_vetoed(gm, player):
    await gm.write(pools.correct_determination, "Sefa", 1, "A gift")
    first_spend = await declare_trait(player, "Duty")
    second_spend = await declare_trait(player, "Duty", "Tall")
    await gm.write(spends.veto_spend, first_spend.id)
    with expect_rule_error("must use it"):
        await player.write(rolls.make_roll, "faith battle")
    await gm.write(spends.veto_spend, second_spend.id)
    await player.write(rolls.make_roll, "faith battle")
    assert (await player.get_sheet("Sefa")).traits == ()
    assert await player.get_determination("Sefa") == 2


async def test_spend_from_previous_scene_attaches_to_no_roll(gm, player):
    await gm.write(pools.correct_determination, "Sefa", 1, "A gift")
    previous_scene_spend = await declare_trait(player, "Duty")
    await gm.end_scene()
    await declare_trait(player, "Faith", "Tall")
    await player.write(rolls.make_roll, "faith battle")
    assert (await gm.read(create_row_loader("spends", previous_scene_spend.id))).roll_id is None


async def test_approved_recovery_swaps_ratings_and_moves_statement(gm, player):
    await gm.offer_dilemma(
        "Sefa", "Truth", test_scope=models.TestScope.NONE, choice=Choice.CHALLENGE
    )
    request = await player.write(
        recoveries.recover_stat, load_sefa, "Truth", NEW_STATEMENT, "Justice"
    )
    with expect_rule_error("crossed out"):
        await player.write(rolls.make_roll, "truth move")
    await gm.write(approvals.approve_request, request.id)
    sheet = await player.get_sheet("Sefa")
    assert {belief.stat: belief.text for belief in sheet.beliefs} == {
        "Duty": DUTY_STATEMENT,
        "Faith": FAITH_STATEMENT,
        "Justice": NEW_STATEMENT,
    }
    assert (sheet.ratings["Truth"], sheet.ratings["Justice"]) == (5, 6)
    with expect_rule_error("already"):
        await gm.write(approvals.approve_request, request.id)


async def test_recovered_drive_rejects_challenge_until_next_mission(gm, player):
    await gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    request = await player.write(recoveries.recover_stat, load_sefa, "Duty", None, "Faith")
    await gm.write(requests.decline_request, create_row_loader("approvals", request.id))
    assert await gm.write(recoveries.recover_stat, load_sefa, "Duty", NEW_STATEMENT) is None
    with expect_rule_error("just recovered"):
        await gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    await gm.end_mission()
    await gm.write(mission_start.start_mission, "The Dry Well")
    await gm.offer_dilemma("Sefa", "Duty", choice=Choice.CHALLENGE)
    history_entries = await player.get_history("Sefa")
    assert [(entry.mission_title, entry.event_type) for entry in history_entries] == [
        ("The Salt Ledger", BeliefEventType.CROSSED_OUT),
        ("The Salt Ledger", BeliefEventType.RECOVERED),
        ("The Dry Well", BeliefEventType.CROSSED_OUT),
    ]


async def test_recovery_requires_approval_only_after_first_action_of_next_mission(gm, player):
    for drive in ("Duty", "Faith"):
        await gm.offer_dilemma("Sefa", drive, choice=Choice.CHALLENGE)
    await gm.end_mission()
    await gm.write(mission_start.start_mission, "The Dry Well")
    assert await player.write(recoveries.recover_stat, load_sefa, "Duty", NEW_STATEMENT) is None
    await player.write(rolls.make_roll, "duty battle", belief_query=NEW_STATEMENT)
    assert await player.write(recoveries.recover_stat, load_sefa, "Faith", NEW_STATEMENT)


async def test_numeric_roll_outside_mission_uses_ruleset_of_owned_characters(player, other_gm):
    rolls_by_user = [
        await user.switch_channel(OTHER_CHANNEL_ID).write(rolls.make_roll, "5+7", has_focus=True)
        for user in (player, other_gm)
    ]
    summaries = [(roll.ruleset_key, roll.critical_threshold) for roll in rolls_by_user]
    assert summaries == [("dune", 7), ("sta", 5)]


async def test_npc_without_sheet_rolls_rated_operands(gm):
    roll = await gm.write(
        rolls.make_roll, "Duty 6 + Battle 4", npc_name="Guard", belief_query="Hold"
    )
    assert (roll.stats_label, roll.target_number, roll.dice[0].is_set) == (
        "Duty + Battle",
        10,
        True,
    )
