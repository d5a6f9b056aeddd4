"""Reverting changes to traits that are not on a sheet, one point of potency at a time.

A point that is already gone is stored as a carry. A later veto that would restore it is offset
against that, so the order of vetoes does not affect the result.
"""
from zlib import crc32

from bot.models import Mission, Participant, Scene
from bot.rules import traits
from bot.rules.text import normalize_text
from bot.rules.traits import Trait


def revert_addition(trait: Trait) -> None:
    mission = _get_mission(trait)
    for _ in range(traits.split_potency(trait.text)[1]):
        if traits.find_by_name(trait):
            traits.change_potency(trait, -1)
        else:
            mission.trait_carries = (*mission.trait_carries, _create_carry_key(trait))


def revert_removal(trait: Trait) -> None:
    for _ in range(traits.split_potency(trait.text)[1]):
        if not consume_carry(trait):
            traits.change_potency(trait, 1)


def consume_carry(trait: Trait) -> bool:
    """Remove one carry of `trait`, and return whether there was one."""
    mission, key = _get_mission(trait), _create_carry_key(trait)
    carries = list(mission.trait_carries)
    if key not in carries:
        return False
    carries.remove(key)
    mission.trait_carries = tuple(carries)
    return True


def _get_mission(trait: Trait) -> Mission:
    return trait.container if isinstance(trait.container, Mission) else trait.container.mission


def _create_carry_key(trait: Trait) -> int:
    """Return a checksum, so that the mission stores no further copy of user text."""
    container, container_number = trait.container, 0
    if isinstance(container, Participant):
        container_number = container.character.id
    elif isinstance(container, Scene):
        container_number = container.number
    name = normalize_text(traits.split_potency(trait.text)[0])
    return crc32(f"{trait.scope.value}:{container_number}:{name}".encode())
