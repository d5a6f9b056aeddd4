"""Turns and rounds in a conflict. They record who has acted, and never prevent a roll."""
from typing import Collection, NamedTuple, Sequence

from bot.models import Participant, Scene, UserText
from bot.models.turn_orders import NpcCombatant, Side, TurnOrder
from bot.rules import limits, permissions, pools
from bot.rules.errors import RuleError
from bot.rules.pools import Payment
from bot.rules.rulesets import get_ruleset
from bot.rules.text import contains_text

KEEP_INITIATIVE_COST = 2


class Combatant(NamedTuple):
    key: int
    name: UserText
    side: Side
    # None for an NPC, for whom the GMs act.
    owner_id: int | None = None


class Round(NamedTuple):
    """A stored turn order, resolved against the present crew."""

    order: TurnOrder
    combatants: list[Combatant]

    @property
    def current(self) -> Combatant | None:
        return self.find_combatant(self.order.current_key)

    @property
    def extra_actor(self) -> Combatant | None:
        return self.find_combatant(self.order.extra_action_key)

    def find_combatant(self, key: int | None) -> Combatant | None:
        return next((combatant for combatant in self.combatants if combatant.key == key), None)

    def list_waiting(self, side: Side | None = None) -> list[Combatant]:
        """Return the combatants of `side`, or of both, who have a turn left in this round."""
        return [
            combatant
            for combatant in self.combatants
            if combatant.key not in self.order.acted_keys and side in (None, combatant.side)
        ]

    def replace_order(self, **changes: object) -> "Round":
        return self._replace(order=self.order.copy(update=changes))


def get_round(scene: Scene) -> Round:
    order = scene.turn_order or TurnOrder()
    crew = [
        Combatant(character.id, character.attributed_name, Side.CREW, character.owner_id)
        for character in (member.character for member in scene.mission.crew)
        if character.id not in order.absent_character_ids
    ]
    npcs = [Combatant(npc.key, npc.name, Side.NPCS) for npc in order.npcs]
    # The last combatant with a turn can have left.
    return _advance_round(Round(order, crew + npcs), order.next_side)


def require_conflict(scene: Scene, turn_number: int | None = None) -> Round:
    """Return the round, if the conflict continues and is still at any given `turn_number`."""
    permissions.require_running_mission(scene.mission)
    if not scene.is_in_conflict:
        raise RuleError("That conflict is over. /scene conflict starts another.")
    current_round = get_round(scene)
    if turn_number not in (None, current_round.order.turn_number):
        raise RuleError("That turn is over. Turn order, on /mission status, shows the round.")
    return current_round


def find_actor(user_id: int, scene: Scene, current_round: Round) -> Combatant | None:
    """Return the combatant whose turn the user may end. It is None if a GM only chooses one."""
    is_gm = permissions.is_gm(scene.mission, user_id)
    if actor := current_round.extra_actor or current_round.current:
        if not (is_gm or actor.owner_id == user_id):
            raise RuleError("It is not your turn. Whoever is up, or the GM, can end it.")
        return actor
    if is_gm:
        return None
    for combatant in current_round.list_waiting():
        if combatant.owner_id == user_id:
            return combatant
    raise RuleError("You have no turn left in this round. The GM can choose who is up.")


def list_successors(
    scene: Scene, current_round: Round, actor: Combatant | None, *, should_keep: bool = False
) -> list[Combatant]:
    """Return the combatants who can be up after `actor`."""
    if should_keep:
        return _list_keeping_successors(scene, current_round, actor)
    if actor is None:
        next_side = current_round.order.next_side
        return sorted(current_round.list_waiting(), key=lambda item: item.side is not next_side)
    if current_round.extra_actor:
        return []
    next_round = _finish_turn(current_round, actor, actor.side.opponent)
    return next_round.list_waiting(next_round.order.next_side)


def can_keep_initiative(scene: Scene, current_round: Round) -> bool:
    actors = [current_round.current] if current_round.current else current_round.list_waiting()
    return any(not _get_keeping_error(scene, current_round, actor) for actor in actors)


def end_turn(
    scene: Scene,
    current_round: Round,
    actor: Combatant | None,
    successor_key: int | None,
    payment: Payment | None = None,
) -> None:
    """End the turn of `actor`. A `payment` keeps the initiative."""
    successors = list_successors(scene, current_round, actor, should_keep=payment is not None)
    if successors and successor_key not in [successor.key for successor in successors]:
        raise RuleError("They cannot act next now. Press the button again, and choose.")
    if current_round.extra_actor:
        _store_turn(scene, current_round.replace_order(extra_action_key=None))
        return
    if actor and payment:
        is_npc, advice = actor.side is Side.NPCS, "Choose Threat or Both under Payment."
        pools.pay_cost(scene.mission, KEEP_INITIATIVE_COST, payment, is_npc=is_npc, advice=advice)
        # Another action of the same combatant is part of its turn.
        if successor_key != actor.key or not get_ruleset(scene.mission).can_keep_own_turn:
            current_round = _finish_turn(current_round, actor, actor.side)
        current_round = current_round.replace_order(keeping_side=actor.side)
    elif actor:
        current_round = _finish_turn(current_round, actor, actor.side.opponent)
    _store_turn(scene, current_round.replace_order(current_key=successor_key))


def pass_turns(scene: Scene, keys: Collection[int]) -> list[Combatant]:
    """Mark the combatants as having acted, and return those that had a turn left."""
    current_round = get_round(scene)
    combatants = [combatant for combatant in current_round.list_waiting() if combatant.key in keys]
    for combatant in combatants:
        order = current_round.order
        if current_round.current in (None, combatant):
            current_round = _finish_turn(current_round, combatant, combatant.side.opponent)
        else:
            current_round = current_round.replace_order(
                acted_keys=(*order.acted_keys, combatant.key)
            )
    if combatants:
        _store_round(scene, current_round)
    return combatants


def use_turn_for_assist(scene: Scene, assistant: Participant) -> None:
    if scene.is_in_conflict and get_ruleset(scene.mission).does_assist_use_turn:
        pass_turns(scene, [_get_key(scene, assistant)])


def set_extra_action(scene: Scene, participant: Participant, is_active: bool) -> None:
    """Start or cancel an action that interrupts another combatant's turn."""
    if not scene.is_in_conflict:
        return
    current_round, key = get_round(scene), _get_key(scene, participant)
    if is_active and current_round.find_combatant(key) and key != current_round.order.current_key:
        scene.turn_order = current_round.replace_order(extra_action_key=key).order
    elif not is_active and key == current_round.order.extra_action_key:
        scene.turn_order = current_round.replace_order(extra_action_key=None).order


def add_combatants(
    scene: Scene, npcs: Sequence[tuple[UserText, int | None]], character_ids: Collection[int] = ()
) -> None:
    """Add `npcs`, as pairs of name and character id, and readmit absent members of the crew."""
    order = get_round(scene).order
    all_npcs = list(order.npcs)
    for name, character_id in npcs:
        if contains_text((npc.name for npc in all_npcs), name):
            raise RuleError(f"{name} is already in this conflict. Number them: {name} 2.")
        key = min([0, *order.acted_keys, *(npc.key for npc in all_npcs)]) - 1
        all_npcs.append(NpcCombatant(key=key, name=name, character_id=character_id))
    if len(all_npcs) > limits.MAX_NPC_COMBATANTS:
        raise RuleError(
            f"A conflict takes {limits.MAX_NPC_COMBATANTS} NPCs. Let one name stand for a group."
        )
    absent_ids = tuple(key for key in order.absent_character_ids if key not in character_ids)
    scene.turn_order = order.copy(
        update={"npcs": tuple(all_npcs), "absent_character_ids": absent_ids}
    )


def remove_combatants(scene: Scene, keys: Collection[int]) -> list[Combatant]:
    current_round = get_round(scene)
    order = current_round.order
    combatants = [combatant for combatant in current_round.combatants if combatant.key in keys]
    crew_keys = (combatant.key for combatant in combatants if combatant.side is Side.CREW)
    current_round = current_round.replace_order(
        npcs=tuple(npc for npc in order.npcs if npc.key not in keys),
        absent_character_ids=(*order.absent_character_ids, *crew_keys),
        current_key=None if order.current_key in keys else order.current_key,
        extra_action_key=None if order.extra_action_key in keys else order.extra_action_key,
    )
    _store_round(scene, current_round)
    return combatants


def list_acting_user_ids(scene: Scene) -> list[int]:
    """Return the users who must act now."""
    current_round = get_round(scene)
    actor = current_round.extra_actor or current_round.current
    actors = [actor] if actor else current_round.list_waiting(current_round.order.next_side)
    if any(actor.owner_id is None for actor in actors):
        return scene.mission.gm_ids
    return list(dict.fromkeys(actor.owner_id for actor in actors if actor.owner_id))


def _get_key(scene: Scene, participant: Participant) -> int:
    """Return the participant's key, or 0 for an NPC that is not in the conflict."""
    character = participant.character
    if not character.is_npc:
        return character.id
    npcs = scene.turn_order.npcs if scene.turn_order else ()
    return next((npc.key for npc in npcs if npc.character_id == character.id), 0)


def _finish_turn(current_round: Round, actor: Combatant, preferred_side: Side) -> Round:
    order = current_round.order
    current_round = current_round.replace_order(
        acted_keys=(*order.acted_keys, actor.key),
        current_key=None,
        keeping_side=order.keeping_side if order.keeping_side is actor.side else None,
    )
    return _advance_round(current_round, preferred_side)


def _advance_round(current_round: Round, preferred_side: Side) -> Round:
    """Start the next round if this one is over, and skip a side that has no turn left."""
    if current_round.combatants and not current_round.list_waiting():
        round_number = current_round.order.round_number + 1
        current_round = current_round.replace_order(round_number=round_number, acted_keys=())
    is_skipped = current_round.list_waiting() and not current_round.list_waiting(preferred_side)
    return current_round.replace_order(
        next_side=preferred_side.opponent if is_skipped else preferred_side
    )


def _get_keeping_error(scene: Scene, current_round: Round, actor: Combatant) -> str | None:
    if current_round.extra_actor:
        return "An Extra Action is under way. Press End turn for it first."
    if current_round.order.keeping_side is actor.side:
        return "That side has just kept the initiative. An opponent must act first."
    next_side = _finish_turn(current_round, actor, actor.side.opponent).order.next_side
    if get_ruleset(scene.mission).can_keep_own_turn:
        return None
    if next_side is actor.side:
        return "The other side has no turn left, so yours goes on for free. Press End turn."
    if _finish_turn(current_round, actor, actor.side).order.next_side is not actor.side:
        return "No ally has a turn left in this round. Press End turn."
    return None


def _list_keeping_successors(
    scene: Scene, current_round: Round, actor: Combatant | None
) -> list[Combatant]:
    if actor is None:
        raise RuleError("Nobody is up yet. Press End turn to choose who acts.")
    if error := _get_keeping_error(scene, current_round, actor):
        raise RuleError(error)
    next_side = _finish_turn(current_round, actor, actor.side.opponent).order.next_side
    # An ally who can act next for free is not sold.
    allies = (
        []
        if next_side is actor.side
        else _finish_turn(current_round, actor, actor.side).list_waiting(actor.side)
    )
    if get_ruleset(scene.mission).can_keep_own_turn:
        return list(dict.fromkeys([*allies, actor]))
    return allies


def _store_turn(scene: Scene, current_round: Round) -> None:
    scene.turn_order = current_round.replace_order(
        turn_number=current_round.order.turn_number + 1
    ).order


def _store_round(scene: Scene, current_round: Round) -> None:
    """Store the round. Posted buttons stay valid unless the combatant who is up has changed."""
    if current_round.order.current_key == get_round(scene).order.current_key:
        scene.turn_order = current_round.order
    else:
        _store_turn(scene, current_round)
