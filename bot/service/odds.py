"""The odds of a planned roll."""
from typing import NamedTuple

from bot.models import Participant
from bot.models.missions import list_participations
from bot.models.rolls import find_awaiting_die_spend
from bot.rules import odds, pools, spends, stat_constraints, stats
from bot.rules.rulesets import get_ruleset
from bot.rules.rulesets.schema import Ruleset
from bot.rules.stats import Target
from bot.service import resolvers
from bot.service.rolls import Roller, create_participant_roller, resolve_roller
from bot.service.unit_of_work import UnitOfWork


class OddsReport(NamedTuple):
    ruleset: Ruleset
    target: Target
    difficulty: int
    odds: list[odds.Odds]
    # The reason why the character cannot spend Determination on this test, if any.
    spend_error: str | None
    # True if an earlier spend sets a die in this roll.
    has_set_die: bool


def create_odds_report(
    uow: UnitOfWork, expression: str, difficulty: int, has_focus: bool, character_query: str | None
) -> OddsReport:
    is_numeric = stats.is_numeric(expression)
    if character_query:
        roller = _resolve_named_roller(uow, character_query)
    else:
        roller = resolve_roller(uow, None, requires_sheet=stats.requires_sheet(expression))
    character = None if is_numeric else roller.character
    target = stats.parse_target(roller.ruleset, expression, character, has_focus)
    return OddsReport(
        roller.ruleset,
        target,
        difficulty,
        odds.calculate_odds(target.number, target.critical_threshold, difficulty),
        _get_spend_error(roller, target.stat),
        _has_awaiting_die(uow, roller.participant, target.stat),
    )


def _resolve_named_roller(uow: UnitOfWork, query: str) -> Roller:
    character = resolvers.resolve_character(uow, query)
    participations = list_participations(character)
    participant = next((item for item in participations if uow.is_in_mission(item.mission)), None)
    if participant:
        return create_participant_roller(participant)
    return Roller(get_ruleset(character), character=character)


def _get_spend_error(roller: Roller, stat: str | None) -> str | None:
    character, participant = roller.character, roller.participant
    if character is None:
        return None
    if participant and not pools.can_spend_point(participant.mission, participant):
        resource = "too little Threat" if character.is_npc else "no Determination"
        return f"{character.name} has {resource} to spend."
    beliefs = spends.list_applicable_beliefs(participant) if participant else character.beliefs
    if not any(not belief.is_crossed_out and stat in (None, belief.stat) for belief in beliefs):
        kind = " ".join(filter(None, (stat, roller.ruleset.character_belief_kind.name)))
        return f"With no standing {kind}, this takes no Determination."
    return stat_constraints.get_spend_error(participant, stat, None) if participant else None


def _has_awaiting_die(uow: UnitOfWork, participant: Participant | None, stat: str | None) -> bool:
    if participant is None or not participant.has_awaiting_spends:
        return False
    scene = uow.find_scene(participant.mission)
    return scene is not None and find_awaiting_die_spend(participant, scene, stat) is not None
