"""Assertions on who joins a crew, and on changes to its sheets. They read only stored rows."""
from bot.models import ParticipantStatus, RequestStatus

_SHEET_COLUMNS = ("name", "ratings", "focuses", "talents", "traits")


def assert_crew_sheet_changes_are_logged(step):
    logged_keys = {
        (entry.mission_id, entry.character_id)
        for entry in step.list_inserted_rows("journal_entries")
        if not entry.is_secret
    }
    for participant in filter(_is_crew, step.before["participants"].values()):
        character_id = participant.character_id
        if _get_sheet(step.before, character_id) != _get_sheet(step.after, character_id):
            assert (participant.mission_id, character_id) in logged_keys


def assert_joins_are_authorized(step):
    for participant in step.list_newly_matching_rows("participants", _is_crew):
        owner_id = step.after["characters"][participant.character_id].owner_id
        if participant.mission_id not in step.before["missions"]:
            assert owner_id == step.user_id or _is_kept_by_same_gm(step, participant)
            assert participant.determination == 1
            continue
        is_gm = step.is_actor_gm(participant.mission_id)
        assert owner_id == step.user_id or (is_gm and _has_join_request(step, participant))
        if participant.id in step.before["participants"]:
            assert is_gm or not step.before["participants"][participant.id].is_removed_by_gm
        else:
            _assert_starting_point_is_authorized(step, participant, owner_id, is_gm)


def _assert_starting_point_is_authorized(step, participant, owner_id, is_gm):
    old_mission = step.before["missions"][participant.mission_id]
    vacated_seats = [seat for seat in old_mission.vacated_seats if seat.user_id == owner_id]
    previous_characters = [
        step.before["characters"][row.character_id]
        for row in step.before["participants"].values()
        if row.mission_id == old_mission.id
    ]
    has_played = any(row.owner_id == owner_id and not row.is_npc for row in previous_characters)
    assert is_gm or not (has_played or vacated_seats)
    added_threat = step.after["missions"][old_mission.id].threat - old_mission.threat
    expected_amounts = (vacated_seats[0].determination, 0) if vacated_seats else (1, 2)
    assert (participant.determination, added_threat) == expected_amounts


def _is_kept_by_same_gm(step, participant):
    channel_id = step.after["missions"][participant.mission_id].channel_id
    previous_mission_id = max(
        mission.id
        for mission in step.before["missions"].values()
        if mission.channel_id == channel_id
    )
    expected_key = (previous_mission_id, participant.character_id, ParticipantStatus.FINISHED)
    return step.is_actor_gm(previous_mission_id) and any(
        (row.mission_id, row.character_id, row.status) == expected_key
        for row in step.before["participants"].values()
    )


def _has_join_request(step, participant):
    expected_key = (participant.mission_id, participant.character_id, "join")
    return any(
        (request.mission_id, request.character_id, request.proposal.kind) == expected_key
        for request in step.before["approval_requests"].values()
        if request.status is RequestStatus.AWAITING_APPROVAL
    )


def _is_crew(participant):
    return participant.status is ParticipantStatus.CREW


def _get_sheet(snapshot, character_id):
    character = snapshot["characters"][character_id]
    beliefs = [
        (belief.stat, belief.text, belief.is_crossed_out)
        for belief in snapshot["beliefs"].values()
        if belief.character_id == character_id
    ]
    return [getattr(character, name) for name in _SHEET_COLUMNS], beliefs
