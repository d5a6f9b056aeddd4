"""Autocomplete providers. Each returns the valid options for `query` that `uow.actor` may view."""
from itertools import product
from typing import Iterable, Sequence

from bot.models import Belief, Character, Effect, Participant
from bot.repositories.characters import SearchScope
from bot.rules import beliefs, participants, permissions, spends, stat_constraints, stats, traits
from bot.rules.matching import Option, create_plain_option
from bot.rules.rulesets import get_ruleset
from bot.rules.scoring import can_oppose
from bot.rules.text import normalize_text
from bot.rules.tracks import create_track_option
from bot.service import contests, resolvers
from bot.service.dilemmas import list_offerable_beliefs
from bot.service.mission_channels import create_mission_option
from bot.service.participants import list_removable_participations
from bot.service.rolls import resolve_roller
from bot.service.spends import list_declarable_traits, resolve_benefit
from bot.service.tracks import list_visible_tracks
from bot.service.traits import list_trait_containers
from bot.service.unit_of_work import UnitOfWork


def list_visible_characters(uow: UnitOfWork, query: str) -> list[Option]:
    return _create_character_options(uow.characters.search_by_name(query, SearchScope.VISIBLE))


def list_owned_characters(uow: UnitOfWork, query: str) -> list[Option]:
    return _create_character_options(uow.characters.search_by_name(query, SearchScope.OWNED))


def list_managed_characters(uow: UnitOfWork, query: str) -> list[Option]:
    return _create_character_options(uow.characters.search_by_name(query, SearchScope.MANAGED))


def list_stats(uow: UnitOfWork, query: str, character_query: str | None = None) -> list[Option]:
    character = resolvers.resolve_character(uow, character_query, SearchScope.MANAGED)
    return _filter_options(query, map(create_plain_option, get_ruleset(character).stat_names))


def list_characters_with_values(uow: UnitOfWork, query: str) -> list[Option]:
    return _list_belief_owners(uow, query, has_stat_beliefs=False)


def list_characters_with_drives(uow: UnitOfWork, query: str) -> list[Option]:
    return _list_belief_owners(uow, query, has_stat_beliefs=True)


def list_joinable_characters(uow: UnitOfWork, query: str) -> list[Option]:
    mission = resolvers.get_running_mission(uow)
    return _create_character_options(
        character
        for character in uow.characters.search_by_name(query, SearchScope.OWNED)
        if not participants.get_join_error(mission, character)
    )


def list_removable_characters(uow: UnitOfWork, query: str) -> list[Option]:
    return _create_character_options(
        character
        for character in uow.characters.search_by_name(query, SearchScope.MANAGED)
        if list_removable_participations(uow, character)
    )


def list_controlled_characters(uow: UnitOfWork, query: str) -> list[Option]:
    mission, characters = resolvers.search_mission_characters(uow, query)
    if mission is None:
        return list_owned_characters(uow, query)
    is_gm = permissions.is_gm(mission, uow.user_id)
    return _create_character_options(
        character for character in characters if is_gm or character.owner_id == uow.user_id
    )


def list_owned_participants(uow: UnitOfWork, query: str) -> list[Option]:
    _, characters = resolvers.search_mission_characters(uow, query)
    return _create_character_options(
        character for character in characters if character.owner_id == uow.user_id
    )


def list_crew(uow: UnitOfWork, query: str) -> list[Option]:
    _, characters = resolvers.search_mission_characters(uow, query)
    return _create_character_options(character for character in characters if not character.is_npc)


def list_values(uow: UnitOfWork, query: str, character_query: str | None = None) -> list[Option]:
    character = resolvers.resolve_character(uow, character_query, SearchScope.MANAGED)
    return _filter_beliefs(query, (belief for belief in character.beliefs if not belief.stat))


def list_drives(uow: UnitOfWork, query: str, character_query: str | None = None) -> list[Option]:
    character = resolvers.resolve_character(uow, character_query, SearchScope.MANAGED)
    return _filter_options(query, map(create_plain_option, get_ruleset(character).belief_stats))


def list_crossed_out_drives(
    uow: UnitOfWork, query: str, character_query: str | None = None
) -> list[Option]:
    character = resolvers.resolve_character(uow, character_query, SearchScope.MANAGED)
    return _filter_beliefs(
        query, (belief for belief in character.beliefs if belief.stat and belief.is_crossed_out)
    )


def list_own_missions(uow: UnitOfWork, query: str) -> list[Option]:
    return _filter_options(query, map(create_mission_option, uow.missions.list_running_as_gm()))


def list_directives(uow: UnitOfWork, query: str) -> list[Option]:
    return _filter_beliefs(query, resolvers.get_mission_as_gm(uow, "remove Directives").directives)


def list_dilemma_beliefs(
    uow: UnitOfWork, query: str, character_query: str | None = None
) -> list[Option]:
    participant = _resolve_controlled_participant(uow, character_query)
    return _filter_beliefs(query, list_offerable_beliefs(participant))


def list_roll_beliefs(
    uow: UnitOfWork, query: str, character_query: str | None = None, expression: str | None = None
) -> list[Option]:
    participant = _resolve_controlled_participant(uow, character_query)
    usable_beliefs = (
        belief
        for belief in spends.list_die_setting_beliefs(participant)
        if not belief.stat or not expression or _contains_stat_prefix(expression, belief.stat)
    )
    return _filter_beliefs(query, usable_beliefs)


def list_spend_beliefs(
    uow: UnitOfWork,
    query: str,
    character_query: str | None = None,
    benefit_query: str | None = None,
) -> list[Option]:
    participant = _resolve_controlled_participant(uow, character_query)
    effect = resolve_benefit(participant, benefit_query) if benefit_query else None
    scene = uow.find_scene(participant.mission)
    usable_beliefs = (
        belief
        for belief in spends.list_applicable_beliefs(participant)
        if not spends.get_support_error(
            participant, belief, spends.find_related_roll(participant, scene, belief, effect)
        )
    )
    return _filter_beliefs(query, usable_beliefs)


def list_benefits(uow: UnitOfWork, query: str) -> list[Option]:
    mission = resolvers.get_running_mission(uow)
    scene = uow.find_scene(mission)
    benefit_names = (
        benefit_name
        for effect, benefit_name in get_ruleset(mission).benefits.items()
        if (scene and scene.is_in_conflict) or effect is not Effect.EXTRA_ACTION
    )
    return _filter_options(query, map(create_plain_option, benefit_names))


def list_character_traits(
    uow: UnitOfWork, query: str, character_query: str | None = None
) -> list[Option]:
    candidates = list_declarable_traits(uow, _resolve_controlled_participant(uow, character_query))
    return _filter_options(query, map(traits.create_trait_option, candidates))


def list_mission_traits(uow: UnitOfWork, query: str) -> list[Option]:
    candidates = traits.list_distinct_traits(list_trait_containers(uow))
    return _filter_options(query, map(traits.create_trait_option, candidates))


def list_tracks(uow: UnitOfWork, query: str) -> list[Option]:
    tracks = list_visible_tracks(uow, resolvers.get_running_mission(uow))
    return _filter_options(query, map(create_track_option, tracks))


def list_incomplete_tracks(uow: UnitOfWork, query: str) -> list[Option]:
    tracks = list_visible_tracks(uow, resolvers.get_running_mission(uow))
    return _filter_options(
        query, (create_track_option(track) for track in tracks if not track.is_complete)
    )


def list_defenders(uow: UnitOfWork, query: str) -> list[Option]:
    rolls = contests.list_latest_rolls(uow, resolvers.get_running_mission(uow))
    return _filter_options(query, map(contests.create_defence_option, filter(can_oppose, rolls)))


def list_threat_reasons(uow: UnitOfWork, query: str) -> list[Option]:
    mission = resolvers.get_mission_as_gm(uow, "spend Threat")
    return _filter_options(
        query,
        (
            Option(f"{option.name} (costs {option.cost})", option.name)
            for option in get_ruleset(mission).threat_options
        ),
    )


def list_callable_stats(uow: UnitOfWork, query: str) -> list[Option]:
    """List the stat pairs that match `query`, after the second stats that can stand alone."""
    ruleset, tokens = resolvers.get_channel_ruleset(uow), stats.split_operands(query)
    if any(token.isdecimal() for token in tokens):
        return [create_plain_option(query)]
    first_group, second_group = ruleset.stat_groups
    single_stats = product(second_group.names if ruleset.has_stat_beliefs else ())
    return [
        create_plain_option(" + ".join(names))
        for names in (*single_stats, *product(first_group.names, second_group.names))
        if _matches_stats(tokens, names)
    ]


def list_stat_pairs(
    uow: UnitOfWork, query: str, character_query: str | None = None
) -> list[Option]:
    """List `character_query`'s usable stat pairs that match `query`, by descending target."""
    tokens = stats.split_operands(query)
    if any(token.isdecimal() for token in tokens):
        return [create_plain_option(query)]
    ruleset, _, character, participant = resolve_roller(uow, character_query, requires_sheet=True)
    assert character, "requires_sheet guarantees a character"
    first_stats, second_stats = (
        [stat for stat in group.names if stat in character.ratings] for group in ruleset.stat_groups
    )
    usable_first_stats = [
        stat
        for stat in first_stats
        if stat not in ruleset.belief_stats
        or not stat_constraints.get_usage_error(character, participant, stat)
    ]
    target_numbers = {
        " + ".join(pair): sum(character.ratings[stat] for stat in pair)
        for pair in product(usable_first_stats, second_stats)
        if _matches_stats(tokens, pair)
    }
    return [
        Option(f"{label} (target {target_numbers[label]})", label)
        for label in sorted(target_numbers, key=lambda label: -target_numbers[label])
    ]


def _list_belief_owners(uow: UnitOfWork, query: str, *, has_stat_beliefs: bool) -> list[Option]:
    return _create_character_options(
        character
        for character in uow.characters.search_by_name(query, SearchScope.MANAGED)
        if get_ruleset(character).has_stat_beliefs == has_stat_beliefs
    )


def _resolve_controlled_participant(uow: UnitOfWork, query: str | None) -> Participant:
    participant = resolvers.resolve_participant(uow, query)
    permissions.require_control(participant, uow.user_id, "act for them")
    return participant


def _matches_stats(tokens: Iterable[str], stat_names: Sequence[str]) -> bool:
    return all(any(stat.casefold().startswith(token) for stat in stat_names) for token in tokens)


def _contains_stat_prefix(expression: str, stat: str) -> bool:
    return any(normalize_text(stat).startswith(token) for token in stats.split_operands(expression))


def _create_character_options(characters: Iterable[Character]) -> list[Option]:
    return list(map(resolvers.create_character_option, characters))


def _filter_beliefs(query: str, candidates: Iterable[Belief]) -> list[Option]:
    return _filter_options(query, map(beliefs.create_belief_option, candidates))


def _filter_options(query: str, options: Iterable[Option]) -> list[Option]:
    normalized_query = normalize_text(query)
    return [option for option in options if normalized_query in normalize_text(option.label)]
