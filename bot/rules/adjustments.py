"""Adjusting a roll without rolling again: its focus, its complications, or success at a cost."""
from enum import Enum

from bot.models import Roll, UserText
from bot.models.user_text import EMPTY_TEXT
from bot.rules import dice, permissions, pools, scoring, traits
from bot.rules.errors import RuleError


class Adjustment(str, Enum):
    ADD_FOCUS = "add_focus"
    REMOVE_FOCUS = "remove_focus"
    BUY_OFF = "buy_off"
    CONVERT_TO_TRAIT = "convert_to_trait"
    CONVERT_TO_THREAT = "convert_to_threat"
    SUCCEED_AT_COST = "succeed_at_cost"


_GM_ADJUSTMENTS = (
    Adjustment.CONVERT_TO_TRAIT,
    Adjustment.CONVERT_TO_THREAT,
    Adjustment.SUCCEED_AT_COST,
)


def list_adjustments(roll: Roll) -> list[Adjustment]:
    """Return the adjustments that apply to `roll` now, for any user."""
    score, is_at_table = dice.score_roll(roll), roll.mission and not roll.is_secret
    has_complication = is_at_table and score.complication_count > len(roll.complication_traits)
    conditions = {
        Adjustment.ADD_FOCUS: (roll.second_rating or 0) > roll.critical_threshold,
        Adjustment.REMOVE_FOCUS: roll.critical_threshold > 1,
        # The cost of a success cannot be bought off.
        Adjustment.BUY_OFF: has_complication and score.complication_count > score.is_at_cost,
        Adjustment.CONVERT_TO_TRAIT: has_complication,
        Adjustment.CONVERT_TO_THREAT: has_complication and not roll.is_npc,
        Adjustment.SUCCEED_AT_COST: is_at_table and score.is_passed is False,
    }
    return [adjustment for adjustment, is_met in conditions.items() if is_met]


def list_permitted_adjustments(user_id: int, roll: Roll) -> list[Adjustment]:
    permissions.require_roll_control(roll, user_id, "adjust that roll")
    permissions.require_modifiable_target(roll)
    is_gm = roll.mission and permissions.is_gm(roll.mission, user_id)
    adjustments = [
        adjustment
        for adjustment in list_adjustments(roll)
        if is_gm or adjustment not in _GM_ADJUSTMENTS
    ]
    if not adjustments:
        raise RuleError("There is nothing for you to adjust on this roll. The result stands.")
    return adjustments


def adjust_roll(
    user_id: int, roll: Roll, adjustment: Adjustment, trait_text: UserText = EMPTY_TEXT
) -> None:
    """`trait_text` names a complication that becomes a trait, or the cost of a success."""
    if adjustment not in list_permitted_adjustments(user_id, roll):
        raise RuleError("That no longer applies to this roll. Press Adjust again.")
    if adjustment is Adjustment.CONVERT_TO_TRAIT and not trait_text:
        raise RuleError("What goes wrong? Type it under Trait.")
    if trait_text and adjustment not in (Adjustment.CONVERT_TO_TRAIT, Adjustment.SUCCEED_AT_COST):
        raise RuleError("That adjustment makes no trait. Leave Trait empty.")
    match adjustment:
        case Adjustment.ADD_FOCUS:
            roll.critical_threshold = roll.second_rating or 1
        case Adjustment.REMOVE_FOCUS:
            roll.critical_threshold = 1
        case Adjustment.BUY_OFF | Adjustment.CONVERT_TO_THREAT:
            assert roll.mission, "only a roll in a mission has complications to exchange"
            pools.change_threat(roll.mission, pools.get_buy_off_threat(roll, 1))
            roll.bought_off_count += 1
        case Adjustment.SUCCEED_AT_COST:
            roll.is_success_at_cost = True
    if trait_text:
        traits.append_trait(scoring.create_complication_trait(roll, trait_text))
        roll.complication_traits = (*roll.complication_traits, trait_text)
    scoring.rescore_roll(roll)
