"""Events about dilemmas."""
from bot.events.base import Event
from bot.models import Choice, RequestStatus
from bot.models.user_text import EMPTY_TEXT, UserText


class DilemmaUpdated(Event, event_type="dilemma_updated"):
    """A dilemma was suggested, offered, answered or closed, according to `status`."""

    character_name: UserText
    belief_kind: str
    belief_text: UserText
    status: RequestStatus
    stat: str | None = None
    # Set only once the dilemma is answered.
    choice: Choice | None = None
    complication: UserText = EMPTY_TEXT
    # Set only by the action that created the dilemma.
    situation: UserText = EMPTY_TEXT


class ComplicationNamed(Event, event_type="complication_named"):
    character_name: UserText
    complication: UserText


class ActionAbandoned(Event, event_type="action_abandoned"):
    character_name: UserText
    stat: str


class ReminderSent(Event, event_type="reminder_sent"):
    # The row of the dilemma or task call.
    table_name: str
    row_id: int
    # Empty for a call that is open to the whole crew.
    character_name: UserText = EMPTY_TEXT
