"""Rendering a card again from its key."""
from bot.models import Character, Dilemma, Roll, Spend, TaskCall
from bot.service import history
from bot.service.cards import (
    CARD_MODELS,
    COMPLICATION_PROMPT_TABLE,
    CardKey,
    CardModel,
    find_card_model,
)
from bot.service.unit_of_work import UnitOfWork
from bot.ui.payloads import MessagePayload
from bot.ui.views.characters import render_sheet
from bot.ui.views.history import render_recap
from bot.ui.views.requests import render_complication_prompt, render_request
from bot.ui.views.rolls import render_roll, render_secret_notice
from bot.ui.views.spends import render_spend
from bot.ui.views.task_calls import render_task_call


def render_card(uow: UnitOfWork, key: CardKey) -> MessagePayload:
    """Render the current state of a row that a card of this guild displays."""
    if key.table in CARD_MODELS:
        if instance := find_card_model(uow.row_changes, *key):
            # An undo can make a revealed roll secret again.
            if isinstance(instance, Roll) and instance.is_secret:
                return render_secret_notice(uow, instance)
            return render_card_model(uow, instance)
    elif key.table == COMPLICATION_PROMPT_TABLE:
        if dilemma := uow.row_changes.find_row(Dilemma, key.row_id):
            return render_complication_prompt(uow, dilemma)
    elif key.table != Character.__tablename__:
        return render_recap(history.create_recap(uow, uow.missions.get_by_id(key.row_id)))
    elif character := uow.row_changes.find_row(Character, key.row_id):
        return render_sheet(uow, character)
    return MessagePayload("This was undone or deleted, and no longer counts.")


def render_card_model(uow: UnitOfWork, instance: CardModel) -> MessagePayload:
    if isinstance(instance, Roll):
        return render_roll(uow, instance)
    if isinstance(instance, Spend):
        return render_spend(uow, instance)
    if isinstance(instance, TaskCall):
        return render_task_call(uow, instance)
    return render_request(uow, instance)
