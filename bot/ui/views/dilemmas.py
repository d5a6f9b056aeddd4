"""A dilemma's embed and buttons, from suggestion to outcome."""
from discord import ButtonStyle

from bot.models import Choice, Dilemma, RequestStatus, TestScope
from bot.rules import answers, dilemmas, pools
from bot.rules.privacy import Audience
from bot.rules.rulesets.schema import Outcome
from bot.ui import custom_ids
from bot.ui.markup import escape_text, format_message_url
from bot.ui.payloads import Button
from bot.ui.views.common import format_determination, format_text
from bot.ui.views.vetoes import format_carry_changes

_CHOICE_STYLES = {
    Choice.COMPLY: ButtonStyle.primary,
    Choice.CHALLENGE: ButtonStyle.danger,
    Choice.REFUSE: ButtonStyle.secondary,
}
_TEST_SCOPE_DESCRIPTIONS = {
    TestScope.NEXT: "the next one on {stat}, not a roll already made.",
    TestScope.LAST: "the roll just made, on {stat}.",
    TestScope.NONE: "none that I roll, so settle it at the table.",
}


def create_dilemma_buttons(dilemma: Dilemma) -> list[Button]:
    """Return the buttons of a dilemma that does not await approval."""
    if dilemma.status is RequestStatus.VETOED:
        return [Button("Offer again", custom_ids.RepeatOffer(dilemma.id))]
    if dilemma.status is not RequestStatus.AWAITING_ANSWER:
        return _create_outcome_buttons(dilemma)
    answer_buttons = [
        Button(choice.value, custom_ids.AnswerDilemma(dilemma.id, choice), _CHOICE_STYLES[choice])
        for choice in dilemmas.get_available_outcomes(dilemma)
    ]
    custom_id = custom_ids.WithdrawRequest(is_approval=False, request_id=dilemma.id)
    return [*answer_buttons, Button("Withdraw", custom_id)]


def create_complication_button(dilemma: Dilemma) -> Button:
    return Button("Name the complication", custom_ids.NameComplication(dilemma.id))


def format_dilemma_title(dilemma: Dilemma) -> str:
    character_name = escape_text(dilemma.character.name)
    if choice := dilemmas.get_final_choice(dilemma):
        return f"{character_name} chose: {choice.value}"
    return (
        f"What will {character_name} do?"
        if dilemma.status.is_pending
        else f"A dilemma for {character_name}"
    )


def format_dilemma_lines(audience: Audience, dilemma: Dilemma) -> list[str]:
    outcome = dilemmas.get_final_outcome(dilemma)
    marker = "~~" if outcome and outcome.crosses_out_belief else "**"
    lines = []
    if audience.can_read(dilemma.belief_text):
        lines.append(f"> {marker}“{escape_text(dilemma.belief_text)}”{marker}")
    if dilemma.situation:
        lines.append(f"\n{format_text(audience, dilemma.situation)}")
    if dilemma.post and audience.can_read(dilemma.situation):
        lines.append(
            f"[From this post]({format_message_url(dilemma.mission.guild_id, dilemma.post)})"
        )
    if outcome:
        return lines + _format_outcome(audience, dilemma, outcome)
    if dilemma.status is RequestStatus.VETOED:
        return lines + _format_veto(dilemma)
    return lines + _format_choices(audience, dilemma) if dilemma.status.is_pending else lines


def format_dilemma_summary(audience: Audience, dilemma: Dilemma) -> list[str]:
    """Return the dilemma's own text, without the rules that its card explains."""
    lines = [f"↳ {format_text(audience, dilemma.situation)}"] if dilemma.situation else []
    if dilemma.status is RequestStatus.AWAITING_COMPLICATION:
        return [*lines, "Its complication needs a name."]
    lines += _format_test_scope(dilemma)
    if dilemma.complication:
        lines.append(f"On Comply: {format_text(audience, dilemma.complication)}")
    return [*lines, f"Their choice: {dilemma.choice.value}"] if dilemma.choice else lines


def _create_outcome_buttons(dilemma: Dilemma) -> list[Button]:
    buttons = []
    if dilemma.status is RequestStatus.AWAITING_COMPLICATION:
        buttons.append(create_complication_button(dilemma))
    if answers.is_vetoable(dilemma):
        if answers.has_active_constraint(dilemma):
            buttons.append(Button("Action abandoned", custom_ids.AbandonAction(dilemma.id)))
        buttons.append(Button("Veto", custom_ids.VetoAnswer(dilemma.id)))
    return buttons


def _format_choices(audience: Audience, dilemma: Dilemma) -> list[str]:
    participant = dilemma.participant
    is_npc = participant.character.is_npc
    reward = f"+{pools.THREAT_PER_POINT} Threat" if is_npc else "+1 Determination"
    lines = ["\nIf the GM approves:"] if dilemma.choice else []
    for choice, outcome in dilemmas.get_available_outcomes(dilemma).items():
        if dilemma.choice in (None, choice):
            lines.append(f"\n**{choice.value}** · {reward if outcome.grants_point else 'no point'}")
            lines.append(_describe_outcome(dilemma, outcome))
            lines += _format_complication(audience, dilemma, outcome)
    if dilemma.stat in participant.recovered_stats:
        lines.append(f"\n{dilemma.stat} was just recovered, so it cannot be challenged again yet.")
    lines += [f"\n{line}" for line in _format_test_scope(dilemma)]
    if dilemmas.get_effective_test_scope(dilemma) is TestScope.NEXT:
        lines.append(f"{dilemma.stat} waits until this is answered.")
    if not is_npc:
        lines.append(f"\nDetermination {format_determination(participant.determination)}")
        if participant.determination == pools.MAX_DETERMINATION:
            lines.append("That is the most, so the point would be lost. The price still applies.")
    return lines


def _format_outcome(audience: Audience, dilemma: Dilemma, outcome: Outcome) -> list[str]:
    lines = [f"\n{_describe_outcome(dilemma, outcome)}"]
    lines += _format_complication(audience, dilemma, outcome)
    if dilemma.status is RequestStatus.AWAITING_COMPLICATION:
        lines.append("GM: what goes wrong? Name it below.")
    lines += _format_test_scope(dilemma)
    balance_before, balance_after = dilemma.balance_before, dilemma.balance_after
    if dilemma.character.is_npc:
        lines += [f"\nThreat {balance_before} → {balance_after}"] if outcome.grants_point else []
    else:
        lines.append(f"\nDetermination {format_determination(balance_after)}")
        if outcome.grants_point and balance_before == balance_after:
            lines.append(f"Already at {balance_after}, so the point is lost.")
    if dilemma.is_answer_recorded_by_gm:
        lines.append("Answered aloud, and recorded by the GM.")
    return lines


def _format_veto(dilemma: Dilemma) -> list[str]:
    is_point_reverted = (
        dilemma.balance_before != dilemma.balance_after and not dilemma.carry_changes
    )
    summary = "Its point and its price are" if is_point_reverted else "Its price is"
    lines = [f"\nThe answer is vetoed. {summary} taken back."]
    if dilemma.choice is Choice.REFUSE and dilemma.roll and dilemma.roll.is_vetoed:
        lines.append("The roll that it vetoed stays vetoed.")
    return lines + format_carry_changes(dilemma.carry_changes)


def _format_test_scope(dilemma: Dilemma) -> list[str]:
    description = _TEST_SCOPE_DESCRIPTIONS[dilemmas.get_effective_test_scope(dilemma)]
    if dilemma.task_call:
        description = "the called roll, and no other."
    return [f"The test at hand is {description.format(stat=dilemma.stat)}"] if dilemma.stat else []


def _describe_outcome(dilemma: Dilemma, outcome: Outcome) -> str:
    is_after_roll = dilemmas.get_effective_test_scope(dilemma) is TestScope.LAST
    description = (is_after_roll and outcome.description_after_roll) or outcome.description
    return description.format(stat=dilemma.stat)


def _format_complication(audience: Audience, dilemma: Dilemma, outcome: Outcome) -> list[str]:
    if outcome.adds_complication and dilemma.complication:
        return [f"Complication: **{format_text(audience, dilemma.complication)}**"]
    return []
