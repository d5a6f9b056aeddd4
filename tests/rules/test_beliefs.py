"""Authorization of changes to beliefs."""
import pytest

from bot.models import BeliefEventType, Effect
from bot.rules import beliefs, limits, missions
from bot.rules.rulesets import STA
from tests.rules.helpers import GM_ID, OTHER_GM_ID, OUTSIDER_ID, create_mission, expect_rule_error
from tools.sample_data import DISTRESS_CALL_VALUE, PROMISE_VALUE

NEW_TEXT = "Some calls are traps"
GM_ONLY_ERROR = "only its GM can make that change"


def rewrite_value(user_id, player, belief=DISTRESS_CALL_VALUE, text=NEW_TEXT):
    beliefs.rewrite_belief(user_id, player.character, player.get_belief(belief), text)


def test_add_belief_enforces_sheet_capacity(ilsa):
    added_texts = [f"Value {index}" for index in range(limits.MAX_BELIEFS - 2)]
    for text in added_texts:
        beliefs.add_belief(ilsa.user_id, ilsa.character, text)
    with expect_rule_error("room for 8"):
        beliefs.add_belief(ilsa.user_id, ilsa.character, NEW_TEXT)
    assert ilsa.belief_texts == [DISTRESS_CALL_VALUE, PROMISE_VALUE, *added_texts]


def test_duplicate_value_is_rejected(ilsa):
    with expect_rule_error("already has"):
        beliefs.add_belief(ilsa.user_id, ilsa.character, DISTRESS_CALL_VALUE.upper())
    with expect_rule_error("already has"):
        rewrite_value(ilsa.user_id, ilsa, text=PROMISE_VALUE)


def test_owner_edits_beliefs_before_first_action(ilsa):
    ilsa.suggest_dilemma(PROMISE_VALUE)
    with expect_rule_error("Only Ilsa's player"):
        rewrite_value(OUTSIDER_ID, ilsa)
    rewrite_value(ilsa.user_id, ilsa)
    beliefs.remove_belief(ilsa.user_id, ilsa.character, ilsa.get_belief(PROMISE_VALUE))
    assert ilsa.belief_texts == [NEW_TEXT]


FIRST_ACTIONS = {
    "rolling": lambda ilsa, _: ilsa.roll_dice("10+4"),
    "assisting": lambda ilsa, tovan: ilsa.assist_roll(tovan.roll_dice("10+4"), "10+4", 5),
    "spending": lambda ilsa, _: ilsa.spend_point(Effect.USE_TALENT, detail="Steady Hands"),
    "facing a dilemma": lambda ilsa, _: ilsa.receive_offer(PROMISE_VALUE),
}


@pytest.mark.parametrize("case", FIRST_ACTIONS)
def test_first_action_restricts_owner_to_additions(ilsa, tovan, case):
    FIRST_ACTIONS[case](ilsa, tovan)
    with expect_rule_error(GM_ONLY_ERROR):
        rewrite_value(ilsa.user_id, ilsa)
    with expect_rule_error(GM_ONLY_ERROR):
        beliefs.remove_belief(ilsa.user_id, ilsa.character, ilsa.get_belief(DISTRESS_CALL_VALUE))
    beliefs.remove_belief(GM_ID, ilsa.character, ilsa.get_belief(DISTRESS_CALL_VALUE))
    beliefs.add_belief(ilsa.user_id, ilsa.character, NEW_TEXT)
    assert ilsa.belief_texts == [PROMISE_VALUE, NEW_TEXT]


def test_drive_rating_requires_gm_unless_missing(sefa):
    beliefs.set_rating(sefa.user_id, sefa.character, "Power", None)
    sefa.roll_dice("duty battle")
    with expect_rule_error(GM_ONLY_ERROR):
        beliefs.set_rating(sefa.user_id, sefa.character, "Justice", 8)
    beliefs.set_rating(GM_ID, sefa.character, "Justice", 4)
    beliefs.set_rating(sefa.user_id, sefa.character, "Power", 5)
    beliefs.set_rating(sefa.user_id, sefa.character, "Move", 7)
    assert [sefa.character.ratings[stat] for stat in ("Justice", "Power", "Move")] == [4, 5, 7]


def test_crossed_out_value_requires_gm_during_mission(ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    with expect_rule_error(GM_ONLY_ERROR):
        rewrite_value(ilsa.user_id, ilsa)
    rewrite_value(GM_ID, ilsa)
    assert not ilsa.get_belief(NEW_TEXT).is_crossed_out


def test_leaving_unlocks_all_but_crossed_out_beliefs(ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    ilsa.leave_mission()
    rewrite_value(ilsa.user_id, ilsa, PROMISE_VALUE, "Rules bend")
    ilsa.join_mission(create_mission(STA, gm_id=OTHER_GM_ID))
    for user_id in (ilsa.user_id, OTHER_GM_ID):
        with expect_rule_error(GM_ONLY_ERROR):
            rewrite_value(user_id, ilsa)
        with expect_rule_error(GM_ONLY_ERROR):
            beliefs.remove_belief(user_id, ilsa.character, ilsa.get_belief(DISTRESS_CALL_VALUE))
    rewrite_value(GM_ID, ilsa)
    assert ilsa.belief_texts == [NEW_TEXT, "Rules bend"]


def test_crossed_out_drive_rating_stays_locked_after_leaving(sefa):
    sefa.challenge_belief("Duty")
    sefa.leave_mission()
    with expect_rule_error(GM_ONLY_ERROR):
        beliefs.set_rating(sefa.user_id, sefa.character, "Duty", 4)


def test_rewrite_after_mission_keeps_old_text_in_history(mission, ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    missions.end_mission(mission)
    with expect_rule_error("Only Ilsa's player"):
        rewrite_value(GM_ID, ilsa)
    rewrite_value(ilsa.user_id, ilsa)
    assert [
        (entry.event_type, entry.text, entry.new_text)
        for entry in ilsa.character.new_history_entries
    ] == [
        (BeliefEventType.CROSSED_OUT, DISTRESS_CALL_VALUE, ""),
        (BeliefEventType.REWRITTEN, DISTRESS_CALL_VALUE, NEW_TEXT),
    ]


def test_rewrite_rejects_equivalent_text(mission, ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    missions.end_mission(mission)
    with expect_rule_error("how it reads now"):
        rewrite_value(ilsa.user_id, ilsa, text=DISTRESS_CALL_VALUE.upper())


def test_value_stays_crossed_out_until_rewritten(mission, ilsa):
    ilsa.challenge_belief(DISTRESS_CALL_VALUE)
    missions.end_mission(mission)
    ilsa.join_mission(create_mission(STA))
    ilsa.roll_dice("10+4")
    with expect_rule_error("crossed out"):
        ilsa.roll_dice("10+4", belief=DISTRESS_CALL_VALUE)
    rewrite_value(ilsa.user_id, ilsa)
    assert ilsa.roll_dice("10+4", belief=NEW_TEXT).dice[0].is_set
