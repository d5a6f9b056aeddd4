"""Spending Determination without rolling, and vetoing a spend."""
from bot.events.rolls import DeterminationSpent, SpendReleased, SpendVetoed
from bot.models import Belief, Character, Effect, Participant, Roll, Spend, UserText
from bot.models.rolls import TraitScope, find_latest_roll
from bot.rules import limits, permissions, pools, rolls, sheet_diffs, spends, traits
from bot.rules.errors import RuleError
from bot.rules.matching import create_plain_option, resolve_query
from bot.rules.rulesets import RULESETS, get_ruleset
from bot.rules.text import normalize_text
from bot.service.sheet_log import log_in_other_mission
from bot.service.unit_of_work import UnitOfWork


def resolve_benefit(participant: Participant, query: str) -> Effect:
    benefits = get_ruleset(participant.mission).benefits
    return resolve_query(
        query, list(benefits), lambda effect: create_plain_option(benefits[effect]), "benefit"
    )


def can_match_reroll(benefit_query: str) -> bool:
    """Return whether `benefit_query` can resolve to a re-roll in any ruleset, without a query."""
    return any(
        create_plain_option(benefit).matches_partially(normalize_text(benefit_query))
        for ruleset in RULESETS.values()
        if (benefit := ruleset.benefits.get(Effect.REROLL))
    )


def find_reroll_target(
    uow: UnitOfWork, participant: Participant, benefit_query: str, belief_query: str | None
) -> tuple[Roll, Belief | None] | None:
    """If the spend is a re-roll of the bot's dice, return that roll and the named belief."""
    permissions.require_control(participant, uow.user_id, "spend for them")
    is_reroll = resolve_benefit(participant, benefit_query) is Effect.REROLL
    roll = find_latest_roll(participant, uow.find_scene(participant.mission)) if is_reroll else None
    if roll is None:
        return None
    rolls.require_no_dice_spend(roll)
    pools.require_point(participant.mission, participant)
    belief = spends.resolve_applicable_belief(participant, belief_query) if belief_query else None
    if belief and (error := spends.get_support_error(participant, belief, roll)):
        raise RuleError(error)
    return roll, belief


def spend_determination(
    uow: UnitOfWork,
    participant: Participant,
    benefit_query: str,
    belief_query: str | None = None,
    detail: str | None = None,
    trait_query: str | None = None,
    is_lasting: bool | None = None,
) -> Spend:
    permissions.require_control(participant, uow.user_id, "spend for them")
    spend = spends.spend_determination(
        participant,
        uow.get_or_open_scene(participant.mission),
        resolve_benefit(participant, benefit_query),
        spends.resolve_applicable_belief(participant, belief_query) if belief_query else None,
        uow.accept_optional_text(detail, limits.DETAIL),
        _resolve_declarable_trait(uow, participant, trait_query) if trait_query else None,
        is_lasting,
    )
    uow.add_model(spend).user_id = uow.user_id
    uow.record_event(create_spend_event(spend), participant.mission, participant.character)
    return spend


def list_declarable_traits(uow: UnitOfWork, participant: Participant) -> list[traits.Trait]:
    """Return the participant's traits, and those of the scene that the user can read."""
    mission = participant.mission
    audience = uow.get_user_audience(mission)
    shared_traits = traits.list_distinct_traits(filter(None, (uow.find_scene(mission), mission)))
    readable_traits = (trait for trait in shared_traits if audience.can_read(trait.text))
    return [*traits.list_distinct_traits([participant]), *readable_traits]


def release_spend(uow: UnitOfWork, spend_id: int) -> Spend:
    spend = uow.spends.get_by_id(spend_id)
    spends.release_spend(uow.user_id, spend)
    event = SpendReleased(
        ruleset_key=spend.mission.ruleset_key,
        character_name=_get_spender_name(spend),
        effect=spend.effect,
    )
    uow.record_event(event, spend.mission, _find_spender(spend))
    return spend


def veto_spend(uow: UnitOfWork, spend_id: int) -> Spend:
    spend = uow.spends.get_by_id(spend_id)
    character = _find_spender(spend)
    is_declaration = spend.effect is Effect.DECLARE_TRAIT
    old_sheet = sheet_diffs.create_snapshot(character) if character and is_declaration else None
    rolls.veto_spend(uow.user_id, spend)
    is_secret = spend.roll is not None and spend.roll.is_secret and spend.effect is Effect.REROLL
    uow.record_event(create_veto_event(spend), spend.mission, character, is_secret=is_secret)
    if character and old_sheet:
        log_in_other_mission(uow, character, old_sheet)
    return spend


def create_spend_event(spend: Spend) -> DeterminationSpent:
    return DeterminationSpent(
        ruleset_key=spend.mission.ruleset_key,
        character_name=_get_spender_name(spend),
        effect=spend.effect,
        belief_text=spend.belief_text,
        detail=spend.detail,
        removed_trait=spend.removed_trait,
        added_trait_scope=_filter_shared_scope(spend.added_trait_scope),
        removed_trait_scope=_filter_shared_scope(spend.removed_trait_scope),
    )


def create_veto_event(spend: Spend) -> SpendVetoed:
    return SpendVetoed(
        ruleset_key=spend.mission.ruleset_key,
        character_name=_get_spender_name(spend),
        effect=spend.effect,
    )


def _resolve_declarable_trait(
    uow: UnitOfWork, participant: Participant, query: str
) -> traits.Trait:
    candidates = list_declarable_traits(uow, participant)
    return resolve_query(query, candidates, traits.create_trait_option, "trait")


def _filter_shared_scope(scope: TraitScope | None) -> TraitScope | None:
    return scope if scope in (TraitScope.SCENE, TraitScope.MISSION) else None


def _find_spender(spend: Spend) -> Character | None:
    return spend.participant.character if spend.participant else None


def _get_spender_name(spend: Spend) -> UserText:
    if spend.participant:
        return spend.participant.character.attributed_name
    assert spend.roll, "a spend with no participant must have a roll"
    return spend.roll.roller_name
