"""Events about a conflict's turn order."""
from enum import Enum

from bot.events.base import Event
from bot.models.user_text import EMPTY_TEXT, UserText


class TurnEnded(Event, event_type="turn_ended"):
    # Empty if the GM only chose who is up.
    actor_name: UserText = EMPTY_TEXT
    successor_name: UserText = EMPTY_TEXT
    has_kept_initiative: bool = False
    # True if the actor kept the initiative for another action of its own.
    is_repeated_action: bool = False
    # Set if a new round begins.
    round_number: int | None = None


class CombatantChange(str, Enum):
    ADDED = "added"
    PASSED = "passed"
    REMOVED = "removed"


class CombatantsChanged(Event, event_type="combatants_changed"):
    change: CombatantChange
    names: tuple[UserText, ...]
