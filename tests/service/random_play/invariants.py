"""Assertions on each Step. They read only the stored rows, and call nothing in bot.rules."""
from collections import Counter

from bot.models import Choice, Effect, ParticipantStatus, RequestStatus, StatConstraint
from tests.rules.helpers import get_constraints
from tests.service.random_play import scene_invariants, task_invariants
from tests.service.random_play.crew_invariants import (
    assert_crew_sheet_changes_are_logged,
    assert_joins_are_authorized,
)
from tests.service.random_play.irreversible_actions import generate_undo
from tests.service.random_play.mission_actions import generate_determination_correction
from tests.service.random_play.task_actions import generate_reveal

_UNANSWERED_STATUSES = (RequestStatus.AWAITING_APPROVAL, RequestStatus.AWAITING_ANSWER)
_ANSWERED_STATUSES = (RequestStatus.RESOLVED, RequestStatus.AWAITING_COMPLICATION)
_NO_SPEND_CONSTRAINTS = (StatConstraint.NO_SPEND, StatConstraint.LAST_USE)


def assert_invariants(step):
    """Assert every invariant. Pool ranges are omitted, since check constraints enforce them."""
    _assert_action_is_journaled_or_rolled_back(step)
    _assert_unanswered_dilemmas_are_valid(step)
    _assert_dice_limits_hold(step)
    task_invariants.assert_momentum_matches_scores(step)
    task_invariants.assert_contests_are_consistent(step)
    task_invariants.assert_progress_matches_scores(step)
    _assert_locked_beliefs_are_unchanged(step)
    _assert_ended_missions_are_unchanged(step)
    _assert_awaiting_flags_match_spends(step)
    assert_crew_sheet_changes_are_logged(step)
    scene_invariants.assert_open_scenes_are_valid(step)
    scene_invariants.assert_scene_effects_belong_to_open_scenes(step)
    scene_invariants.assert_other_scenes_are_unchanged(step)
    scene_invariants.assert_new_rows_belong_to_actor_scene(step)
    if step.generator is not generate_undo:
        assert_joins_are_authorized(step)
        task_invariants.assert_tracks_follow_rolls(step)
        task_invariants.assert_secret_rolls_change_only_costs(step)
        task_invariants.assert_calls_resolve_with_one_roll(step)
        _assert_awaiting_dice_are_used(step)
        _assert_determination_matches_gains_and_spends(step)
        _assert_answers_are_approved_and_applied(step)
        _assert_spends_have_supporting_belief(step)
        _assert_rolls_satisfy_stat_constraints(step)
        _assert_previous_scenes_are_unchanged(step)


def _assert_action_is_journaled_or_rolled_back(step):
    if step.is_rejected:
        assert step.after == step.before
    else:
        assert step.list_inserted_rows("journal_entries")


def _assert_unanswered_dilemmas_are_valid(step):
    snapshot = step.after
    dilemmas = [row for row in snapshot["dilemmas"].values() if row.status in _UNANSWERED_STATUSES]
    distinct_keys = {(dilemma.participant_id, dilemma.belief_id) for dilemma in dilemmas}
    assert len(distinct_keys) == len(dilemmas)
    for dilemma in dilemmas:
        belief = snapshot["beliefs"][dilemma.belief_id]
        participant = snapshot["participants"][dilemma.participant_id]
        assert participant.status in (ParticipantStatus.CREW, ParticipantStatus.NPC)
        assert snapshot["missions"][dilemma.mission_id].is_running
        assert (belief.text, belief.is_crossed_out) == (dilemma.belief_text, False)


def _assert_dice_limits_hold(step):
    active_spends = [spend for spend in step.after["spends"].values() if not spend.is_vetoed]
    for roll in step.after["rolls"].values():
        effect_counts = Counter(spend.effect for spend in active_spends if spend.roll_id == roll.id)
        set_dice = [(die.face, die.previous_faces) for die in roll.dice if die.is_set]
        assert 2 <= len(roll.dice) <= 5
        assert effect_counts[Effect.SET_DIE] + effect_counts[Effect.REROLL] <= 1
        assert roll.is_vetoed or set_dice == [(1, ())] * effect_counts[Effect.SET_DIE]
        assert not (effect_counts and get_constraints(roll).get(roll.stat) in _NO_SPEND_CONSTRAINTS)


def _assert_locked_beliefs_are_unchanged(step):
    for belief in step.before["beliefs"].values():
        mission = step.before["missions"].get(belief.crossed_out_mission_id)
        if mission and mission.is_running and not step.is_actor_gm(mission.id):
            assert step.after["beliefs"][belief.id] == belief
            assert _get_rating(step.after, belief) == _get_rating(step.before, belief)


def _assert_ended_missions_are_unchanged(step):
    ended_mission_ids = {row.id for row in step.before["missions"].values() if not row.is_running}
    for table_name in (
        "participants",
        "scenes",
        "dilemmas",
        "rolls",
        "spends",
        "tracks",
        "task_calls",
    ):
        for row in step.after[table_name].values():
            assert row.mission_id not in ended_mission_ids or row == step.before[table_name][row.id]


def _assert_determination_matches_gains_and_spends(step):
    accepted_dilemmas = [
        dilemma for dilemma in _list_answered_dilemmas(step) if dilemma.choice is not Choice.REFUSE
    ]
    gain_counts = Counter(dilemma.participant_id for dilemma in accepted_dilemmas)
    refunded_spends = step.list_newly_matching_rows("spends", lambda spend: spend.is_vetoed)
    veto_changes = Counter(spend.participant_id for spend in refunded_spends)
    for dilemma in step.list_newly_matching_rows(
        "dilemmas", lambda row: row.status is RequestStatus.VETOED
    ):
        veto_changes[dilemma.participant_id] -= dilemma.balance_after - dilemma.balance_before
    spend_counts = Counter(spend.participant_id for spend in step.list_inserted_rows("spends"))
    is_correction = step.generator is generate_determination_correction
    for participant in step.after["participants"].values():
        if step.after["characters"][participant.character_id].is_npc:
            assert participant.determination == 0
        elif veto_change := veto_changes[participant.id]:
            old_participant = step.before["participants"][participant.id]
            applied_change = participant.determination - old_participant.determination
            carry_change = participant.determination_carry - old_participant.determination_carry
            assert (
                applied_change in (0, veto_change) and applied_change + carry_change == veto_change
            )
            is_in_range = 0 <= old_participant.determination + veto_change <= 3
            assert applied_change or not is_in_range or old_participant.determination_carry
        elif participant.id not in step.before["participants"]:
            # `assert_joins_are_authorized` checks the initial value.
            continue
        elif not (is_correction and step.is_actor_gm(participant.mission_id)):
            old_determination = step.before["participants"][participant.id].determination
            capped_determination = min(3, old_determination + gain_counts[participant.id])
            assert participant.determination == capped_determination - spend_counts[participant.id]


def _assert_answers_are_approved_and_applied(step):
    for dilemma in _list_answered_dilemmas(step):
        if not step.is_actor_gm(dilemma.mission_id):
            assert step.before["dilemmas"][dilemma.id].status is RequestStatus.AWAITING_ANSWER
        if dilemma.choice is Choice.COMPLY:
            participant = step.after["participants"][dilemma.participant_id]
            old_traits = _get_old_value(step, participant, "traits", default=())
            assert dilemma.belief_kind != "Objective"
            assert len(participant.traits) == len(old_traits) + 1
        crossed_out_beliefs = step.list_newly_matching_rows(
            "beliefs", lambda belief: belief.is_crossed_out
        )
        is_character_belief = dilemma.belief_kind in ("Value", "statement")
        should_cross_out = dilemma.choice is Choice.CHALLENGE and is_character_belief
        expected_texts = [dilemma.belief_text] if should_cross_out else []
        assert [belief.text for belief in crossed_out_beliefs] == expected_texts


def _assert_spends_have_supporting_belief(step):
    for spend in step.list_inserted_rows("spends"):
        if spend.participant_id and spend.effect is not Effect.USE_TALENT:
            participant = step.after["participants"][spend.participant_id]
            usable_beliefs = _list_old_beliefs(step, participant, is_crossed_out=False)
            usable_keys = [(belief.stat, belief.text) for belief in usable_beliefs]
            assert (spend.stat, spend.belief_text) in usable_keys
            assert not spend.roll_id or step.after["rolls"][spend.roll_id].stat == spend.stat


def _assert_rolls_satisfy_stat_constraints(step):
    pending_offer_keys = [
        (dilemma.participant_id, dilemma.stat)
        for dilemma in step.before["dilemmas"].values()
        if dilemma.status is RequestStatus.AWAITING_ANSWER
        if dilemma.task_call_id or step.before["scenes"][dilemma.scene_id].is_open
    ]
    for roll in step.list_inserted_rows("rolls"):
        if not (roll.stat and roll.participant_id):
            continue
        participant = step.after["participants"][roll.participant_id]
        entries = _get_old_value(step, participant, "stat_constraints", default=())
        call_entries = [
            entry
            for call in task_invariants.list_resolved_calls(step)
            for entry in step.before["task_calls"][call.id].stat_constraints
        ]
        constraints = {entry.stat: entry.constraint for entry in (*entries, *call_entries)}
        crossed_out_beliefs = _list_old_beliefs(step, participant, is_crossed_out=True)
        if any(belief.stat == roll.stat for belief in crossed_out_beliefs):
            assert constraints.get(roll.stat) is StatConstraint.LAST_USE
        assert constraints.get(roll.stat) is not StatConstraint.FORBIDDEN
        assert participant.stat_constraints == tuple(
            entry
            for entry in entries
            if entry.constraint in _NO_SPEND_CONSTRAINTS and entry.stat != roll.stat
        )
        for spend in step.before["spends"].values():
            is_requirement = spend.is_awaiting_roll and spend.effect is not Effect.SET_DIE
            if is_requirement and spend.participant_id == participant.id:
                is_forbidden = constraints.get(spend.stat) is StatConstraint.FORBIDDEN
                assert spend.stat == roll.stat or is_forbidden
        assert (participant.id, roll.stat) not in pending_offer_keys


def _assert_previous_scenes_are_unchanged(step):
    for table_name in ("rolls", "spends"):
        for row in step.before[table_name].values():
            is_deleted = row.participant_id and row.participant_id not in step.after["participants"]
            scene = step.before["scenes"].get(row.scene_id)
            is_reveal = step.generator is generate_reveal
            if scene and not (scene.is_open or is_deleted or is_reveal):
                assert step.after[table_name][row.id] == row


def _assert_awaiting_flags_match_spends(step):
    awaiting_spends = [spend for spend in step.after["spends"].values() if spend.is_awaiting_roll]
    participants = step.after["participants"].values()
    flagged_ids = {
        participant.id for participant in participants if participant.has_awaiting_spends
    }
    assert flagged_ids == {spend.participant_id for spend in awaiting_spends}
    for spend in awaiting_spends:
        assert not (spend.is_vetoed or spend.roll_id)
        is_running = step.after["missions"][spend.mission_id].is_running
        assert step.after["scenes"][spend.scene_id].is_open or not is_running


def _assert_awaiting_dice_are_used(step):
    for spend in step.list_inserted_rows("spends"):
        assert spend.effect is not Effect.SET_DIE or spend.roll_id or spend.is_awaiting_roll
    for roll in step.list_inserted_rows("rolls"):
        accepts_spends = get_constraints(roll).get(roll.stat) not in _NO_SPEND_CONSTRAINTS
        for spend in step.before["spends"].values():
            if spend.is_awaiting_roll and spend.effect is Effect.SET_DIE:
                is_same_test = (spend.participant_id, spend.stat) == (
                    roll.participant_id,
                    roll.stat,
                )
                is_eligible = is_same_test and spend.scene_id == roll.scene_id and accepts_spends
                new_spend = step.after["spends"][spend.id]
                expected_state = (roll.id, False) if is_eligible else (None, True)
                assert (new_spend.roll_id, new_spend.is_awaiting_roll) == expected_state


def _list_answered_dilemmas(step):
    """Return the dilemmas that `step` answered."""
    return step.list_newly_matching_rows("dilemmas", lambda row: row.status in _ANSWERED_STATUSES)


def _get_old_value(step, participant, column_name, default):
    """Return the column's value before `step`, or `default` if `step` inserted `participant`."""
    old_participant = step.before["participants"].get(participant.id)
    return getattr(old_participant, column_name) if old_participant else default


def _list_old_beliefs(step, participant, is_crossed_out):
    """Return the participant's beliefs and the mission's Directives from before `step`."""
    return [
        belief
        for belief in step.before["beliefs"].values()
        if belief.character_id == participant.character_id
        or belief.mission_id == participant.mission_id
        if belief.is_crossed_out == is_crossed_out
    ]


def _get_rating(snapshot, belief):
    return snapshot["characters"][belief.character_id].ratings.get(belief.stat)
