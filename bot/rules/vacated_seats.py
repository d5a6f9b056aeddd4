"""The mission state that outlasts a deleted character, so that deleting resets nothing."""
from bot.models import Character, Mission, Participant
from bot.models.missions import SeatDetails, VacatedSeat
from bot.models.scenes import list_open_scenes

_ERASED_USER_ID = 0


def vacate_seat(participant: Participant) -> None:
    """Keep the state of a participant whose character is about to be deleted."""
    character, mission = participant.character, participant.mission
    details = SeatDetails(
        character_name=character.attributed_name,
        ratings=dict((participant.departure_sheet or character).ratings),
        traits=participant.traits,
        borrowed_talents=participant.borrowed_talents,
        recovered_stats=participant.recovered_stats,
        answer_count=participant.answer_count,
        stat_constraints=participant.stat_constraints,
    )
    seat = VacatedSeat(
        character.owner_id,
        participant.determination,
        participant.has_acted,
        participant.is_removed_by_gm,
        details,
    )
    mission.vacated_seats = (*mission.vacated_seats, seat)


def find_seat(mission: Mission, character: Character) -> VacatedSeat | None:
    """Return the seat that `character` would take over, preferring one with the same name."""
    if mission.find_participant(character):
        return None
    seats = [seat for seat in mission.vacated_seats if seat.user_id == character.owner_id]
    named_seats = [
        seat for seat in seats if seat.user_data and seat.user_data.character_name == character.name
    ]
    return next(iter(named_seats + seats), None)


def find_seat_details(mission: Mission, character: Character) -> SeatDetails | None:
    seat = find_seat(mission, character)
    return seat.user_data if seat else None


def occupy_seat(participant: Participant, seat: VacatedSeat) -> None:
    mission = participant.mission
    mission.vacated_seats = tuple(other for other in mission.vacated_seats if other is not seat)
    participant.determination, participant.has_acted = seat.determination, seat.has_acted
    if (details := seat.user_data) is None:
        return
    participant.traits, participant.recovered_stats = details.traits, details.recovered_stats
    participant.answer_count = details.answer_count
    # Closing a scene updates only participants, not vacated seats.
    scene_numbers = {scene.number for scene in list_open_scenes(mission)}
    participant.borrowed_talents = tuple(
        talent for talent in details.borrowed_talents if talent.scene_number in scene_numbers
    )
    participant.stat_constraints = tuple(
        entry for entry in details.stat_constraints if entry.scene_number in scene_numbers
    )


def add_erased_removal(mission: Mission) -> None:
    """Record, without an id, that a user whom a GM removed is being erased."""
    if not has_erased_removal(mission):
        seat = VacatedSeat(_ERASED_USER_ID, 0, has_acted=False, is_removed_by_gm=True)
        mission.vacated_seats = (*mission.vacated_seats, seat)


def has_erased_removal(mission: Mission) -> bool:
    return has_removal(mission, _ERASED_USER_ID)


def has_removal(mission: Mission, user_id: int) -> bool:
    return any(seat.is_removed_by_gm and seat.user_id == user_id for seat in mission.vacated_seats)
