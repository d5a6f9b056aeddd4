"""The state after a set of vetoes does not depend on their order."""
from contextlib import suppress
from random import Random

import pytest

from bot.models import Choice, Dilemma, Effect, Roll, StatConstraint, TestScope
from bot.models.rolls import find_latest_roll
from bot.models.tracks import list_tracks
from bot.rules import answers, pools, rolls, traits
from bot.rules.errors import RuleError
from bot.rules.pools import Payment
from bot.rules.rulesets import DUNE
from tests.rules.conftest import DRIVE_RATINGS, SKILL_RATINGS, STATEMENTS
from tests.rules.helpers import (
    GM_ID,
    TRAIT_OPTION,
    ParticipantDriver,
    create_character,
    create_mission,
    get_constraints,
    get_faces,
)
from tests.rules.task_scenes import play_task_scene

ACTION_COUNT = 12
DRIVES = ("Duty", "Faith")
FACES = (1, 1, 5, 19)
TRAIT_TEXTS = ("Tall", "Limping")


def make_roll(player, random):
    drive = random.choice(DRIVES)
    return player.roll_dice(
        f"{drive} battle",
        *random.choices(FACES, k=5),
        difficulty=random.randrange(3),
        bought_count=random.randrange(4),
        payment=Payment.BOTH,
    )


def reroll_dice(player, random):
    if roll := find_latest_roll(player.participant, player.scene):
        player.reroll_dice(roll, {1: random.choice(FACES)}, belief=roll.stat)
        return rolls.find_dice_spend(roll)
    return None


def set_die(player, random):
    return player.spend_point(Effect.SET_DIE, random.choice(DRIVES))


def declare_trait(player, random):
    new_text = random.choice(["", *(text for text in TRAIT_TEXTS if text not in player.traits)])
    removed_text = random.choice([None, *player.traits])
    return player.spend_point(Effect.DECLARE_TRAIT, random.choice(DRIVES), new_text, removed_text)


def answer_offer(player, random):
    drive, test_scope = random.choice(DRIVES), random.choice(list(TestScope))
    roll = find_latest_roll(player.participant, player.scene)
    if test_scope is TestScope.LAST and roll:
        drive = roll.stat
    [choice] = random.choices(list(Choice), weights=(4, 1, 1))
    complication = f"Complication {random.random()}"
    return player.receive_offer(
        drive, complication=complication, test_scope=test_scope, choice=choice
    )


def spend_threat(player, random):
    pools.change_threat(player.mission, -random.randint(1, 3))


ACTIONS = (
    make_roll,
    make_roll,
    reroll_dice,
    set_die,
    declare_trait,
    declare_trait,
    answer_offer,
    answer_offer,
    spend_threat,
)


def play_dilemma_scene(random):
    """Return a player after random actions, and the rolls, spends and dilemmas of those actions."""
    targets = []
    character = create_character(DUNE, "Sefa", DRIVE_RATINGS | SKILL_RATINGS, STATEMENTS)
    player = ParticipantDriver(create_mission(DUNE), character)
    player.participant.determination = random.randint(1, 3)
    for _ in range(ACTION_COUNT):
        with suppress(RuleError):
            targets.append(random.choice(ACTIONS)(player, random))
    return player, targets


def replay_scene(play_scene, seed):
    player, targets = play_scene(Random(seed))
    return player, [
        target for target in targets if target and not getattr(target, "is_vetoed", False)
    ]


def veto_target(target):
    if isinstance(target, Dilemma):
        answers.veto_answer(GM_ID, target)
    # A roll's veto includes its dice spend, and a set die's veto includes its roll.
    elif not target.is_vetoed:
        (rolls.veto_roll if isinstance(target, Roll) else rolls.veto_spend)(GM_ID, target)


def compute_final_state(play_scene, seed, veto_indexes):
    player, targets = replay_scene(play_scene, seed)
    for index in veto_indexes:
        veto_target(targets[index])
    return {
        "pools": (player.determination, player.mission.momentum, player.mission.threat),
        "traits": sorted(trait[1:] for trait in traits.list_traits(player.participant)),
        "scene_traits": sorted([*player.scene.traits, *player.mission.lasting_traits]),
        "tracks": [track.total for track in list_tracks(player.mission)],
        "crossed_out": [belief.is_crossed_out for belief in player.character.beliefs],
        "constraints": player.participant.stat_constraints,
        "has_awaiting_spends": player.participant.has_awaiting_spends,
        "rolls": [
            (get_faces(target), target.difficulty, target.momentum_banked, target.stat_constraints)
            for target in targets
            if isinstance(target, Roll) and not target.is_vetoed
        ],
    }


@pytest.mark.parametrize("play_scene", [play_dilemma_scene, play_task_scene])
def test_veto_order_does_not_affect_final_state(is_soak, play_scene):
    for seed in range(3000 if is_soak else 80):
        random = Random(seed)
        _, targets = replay_scene(play_scene, seed)
        indexes = [index for index in range(len(targets)) if random.random() < 0.7]
        expected_state = compute_final_state(play_scene, seed, indexes)
        for order in (indexes[::-1], random.sample(indexes, len(indexes))):
            assert compute_final_state(play_scene, seed, order) == expected_state, (seed, order)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_vetoes_of_earning_and_spending_rolls_leave_no_momentum(mission, ilsa, tovan, order):
    earning_roll = ilsa.roll_dice("10+4", 1, 1, difficulty=1)
    targets = earning_roll, tovan.roll_dice("10+4", bought_count=2)
    for index in order:
        veto_target(targets[index])
    assert mission.momentum == 0


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_vetoes_of_chained_declarations_restore_original_trait(sefa, order):
    sefa.participant.determination, sefa.character.traits = 2, ("First",)
    targets = [
        sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", new_text, old_text)
        for old_text, new_text in (("First", "Second"), ("Second", "Third"))
    ]
    for index in order:
        veto_target(targets[index])
    assert (sefa.traits, sefa.determination) == (["First"], 2)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_vetoes_keep_trait_that_later_declaration_added_again(sefa, order):
    sefa.participant.determination = 3
    targets = [
        sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", new_text, old_text)
        for old_text, new_text in ((None, "Tall"), ("Tall", ""), (None, "Tall"))
    ]
    for index in order:
        veto_target(targets[index])
    assert sefa.traits == ["Tall"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_vetoes_of_roll_and_later_declaration_restore_refusal(sefa, order):
    sefa.refuse_offer("Duty")
    targets = sefa.roll_dice("faith battle"), sefa.spend_point(Effect.DECLARE_TRAIT, "Duty", "Tall")
    for index in order:
        veto_target(targets[index])
    assert get_constraints(sefa.participant) == {"Duty": StatConstraint.FORBIDDEN}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_vetoes_of_trait_purchase_and_later_removal_leave_no_trait(dune_mission, sefa, order):
    roll = sefa.roll_dice("duty battle", 1, 1, difficulty=0)
    sefa.spend_momentum(roll, TRAIT_OPTION, detail="Smoke")
    targets = roll, sefa.spend_point(Effect.DECLARE_TRAIT, "Faith", removed_trait="Smoke")
    for index in order:
        veto_target(targets[index])
    assert (sefa.scene.traits, dune_mission.trait_carries) == ((), ())
