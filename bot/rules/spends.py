"""Spending Determination, and refunding a vetoed spend."""

from bot.models import Belief, Effect, Participant, Roll, Scene, Spend, UserText
from bot.models.missions import BorrowedTalent
from bot.models.rolls import (
    TraitScope,
    find_awaiting_die_spend,
    find_latest_roll,
    list_active_declarations,
    set_awaiting_roll,
)
from bot.models.user_text import EMPTY_TEXT
from bot.rules import permissions, pools, stat_constraints, trait_vetoes, traits, turn_orders
from bot.rules.beliefs import resolve_belief
from bot.rules.errors import RuleError
from bot.rules.rulesets import get_ruleset
from bot.rules.text import contains_text
from bot.rules.traits import Trait

DICE_EFFECTS = (Effect.SET_DIE, Effect.REROLL)


def list_applicable_beliefs(participant: Participant) -> list[Belief]:
    """Return the character's beliefs and, unless it is an NPC, the mission's Directives."""
    character, mission = participant.character, participant.mission
    has_directives = get_ruleset(mission).directive_kinds and not character.is_npc
    return [*character.beliefs, *(mission.directives if has_directives else ())]


def list_die_setting_beliefs(participant: Participant) -> list[Belief]:
    """Return the beliefs with which the participant can pay to set a die in a new roll."""
    if not pools.can_spend_point(participant.mission, participant):
        return []
    return [
        belief
        for belief in list_applicable_beliefs(participant)
        if not get_support_error(participant, belief, None)
    ]


def resolve_applicable_belief(participant: Participant, query: str) -> Belief:
    noun = get_ruleset(participant.mission).belief_noun
    return resolve_belief(query, list_applicable_beliefs(participant), noun)


def list_borrowed_talents(participant: Participant, scene: Scene) -> list[UserText]:
    talents = participant.borrowed_talents
    return [talent.text for talent in talents if talent.scene_number == scene.number]


def find_related_roll(
    participant: Participant, scene: Scene | None, belief: Belief, effect: Effect | None
) -> Roll | None:
    """Return the existing roll that a spend with a non-dice `effect` belongs to."""
    roll = (
        find_latest_roll(participant, scene) if belief.stat and effect not in DICE_EFFECTS else None
    )
    return roll if roll and roll.stat == belief.stat else None


def get_support_error(participant: Participant, belief: Belief, roll: Roll | None) -> str | None:
    """Return the reason why `belief` cannot support a spend on `roll`, or on the next if None."""
    if belief.is_crossed_out:
        return f"“{belief.text}” is crossed out, so it supports no spend. Choose another."
    if roll and belief.stat != roll.stat:
        return (
            f"This test uses {roll.stat}, so only a {roll.stat} statement can support it. "
            f"Name that, or test {belief.stat}."
        )
    return stat_constraints.get_spend_error(participant, belief.stat, roll)


def create_spend(
    scene: Scene,
    participant: Participant | None,
    effect: Effect,
    belief: Belief | None,
    roll: Roll | None,
) -> Spend:
    """Validate and deduct one point. Every spend is created here."""
    mission = scene.mission
    ruleset = get_ruleset(mission)
    if effect not in ruleset.benefits:
        raise RuleError(f"{ruleset.name} has no such benefit. /help lists what a point buys.")
    if belief is None and effect is not Effect.USE_TALENT:
        raise RuleError(
            f"{ruleset.benefits[effect]} needs a {ruleset.belief_noun}. Name one under belief."
        )
    if participant and belief and (error := get_support_error(participant, belief, roll)):
        raise RuleError(error)
    pools.spend_point(mission, participant)
    spend = Spend(mission=mission, participant=participant, scene=scene, effect=effect)
    if belief:
        spend.stat, spend.belief_text = belief.stat, belief.text
    if participant:
        participant.has_acted = True
    if roll:
        roll.spends.append(spend)
    return spend


def spend_determination(
    participant: Participant,
    scene: Scene,
    effect: Effect,
    belief: Belief | None,
    detail: UserText = EMPTY_TEXT,
    removed_trait: Trait | None = None,
    is_lasting: bool | None = None,
) -> Spend:
    """Spend a point without rolling. `detail` is a talent or a new trait, depending on `effect`."""
    permissions.require_active_participant(participant)
    _validate_arguments(participant, scene, effect, detail, removed_trait)
    if (
        belief
        and effect in DICE_EFFECTS
        and find_awaiting_die_spend(participant, scene, belief.stat)
    ):
        raise RuleError(
            f"{participant.character.name}'s next roll already has a set die, and once is the "
            "limit. Use /roll, or press Rolled elsewhere on that spend."
        )
    roll = find_related_roll(participant, scene, belief, effect) if belief else None
    spend = create_spend(scene, participant, effect, belief, roll)
    if effect is Effect.DECLARE_TRAIT:
        spend.added_trait_scope = _select_declared_scope(removed_trait, is_lasting)
        detail = _apply_declared_potency(spend, detail, removed_trait)
    spend.detail = detail
    if effect is Effect.BORROW_TALENT:
        participant.borrowed_talents = (
            *participant.borrowed_talents,
            BorrowedTalent(detail, scene.number),
        )
    if removed_trait:
        spend.removed_trait = removed_trait.text
        spend.removed_trait_scope = removed_trait.scope
        traits.remove_trait(removed_trait)
    if effect is Effect.DECLARE_TRAIT and detail:
        traits.add_trait(_get_added_trait(spend))
    if effect is Effect.EXTRA_ACTION:
        turn_orders.set_extra_action(scene, participant, True)
    if roll is None:
        _defer_to_next_roll(participant, spend)
    return spend


def release_spend(user_id: int, spend: Spend) -> None:
    """Detach `spend` from the next roll, because its dice were rolled without the bot."""
    if spend.participant:
        permissions.require_control(spend.participant, user_id, "say where it was rolled")
    permissions.require_modifiable_target(spend)
    if not (spend.participant and spend.is_awaiting_roll):
        raise RuleError("That spend no longer waits for a roll.")
    set_awaiting_roll(spend.participant, spend, False)


def refund_spend(spend: Spend) -> None:
    """Refund the point and revert the effect on the character. The caller restores any dice."""
    with pools.record_carry_changes(spend.mission, spend):
        pools.refund_point(spend.mission, spend.participant)
    if participant := spend.participant:
        _revert_effect(participant, spend)
    spend.is_vetoed = True


def revert_added_trait(trait: Trait, declarations: list[Spend]) -> Spend | None:
    """Remove `trait`. If one of `declarations` has removed it already, unlink and return that."""
    for declaration in declarations if isinstance(trait.container, Participant) else ():
        if _get_removed_trait(declaration) == trait:
            declaration.removed_trait = EMPTY_TEXT
            return declaration
    if trait.scope is TraitScope.SHEET:
        traits.remove_trait(trait)
    else:
        trait_vetoes.revert_addition(trait)
    return None


def _defer_to_next_roll(participant: Participant, spend: Spend) -> None:
    # A spend on another stat starts another test, so the previous one was rolled elsewhere.
    if spend.stat:
        stat_constraints.clear_other_requirements(participant, spend.stat)
    if spend.effect is Effect.SET_DIE or (spend.stat and spend.effect not in DICE_EFFECTS):
        set_awaiting_roll(participant, spend, True)


def _revert_effect(participant: Participant, spend: Spend) -> None:
    if spend.effect is Effect.BORROW_TALENT:
        participant.borrowed_talents = tuple(
            talent
            for talent in participant.borrowed_talents
            if talent != (spend.detail, spend.scene.number)
        )
    if spend.effect is Effect.DECLARE_TRAIT:
        _revert_declaration(participant, spend)
    if spend.effect is Effect.EXTRA_ACTION:
        turn_orders.set_extra_action(spend.scene, participant, False)
    if spend.is_awaiting_roll:
        set_awaiting_roll(participant, spend, False)


def _revert_declaration(participant: Participant, spend: Spend) -> None:
    """Revert the trait change, and update later declarations as if it had never been made."""
    declarations = list_active_declarations(participant)
    later_declarations = declarations[declarations.index(spend) + 1 :]
    added_trait = _get_added_trait(spend)
    if spend.detail and (successor := revert_added_trait(added_trait, later_declarations)):
        successor.removed_trait = spend.removed_trait
        successor.removed_trait_scope = spend.removed_trait_scope
    elif spend.removed_trait:
        other_declarations = [other for other in declarations if other is not spend]
        _revert_removed_trait(_get_removed_trait(spend), other_declarations)


def _revert_removed_trait(trait: Trait, other_declarations: list[Spend]) -> None:
    if not isinstance(trait.container, Participant):
        trait_vetoes.revert_removal(trait)
    # An identical trait that another declaration added is a second copy, with its own veto.
    elif trait in map(_get_added_trait, other_declarations):
        traits.append_trait(trait)
    elif not trait_vetoes.consume_carry(trait):
        traits.restore_trait(trait)


def _select_declared_scope(removed_trait: Trait | None, is_lasting: bool | None) -> TraitScope:
    """By default, a changed scene trait keeps its scope, and any other goes on the sheet."""
    if is_lasting is False:
        return TraitScope.SCENE
    if removed_trait and not isinstance(removed_trait.container, Participant):
        return TraitScope.MISSION if is_lasting else removed_trait.scope
    return TraitScope.SHEET


def _apply_declared_potency(
    spend: Spend, detail: UserText, removed_trait: Trait | None
) -> UserText:
    """Return the trait to add. A change keeps its potency, and a removal lowers it by 1."""
    if removed_trait is None:
        return traits.append_potency(detail, 1)
    _, potency = traits.split_potency(removed_trait.text)
    if detail or potency == 1:
        return traits.append_potency(detail, potency)
    spend.added_trait_scope = removed_trait.scope
    return traits.append_potency(removed_trait.text, potency - 1)


def _get_added_trait(spend: Spend) -> Trait:
    scope = spend.added_trait_scope or TraitScope.SHEET
    return traits.create_trait(spend.detail, scope, spend.participant, spend.scene)


def _get_removed_trait(spend: Spend) -> Trait:
    scope = spend.removed_trait_scope or TraitScope.SHEET
    return traits.create_trait(spend.removed_trait, scope, spend.participant, spend.scene)


def _validate_arguments(
    participant: Participant, scene: Scene, effect: Effect, detail: str, removed_trait: Trait | None
) -> None:
    character = participant.character
    if effect in (Effect.BORROW_TALENT, Effect.USE_TALENT) and not detail:
        raise RuleError("Which talent? Name it under detail.")
    talents = (*character.talents, *list_borrowed_talents(participant, scene))
    if effect is Effect.BORROW_TALENT and contains_text(talents, detail):
        raise RuleError(f"{character.name} already has {detail}. Choose a talent that they lack.")
    if effect is Effect.DECLARE_TRAIT and not (detail or removed_trait):
        raise RuleError(
            "What do you declare? Give detail to create a trait, trait to remove one, "
            "or both to change one."
        )
    if removed_trait and effect is not Effect.DECLARE_TRAIT:
        raise RuleError("That benefit changes no trait. Leave trait out.")
    if effect is Effect.EXTRA_ACTION and not scene.is_in_conflict:
        raise RuleError("That works only in a conflict. The GM starts one with /scene conflict.")
