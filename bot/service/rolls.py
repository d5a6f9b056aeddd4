"""Making and modifying rolls."""
from dataclasses import replace
from typing import Collection, NamedTuple

from bot.events.rolls import DiceRerolled, DifficultySet, RollAdjusted, RollRevealed
from bot.models import Belief, Character, Mission, Participant, Roll
from bot.models.user_text import EMPTY_TEXT
from bot.repositories.characters import SearchScope
from bot.rules import (
    adjustments,
    dice,
    limits,
    permissions,
    pools,
    rolls,
    spends,
    stat_constraints,
    stats,
    task_calls,
)
from bot.rules.adjustments import Adjustment
from bot.rules.errors import RuleError
from bot.rules.rolls import RollOptions
from bot.rules.rulesets import RULESETS, get_ruleset, get_ruleset_or_default
from bot.rules.rulesets.schema import Ruleset
from bot.service import contests, resolvers, tracks
from bot.service.roll_events import (
    create_public_track_change,
    create_roll_result,
    create_veto_event,
    record_new_roll,
    record_roll_event,
)
from bot.service.unit_of_work import UnitOfWork


class Roller(NamedTuple):
    """The subject of a roll. If `mission` is None, the roll changes no pool."""

    ruleset: Ruleset
    mission: Mission | None = None
    character: Character | None = None
    participant: Participant | None = None


def resolve_roller(uow: UnitOfWork, query: str | None, *, requires_sheet: bool) -> Roller:
    if query is None and (participant := resolvers.find_default_participant(uow)):
        return create_participant_roller(participant)
    mission = uow.missions.find_latest()
    if query is None and not requires_sheet:
        return Roller(_get_default_ruleset(uow, mission))
    if mission and mission.is_running:
        if query is None:
            suffix = " Numbers such as 10+4 need no sheet."
            raise resolvers.create_no_participant_error(uow, mission, suffix)
        return create_participant_roller(resolvers.resolve_participant(uow, query))
    character = resolvers.resolve_character(uow, query, SearchScope.OWNED)
    return Roller(get_ruleset(character), character=character)


def make_roll(
    uow: UnitOfWork,
    expression: str,
    options: RollOptions = RollOptions(),
    *,
    has_focus: bool = False,
    belief_query: str | None = None,
    task: str | None = None,
    character_query: str | None = None,
    npc_name: str | None = None,
    defender_query: str | None = None,
    track_query: str | None = None,
) -> Roll:
    if npc_name is None:
        requires_sheet = stats.requires_sheet(expression)
        roller = resolve_roller(uow, character_query, requires_sheet=requires_sheet)
    elif character_query is None:
        mission = resolvers.get_mission_as_gm(uow, "roll for an NPC")
        roller = Roller(get_ruleset(mission), mission)
    else:
        raise RuleError("Give character for someone with a sheet or npc for someone without.")
    if defender_query:
        defence = contests.resolve_defence(uow, roller.mission, defender_query)
        options = replace(options, defence=defence)
    if track_query:
        track = tracks.resolve_incomplete_track(uow, roller.mission, track_query)
        options = replace(options, track=track)
    roll = create_roll(uow, roller, npc_name)
    roll.task = uow.accept_optional_text(task, limits.TASK)
    target = stats.parse_target(roller.ruleset, expression, roller.character, has_focus)
    if roller.participant:
        task_calls.require_uncalled_test(roller.participant, target, options.difficulty)
    elif roller.character:
        stat_constraints.require_usable_stat(roller.character, None, target.stat)
    belief = resolve_supporting_belief(uow, roll, belief_query)
    rolls.roll_dice(roll, target, options, uow.random, belief)
    return record_new_roll(uow, roll, roller.character)


def needs_secret_notice(uow: UnitOfWork, roll: Roll) -> bool:
    """A player's secret roll is announced, so that they cannot repeat it unnoticed."""
    if not roll.is_secret:
        return False
    mission = roll.mission or uow.missions.find_running()
    return not (mission and permissions.is_gm(mission, roll.user_id))


def prepare_reroll(uow: UnitOfWork, roll_id: int) -> tuple[Roll, list[Belief]]:
    """Return a roll that the user may re-roll, and the beliefs that can support the spend."""
    roll = uow.rolls.get_for_reroll(roll_id)
    rolls.authorize_reroll(uow.user_id, roll)
    beliefs = rolls.list_reroll_beliefs(roll)
    if roll.participant and not (beliefs or rolls.list_free_reroll_indexes(roll)):
        pools.require_point(roll.participant.mission, roll.participant)
        raise RuleError("This roll has no free re-roll left, and nothing can support a paid one.")
    return roll, beliefs


def reroll_dice(
    uow: UnitOfWork,
    roll_id: int,
    indexes: Collection[int],
    belief_query: str | None,
    talent: str | None,
) -> Roll:
    roll = uow.rolls.get_for_reroll(roll_id)
    rolls.authorize_reroll(uow.user_id, roll)
    belief = resolve_supporting_belief(uow, roll, belief_query)
    talent_text = uow.accept_optional_text(talent, limits.TALENT)
    rolls.reroll_dice(uow.user_id, roll, indexes, uow.random, belief, talent_text)
    event = DiceRerolled(
        result=create_roll_result(roll),
        dice_count=len(indexes),
        belief_text=belief.text if belief else EMPTY_TEXT,
        talent=talent_text,
    )
    return record_roll_event(uow, event, roll)


def prepare_difficulty_change(uow: UnitOfWork, roll_id: int) -> Roll:
    roll = uow.rolls.get_by_id(roll_id)
    rolls.authorize_gm_change(uow.user_id, roll, "set the Difficulty")
    return roll


def set_difficulty(uow: UnitOfWork, roll_id: int, raw_difficulty: str) -> Roll:
    roll = uow.rolls.get_by_id(roll_id)
    rolls.set_difficulty(uow.user_id, roll, dice.parse_difficulty(raw_difficulty))
    return record_roll_event(uow, DifficultySet(result=create_roll_result(roll)), roll)


def veto_roll(uow: UnitOfWork, roll_id: int) -> Roll:
    roll = uow.rolls.get_by_id(roll_id)
    old_progress = roll.progress_marked
    rolls.veto_roll(uow.user_id, roll)
    event = create_veto_event(roll)
    if old_progress and (track_change := create_public_track_change(roll)):
        event = event.copy(
            update={"track_change": track_change.copy(update={"change": -old_progress})}
        )
    return record_roll_event(uow, event, roll)


def prepare_adjustment(uow: UnitOfWork, roll_id: int) -> tuple[Roll, list[Adjustment]]:
    roll = uow.rolls.get_by_id(roll_id)
    return roll, adjustments.list_permitted_adjustments(uow.user_id, roll)


def adjust_roll(uow: UnitOfWork, roll_id: int, adjustment: Adjustment, raw_trait: str = "") -> Roll:
    roll = uow.rolls.get_by_id(roll_id)
    trait = uow.accept_optional_text(raw_trait, limits.COMPLICATION)
    adjustments.adjust_roll(uow.user_id, roll, adjustment, trait)
    event = RollAdjusted(result=create_roll_result(roll), adjustment=adjustment, trait=trait)
    return record_roll_event(uow, event, roll)


def reveal_roll(uow: UnitOfWork, roll_id: int) -> Roll:
    roll = uow.rolls.get_by_id(roll_id)
    rolls.reveal_roll(uow.user_id, roll)
    event = RollRevealed(result=create_roll_result(roll), task=roll.task)
    return record_roll_event(uow, event, roll)


def _get_default_ruleset(uow: UnitOfWork, mission: Mission | None) -> Ruleset:
    """Prefer a running `mission`, then the ruleset of all of the user's characters."""
    if not (mission and mission.is_running):
        ruleset_keys = uow.characters.list_owned_ruleset_keys()
        if len(ruleset_keys) == 1:
            return RULESETS[ruleset_keys[0]]
    return get_ruleset_or_default(mission)


def create_participant_roller(participant: Participant) -> Roller:
    mission = participant.mission
    return Roller(get_ruleset(mission), mission, participant.character, participant)


def create_roll(uow: UnitOfWork, roller: Roller, npc_name: str | None = None) -> Roll:
    character = roller.character
    if roller.participant:
        permissions.require_control(roller.participant, uow.user_id, "roll for them")
    elif character:
        permissions.require_owner(character, uow.user_id, "roll for them")
    if roller.mission is None:
        uow.get_or_create_guild()
    if character:
        roller_name = character.attribute_name(uow.actor.location)
    else:
        roller_name = uow.accept_text(npc_name or uow.actor.display_name, limits.NAME)
    roll = Roll(
        guild_id=uow.actor.guild_id,
        mission=roller.mission,
        scene=uow.get_or_open_scene(roller.mission) if roller.mission else None,
        participant=roller.participant,
        user_id=uow.user_id,
        ruleset_key=roller.ruleset.key,
        roller_name=roller_name,
        is_npc=character.is_npc if character else npc_name is not None,
        created_at=uow.now,
        spends=[],
    )
    return uow.add_model(roll)


def resolve_supporting_belief(uow: UnitOfWork, roll: Roll, query: str | None) -> Belief | None:
    if not query:
        return None
    if roll.participant:
        return spends.resolve_applicable_belief(roll.participant, query)
    # An NPC with no sheet has no stored beliefs, so the query is used as a transient one.
    return Belief(text=uow.accept_text(query, limits.BELIEF_TEXT))
