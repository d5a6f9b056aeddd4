"""Applying a roll's score to the pools, to its track and to the other side of its contest.

In a contest, the defence rolls first, and its successes are the Difficulty of the attack.
"""
from bot.models import Roll, UserText
from bot.models.rolls import set_defence
from bot.rules import dice, permissions, pools, tracks, trait_vetoes
from bot.rules.errors import RuleError
from bot.rules.traits import Trait


def rescore_roll(roll: Roll, *, is_veto: bool = False) -> None:
    """Apply the difference between the roll's previous and new score. A secret roll has none."""
    if attack := roll.attack:
        _revert_lost_complications(roll)
        rescore_roll(attack, is_veto=is_veto)
        return
    roll.is_opposed = roll.has_opponent
    defence = roll.defence
    if defence:
        roll.difficulty = max(0, dice.score_roll(defence).success_count + roll.difficulty_modifier)
    _revert_lost_complications(roll)
    if roll.is_secret:
        return
    score = dice.score_roll(roll)
    _set_earnings(roll, score.momentum, is_veto)
    if defence:
        shortfall = (roll.difficulty or 0) - score.success_count
        _set_earnings(defence, 0 if score.is_passed else shortfall, is_veto)
    tracks.update_progress(roll)


def has_succeeded(roll: Roll) -> bool:
    """Return whether the roll passed without a cost, or is a defence that won."""
    if roll.is_secret or roll.is_vetoed:
        return False
    if roll.is_opposed:
        return roll.momentum_earned > 0
    score = dice.score_roll(roll)
    return bool(score.is_passed) and not score.is_at_cost


def can_oppose(roll: Roll) -> bool:
    return roll.difficulty is None and not (roll.is_opposed or roll.is_secret or roll.is_vetoed)


def require_opposable_roll(roll: Roll) -> None:
    permissions.require_modifiable_target(roll)
    if not can_oppose(roll):
        reason = "is already opposed" if roll.is_opposed else "has a Difficulty"
        raise RuleError(f"That roll {reason}. A defender rolls first, with no Difficulty.")


def begin_contest(attack: Roll, defence: Roll, difficulty_modifier: int) -> None:
    require_opposable_roll(defence)
    if defence.scene and attack.scene is not defence.scene:
        raise RuleError("Only someone in that roll's scene can oppose it. Oppose it from there.")
    is_same_npc = attack.is_npc and defence.is_npc and attack.roller_name == defence.roller_name
    if is_same_npc or (attack.participant and attack.participant is defence.participant):
        raise RuleError(f"{attack.roller_name} made that roll. Somebody else can oppose it.")
    set_defence(attack, defence)
    attack.difficulty_modifier = difficulty_modifier


def end_contest(vetoed_roll: Roll) -> None:
    """Remove a vetoed roll from its contest. The other roll is left without a Difficulty."""
    if vetoed_roll.is_opposed:
        vetoed_roll.is_opposed = False
        for attack in list(vetoed_roll.attacks):
            set_defence(attack, None)
            attack.difficulty = None
            rescore_roll(attack, is_veto=True)
    elif defence := vetoed_roll.defence:
        set_defence(vetoed_roll, None)
        _set_earnings(defence, 0, is_veto=True)


def create_complication_trait(roll: Roll, text: UserText) -> Trait:
    """An NPC's traits are secret, so its complication goes to the scene."""
    assert roll.scene, "a roll in a mission must have a scene"
    return Trait(roll.participant if roll.participant and not roll.is_npc else roll.scene, text)


def truncate_complication_traits(roll: Roll, max_count: int) -> None:
    for text in roll.complication_traits[max_count:]:
        trait_vetoes.revert_addition(create_complication_trait(roll, text))
    roll.complication_traits = roll.complication_traits[:max_count]


def _set_earnings(roll: Roll, momentum_earned: int, is_veto: bool) -> None:
    if is_veto and roll.mission:
        pools.revert_earnings(roll.mission, roll, momentum_earned)
    else:
        pools.bank_momentum(roll, momentum_earned)


def _revert_lost_complications(roll: Roll) -> None:
    """A re-roll can remove a complication that was already bought off or made a trait."""
    if roll.complication_traits:
        truncate_complication_traits(roll, max(0, dice.score_roll(roll).complication_count))
    if roll.mission and roll.bought_off_count:
        excess_count = max(0, -dice.score_roll(roll).complication_count)
        roll.bought_off_count -= excess_count
        pools.adjust_pools(roll.mission, threat=-pools.get_buy_off_threat(roll, excess_count))
