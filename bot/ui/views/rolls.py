"""A roll's message."""
from typing import Iterable

from discord import ButtonStyle

from bot.events.rolls import (
    DiceRerolled,
    DifficultySet,
    RollAdjusted,
    RollAssisted,
    RollMade,
    RollRevealed,
    RollVetoed,
    SpendVetoed,
)
from bot.models import Assist, Die, Effect, Roll, Spend
from bot.rules import adjustments, dice, limits, momentum_spends, permissions, pools, rolls, scoring
from bot.rules.privacy import Audience
from bot.rules.rulesets import get_ruleset
from bot.rules.text import format_count
from bot.service.cards import create_card_key
from bot.service.roll_events import create_roll_result, create_veto_event
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.payloads import Button, MessagePayload
from bot.ui.views.common import (
    format_event,
    format_gm_attribution,
    format_momentum,
    format_section,
    format_text,
    format_threat,
)
from bot.ui.views.tracks import format_track, render_secret_tracks
from bot.ui.views.vetoes import format_carry_changes


def render_roll(
    uow: UnitOfWork,
    roll: Roll,
    *,
    is_update: bool = False,
    notes: Iterable[str] = (),
) -> MessagePayload:
    """Render `roll`. A secret one is ephemeral, and the caller checks that the user may see it."""
    audience = uow.get_channel_audience(roll.mission)
    event = create_veto_event(roll) if roll.is_vetoed else create_roll_result(roll)
    if roll.is_vetoed and uow.result and isinstance(uow.result.event, RollVetoed):
        event = uow.result.event
    lines = [
        format_thresholds(roll.target_number, roll.critical_threshold, roll.complication_threshold),
        *(_format_die(roll, die) for die in roll.dice),
        *format_section("Assists", _format_assists(audience, roll)),
        "",
        *(_format_veto(roll) if roll.is_vetoed else _format_resources(audience, roll)),
    ]
    if roll.participant:
        lines += format_gm_attribution("Rolled", roll.user_id, roll.participant.character)
    payload = MessagePayload(
        format_event(audience, event, uow.resource_changes),
        get_ruleset(roll),
        title=format_text(audience, roll.task) or roll.stats_label,
        lines=[*lines, *notes],
        buttons=[] if roll.is_vetoed else _create_buttons(roll, uow.user_id),
        is_ephemeral=roll.is_secret,
        is_update=is_update,
        source=custom_ids.ShowRoll(roll.id),
        waiting_user_ids=_list_roller_ids(roll) if _has_changed_result(uow, roll) else (),
        card_key=create_card_key(roll) if roll.mission else None,
    )
    if uow.result and roll.track and permissions.is_gm(roll.track.mission, uow.user_id):
        payload.followups = render_secret_tracks(uow.get_user_audience(roll.mission), [roll.track])
    return payload


def render_secret_notice(uow: UnitOfWork, roll: Roll) -> MessagePayload:
    """Render what the channel may know about a secret roll."""
    name = format_text(uow.get_channel_audience(roll.mission), roll.roller_name)
    if roll.is_vetoed:
        return MessagePayload(f"The GM vetoes {name}'s secret roll.")
    return MessagePayload(f"{name} rolls {roll.stats_label} in secret.")


def create_reveal_button(roll: Roll) -> Button:
    return Button("Reveal", custom_ids.RevealRoll(roll.id), ButtonStyle.primary)


def format_thresholds(
    target_number: int, critical_threshold: int, complication_threshold: int = dice.DIE_SIDES
) -> str:
    parts = [f"Target {target_number}"]
    if critical_threshold > 1:
        parts.append(f"focus up to {critical_threshold}")
    if complication_threshold < dice.DIE_SIDES:
        parts.append(f"complications on {complication_threshold}+")
    return " · ".join(parts)


def _has_changed_result(uow: UnitOfWork, roll: Roll) -> bool:
    """Return whether the recorded action changed the result of an earlier `roll`."""
    event = uow.result.event if uow.result else None
    if isinstance(event, RollAssisted):
        return dice.is_result_changed_by_last_assist(roll)
    if isinstance(event, (RollMade, RollRevealed)):
        return roll.defence is not None
    return isinstance(event, (DiceRerolled, DifficultySet, RollAdjusted, RollVetoed, SpendVetoed))


def _list_roller_ids(roll: Roll) -> list[int]:
    """Return, for each side of the roll, the user who rolled and the character's owner."""
    sides = list(filter(None, (roll, roll.attack, roll.defence)))
    owner_ids = (side.character.owner_id for side in sides if side.character and not side.is_npc)
    return [*(side.user_id for side in sides), *owner_ids]


def _format_face(roll: Roll, face: int, target_number: int, critical_threshold: int) -> str:
    success_count = dice.count_successes(face, target_number, critical_threshold)
    score_label = format_count(success_count, "success", "successes") if success_count else "miss"
    complication_suffix = ", complication" if face >= roll.complication_threshold else ""
    return f"**{face}** · {score_label}{complication_suffix}"


def _format_die(roll: Roll, die: Die) -> str:
    previous_faces = "".join(f"~~{face}~~ → " for face in die.previous_faces)
    current_face = _format_face(roll, die.face, roll.target_number, roll.critical_threshold)
    return f"🎲 {previous_faces}{current_face}{' (set)' if die.is_set else ''}"


def _format_assists(audience: Audience, roll: Roll) -> list[str]:
    lines = [
        f"🎲 {_format_face(roll, assist.face, assist.target_number, assist.critical_threshold)} "
        f"({format_text(audience, assist.name)}, target {assist.target_number}"
        f"{_format_assist_cost(assist)})"
        for assist in roll.assists
    ]
    if lines and not dice.score_roll(roll).are_assists_counted:
        lines.append("Their successes count only once the leader has one.")
    return lines


def _format_veto(roll: Roll) -> list[str]:
    if roll.carry_changes:
        return ["Vetoed.", *format_carry_changes(roll.carry_changes)]
    return ["Vetoed. What it cost is given back."]


def _format_assist_cost(assist: Assist) -> str:
    costs = {"Momentum": assist.momentum_change, "Threat": assist.threat_change}
    return "".join(f", for {abs(change)} {name}" for name, change in costs.items() if change)


def _format_resources(audience: Audience, roll: Roll) -> list[str]:
    lines = [_format_spend(audience, roll, spend) for spend in rolls.list_active_spends(roll)]
    if roll.free_reroll_talent:
        lines.append(f"Free re-roll from {format_text(audience, roll.free_reroll_talent)}")
    if bought_count := len(roll.dice) - dice.BASE_DICE_COUNT:
        extra_dice = format_count(bought_count, "extra die", "extra dice")
        lines.append(f"{extra_dice}: {_format_payment(roll)}")
    if roll.mission is None:
        return [*lines, "No seated character or NPC rolled this, so no pool changes."]
    if roll.is_secret:
        return [*lines, "Nothing is banked or marked until you press Reveal."]
    if scoring.can_oppose(roll):
        lines.append("No Difficulty yet, so nothing is banked. The GM can set one.")
    lines += _format_complications(audience, roll)
    lines += _format_momentum(audience, roll)
    if roll.track and not (roll.track.is_secret or roll.track.is_removed):
        lines.append(format_track(audience, roll.track))
    return [*lines, f"{format_momentum(roll.mission)} · {format_threat(roll.mission)}"]


def _format_complications(audience: Audience, roll: Roll) -> list[str]:
    lines = [f"Complication: “{format_text(audience, text)}”" for text in roll.complication_traits]
    if count := roll.bought_off_count:
        threat = abs(pools.get_buy_off_threat(roll, count))
        lines.append(f"{format_count(count, 'complication')} exchanged for {threat} Threat")
    return lines


def _format_momentum(audience: Audience, roll: Roll) -> list[str]:
    pool_name, lines = "Threat" if roll.is_npc else "Momentum", []
    spent_overflow = sum(spend.overflow_cost for spend in roll.momentum_spends)
    if (banked_count := roll.momentum_banked - spent_overflow) > 0:
        lines.append(f"{banked_count} {pool_name} banked")
    for spend in roll.momentum_spends:
        lines.append(f"{spend.cost} {pool_name} spent. {format_event(audience, spend)}".strip())
    extra = momentum_spends.get_extra_momentum(roll)
    if extra.overflow:
        lines.append(f"{extra.overflow} {pool_name} did not fit: spend now or lose.")
    if extra.bonus:
        lines.append(f"{extra.bonus} bonus {pool_name}: spend now or lose.")
    if (shortfall := roll.momentum_banked - roll.momentum_earned) > 0:
        lines.append(f"Shortfall: {shortfall} {pool_name} was already spent.")
    return lines


def _format_spend(audience: Audience, roll: Roll, spend: Spend) -> str:
    benefit = get_ruleset(roll).benefits[spend.effect]
    if roll.is_npc and not audience.can_read(spend.belief_text):
        return f"{benefit}, for {pools.THREAT_PER_POINT} Threat"
    return f"{benefit}, by “{format_text(audience, spend.belief_text)}”"


def _format_payment(roll: Roll) -> str:
    amounts = {
        "free": roll.free_dice_count,
        "Momentum spent": -roll.momentum_change,
        "Threat spent" if roll.is_npc else "Threat added": abs(roll.threat_change),
    }
    return ", ".join(f"{amount} {label}" for label, amount in amounts.items() if amount) or "unpaid"


def _create_buttons(roll: Roll, user_id: int) -> list[Button]:
    """Return the buttons that apply now. Only `user_id` sees those of a secret roll."""
    is_in_mission, is_public = roll.mission is not None, not roll.is_secret
    has_gm_buttons = roll.mission is not None and (
        is_public or permissions.is_gm(roll.mission, user_id)
    )
    reveal_buttons = [] if is_public else [create_reveal_button(roll)]
    if roll.scene and not roll.scene.is_open:
        return reveal_buttons
    candidates = [
        ("Re-roll", custom_ids.RerollDice, rolls.has_remaining_reroll(roll)),
        ("Assist", custom_ids.AssistRoll, is_public and len(roll.assists) < limits.MAX_ASSISTS),
        ("Oppose", custom_ids.OpposeRoll, scoring.can_oppose(roll)),
        ("Spend Momentum", custom_ids.SpendMomentum, is_in_mission and scoring.has_succeeded(roll)),
        ("Adjust", custom_ids.AdjustRoll, bool(adjustments.list_adjustments(roll))),
        ("Difficulty", custom_ids.SetDifficulty, has_gm_buttons and not roll.has_opponent),
        ("Veto", custom_ids.VetoRoll, has_gm_buttons),
    ]
    buttons = reveal_buttons + [
        Button(label, id_class(roll.id)) for label, id_class, applies in candidates if applies
    ]
    buttons[:1] = [button._replace(style=ButtonStyle.primary) for button in buttons[:1]]
    spend = rolls.find_dice_spend(roll)
    if has_gm_buttons and spend and spend.effect is Effect.REROLL:
        buttons.append(Button("Veto re-roll", custom_ids.VetoSpend(spend.id)))
    return buttons
