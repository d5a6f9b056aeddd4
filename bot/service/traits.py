"""Adding and removing traits."""
from bot.events.base import Event
from bot.events.missions import TraitAdded, TraitRemoved
from bot.models import Mission, Participant, Scene, UserText
from bot.models.user_text import EMPTY_TEXT
from bot.rules import limits, permissions, traits
from bot.rules.traits import Trait, TraitContainer
from bot.service import resolvers
from bot.service.unit_of_work import ActionResult, UnitOfWork


def add_trait(
    uow: UnitOfWork,
    raw_text: str,
    character_query: str | None = None,
    is_lasting: bool = False,
    potency: int | None = None,
) -> ActionResult:
    participant = resolvers.resolve_participant(uow, character_query) if character_query else None
    mission = participant.mission if participant else resolvers.get_running_mission(uow)
    permissions.require_gm(mission, uow.user_id, "add traits")
    text = uow.accept_text(raw_text, limits.TRAIT)
    if potency:
        text = uow.accept_text(traits.append_potency(text, potency), limits.TRAIT)
    if participant:
        trait = Trait(participant, text, is_lasting)
        traits.add_trait(trait)
    elif is_lasting:
        trait = Trait(mission, text, is_lasting)
        traits.add_trait(trait, *filter(None, [uow.find_scene(mission)]))
    else:
        trait = Trait(uow.get_or_open_scene(mission), text)
        traits.add_trait(trait, mission)
    character_name = _get_character_name(trait.container)
    event = TraitAdded(character_name=character_name, text=trait.text, is_lasting=is_lasting)
    return _record_trait_event(uow, event, trait.container)


def remove_trait(uow: UnitOfWork, query: str) -> ActionResult:
    trait = traits.resolve_trait(query, list_trait_containers(uow))
    traits.remove_trait(trait)
    event = TraitRemoved(character_name=_get_character_name(trait.container), text=trait.text)
    return _record_trait_event(uow, event, trait.container)


def list_trait_containers(uow: UnitOfWork) -> list[TraitContainer]:
    """Return the current scene, its mission and the active participants, for a GM only."""
    mission = resolvers.get_mission_as_gm(uow, "remove traits")
    scene = uow.find_scene(mission)
    return [*([scene] if scene else []), mission, *mission.active_participants]


def _get_character_name(container: TraitContainer) -> UserText:
    return container.character.attributed_name if isinstance(container, Participant) else EMPTY_TEXT


def _record_trait_event(uow: UnitOfWork, event: Event, container: TraitContainer) -> ActionResult:
    if isinstance(container, Mission):
        return uow.record_event(event, container)
    if isinstance(container, Scene):
        return uow.record_event(event, container.mission)
    character = container.character
    return uow.record_event(event, container.mission, character, is_secret=character.is_npc)
