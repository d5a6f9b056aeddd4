"""A mission's log and recap, and a character's history."""
import pytest

from bot.events.descriptions import describe_event
from bot.models import BeliefEventType, Choice
from bot.rules.rolls import RollOptions
from bot.service import beliefs, characters, history, participants, pools, rolls, undo
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import (
    OTHER_CHANNEL_ID,
    create_character_loader,
    create_value_loader,
    load_running_mission,
)
from tools.sample_data import DISTRESS_CALL_VALUE, OBJECTIVE_DIRECTIVE

pytestmark = pytest.mark.usefixtures("sta_mission")

# The `sta_mission` fixture logs one entry for the mission start and one for each of two joins.
INITIAL_ENTRY_COUNT = 3

load_ilsa = create_character_loader("Ilsa")


async def test_log_records_user_event_and_resource_changes(gm, player, dice):
    dice.queue_faces(2)
    await player.write(
        rolls.make_roll, "daring sec", RollOptions(difficulty=1), belief_query=DISTRESS_CALL_VALUE
    )
    reason = "100% earned, %s, {} and all"
    await gm.write(pools.correct_determination, "Ilsa", 2, reason)
    roll_entry, correction_entry = (await player.get_log_entries())[-2:]
    assert (roll_entry.user_name, correction_entry.user_name) == ("ann", "gm")
    assert roll_entry.resource_changes == (("Determination", 1, 0), ("Momentum", 0, 2))
    assert reason in describe_event(correction_entry.event)


async def test_determination_correction_requires_gm_and_reason(gm, player):
    with expect_rule_error("GM"):
        await player.write(pools.correct_determination, "Ilsa", 1, "I deserve it")
    with expect_rule_error("reason is empty"):
        await gm.write(pools.correct_determination, "Ilsa", 1, " ")


async def test_threat_decrease_requires_gm(gm, player):
    await player.write(pools.change_threat, 2)
    with expect_rule_error("GM"):
        await player.write(pools.change_threat, -1)
    await gm.write(pools.change_threat, -1)
    assert [entry.resource_changes for entry in await player.get_log_entries()][-2:] == [
        (("Threat", 4, 6),),
        (("Threat", 6, 5),),
    ]


async def test_log_keeps_undone_entry(gm):
    await gm.write(pools.change_momentum, 2)
    await gm.write(undo.undo_action)
    action_entry, undo_entry = (await gm.get_log_entries())[-2:]
    assert (action_entry.is_undone, undo_entry.is_undone) == (True, False)
    assert undo_entry.resource_changes == (("Momentum", 2, 0),)


async def test_log_pagination_returns_each_entry_once(sta_mission, gm):
    action_count = 2 * history.LOG_PAGE_SIZE
    for _ in range(action_count):
        await gm.write(pools.change_threat, 1)
    paginated_entries, before_id = [], history.FIRST_PAGE_CURSOR
    while page := await gm.read(history.get_log_page, load_running_mission, before_id=before_id):
        paginated_entries += page[: history.LOG_PAGE_SIZE]
        before_id = paginated_entries[-1].id
    all_entries = await gm.read(lambda uow: uow.journal.list_public_for_mission(sta_mission.id))
    assert paginated_entries[::-1] == all_entries
    assert len(paginated_entries) == INITIAL_ENTRY_COUNT + action_count


async def test_log_filters_by_character(gm, player, other_player):
    for user in (player, other_player):
        await user.write(rolls.make_roll, "daring sec")
    character = await gm.get_character("Ilsa")
    page = await gm.read(history.get_log_page, load_running_mission, character.id)
    assert [entry.user_name for entry in page] == ["ann", "ann"]


async def test_log_is_rejected_in_other_channel(sta_mission, gm):
    with expect_rule_error("where it was played"):
        await gm.switch_channel(OTHER_CHANNEL_ID).read(history.get_readable_mission, sta_mission.id)


async def test_log_keeps_entries_of_deleted_character(gm, player):
    await player.write(rolls.make_roll, "daring sec", belief_query=DISTRESS_CALL_VALUE)
    await player.write(participants.leave_mission, None)
    await player.write(characters.delete_character, load_ilsa)
    assert any("Ilsa rolls" in text for text in await gm.get_log_texts())


async def test_recap_and_history_list_answers_and_rewrites(gm, player):
    await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE, choice=Choice.CHALLENGE)
    await gm.offer_dilemma("Tovan", OBJECTIVE_DIRECTIVE, choice=Choice.REFUSE)
    await gm.end_mission()
    recap = await gm.read(history.create_recap, history.get_readable_mission)
    event_types_by_character_id = {
        character_id: [entry.event_type for entry in entries]
        for character_id, entries in recap.history.items()
    }
    assert event_types_by_character_id == {
        (await gm.get_character("Ilsa")).id: [BeliefEventType.CROSSED_OUT],
        (await gm.get_character("Tovan")).id: [BeliefEventType.REFUSED],
    }
    assert [belief.text for belief in recap.crossed_out_beliefs] == [DISTRESS_CALL_VALUE]
    new_text = "Some calls are traps"
    load_value = create_value_loader("Ilsa", DISTRESS_CALL_VALUE)
    await player.write(beliefs.rewrite_belief, load_ilsa, load_value, new_text)
    rewrite_entry = (await gm.get_history("Ilsa"))[-1]
    assert (rewrite_entry.text, rewrite_entry.new_text) == (DISTRESS_CALL_VALUE, new_text)
