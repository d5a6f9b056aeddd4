"""Assisting a roll, and the price of a further assistant."""
from random import Random

from bot.models import Assist, Participant, Roll, UserText
from bot.rules import dice, limits, permissions, pools, scoring, stat_constraints, turn_orders
from bot.rules.errors import RuleError
from bot.rules.pools import Payment
from bot.rules.rulesets import get_ruleset
from bot.rules.stats import Target


def authorize_assist(user_id: int, roll: Roll) -> None:
    permissions.require_modifiable_target(roll)
    permissions.require_public_roll(roll)
    if roll.mission:
        permissions.require_player_or_gm(roll.mission, user_id, "assist")
    if len(roll.assists) >= limits.MAX_ASSISTS:
        raise RuleError(f"This roll has {limits.MAX_ASSISTS} assists, and takes no more.")


def can_assist(participant: Participant, roll: Roll) -> bool:
    assistant_ids = [assist.character_id for assist in roll.assists]
    return participant is not roll.participant and participant.character.id not in assistant_ids


def can_ship_assist(roll: Roll) -> bool:
    return get_ruleset(roll).has_ships and not any(assist.is_ship for assist in roll.assists)


def get_next_assist_cost(roll: Roll) -> int:
    """Return the price of another assistant that is not a ship."""
    is_further = any(not assist.is_ship for assist in roll.assists)
    return get_ruleset(roll).further_assistant_cost if roll.mission and is_further else 0


def add_assist(
    user_id: int,
    roll: Roll,
    assistant: Participant | UserText,
    target: Target,
    random: Random,
    *,
    is_ship: bool = False,
    payment: Payment = Payment.BOTH,
) -> None:
    """Roll one die for `assistant`, which is a name if it has no sheet."""
    authorize_assist(user_id, roll)
    if isinstance(assistant, Participant):
        _begin_assist(user_id, roll, assistant, target)
        name, character_id = (
            assistant.character.attribute_name(roll.location),
            assistant.character.id,
        )
    else:
        _authorize_sheetless_assist(user_id, roll, is_ship)
        name, character_id = assistant, None
    pool_changes = (0, 0)
    if roll.mission and not is_ship:
        pool_changes = pools.pay_cost(
            roll.mission,
            get_next_assist_cost(roll),
            payment,
            is_npc=roll.is_npc,
            advice="Pay for the further assistant with Threat.",
        )
    numbers = (target.number, target.critical_threshold, dice.roll_d20(random))
    roll.assists = (
        *roll.assists,
        Assist(name, user_id, character_id, *numbers, is_ship, *pool_changes),
    )
    scoring.rescore_roll(roll)


def _begin_assist(user_id: int, roll: Roll, assistant: Participant, target: Target) -> None:
    permissions.require_control(assistant, user_id, "assist for them")
    permissions.require_active_participant(assistant)
    if not can_assist(assistant, roll):
        raise RuleError(
            f"{assistant.character.name} already has a part in this roll. Somebody else can assist."
        )
    stat_constraints.consume_constraints(assistant, target.stat, is_assist=True)
    if roll.scene:
        turn_orders.use_turn_for_assist(roll.scene, assistant)


def _authorize_sheetless_assist(user_id: int, roll: Roll, is_ship: bool) -> None:
    if is_ship:
        if not can_ship_assist(roll):
            raise RuleError("The ship has already assisted this roll. Somebody else can assist.")
        return
    has_assisted = any(
        assist.user_id == user_id and not (assist.character_id or assist.is_ship)
        for assist in roll.assists
    )
    if has_assisted and not (roll.mission and permissions.is_gm(roll.mission, user_id)):
        raise RuleError("You have already added a die to this roll. Somebody else can assist.")
