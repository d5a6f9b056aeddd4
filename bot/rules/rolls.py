"""Making a roll, and modifying it by re-roll, new Difficulty, reveal or veto."""
from dataclasses import dataclass
from random import Random
from typing import Collection

from bot.models import Belief, Die, Effect, Participant, Roll, Spend, Track, UserText
from bot.models.rolls import (
    find_latest_roll,
    list_spends_awaiting_roll,
    set_awaiting_roll,
    set_latest_roll,
)
from bot.models.scenes import list_open_scenes
from bot.models.user_text import EMPTY_TEXT
from bot.rules import (
    dice,
    momentum_spends,
    permissions,
    pools,
    scoring,
    spends,
    stat_constraints,
    tracks,
)
from bot.rules.errors import RuleError
from bot.rules.pools import Payment
from bot.rules.rulesets import get_ruleset
from bot.rules.stats import Target


@dataclass(frozen=True)
class RollOptions:
    difficulty: int | None = None
    bought_count: int = 0
    free_count: int = 0
    payment: Payment = Payment.MOMENTUM
    complication_range: int = 1
    bonus_momentum: int = 0
    is_secret: bool = False
    # The roll to oppose. `difficulty` is then added to its successes.
    defence: Roll | None = None
    track: Track | None = None
    # The Quality of the asset that is used on `track`.
    quality: int = 0


def roll_dice(
    roll: Roll, target: Target, options: RollOptions, random: Random, belief: Belief | None = None
) -> None:
    """Complete a `roll` whose roller and scene are set. A `belief` spends a point to set a die."""
    roll.stats_label, roll.stat = target.label, target.stat
    roll.target_number, roll.critical_threshold = target.number, target.critical_threshold
    roll.second_rating = target.second_rating
    roll.difficulty, roll.free_dice_count = options.difficulty, options.free_count
    roll.bonus_momentum, roll.is_secret = options.bonus_momentum, options.is_secret
    if options.defence:
        scoring.begin_contest(roll, options.defence, options.difficulty or 0)
    if track := options.track:
        roll.track, roll.progress_modifier = track, options.quality - track.resistance
        if roll.difficulty is None:
            roll.difficulty = track.difficulty
    roll.complication_threshold = dice.get_complication_threshold(options.complication_range)
    cost = dice.calculate_dice_cost(options.bought_count, options.free_count)
    if roll.participant:
        _begin_test(roll.participant, roll)
    if roll.mission:
        pools.pay_for_dice(roll.mission, roll, cost, options.payment)
        roll.mission.assign_changed(momentum_overflow=0)
    if belief and find_dice_spend(roll):
        raise RuleError(
            "An earlier spend already sets a die in this roll, and once is the limit. "
            "Roll again without determination, and that die is set."
        )
    if belief:
        _spend_on_dice(roll, Effect.SET_DIE, belief)
    set_dice = [Die(1, is_set=True)] if find_dice_spend(roll) else []
    rolled_count = dice.BASE_DICE_COUNT + options.bought_count - len(set_dice)
    roll.dice = (*set_dice, *(Die(dice.roll_d20(random)) for _ in range(rolled_count)))
    scoring.rescore_roll(roll)


def list_active_spends(roll: Roll) -> list[Spend]:
    return [spend for spend in roll.spends if not spend.is_vetoed]


def find_dice_spend(roll: Roll) -> Spend | None:
    for spend in list_active_spends(roll):
        if spend.effect in spends.DICE_EFFECTS:
            return spend
    return None


def require_no_dice_spend(roll: Roll) -> None:
    if find_dice_spend(roll):
        raise RuleError(
            "Determination has already gone on these dice, and once is the limit. "
            "A talent can still grant a free re-roll."
        )


def list_free_reroll_indexes(roll: Roll) -> list[int]:
    """Return the indexes of the dice that a talent can still re-roll."""
    can_repeat = get_ruleset(roll).can_free_reroll_repeat
    return [
        index
        for index, die in enumerate(roll.dice)
        if not (roll.free_reroll_talent or die.is_set) and (can_repeat or not die.previous_faces)
    ]


def has_remaining_reroll(roll: Roll) -> bool:
    return bool(list_free_reroll_indexes(roll) or (roll.mission and not find_dice_spend(roll)))


def authorize_reroll(user_id: int, roll: Roll) -> None:
    participant = roll.participant
    permissions.require_roll_control(roll, user_id, "re-roll")
    permissions.require_modifiable_target(roll)
    if participant and find_latest_roll(participant, roll.scene) is not roll:
        raise RuleError(
            f"{roll.roller_name} has rolled since. Only the latest roll can be re-rolled."
        )
    if participant and (error := stat_constraints.get_open_offer_error(participant, roll.stat)):
        raise RuleError(error)
    if not has_remaining_reroll(roll):
        raise RuleError("This roll has had all its re-rolls. The result stands.")


def list_reroll_beliefs(roll: Roll) -> list[Belief]:
    """Return the beliefs that can support a paid re-roll."""
    participant = roll.participant
    if not participant or find_dice_spend(roll):
        return []
    if not pools.can_spend_point(participant.mission, participant):
        return []
    return [
        belief
        for belief in spends.list_applicable_beliefs(participant)
        if not spends.get_support_error(participant, belief, roll)
    ]


def reroll_dice(
    user_id: int,
    roll: Roll,
    indexes: Collection[int],
    random: Random,
    belief: Belief | None = None,
    talent: UserText = EMPTY_TEXT,
) -> None:
    """Re-roll the dice at `indexes`, either for a point on `belief` or for free with `talent`."""
    authorize_reroll(user_id, roll)
    rolled_indexes = {index for index, die in enumerate(roll.dice) if not die.is_set}
    if not indexes or not rolled_indexes.issuperset(indexes):
        raise RuleError("Choose at least one rolled die. A set die is never re-rolled.")
    if bool(belief) == bool(talent):
        raise RuleError(
            f"Give either a {get_ruleset(roll).belief_noun}, to spend Determination, "
            "or a talent that grants a free re-roll."
        )
    if belief:
        _spend_on_dice(roll, Effect.REROLL, belief).previous_dice = roll.dice
    elif roll.free_reroll_talent:
        raise RuleError(f"This roll has had its one free re-roll, from {roll.free_reroll_talent}.")
    elif not set(indexes).issubset(list_free_reroll_indexes(roll)):
        raise RuleError("A free re-roll takes no die that was already re-rolled. Choose others.")
    else:
        roll.free_reroll_talent = talent
    roll.dice = tuple(
        Die(dice.roll_d20(random), previous_faces=(*die.previous_faces, die.face))
        if index in indexes
        else die
        for index, die in enumerate(roll.dice)
    )
    scoring.rescore_roll(roll)


def authorize_gm_change(user_id: int, target: Roll | Spend, action: str) -> None:
    if target.mission is None:
        raise RuleError("That roll was made away from the table, so it has no GM. Roll it again.")
    permissions.require_gm(target.mission, user_id, action)
    permissions.require_modifiable_target(target)


def set_difficulty(user_id: int, roll: Roll, difficulty: int) -> None:
    authorize_gm_change(user_id, roll, "set the Difficulty")
    if roll.has_opponent:
        raise RuleError("A defence has no Difficulty. Set it on the roll that opposes this one.")
    if roll.defence:
        roll.difficulty_modifier = difficulty - dice.score_roll(roll.defence).success_count
    roll.difficulty = difficulty
    scoring.rescore_roll(roll)


def reveal_roll(user_id: int, roll: Roll) -> None:
    """Make the roll public, and apply its result. This is possible after its scene has ended."""
    permissions.require_visible_roll(roll, user_id)
    if roll.mission:
        permissions.require_running_mission(roll.mission)
    if roll.is_vetoed or not roll.is_secret:
        raise RuleError(f"That roll is already {'vetoed' if roll.is_vetoed else 'revealed'}.")
    roll.is_secret = False
    scoring.rescore_roll(roll)


def veto_roll(user_id: int, roll: Roll) -> None:
    authorize_gm_change(user_id, roll, "veto")
    revert_roll(roll)


def veto_spend(user_id: int, spend: Spend) -> None:
    authorize_gm_change(user_id, spend, "veto")
    with pools.record_carry_changes(spend.mission, spend):
        _revert_spend(spend)


def _revert_spend(spend: Spend) -> None:
    roll = spend.roll
    if roll and spend.effect is Effect.SET_DIE:
        # A set die has no previous face to restore, so the whole roll is reverted.
        revert_roll(roll)
        return
    spends.refund_spend(spend)
    if roll and spend.effect is Effect.REROLL:
        # Restoring the dice also discards a later free re-roll, so that becomes available again.
        if not any(die.previous_faces for die in spend.previous_dice):
            roll.free_reroll_talent = EMPTY_TEXT
        roll.dice = spend.previous_dice
        scoring.rescore_roll(roll, is_veto=True)


def revert_roll(roll: Roll) -> None:
    """Mark the roll as vetoed, and refund its costs."""
    assert roll.mission, "a vetoed roll must have a mission"
    participant = roll.participant
    if participant and roll.stat_constraints and find_latest_roll(participant, roll.scene) is roll:
        # The test can be repeated under the same constraints.
        open_numbers = {scene.number for scene in list_open_scenes(roll.mission)}
        entries = (entry for entry in roll.stat_constraints if entry.scene_number in open_numbers)
        stat_constraints.add_constraints(participant, entries)
    roll.is_vetoed = True
    with pools.record_carry_changes(roll.mission, roll):
        if spend := find_dice_spend(roll):
            spends.refund_spend(spend)
        momentum_spends.revert_spends(roll)
        pools.revert_pool_changes(roll.mission, roll)
        scoring.end_contest(roll)
    scoring.truncate_complication_traits(roll, 0)
    tracks.update_progress(roll)


def reinstate_roll(roll: Roll) -> None:
    """Invert `revert_roll` for a roll that has no spends."""
    assert roll.mission and roll.participant, "only a participant's roll can be reinstated"
    roll.is_vetoed = False
    for entry in roll.stat_constraints:
        stat_constraints.remove_constraint(roll.participant, entry.answer_number)
    pools.reapply_costs(roll.mission, roll)
    scoring.rescore_roll(roll, is_veto=True)


def _begin_test(participant: Participant, roll: Roll) -> None:
    permissions.require_active_participant(participant)
    roll.stat_constraints = stat_constraints.consume_constraints(participant, roll.stat)
    set_latest_roll(participant, roll)
    if stat_constraints.find_constraint(roll, roll.stat) in stat_constraints.NO_SPEND_CONSTRAINTS:
        return
    for spend in list_spends_awaiting_roll(participant):
        # A set die belongs to its scene, whereas the test at hand follows the character.
        is_in_scope = spend.scene is roll.scene or spend.effect is not Effect.SET_DIE
        if spend.stat == roll.stat and is_in_scope:
            spend.roll = roll
            set_awaiting_roll(participant, spend, False)


def _spend_on_dice(roll: Roll, effect: Effect, belief: Belief) -> Spend:
    if roll.scene is None:
        mission_noun = get_ruleset(roll).mission_noun
        raise RuleError(f"Determination is spent at the table. Join the {mission_noun} first.")
    require_no_dice_spend(roll)
    return spends.create_spend(roll.scene, roll.participant, effect, belief, roll)
