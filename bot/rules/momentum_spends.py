"""Spending Momentum on a roll that succeeded. An NPC spends Threat.

Bonus Momentum and overflow are spent before the pool. Spent overflow counts as banked, so a later
loss of that Momentum reaches the pool.
"""
from typing import NamedTuple

from bot.models import Mission, Roll, UserText
from bot.models.rolls import MomentumSpend, TraitScope, find_latest_roll
from bot.models.user_text import EMPTY_TEXT
from bot.rules import limits, permissions, pools, scoring, tracks, trait_vetoes, traits
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.rules.rulesets.schema import MomentumEffect, MomentumOption
from bot.rules.text import format_count
from bot.rules.traits import Trait, TraitContainer


class ExtraMomentum(NamedTuple):
    """The unspent Momentum of a roll that is not in the pool."""

    bonus: int = 0
    overflow: int = 0


def get_extra_momentum(roll: Roll) -> ExtraMomentum:
    if not scoring.has_succeeded(roll):
        return ExtraMomentum()
    return ExtraMomentum(
        roll.bonus_momentum - sum(spend.bonus_cost for spend in roll.momentum_spends),
        max(0, roll.momentum_earned - roll.momentum_banked),
    )


def authorize_spend(user_id: int, roll: Roll) -> None:
    permissions.require_roll_control(roll, user_id, "spend its Momentum")
    permissions.require_modifiable_target(roll)
    if not (roll.mission and scoring.has_succeeded(roll)):
        raise RuleError("Momentum is spent after a pass. For anything else, use /momentum.")
    if roll.participant and find_latest_roll(roll.participant, roll.scene) is not roll:
        raise RuleError(f"{roll.roller_name} has rolled since. Use that roll, or /momentum.")
    if len(roll.momentum_spends) >= limits.MAX_MOMENTUM_SPENDS:
        raise RuleError("This roll takes no more spends. Use /momentum.")


def list_options(roll: Roll) -> list[MomentumOption]:
    has_track = roll.track is not None and not (roll.track.is_removed or roll.track.is_complete)
    return [
        option
        for option in get_ruleset(roll).momentum_options
        if _count_remaining(roll, option) != 0
        and (roll.is_opposed or not option.is_for_defender)
        and (has_track or option.effect is not MomentumEffect.ADD_PROGRESS)
    ]


def buy_option(
    roll: Roll,
    name: str,
    count: int,
    detail: UserText = EMPTY_TEXT,
    removed_trait: Trait | None = None,
) -> MomentumSpend:
    """Buy the option `name`, `count` times. `detail` is a new trait, or else a note."""
    option = next((option for option in list_options(roll) if option.name == name), None)
    if option is None:
        raise RuleError(f"“{name}” is not open to this roll now. Choose another spend.")
    remaining_count = _count_remaining(roll, option)
    if remaining_count is not None and count > remaining_count:
        limit = format_count(remaining_count, "time")
        raise RuleError(f"“{name}” can be bought {limit} at most. Lower the Amount.")
    spend = MomentumSpend(name=name, cost=option.cost * count, detail=detail)
    if option.effect is MomentumEffect.CHANGE_TRAIT:
        spend = _change_trait(roll, spend, removed_trait)
    elif removed_trait:
        raise RuleError(f"“{name}” changes no trait. Leave Trait empty.")
    if option.effect is MomentumEffect.ADD_PROGRESS:
        spend = spend.copy(update={"progress": count})
    return pay_spend(roll, spend)


def pay_spend(roll: Roll, spend: MomentumSpend, *, can_use_bonus: bool = True) -> MomentumSpend:
    """Pay for `spend`, and store it on `roll` with the sources of its cost."""
    assert roll.mission, "only a roll in a mission has Momentum to spend"
    extra = get_extra_momentum(roll)
    bonus_cost = min(spend.cost, extra.bonus) if can_use_bonus else 0
    overflow_cost = min(spend.cost - bonus_cost, extra.overflow)
    pool_cost = spend.cost - bonus_cost - overflow_cost
    pool_name, pool = (
        ("Threat", roll.mission.threat) if roll.is_npc else ("Momentum", roll.mission.momentum)
    )
    if pool_cost > pool:
        available_count = pool + sum(extra)
        raise RuleError(
            f"That costs {spend.cost} {pool_name}, and there is {available_count}. Spend less."
        )
    pools.adjust_pools(roll.mission, **{pool_name.lower(): -pool_cost})
    spend = spend.copy(update={"bonus_cost": bonus_cost, "overflow_cost": overflow_cost})
    roll.momentum_banked += overflow_cost
    roll.momentum_spends = (*roll.momentum_spends, spend)
    tracks.update_progress(roll)
    return spend


def spend_extra_momentum(
    user_id: int, mission: Mission, roll: Roll | None, cost: int, reason: UserText
) -> int:
    """Pay as much of `cost` as possible outside the pool, and return that amount."""
    paid_count = min(cost, mission.momentum_overflow)
    mission.momentum_overflow -= paid_count
    if roll is None:
        return paid_count
    extra = get_extra_momentum(roll)
    # Overflow is the whole crew's, but a bonus is the roller's.
    can_use_bonus = bool(
        extra.bonus and roll.participant and permissions.can_control(roll.participant, user_id)
    )
    if roll_cost := min(cost - paid_count, sum(extra) if can_use_bonus else extra.overflow):
        pay_spend(roll, MomentumSpend(cost=roll_cost, detail=reason), can_use_bonus=can_use_bonus)
    return paid_count + roll_cost


def revert_spends(roll: Roll) -> None:
    """Refund the spends of a vetoed roll, and revert their traits."""
    assert roll.mission and roll.scene, "a vetoed roll must have a scene"
    for spend in reversed(roll.momentum_spends):
        pools.refund_momentum(roll.mission, roll, spend.cost - spend.bonus_cost)
        for text, revert_change in (
            (spend.added_trait, trait_vetoes.revert_addition),
            (spend.removed_trait, trait_vetoes.revert_removal),
        ):
            if text:
                trait = traits.create_trait(text, spend.trait_scope, roll.participant, roll.scene)
                revert_change(trait)
    roll.momentum_spends = ()


def list_changeable_traits(roll: Roll) -> list[Trait]:
    """Return the traits of the scene and of the roller, except those on a sheet."""
    containers: list[TraitContainer | None] = [roll.scene, roll.mission, roll.participant]
    return [
        trait
        for trait in traits.list_distinct_traits(filter(None, containers))
        if trait.scope is not TraitScope.SHEET
    ]


def _count_remaining(roll: Roll, option: MomentumOption) -> int | None:
    if option.max_count is None:
        return None
    spent_total = sum(spend.cost for spend in roll.momentum_spends if spend.name == option.name)
    return option.max_count - spent_total // option.cost


def _change_trait(roll: Roll, spend: MomentumSpend, removed_trait: Trait | None) -> MomentumSpend:
    """Each of a trait's points of potency counts as one trait."""
    assert roll.scene, "a roll in a mission must have a scene"
    if not (spend.detail or removed_trait):
        raise RuleError("Which trait? Type a new one under Detail, choose one to remove, or both.")
    if removed_trait:
        traits.change_potency(removed_trait, -1)
    added_trait = (removed_trait or Trait(roll.scene, EMPTY_TEXT))._replace(
        text=traits.split_potency(spend.detail)[0]
    )
    if added_trait.text:
        traits.require_capacity(added_trait)
        traits.change_potency(added_trait, 1)
    removed_text = traits.split_potency(removed_trait.text)[0] if removed_trait else EMPTY_TEXT
    trait_fields = {
        "detail": EMPTY_TEXT,
        "added_trait": added_trait.text,
        "removed_trait": removed_text,
        "trait_scope": added_trait.scope,
    }
    return spend.copy(update=trait_fields)
