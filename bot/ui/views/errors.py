"""Error messages."""
from typing import NamedTuple

from discord import ButtonStyle

from bot.rules.errors import RuleError
from bot.service.undo import UndoBlockedError
from bot.storage.errors import CommitUnconfirmedError, DatabaseUnavailableError
from bot.ui import custom_ids
from bot.ui.markup import escape_text
from bot.ui.payloads import Button, MessagePayload, ModalValues


class RejectedModal(NamedTuple):
    """A failed submission, stored as a draft so that the modal can be reopened with its values."""

    custom_id: str
    values: ModalValues
    error_type: type[Exception]


def render_error(error: Exception, modal_draft_id: str | None = None) -> MessagePayload:
    buttons = []
    if modal_draft_id:
        custom_id = custom_ids.ReopenModal(modal_draft_id)
        buttons.append(Button("Reopen form", custom_id, ButtonStyle.primary))
    if isinstance(error, UndoBlockedError):
        buttons.append(Button("Skip", custom_ids.SkipUndo(error.mission_id, error.entry_id)))
    return MessagePayload(_describe_error(error), buttons=buttons, is_ephemeral=True)


def render_error_after_commit() -> MessagePayload:
    content = "That was saved, but something went wrong on my side afterwards."
    return MessagePayload(content, is_ephemeral=True)


def _describe_error(error: Exception) -> str:
    if isinstance(error, RuleError):
        return escape_text(str(error))
    if isinstance(error, CommitUnconfirmedError):
        return "I lost the database while saving, and can't tell if that counted. Check /log."
    if isinstance(error, DatabaseUnavailableError):
        return (
            "The database is full, busy or out of reach, so nothing was saved. "
            "Try again, and if it keeps happening, tell whoever hosts the bot."
        )
    return "Sorry, something went wrong on my side, and nothing was saved. Try again."
