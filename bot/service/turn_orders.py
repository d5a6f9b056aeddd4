"""Ending turns, and changing who takes part in a conflict."""
from typing import Collection, NamedTuple, Sequence

from bot.events.turn_orders import CombatantChange, CombatantsChanged, TurnEnded
from bot.models import Scene
from bot.models.user_text import EMPTY_TEXT
from bot.rules import limits, permissions, turn_orders
from bot.rules.errors import RuleError
from bot.rules.pools import Payment
from bot.rules.text import normalize_text
from bot.rules.turn_orders import Combatant, Round
from bot.service import resolvers
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.parsing import parse_list_items


class Turn(NamedTuple):
    """A turn that the user may end."""

    scene: Scene
    current_round: Round
    actor: Combatant | None


def get_endable_turn(uow: UnitOfWork, scene_id: int, turn_number: int) -> Turn:
    scene = uow.scenes.get_by_id(scene_id)
    current_round = turn_orders.require_conflict(scene, turn_number)
    if not current_round.combatants:
        raise RuleError("Nobody is in this conflict. The GM can press Add NPC.")
    return Turn(scene, current_round, turn_orders.find_actor(uow.user_id, scene, current_round))


def end_turn(
    uow: UnitOfWork, turn: Turn, successor_key: int | None, payment: Payment | None = None
) -> Scene:
    """End `turn`. A `payment` keeps the initiative."""
    scene, old_round, actor = turn
    turn_orders.end_turn(scene, old_round, actor, successor_key, payment)
    new_round = turn_orders.get_round(scene).replace_order(turn_started_at=uow.now)
    scene.turn_order, successor = new_round.order, new_round.current
    round_number = new_round.order.round_number
    is_new_round = round_number != old_round.order.round_number
    event = TurnEnded(
        actor_name=actor.name if actor else EMPTY_TEXT,
        successor_name=successor.name if successor else EMPTY_TEXT,
        has_kept_initiative=payment is not None,
        is_repeated_action=payment is not None and successor == actor and not is_new_round,
        round_number=round_number if is_new_round else None,
    )
    uow.record_event(event, scene.mission)
    return scene


def get_conflict_as_gm(uow: UnitOfWork, scene_id: int) -> Scene:
    scene = uow.scenes.get_by_id(scene_id)
    permissions.require_gm(scene.mission, uow.user_id, "change the turn order")
    turn_orders.require_conflict(scene)
    return scene


def add_combatants(
    uow: UnitOfWork, scene_id: int, raw_names: str, character_ids: Collection[int] = ()
) -> Scene:
    """Add NPCs by name, and readmit the crew in `character_ids`. An NPC's name finds its sheet."""
    scene = get_conflict_as_gm(uow, scene_id)
    characters = resolvers.list_controlled_characters(uow, scene.mission)
    npc_ids = {
        character.normalized_name: character.id for character in characters if character.is_npc
    }
    names = [uow.accept_text(name, limits.NAME) for name in parse_list_items(raw_names, "NPCs", ())]
    old_combatants = turn_orders.get_round(scene).combatants
    npcs = [(name, npc_ids.get(normalize_text(name))) for name in names]
    turn_orders.add_combatants(scene, npcs, character_ids)
    new_combatants = turn_orders.get_round(scene).combatants
    added = [combatant for combatant in new_combatants if combatant not in old_combatants]
    return _record_change(uow, scene, CombatantChange.ADDED, added)


def pass_turns(uow: UnitOfWork, scene_id: int, keys: Collection[int], should_remove: bool) -> Scene:
    scene = get_conflict_as_gm(uow, scene_id)
    if should_remove:
        return _record_change(
            uow, scene, CombatantChange.REMOVED, turn_orders.remove_combatants(scene, keys)
        )
    return _record_change(uow, scene, CombatantChange.PASSED, turn_orders.pass_turns(scene, keys))


def _record_change(
    uow: UnitOfWork, scene: Scene, change: CombatantChange, combatants: Sequence[Combatant]
) -> Scene:
    if not combatants:
        raise RuleError("That changes nothing. Name or choose someone to whom it applies.")
    names = tuple(combatant.name for combatant in combatants)
    uow.record_event(CombatantsChanged(change=change, names=names), scene.mission)
    return scene
