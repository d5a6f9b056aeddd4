"""Gaining and spending Determination, Momentum and Threat.

A `participant` of None is an NPC with no sheet.

A veto's change is clamped to the resource's range, and the clamped amount is stored as a carry.
Later vetoes in the scene are offset against it, so their order does not affect the result.
"""
import sys
from contextlib import contextmanager
from enum import Enum
from typing import Iterator

from bot.models import Assist, Dilemma, Mission, Participant, ResourceChange, Roll, Spend
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset

STARTING_DETERMINATION = 1
MAX_DETERMINATION = 3
MAX_MOMENTUM = 6
THREAT_PER_CHARACTER = 2
# An NPC has no Determination, and gains or spends this much Threat per point instead.
THREAT_PER_POINT = 3
THREAT_PER_COMPLICATION = 2


class Payment(Enum):
    MOMENTUM = "Momentum"
    THREAT = "Threat"
    BOTH = "Both"


def get_balance(participant: Participant) -> int:
    """Return the participant's Determination, or the mission's Threat for an NPC."""
    return participant.mission.threat if participant.character.is_npc else participant.determination


def gain_point(mission: Mission, participant: Participant | None) -> None:
    if participant is None or participant.character.is_npc:
        mission.threat += THREAT_PER_POINT
    else:
        participant.determination = min(MAX_DETERMINATION, participant.determination + 1)


def refund_point(mission: Mission, participant: Participant | None) -> None:
    is_npc = participant is None or participant.character.is_npc
    revert_balance(mission, participant, THREAT_PER_POINT if is_npc else 1)


def revert_balance(mission: Mission, participant: Participant | None, change: int) -> None:
    """Apply a veto's `change` to the participant's Determination, or to Threat for an NPC."""
    if participant is None or participant.character.is_npc:
        _revert_pools(mission, threat=change)
    else:
        participant.determination, participant.determination_carry = _add_with_carry(
            participant.determination, participant.determination_carry, change, MAX_DETERMINATION
        )


def can_spend_point(mission: Mission, participant: Participant | None) -> bool:
    if participant is None or participant.character.is_npc:
        return mission.threat >= THREAT_PER_POINT
    return participant.determination > 0


def require_point(mission: Mission, participant: Participant | None) -> None:
    if participant is None or participant.character.is_npc:
        _require_threat(mission, THREAT_PER_POINT)
    elif not can_spend_point(mission, participant):
        raise RuleError(
            f"{participant.character.name} has no Determination. "
            "To earn a point, bring the GM a dilemma with /suggest."
        )


def spend_point(mission: Mission, participant: Participant | None) -> None:
    require_point(mission, participant)
    if participant is None or participant.character.is_npc:
        mission.threat -= THREAT_PER_POINT
    else:
        participant.determination -= 1


def correct_determination(participant: Participant, change: int) -> None:
    character_name = participant.character.name
    if participant.character.is_npc:
        raise RuleError(f"{character_name} is an NPC, and holds no Determination. Use /threat.")
    if not change or not 0 <= participant.determination + change <= MAX_DETERMINATION:
        raise RuleError(
            f"{character_name} has {participant.determination} Determination, which stays between "
            f"0 and {MAX_DETERMINATION}. Choose a change that moves it within that range."
        )
    participant.determination += change


def change_momentum(mission: Mission, change: int) -> int:
    """Apply `change`, and return the overflow above MAX_MOMENTUM."""
    _require_nonzero(change)
    _require_momentum(mission, -change, "Spend less, or add Threat instead.")
    overflow = change - adjust_pools(mission, momentum=change)
    mission.momentum_overflow += overflow
    return overflow


def change_threat(mission: Mission, change: int) -> None:
    _require_nonzero(change)
    _require_threat(mission, -change)
    mission.threat += change


def adjust_pools(mission: Mission, *, momentum: int = 0, threat: int = 0) -> int:
    """Add to the pools, clamped to their ranges, and return the total change that was applied."""
    previous_total = mission.momentum + mission.threat
    mission.assign_changed(
        momentum=max(0, min(MAX_MOMENTUM, mission.momentum + momentum)),
        threat=max(0, mission.threat + threat),
    )
    return mission.momentum + mission.threat - previous_total


def pay_cost(
    mission: Mission, cost: int, payment: Payment, *, is_npc: bool, advice: str
) -> tuple[int, int]:
    """Pay `cost` in Momentum or added Threat, and return the change to each of the two pools."""
    if is_npc:
        _require_threat(mission, cost)
        momentum_change, threat_change = 0, -cost
    else:
        momentum_cost = {
            Payment.MOMENTUM: cost,
            Payment.THREAT: 0,
            Payment.BOTH: min(cost, mission.momentum),
        }[payment]
        _require_momentum(mission, momentum_cost, advice)
        momentum_change, threat_change = -momentum_cost, cost - momentum_cost
    adjust_pools(mission, momentum=momentum_change, threat=threat_change)
    return momentum_change, threat_change


def pay_for_dice(mission: Mission, roll: Roll, cost: int, payment: Payment) -> None:
    advice = "Buy fewer dice, or pay with Threat or Both."
    roll.momentum_change, roll.threat_change = pay_cost(
        mission, cost, payment, is_npc=roll.is_npc, advice=advice
    )


def get_buy_off_threat(roll: Roll, complication_count: int) -> int:
    """Return the change to Threat from cancelling `complication_count` of the roll's."""
    return complication_count * (
        -THREAT_PER_COMPLICATION if roll.is_npc else THREAT_PER_COMPLICATION
    )


def bank_momentum(roll: Roll, momentum_earned: int) -> None:
    """Adjust the pool by the difference between the roll's previous and new earnings."""
    previous_amounts = (roll.momentum_earned, roll.momentum_banked)
    if momentum_earned > roll.momentum_earned:
        # Earlier overflow is never banked, and an earlier shortfall was never deducted.
        increase = max(0, momentum_earned - max(previous_amounts))
        change = max(0, increase - roll.removed_overflow)
        roll.removed_overflow -= increase - change
    else:
        change = min(0, momentum_earned - min(previous_amounts))
        roll.removed_overflow += max(
            0, roll.momentum_earned - max(momentum_earned, roll.momentum_banked)
        )
    roll.momentum_earned = momentum_earned
    if roll.mission and roll.is_npc:
        roll.momentum_banked += adjust_pools(roll.mission, threat=change)
    elif roll.mission:
        roll.momentum_banked += adjust_pools(roll.mission, momentum=change)


def revert_earnings(mission: Mission, roll: Roll, momentum_earned: int) -> None:
    """Change the roll's earnings to `momentum_earned`, as part of a veto."""
    overflow = max(0, roll.momentum_earned - roll.momentum_banked)
    is_increase = momentum_earned > roll.momentum_earned
    momentum_banked = (
        momentum_earned - overflow if is_increase else min(momentum_earned, roll.momentum_banked)
    )
    change = momentum_banked - roll.momentum_banked
    refund_momentum(mission, roll, change)
    roll.momentum_earned, roll.momentum_banked = momentum_earned, momentum_banked


def revert_pool_changes(mission: Mission, roll: Roll) -> None:
    """Refund the roll's costs, and remove what it banked."""
    momentum_change, threat_change = _sum_costs(roll)
    _revert_pools(mission, momentum=-momentum_change, threat=-threat_change)
    revert_earnings(mission, roll, 0)


def reapply_costs(mission: Mission, roll: Roll) -> None:
    """Take the costs that `revert_pool_changes` refunded."""
    momentum_change, threat_change = _sum_costs(roll)
    _revert_pools(mission, momentum=momentum_change, threat=threat_change)


def refund_momentum(mission: Mission, roll: Roll, amount: int) -> None:
    """Return `amount` to the pool of the roller's side, as part of a veto."""
    _revert_pools(mission, **{"threat" if roll.is_npc else "momentum": amount})


def _sum_costs(roll: Roll) -> tuple[int, int]:
    """Return the change to Momentum and to Threat from the roll's dice, assists and buy-offs."""
    purchases: list[Roll | Assist] = [roll, *roll.assists]
    buy_off_threat = get_buy_off_threat(roll, roll.bought_off_count)
    return (
        sum(purchase.momentum_change for purchase in purchases),
        sum(purchase.threat_change for purchase in purchases) + buy_off_threat,
    )


@contextmanager
def record_carry_changes(mission: Mission, target: Dilemma | Roll | Spend) -> Iterator[None]:
    """Store in `target.carry_changes` how the enclosed veto changes each carry."""
    old_carries = _get_carries(mission, target.participant)
    yield
    target.carry_changes = tuple(
        ResourceChange(name, old_carries[name], carry)
        for name, carry in _get_carries(mission, target.participant).items()
        if carry != old_carries[name]
    )


def split_carry_change(change: ResourceChange) -> tuple[int, int]:
    """Return the signed amounts that an earlier carry offset, and that the range clamped."""
    unapplied_amount = change.after - change.before
    offset = _compute_offset(change.before, unapplied_amount)
    return offset, unapplied_amount - offset


def _get_carries(mission: Mission, participant: Participant | None) -> dict[str, int]:
    return {
        "Determination": participant.determination_carry if participant else 0,
        "Momentum": mission.momentum_carry,
        "Threat": mission.threat_carry,
    }


def _compute_offset(carry: int, change: int) -> int:
    """Return the part of `change` that `carry` cancels, which is 0 if their signs are equal."""
    return max(min(0, change), min(max(0, change), -carry))


def _revert_pools(mission: Mission, *, momentum: int = 0, threat: int = 0) -> None:
    mission.momentum, mission.momentum_carry = _add_with_carry(
        mission.momentum, mission.momentum_carry, momentum, MAX_MOMENTUM
    )
    mission.threat, mission.threat_carry = _add_with_carry(
        mission.threat, mission.threat_carry, threat, sys.maxsize
    )


def _add_with_carry(value: int, carry: int, change: int, max_value: int) -> tuple[int, int]:
    """Return the new value and carry."""
    offset = _compute_offset(carry, change)
    new_value = max(0, min(max_value, value + change - offset))
    return new_value, carry + change - (new_value - value)


def _require_nonzero(change: int) -> None:
    if change == 0:
        raise RuleError("A change of 0 changes nothing. Leave it out to see the pool.")


def _require_momentum(mission: Mission, cost: int, advice: str) -> None:
    if cost > mission.momentum:
        crew_noun = get_ruleset(mission).crew_noun
        raise RuleError(
            f"That costs {cost} Momentum; the {crew_noun} has {mission.momentum}. {advice}"
        )


def _require_threat(mission: Mission, cost: int) -> None:
    if cost > mission.threat:
        raise RuleError(
            f"That costs {cost} Threat, and there is {mission.threat}. "
            "Spend less, or add some with /threat."
        )
