"""Events about guild settings and about the journal itself."""
from pydantic import validator

from bot.events.base import Event, parse_event
from bot.models import UserText


class SettingsChanged(Event, event_type="settings_changed"):
    pass


class ActionUndone(Event, event_type="action_undone"):
    undone_event: Event

    @validator("undone_event", pre=True)
    def _parse_nested_event(cls, value: object) -> object:
        return parse_event(**value) if isinstance(value, dict) else value


class UndoSkipped(Event, event_type="undo_skipped"):
    pass


class ActionErased(Event, event_type="action_erased"):
    """Replaces the event of an erased character, whose shared changes can still be undone."""


class CharacterInvited(Event, event_type="character_invited"):
    """An undo reached the owner's leave or withdrawn join request, which it must not revert."""

    character_name: UserText
