"""Buttons that act on a card from outside its channel."""
from typing import Iterable

from bot.models import ApprovalRequest, Dilemma, Roll, Scene, TaskCall
from bot.service.cards import CardKey
from bot.ui import custom_ids
from bot.ui.payloads import Button

_REQUEST_ACTIONS = (
    custom_ids.ApproveRequest,
    custom_ids.DeclineRequest,
    custom_ids.WithdrawRequest,
)
_DILEMMA_ACTIONS = (custom_ids.AnswerDilemma, custom_ids.NameComplication, custom_ids.SendReminder)


def find_card_key(action: custom_ids.CustomId) -> CardKey | None:
    """Return the card that `action` concerns, or None if it cannot be performed remotely."""
    if isinstance(action, _REQUEST_ACTIONS):
        table = ApprovalRequest.__tablename__ if action.is_approval else Dilemma.__tablename__
        return CardKey(table, action.request_id)
    if isinstance(action, _DILEMMA_ACTIONS):
        return CardKey(Dilemma.__tablename__, action.dilemma_id)
    if isinstance(action, custom_ids.TaskAction):
        return CardKey(TaskCall.__tablename__, action.task_call_id)
    if isinstance(action, (custom_ids.RevealRoll, custom_ids.VetoRoll)):
        return CardKey(Roll.__tablename__, action.roll_id)
    if isinstance(action, custom_ids.EndTurn):
        return CardKey(Scene.__tablename__, action.scene_id)
    return None


def create_remote_buttons(buttons: Iterable[Button]) -> list[Button]:
    """Return those of `buttons` that can act remotely, changed to do so."""
    return [
        button._replace(custom_id=custom_ids.ActRemotely(button.custom_id))
        for button in buttons
        if find_card_key(button.custom_id)
    ]
