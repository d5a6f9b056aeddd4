"""Assertions on scores, contests, tracks and called rolls. They read only stored rows."""
from bot.models import RequestStatus
from tests.service.random_play import irreversible_actions, task_actions

_DUNE_BASE_PROGRESS = 2
# These change a track, or delete its rolls, without rescoring.
_TRACK_OVERRIDING_GENERATORS = (
    task_actions.generate_track_mark,
    irreversible_actions.generate_character_recreation,
)


def assert_momentum_matches_scores(step):
    rolls = step.after["rolls"].values()
    attacks_by_defence_id = {roll.defence_id: roll for roll in rolls}
    for roll in rolls:
        attack = attacks_by_defence_id.get(roll.id)
        if attack and not attack.is_secret:
            expected_momentum = 0 if _is_passed(attack) else -_calculate_surplus(attack)
        elif roll.is_opposed and not attack:
            # The attack was deleted with its character, and the defence keeps its earnings.
            continue
        else:
            expected_momentum = max(0, _calculate_surplus(roll)) if _is_passed(roll) else 0
        assert roll.momentum_earned == expected_momentum


def assert_contests_are_consistent(step):
    rolls = step.after["rolls"]
    attacks = [roll for roll in rolls.values() if roll.defence_id in rolls]
    assert len({attack.defence_id for attack in attacks}) == len(attacks)
    for attack in attacks:
        defence = rolls[attack.defence_id]
        assert defence.is_opposed and defence.difficulty is None
        assert not (attack.is_vetoed or defence.is_vetoed or defence.is_secret)
        expected_difficulty = max(0, _count_total_successes(defence) + attack.difficulty_modifier)
        assert attack.is_secret or attack.difficulty == expected_difficulty


def assert_progress_matches_scores(step):
    for roll in step.after["rolls"].values():
        track = step.after["tracks"].get(roll.track_id)
        if track and not track.is_removed:
            assert roll.progress_marked == (_calculate_progress(roll) if _is_passed(roll) else 0)


def assert_tracks_follow_rolls(step):
    if step.generator in _TRACK_OVERRIDING_GENERATORS:
        return
    for track in step.before["tracks"].values():
        change = _sum_progress(step.after, track) - _sum_progress(step.before, track)
        old_total = max(0, track.total) if change > 0 else track.total
        assert step.after["tracks"][track.id].total == old_total + change


def assert_secret_rolls_change_only_costs(step):
    for roll in step.after["rolls"].values():
        assert not (roll.is_secret and (roll.momentum_banked or roll.progress_marked))
    for roll in step.list_inserted_rows("rolls"):
        if roll.is_secret and roll.mission_id:
            old_mission = step.before["missions"][roll.mission_id]
            mission = step.after["missions"][roll.mission_id]
            assert mission.momentum == old_mission.momentum + roll.momentum_change
            assert mission.threat == old_mission.threat + roll.threat_change
            assert step.after["tracks"] == step.before["tracks"]
            assert all(entry.is_secret for entry in step.list_inserted_rows("journal_entries"))


def assert_calls_resolve_with_one_roll(step):
    for call in list_resolved_calls(step):
        [roll] = step.list_inserted_rows("rolls")
        assert step.before["task_calls"][call.id].status is RequestStatus.AWAITING_ANSWER
        assert roll.participant_id == call.participant_id
        assert call.difficulty in (None, roll.difficulty)


def list_resolved_calls(step):
    """Return the task calls that `step` resolved."""
    return step.list_newly_matching_rows(
        "task_calls", lambda call: call.status is RequestStatus.RESOLVED
    )


def _sum_progress(snapshot, track):
    rolls = snapshot["rolls"].values()
    return sum(roll.progress_marked for roll in rolls if roll.track_id == track.id)


def _calculate_progress(roll):
    """Return the progress of a passed roll that has no ship assist."""
    base_progress = _DUNE_BASE_PROGRESS if roll.ruleset_key == "dune" else roll.second_rating or 0
    faces = [die.face for die in (*roll.dice, *roll.assists)]
    rolled_count = sum(face >= roll.complication_threshold for face in faces)
    is_at_cost = _calculate_surplus(roll) < 0
    bought_progress = 0 if is_at_cost else sum(spend.progress for spend in roll.momentum_spends)
    complication_count = rolled_count + is_at_cost - roll.bought_off_count
    progress = max(1, base_progress + roll.progress_modifier) + bought_progress
    return max(0, progress - complication_count)


def _is_passed(roll):
    is_scored = roll.difficulty is not None and not (roll.is_vetoed or roll.is_secret)
    return is_scored and (roll.is_success_at_cost or _calculate_surplus(roll) >= 0)


def _calculate_surplus(roll):
    return _count_total_successes(roll) - roll.difficulty


def _count_total_successes(roll):
    leader_successes = sum(_count_successes(die.face, roll) for die in roll.dice)
    assist_successes = sum(_count_successes(assist.face, assist) for assist in roll.assists)
    return leader_successes + assist_successes if leader_successes else 0


def _count_successes(face, roll_or_assist):
    if face <= roll_or_assist.critical_threshold:
        return 2
    return int(face <= roll_or_assist.target_number)
