"""Turns and rounds, as the combatants who can be up next."""
import pytest

from bot.models import UserText
from bot.rules import turn_orders
from bot.rules.pools import Payment
from tests.rules.helpers import GM_ID, expect_rule_error, get_or_open_scene, start_conflict


def create_conflict(mission, *npc_names):
    start_conflict(mission)
    scene = get_or_open_scene(mission)
    turn_orders.add_combatants(scene, [(UserText(name), None) for name in npc_names])
    return scene


def list_successor_names(scene, should_keep=False):
    current_round = turn_orders.get_round(scene)
    successors = turn_orders.list_successors(
        scene, current_round, current_round.current, should_keep=should_keep
    )
    return [successor.name for successor in successors]


def give_turn(scene, name, payment=None):
    current_round = turn_orders.get_round(scene)
    [key] = [combatant.key for combatant in current_round.combatants if combatant.name == name]
    actor = turn_orders.find_actor(GM_ID, scene, current_round)
    turn_orders.end_turn(scene, current_round, actor, key, payment)


@pytest.fixture
def scene(mission, ilsa, tovan):
    return create_conflict(mission, "Guard")


def test_side_without_turns_is_skipped_and_other_side_starts_next_round(scene):
    for name in ("Guard", "Ilsa"):
        give_turn(scene, name)
    assert list_successor_names(scene) == ["Tovan"]
    with expect_rule_error("for free"):
        list_successor_names(scene, should_keep=True)

    give_turn(scene, "Tovan")
    give_turn(scene, "Guard")

    assert turn_orders.get_round(scene).order.round_number == 2


def test_last_actor_pays_to_start_next_round(mission, scene):
    for name in ("Ilsa", "Guard", "Tovan"):
        give_turn(scene, name)
    assert list_successor_names(scene, should_keep=True) == ["Ilsa", "Tovan"]
    mission.momentum, mission.threat = 1, 0

    give_turn(scene, "Tovan", Payment.BOTH)

    assert (mission.momentum, mission.threat) == (0, 1)
    assert turn_orders.get_round(scene).order.round_number == 2
    with expect_rule_error("An opponent must act first"):
        list_successor_names(scene, should_keep=True)


def test_npc_keeps_initiative_with_threat(mission, ilsa):
    scene = create_conflict(mission, "Guard", "Sniper")
    give_turn(scene, "Guard")
    mission.threat = 3

    give_turn(scene, "Sniper", Payment.BOTH)

    assert mission.threat == 1


def test_dune_character_keeps_initiative_for_own_second_action(dune_mission, sefa, orrin):
    scene = create_conflict(dune_mission, "Assassin")
    give_turn(scene, "Sefa")
    assert list_successor_names(scene, should_keep=True) == ["Orrin", "Sefa"]

    give_turn(scene, "Sefa", Payment.THREAT)

    assert list_successor_names(scene) == ["Assassin"]


def test_removing_last_waiting_combatant_starts_next_round(scene):
    crew_keys = [combatant.key for combatant in turn_orders.get_round(scene).combatants[:2]]
    turn_orders.pass_turns(scene, crew_keys)

    turn_orders.remove_combatants(scene, [-1])

    current_round = turn_orders.get_round(scene)
    assert (current_round.order.round_number, len(current_round.list_waiting())) == (2, 2)
