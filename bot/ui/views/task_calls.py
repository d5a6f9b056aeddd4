"""The message of a called roll."""
from discord import ButtonStyle

from bot.models import Participant, TaskCall
from bot.models.user_text import EMPTY_TEXT
from bot.rules import dice, odds, task_calls
from bot.rules.errors import RuleError
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.service.cards import create_card_key
from bot.service.pending import list_owner_ids
from bot.service.task_calls import create_call_event
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.markup import escape_text
from bot.ui.payloads import Button, MessagePayload
from bot.ui.views.common import format_belief, format_event, format_text
from bot.ui.views.odds import format_percentage
from bot.ui.views.tracks import format_track


def render_task_call(uow: UnitOfWork, call: TaskCall, *, is_update: bool = False) -> MessagePayload:
    audience = uow.get_channel_audience(call.mission)
    event = create_call_event(call).copy(update={"description": EMPTY_TEXT})
    payload = MessagePayload(
        format_event(audience, event),
        get_ruleset(call.mission),
        title=format_text(audience, call.description),
        is_update=is_update,
        source=custom_ids.ShowTask(call.id),
        card_key=create_card_key(call),
    )
    if call.status.is_pending:
        participants = (
            [call.participant]
            if call.participant
            else uow.participants.list_crew_with_beliefs(call.mission)
        )
        payload.title = payload.title or call.stats_label
        payload.lines = [
            *_format_terms(audience, call),
            *(line for member in participants for line in format_chances(call, member)),
        ]
        payload.buttons = [
            *create_roll_buttons(call),
            Button("Offer Determination", custom_ids.OfferOnTask(call.id, 0)),
            create_withdraw_button(call),
        ]
        # A mention adds its user to a private thread.
        if call.participant or not call.location.is_private_thread:
            payload.mentioned_user_ids = list_owner_ids(call)
    return payload


def create_roll_buttons(call: TaskCall) -> list[Button]:
    """With an open first stat, a button for each choice saves the modal."""
    operands = task_calls.list_first_operands(call, call.participant) if call.participant else []
    stats = [operand for operand in operands if operand != call.first_operand]
    called_stat = operands[0] if operands == [call.first_operand] else ""
    return [
        Button("Roll", custom_ids.RollTask(call.id, called_stat), ButtonStyle.primary),
        Button("Roll with…", custom_ids.RollTaskWithOptions(call.id, 0)),
        *(Button(stat, custom_ids.RollTask(call.id, stat)) for stat in stats),
    ]


def create_withdraw_button(call: TaskCall) -> Button:
    return Button("Withdraw", custom_ids.WithdrawTask(call.id))


def _format_terms(audience: Audience, call: TaskCall) -> list[str]:
    lines = []
    if call.complication_threshold < dice.DIE_SIDES:
        lines.append(f"Complications on {call.complication_threshold}+")
    if call.track and not (call.track.is_secret or call.track.is_removed):
        lines.append(format_track(audience, call.track))
    return lines


def format_chances(call: TaskCall, participant: Participant) -> list[str]:
    """Return a line for each stat that the participant can roll, with any belief on it."""
    name, lines = f"**{escape_text(participant.character.name)}**", []
    for operand in task_calls.list_first_operands(call, participant):
        chance = _format_chance(call, participant, operand)
        if belief := participant.character.find_belief(operand):
            chance += f"\n> {format_belief(belief)}"
        lines.append(f"{name if operand == call.first_operand else operand}: {chance}")
    is_single_line = lines and lines[0].startswith(name)
    return lines if is_single_line else [f"\n{name}", *lines]


def _format_chance(call: TaskCall, participant: Participant, operand: str) -> str:
    try:
        target = task_calls.get_target(call, participant, operand, has_focus=True)
    except RuleError:
        return "a rating is missing from the sheet"
    if call.difficulty is None:
        return f"target {target.number}"
    chance, focus_chance = (
        format_percentage(
            odds.calculate_base_probability(target.number, threshold, call.difficulty)
        )
        for threshold in (1, target.critical_threshold)
    )
    focus_suffix = f" ({focus_chance} with a focus)" if focus_chance != chance else ""
    return f"target {target.number}, {chance} to pass{focus_suffix}"
