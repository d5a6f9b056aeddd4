"""Opening, naming and closing scenes, and the isolation of parallel ones."""
import pytest

from bot.models import Effect, StatConstraint, TestScope, UserText
from bot.models.locations import ChannelLocation
from bot.models.rolls import find_latest_roll, list_spends_awaiting_roll
from bot.models.scenes import list_open_scenes
from bot.rules import answers, limits, missions, rolls, scenes, spends, traits
from bot.rules.traits import Trait
from tests.rules.helpers import GM_ID, HOME, THREAD, expect_rule_error, get_constraints, get_faces
from tools.sample_data import DISTRESS_CALL_VALUE


@pytest.fixture
def ilsa_in_thread(ilsa):
    return ilsa.switch_location(THREAD)


@pytest.fixture
def sefa_in_thread(sefa):
    return sefa.switch_location(THREAD)


def test_scene_numbers_increase_across_channels(mission):
    home_scene, thread_scene = (scenes.open_scene(mission, location) for location in (HOME, THREAD))
    scenes.close_scene(home_scene)
    next_scene = scenes.open_scene(mission, HOME)
    assert [scene.number for scene in (home_scene, thread_scene, next_scene)] == [1, 2, 3]
    assert list_open_scenes(mission) == [thread_scene, next_scene]


def test_open_scene_limit_excludes_closed_scenes(mission):
    for index in range(limits.MAX_OPEN_SCENES):
        last_scene = scenes.open_scene(mission, ChannelLocation(100 + index, HOME.channel_id))
    with expect_rule_error("200 scenes are open"):
        scenes.open_scene(mission, HOME)
    scenes.close_scene(last_scene)
    assert scenes.open_scene(mission, HOME).is_open


def test_mission_end_closes_scenes_and_prevents_new_ones(mission):
    opened_scenes = [scenes.open_scene(mission, location) for location in (HOME, THREAD)]
    missions.end_mission(mission)
    assert not any(scene.is_open for scene in opened_scenes)
    with expect_rule_error("ended"):
        scenes.open_scene(mission, HOME)


def test_named_scene_rejects_second_title(ilsa):
    scenes.name_scene(ilsa.scene, UserText("The bridge"))
    with expect_rule_error("“The bridge” is open here"):
        scenes.name_scene(ilsa.scene, UserText("The brig"))


def test_set_conflict_rejects_unchanged_state(sefa):
    with expect_rule_error("no conflict"):
        scenes.set_conflict(sefa.scene, False)
    scenes.set_conflict(sefa.scene, True)
    with expect_rule_error("already"):
        scenes.set_conflict(sefa.scene, True)


def test_extra_action_ignores_conflict_of_other_scene(sefa, sefa_in_thread):
    scenes.set_conflict(sefa.scene, True)
    with expect_rule_error("only in a conflict"):
        sefa_in_thread.spend_point(Effect.EXTRA_ACTION, "Duty")


def test_scene_end_clears_only_own_conflict_talents_and_traits(mission, ilsa, ilsa_in_thread):
    ilsa.participant.determination = 2
    for driver in (ilsa, ilsa_in_thread):
        scenes.set_conflict(driver.scene, True)
        driver.spend_point(Effect.BORROW_TALENT, DISTRESS_CALL_VALUE, "Quick Study")
        traits.add_trait(Trait(driver.scene, "Smoke"))
    traits.add_trait(Trait(mission, "Ion storm", is_lasting=True))
    closed_scene, open_scene = ilsa.scene, ilsa_in_thread.scene
    scenes.close_scene(closed_scene)
    assert (closed_scene.is_in_conflict, closed_scene.traits) == (False, ())
    assert (open_scene.is_in_conflict, open_scene.traits) == (True, ("Smoke",))
    assert ilsa.participant.borrowed_talents == (("Quick Study", open_scene.number),)
    assert mission.lasting_traits == ("Ion storm",)


def test_talent_veto_keeps_same_talent_of_other_scene(ilsa, ilsa_in_thread):
    ilsa.participant.determination = 2
    home_spend, _ = (
        driver.spend_point(Effect.BORROW_TALENT, DISTRESS_CALL_VALUE, "Quick Study")
        for driver in (ilsa, ilsa_in_thread)
    )
    rolls.veto_spend(GM_ID, home_spend)
    assert spends.list_borrowed_talents(ilsa.participant, ilsa.scene) == []
    assert spends.list_borrowed_talents(ilsa.participant, ilsa_in_thread.scene) == ["Quick Study"]


def test_each_scene_has_own_latest_roll(ilsa, ilsa_in_thread):
    home_roll = ilsa.roll_dice("daring conn", 19, 18)
    thread_roll = ilsa_in_thread.roll_dice("daring conn", 17, 16)
    assert find_latest_roll(ilsa.participant, ilsa_in_thread.scene) is thread_roll
    ilsa.reroll_dice(home_roll, {0: 2}, DISTRESS_CALL_VALUE)
    assert get_faces(home_roll) == [2, 18]


def test_scene_end_closes_only_own_veto_window(ilsa, ilsa_in_thread):
    home_answer, thread_answer = (
        driver.comply_with_belief(DISTRESS_CALL_VALUE) for driver in (ilsa, ilsa_in_thread)
    )
    scenes.close_scene(ilsa.scene)
    with expect_rule_error("scene has ended"):
        answers.veto_answer(GM_ID, home_answer)
    answers.veto_answer(GM_ID, thread_answer)
    assert ilsa.determination == 2


def test_set_die_applies_only_in_own_scene(ilsa, ilsa_in_thread):
    spend = ilsa.spend_point(Effect.SET_DIE, DISTRESS_CALL_VALUE)
    assert get_faces(ilsa_in_thread.roll_dice("daring conn", 19, 18)) == [19, 18]
    scenes.close_scene(ilsa_in_thread.scene)
    assert list_spends_awaiting_roll(ilsa.participant) == [spend]
    assert 1 in get_faces(ilsa.roll_dice("daring conn", 19, 18))


def test_constraint_follows_character_until_own_scene_ends(sefa, sefa_in_thread):
    sefa.refuse_offer("Duty")
    scenes.close_scene(sefa_in_thread.scene)
    assert get_constraints(sefa.participant) == {"Duty": StatConstraint.FORBIDDEN}
    with expect_rule_error("Duty"):
        sefa_in_thread.roll_dice("duty move")
    scenes.close_scene(sefa.scene)
    assert sefa_in_thread.roll_dice("duty move").stat == "Duty"


def test_scene_end_keeps_test_scope_of_offer_in_other_scene(sefa, sefa_in_thread):
    home_offer, thread_offer = sefa.receive_offer("Duty"), sefa_in_thread.receive_offer("Faith")
    scenes.close_scene(sefa.scene)
    assert (home_offer.test_scope, thread_offer.test_scope) == (TestScope.NONE, TestScope.NEXT)


def test_carries_are_reset_when_last_scene_ends(mission, ilsa):
    home_scene, thread_scene = (scenes.open_scene(mission, location) for location in (HOME, THREAD))

    def get_carries():
        return mission.momentum_carry, mission.threat_carry, ilsa.participant.determination_carry

    mission.momentum_carry = mission.threat_carry = ilsa.participant.determination_carry = -1
    scenes.close_scene(home_scene)
    assert get_carries() == (-1, -1, -1)
    scenes.close_scene(thread_scene)
    assert get_carries() == (0, 0, 0)
