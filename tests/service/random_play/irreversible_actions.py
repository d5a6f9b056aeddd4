"""Generators of the actions that cannot be undone."""
from bot.models import ParticipantStatus
from bot.models.locations import ChannelLocation
from bot.service import characters, mission_channels, mission_start, missions, participants, undo
from bot.sheets.sheet import create_sheet
from tests.service.random_play.action import create_action
from tests.service.random_play.picker import GM_ID, OTHER_GM_ID, USER_IDS, NoCandidateError
from tests.support.service_user import CHANNEL_ID, create_character_loader, load_running_mission


def generate_undo(picker):
    return create_action(picker.pick_gm_id(), undo.undo_action)


def generate_leave(picker):
    character = picker.pick_active_character()
    return create_action(
        picker.pick_owner_id(character), participants.leave_mission, character.name
    )


def generate_mission_end(picker):
    return create_action(picker.pick_gm_id(), missions.end_mission, _load_endable_mission)


def generate_mission_start(picker):
    if picker.list_rows("missions", channel_id=picker.channel_id, is_running=True):
        raise NoCandidateError
    # A mission started in a thread would hide its parent channel's mission.
    picker.location = ChannelLocation(picker.channel_id)
    return create_action(
        picker.pick_item([GM_ID if picker.channel_id == CHANNEL_ID else OTHER_GM_ID], USER_IDS),
        mission_start.start_mission,
        "Next mission",
        keep_crew=picker.pick_item([None, True, False]),
    )


def generate_thread_deletion(picker):
    if not (picker.location.parent_channel_id and picker.list_location_scenes()):
        raise NoCandidateError
    return create_action(picker.pick_gm_id(), mission_channels.handle_channel_deletion)


def generate_character_recreation(picker):
    """Delete a character that has left, and import its sheet as a new character."""
    participant = picker.pick_item(picker.list_participants(ParticipantStatus.LEFT))
    character = picker.get_character(participant.id)
    return create_action(
        picker.pick_owner_id(character),
        _recreate_character,
        create_character_loader(character.name),
    )


def _recreate_character(uow, character):
    sheet = create_sheet(character)
    characters.delete_character(uow, character)
    uow.session.expunge_all()
    characters.insert_character(uow, sheet)


def _load_endable_mission(uow):
    return missions.get_endable_mission(uow, load_running_mission(uow).id)


WEIGHTS_BY_GENERATOR = {
    generate_undo: 5,
    generate_leave: 1,
    generate_mission_end: 0.7,
    generate_mission_start: 1,
    generate_thread_deletion: 2,
    generate_character_recreation: 1,
}
