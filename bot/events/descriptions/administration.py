"""The descriptions of events about settings and undo."""

from bot.events import administration
from bot.events.descriptions.base import describe_value, format_optional, join_sentences
from bot.events.inversion import split_undone_event


@describe_value.register
def _describe_settings_changed(event: administration.SettingsChanged) -> str:
    return "The settings are changed."


@describe_value.register
def _describe_action_undone(event: administration.ActionUndone) -> str:
    summary, changes = split_undone_event(event.undone_event)
    return join_sentences(
        f"Undone: {describe_value(summary)}",
        format_optional("Changed back: {}", describe_value(changes)),
    )


@describe_value.register
def _describe_undo_skipped(event: administration.UndoSkipped) -> str:
    return "One action stands, and /undo now reaches the one before it."


@describe_value.register
def _describe_action_erased(event: administration.ActionErased) -> str:
    return "An erased character's action changes the pools, a track or a contest."


@describe_value.register
def _describe_character_invited(event: administration.CharacterInvited) -> str:
    return (
        f"Only their player can bring {event.character_name} back, so the GM invites them to join. "
        "/undo now reaches the action before."
    )
