"""Dilemmas that stay pending across transactions."""
import pytest

from bot.models import Choice, RequestStatus
from bot.service import beliefs, dilemmas, missions, participants, requests
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import (
    OTHER_CHANNEL_ID,
    create_character_loader,
    create_participant_loader,
    create_row_loader,
    create_value_loader,
    load_running_mission,
)
from tools.sample_data import DISTRESS_CALL_VALUE, OBJECTIVE_DIRECTIVE, PROMISE_VALUE

pytestmark = pytest.mark.usefixtures("sta_mission")

load_ilsa = create_character_loader("Ilsa")
load_distress_call_value = create_value_loader("Ilsa", DISTRESS_CALL_VALUE)
load_own_participant = create_participant_loader(None)


async def test_offer_accepts_one_answer_in_later_scene_from_any_channel(gm, player):
    offer = await gm.offer_dilemma("Ilsa", "distress")
    await gm.end_scene()
    player_in_other_channel = player.switch_channel(OTHER_CHANNEL_ID)
    await player_in_other_channel.write(dilemmas.answer_dilemma, offer.id, Choice.COMPLY)
    with expect_rule_error("already"):
        await player.write(dilemmas.answer_dilemma, offer.id, Choice.CHALLENGE)
    await gm.write(dilemmas.name_complication, offer.id, "Hull breach")
    participant = await gm.get_participant("Ilsa")
    assert (participant.determination, participant.traits) == (2, ("Hull breach",))


async def test_suggestion_grants_determination_only_after_approval(gm, player, other_player):
    with expect_rule_error("Only Ilsa's player"):
        await other_player.write(
            dilemmas.suggest_dilemma,
            create_participant_loader("Ilsa"),
            DISTRESS_CALL_VALUE,
            "They beg",
        )
    suggestion = await player.write(
        dilemmas.suggest_dilemma,
        load_own_participant,
        DISTRESS_CALL_VALUE,
        "They beg",
        choice=Choice.CHALLENGE,
    )
    assert await player.get_determination("Ilsa") == 1
    await gm.write(dilemmas.approve_dilemma, suggestion.id)
    assert await player.get_determination("Ilsa") == 2


async def test_belief_allows_one_pending_dilemma_per_participant(gm, player):
    first_offer = await gm.offer_dilemma("Ilsa", OBJECTIVE_DIRECTIVE)
    await gm.offer_dilemma("Tovan", OBJECTIVE_DIRECTIVE)
    with expect_rule_error("already has an open dilemma"):
        await gm.offer_dilemma("Ilsa", OBJECTIVE_DIRECTIVE)
    await gm.write(requests.withdraw_request, create_row_loader("dilemmas", first_offer.id))
    second_offer = await gm.offer_dilemma("Ilsa", OBJECTIVE_DIRECTIVE)
    await player.write(dilemmas.answer_dilemma, second_offer.id, Choice.CHALLENGE)
    await gm.offer_dilemma("Ilsa", OBJECTIVE_DIRECTIVE)
    assert len(await gm.read(requests.list_visible_requests, load_running_mission)) == 2


@pytest.mark.parametrize(
    "belief_text, use_case, arguments",
    [
        (DISTRESS_CALL_VALUE, missions.end_mission, [load_running_mission]),
        (DISTRESS_CALL_VALUE, participants.leave_mission, ["Ilsa"]),
        (DISTRESS_CALL_VALUE, beliefs.rewrite_belief, [load_ilsa, load_distress_call_value, "New"]),
        (DISTRESS_CALL_VALUE, beliefs.remove_belief, [load_ilsa, load_distress_call_value]),
        (OBJECTIVE_DIRECTIVE, missions.remove_directive, [OBJECTIVE_DIRECTIVE]),
    ],
    ids=["end_mission", "leave_mission", "rewrite_value", "remove_value", "remove_directive"],
)
async def test_offer_expires_when_subject_changes(gm, player, belief_text, use_case, arguments):
    offer = await gm.offer_dilemma("Ilsa", belief_text)
    await gm.write(use_case, *arguments)
    stored_offer = await gm.read(create_row_loader("dilemmas", offer.id))
    assert stored_offer.status is RequestStatus.EXPIRED
    with expect_rule_error("lapsed|ended"):
        await player.write(dilemmas.answer_dilemma, offer.id, Choice.CHALLENGE)


async def test_sheet_edit_expires_only_suggestion_on_modified_value(gm, player):
    _, unaffected_suggestion = [
        await player.write(dilemmas.suggest_dilemma, load_own_participant, value_text, "Now")
        for value_text in (DISTRESS_CALL_VALUE, PROMISE_VALUE)
    ]
    await player.edit_character("Ilsa", {"Values": f"{PROMISE_VALUE}\nNew text"})
    pending_requests = await gm.read(requests.list_visible_requests, load_running_mission)
    assert [request.id for request in pending_requests] == [unaffected_suggestion.id]
