"""Traits of scenes and characters, including complications.

A potency above 1 is part of the text, as in "Smoke (Potency 2)", so sheets and files keep it.
"""
import re
from itertools import chain
from typing import Iterable, NamedTuple
from zlib import crc32

from bot.models import Mission, Participant, Scene, UserText
from bot.models.rolls import TraitScope
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.rules.matching import Option, resolve_query
from bot.rules.text import contains_text

# A mission holds the traits that outlast their scene.
TraitContainer = Mission | Participant | Scene


class Trait(NamedTuple):
    container: TraitContainer
    text: UserText
    # True for every trait of a mission, and for a participant's trait that is on the sheet.
    is_lasting: bool = False

    @property
    def scope(self) -> TraitScope:
        if isinstance(self.container, Participant):
            return TraitScope.SHEET if self.is_lasting else TraitScope.PARTICIPANT
        return TraitScope.MISSION if self.is_lasting else TraitScope.SCENE


def create_trait(
    text: UserText, scope: TraitScope, participant: Participant | None, scene: Scene
) -> Trait:
    if scope is TraitScope.MISSION:
        return Trait(scene.mission, text, is_lasting=True)
    if scope is TraitScope.SCENE or participant is None:
        return Trait(scene, text)
    return Trait(participant, text, is_lasting=scope is TraitScope.SHEET)


def split_potency(text: UserText) -> tuple[UserText, int]:
    match = re.fullmatch(r"(.+) \(potency ([1-9])\)", text, re.IGNORECASE)
    return (text.replace_text(match[1]), int(match[2])) if match else (text, 1)


def append_potency(text: UserText, potency: int) -> UserText:
    name, _ = split_potency(text)
    return name.replace_text(f"{name} (Potency {potency})") if potency > 1 else name


def change_potency(trait: Trait, change: int) -> None:
    """Change the potency of the trait with this name. An absent trait has a potency of 0."""
    name, potency = split_potency(trait.text)[0], 0
    if existing_trait := find_by_name(trait):
        name, potency = split_potency(existing_trait.text)
        remove_trait(existing_trait)
    if potency + change > 0:
        new_text = append_potency(name, min(limits.MAX_POTENCY, potency + change))
        append_trait(trait._replace(text=new_text))


def create_trait_option(trait: Trait) -> Option:
    container_name = (
        trait.container.character.name if isinstance(trait.container, Participant) else "scene"
    )
    checksum = crc32(
        repr((type(trait.container).__name__, trait.container.id, trait.text)).encode()
    )
    return Option(f"{trait.text} ({container_name})", f"trait:{checksum}", [trait.text])


def list_traits(container: TraitContainer) -> list[Trait]:
    return [
        Trait(container, text, is_lasting)
        for is_lasting in (False, True)
        for text in _get_texts(container, is_lasting)
    ]


def list_distinct_traits(containers: Iterable[TraitContainer]) -> list[Trait]:
    """Return the containers' traits, with identical complications listed once."""
    traits = (trait for container in containers for trait in list_traits(container))
    return list({(trait.container, trait.text): trait for trait in traits}.values())


def resolve_trait(query: str, containers: Iterable[TraitContainer]) -> Trait:
    return resolve_query(query, list_distinct_traits(containers), create_trait_option, "trait")


def add_trait(trait: Trait, *related_containers: TraitContainer) -> None:
    """Add `trait`. Duplicates and the limit also take `related_containers` into account."""
    existing_traits = chain.from_iterable(map(list_traits, (trait.container, *related_containers)))
    existing_names = [split_potency(existing_trait.text)[0] for existing_trait in existing_traits]
    name, _ = split_potency(trait.text)
    if contains_text(existing_names, name):
        raise RuleError(
            f"“{name}” is already a trait there. Word it differently, or remove it first."
        )
    _require_count_below_limit(len(existing_names))
    append_trait(trait)


def require_capacity(trait: Trait) -> None:
    """Check that `trait` can be added or, if it exists, can gain potency."""
    existing_trait = find_by_name(trait)
    if existing_trait is None:
        _require_count_below_limit(len(list_traits(trait.container)))
    elif split_potency(existing_trait.text)[1] >= limits.MAX_POTENCY:
        raise RuleError(f"“{existing_trait.text}” cannot get any stronger. Name another trait.")


def append_trait(trait: Trait) -> None:
    """Add a trait, such as a complication, without the duplicate and size checks."""
    texts = _get_texts(trait.container, trait.is_lasting)
    _set_texts(trait.container, trait.is_lasting, (*texts, trait.text))


def restore_trait(trait: Trait) -> None:
    """Add a removed trait again, unless that would duplicate a lasting trait."""
    if not (trait.is_lasting and contains_text(_get_texts(trait.container, True), trait.text)):
        append_trait(trait)


def remove_trait(trait: Trait) -> bool:
    """Remove one occurrence of `trait`, and return whether it was present."""
    texts = list(_get_texts(trait.container, trait.is_lasting))
    if trait.text not in texts:
        return False
    texts.remove(trait.text)
    _set_texts(trait.container, trait.is_lasting, tuple(texts))
    return True


def find_by_name(trait: Trait) -> Trait | None:
    name, _ = split_potency(trait.text)
    for text in _get_texts(trait.container, trait.is_lasting):
        if contains_text([split_potency(text)[0]], name):
            return trait._replace(text=text)
    return None


def _require_count_below_limit(trait_count: int) -> None:
    if trait_count >= limits.MAX_TRAITS:
        raise RuleError(
            f"There are already {trait_count} traits there, and the limit is "
            f"{limits.MAX_TRAITS}. The GM can make room with /trait remove."
        )


def _get_texts(container: TraitContainer, is_lasting: bool) -> tuple[UserText, ...]:
    if isinstance(container, Mission):
        return container.lasting_traits if is_lasting else ()
    if isinstance(container, Scene):
        return () if is_lasting else container.traits
    if is_lasting:
        return tuple(map(container.character.attribute_to_owner, container.character.traits))
    return container.traits


def _set_texts(container: TraitContainer, is_lasting: bool, texts: tuple[UserText, ...]) -> None:
    if isinstance(container, Mission):
        container.lasting_traits = texts
    elif isinstance(container, Participant) and is_lasting:
        container.character.traits = tuple(map(str, texts))
    else:
        container.traits = texts
