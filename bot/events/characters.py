"""Events about character sheets and beliefs."""
from bot.events.base import Event
from bot.models import RequestStatus
from bot.models.approvals import SheetProposal
from bot.models.serialization import ValueObject
from bot.models.sheet_changes import RatingChange, SheetDiff
from bot.models.user_text import EMPTY_TEXT, UserText


class CharacterCreated(Event, event_type="character_created"):
    character_name: UserText
    is_restored: bool = False


class CharacterDeleted(Event, event_type="character_deleted"):
    character_name: UserText


class SheetEdited(Event, event_type="sheet_edited"):
    character_name: UserText
    diff: SheetDiff


class SheetRequestUpdated(Event, event_type="sheet_request_updated"):
    """A change to beliefs was requested, approved or closed, according to `status`."""

    character_name: UserText
    status: RequestStatus
    proposal: SheetProposal = SheetProposal()
    # The changes of the same edit that needed no approval.
    applied_diff: SheetDiff = SheetDiff()


class BeliefAdded(Event, event_type="belief_added"):
    character_name: UserText
    kind: str
    text: UserText


class BeliefRemoved(Event, event_type="belief_removed"):
    character_name: UserText
    kind: str
    text: UserText


class BeliefRewritten(Event, event_type="belief_rewritten"):
    character_name: UserText
    old_text: UserText
    new_text: UserText


class DriveSet(Event, event_type="drive_set"):
    character_name: UserText
    stat: str
    rating_change: RatingChange | None = None
    statement: UserText = EMPTY_TEXT
    old_statement: UserText = EMPTY_TEXT


class RecoveryPlan(ValueObject):
    raised_stat: str | None = None
    # The stat that receives `statement`.
    statement_stat: str | None = None
    statement: UserText = EMPTY_TEXT


class RecoveryUpdated(Event, event_type="recovery_updated"):
    """A recovery was requested, applied or closed, according to `status`."""

    character_name: UserText
    stat: str
    status: RequestStatus
    plan: RecoveryPlan | None = None
