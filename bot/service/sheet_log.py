"""Logging a sheet change that a mission makes to a character who has joined another mission."""
from bot.events.characters import SheetEdited
from bot.models import Character
from bot.models.missions import list_participations
from bot.models.sheet_changes import SheetSnapshot
from bot.rules import sheet_diffs
from bot.service.unit_of_work import UnitOfWork


def log_in_other_mission(uow: UnitOfWork, character: Character, old_sheet: SheetSnapshot) -> None:
    """After `record_event`, log the changes since `old_sheet` in the character's own mission."""
    assert uow.result, "record_event must be called first"
    diff = sheet_diffs.compute_diff(old_sheet, character)
    if character.is_npc or diff.is_empty:
        return
    event = SheetEdited(character_name=character.attributed_name, diff=diff)
    for participant in list_participations(character):
        if participant.mission is not uow.result.mission:
            uow.stale_board_ids.add(participant.mission_id)
            uow.record_extra_event(event, participant.mission_id, character)
