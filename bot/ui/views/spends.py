"""A Determination spend's message."""
from functools import partial

from bot.events.descriptions.rolls import describe_spend_benefit, describe_spend_effect
from bot.models import Effect, Spend
from bot.models.rolls import TraitScope
from bot.models.user_text import EMPTY_TEXT
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.rules.spends import DICE_EFFECTS
from bot.service.cards import create_card_key
from bot.service.spends import create_spend_event, create_veto_event
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.payloads import Button, MessagePayload
from bot.ui.views.common import (
    append_resource_changes,
    format_determination,
    format_event,
    format_gm_attribution,
    format_text,
)
from bot.ui.views.vetoes import format_carry_changes


def render_spend(uow: UnitOfWork, spend: Spend, *, is_update: bool = False) -> MessagePayload:
    ruleset, audience = get_ruleset(spend.mission), uow.get_channel_audience(spend.mission)
    payload = MessagePayload(
        "",
        ruleset,
        title=ruleset.benefits[spend.effect],
        is_update=is_update,
        card_key=create_card_key(spend),
    )
    if spend.is_vetoed:
        payload.content = format_event(audience, create_veto_event(spend), uow.resource_changes)
        payload.lines = _format_veto(spend)
        if spend.participant:
            payload.waiting_user_ids = [spend.participant.character.owner_id]
        return payload
    event, format_user_text = create_spend_event(spend), partial(format_text, audience)
    if not audience.can_read(event.belief_text):
        event = event.copy(update={"belief_text": EMPTY_TEXT})
    benefit = describe_spend_benefit(event, format_user_text)
    payload.content = append_resource_changes(benefit, uow.resource_changes)
    lines = [describe_spend_effect(event, format_user_text), _describe_roll_link(spend)]
    if _is_private_text_on_public_sheet(uow, spend):
        lines.append("That trait is on the sheet, which everyone in the server can read.")
    payload.lines = [*filter(None, lines), *_format_spender_lines(spend)]
    payload.buttons = _create_buttons(spend)
    return payload


def _create_buttons(spend: Spend) -> list[Button]:
    if not (spend.scene.is_open and spend.mission.is_running):
        return []
    veto_button = Button("Veto", custom_ids.VetoSpend(spend.id))
    if spend.is_awaiting_roll:
        return [Button("Rolled elsewhere", custom_ids.ReleaseSpend(spend.id)), veto_button]
    return [veto_button]


def _format_veto(spend: Spend) -> list[str]:
    if spend.carry_changes:
        return ["Vetoed. Its effect is taken back.", *format_carry_changes(spend.carry_changes)]
    return ["Vetoed. Its effect is taken back, and its cost returned."]


def _is_private_text_on_public_sheet(uow: UnitOfWork, spend: Spend) -> bool:
    has_public_sheet = spend.participant is not None and not spend.participant.character.is_npc
    is_private = not Audience(is_channel_public=uow.actor.is_channel_public).can_read(spend.detail)
    is_on_sheet = (
        spend.effect is Effect.DECLARE_TRAIT and spend.added_trait_scope is TraitScope.SHEET
    )
    return is_on_sheet and has_public_sheet and is_private


def _describe_roll_link(spend: Spend) -> str:
    if spend.is_expired and spend.effect is Effect.SET_DIE:
        return "The scene ended before a roll used it."
    if spend.is_awaiting_roll and spend.effect is Effect.SET_DIE:
        roll_name = f"{spend.stat} roll" if spend.stat else "roll"
        return f"The next {roll_name} in this scene has one die set to 1."
    if spend.is_awaiting_roll:
        return f"The next roll in this scene must use {spend.stat}."
    if spend.effect not in DICE_EFFECTS:
        return ""
    return (
        "Used on the roll that followed."
        if spend.roll_id
        else "Recorded, for dice rolled elsewhere."
    )


def _format_spender_lines(spend: Spend) -> list[str]:
    participant = spend.participant
    if participant is None or participant.character.is_npc:
        return []
    lines = [f"Determination {format_determination(participant.determination)}"]
    if spend.user_id:
        lines += format_gm_attribution("Recorded", spend.user_id, participant.character)
    return lines
