"""Joining and leaving missions, and carrying the crew over to the next mission."""
import pytest

from bot.models import Choice
from bot.rules.rulesets import DUNE
from bot.service import characters, mission_start, participants, pools
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import CHANNEL_ID, OTHER_CHANNEL_ID, create_character_loader
from tools.sample_data import DISTRESS_CALL_VALUE

pytestmark = pytest.mark.usefixtures("sta_mission")


async def record_comply(gm):
    await gm.offer_dilemma(
        "Ilsa", DISTRESS_CALL_VALUE, complication="Hull breach", choice=Choice.COMPLY
    )


async def test_rejoin_resumes_participant_state(gm, player):
    await record_comply(gm)
    await player.switch_channel(OTHER_CHANNEL_ID).write(participants.leave_mission, None)
    assert await gm.get_crew_names() == ["Tovan"]
    await player.join_mission("Ilsa")
    participant = await player.get_participant("Ilsa")
    assert (participant.determination, participant.traits) == (2, ("Hull breach",))
    assert participant.has_acted is True
    assert (await gm.get_mission()).threat == 4


async def test_join_rejects_character_in_other_mission(player, other_gm):
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    player_in_other_channel = player.switch_channel(OTHER_CHANNEL_ID)
    with expect_rule_error("another channel"):
        await player_in_other_channel.join_mission("Ilsa")
    await player.write(participants.leave_mission, "Ilsa")
    await player_in_other_channel.join_mission("Ilsa")
    assert await other_gm.get_crew_names() == ["Ilsa"]


async def test_join_requires_owner_and_leave_requires_owner_or_gm(gm, other_player):
    with expect_rule_error("Only Ilsa's player"):
        await other_player.write(participants.leave_mission, "Ilsa")
    await gm.write(participants.leave_mission, "Ilsa")
    with expect_rule_error("Only Ilsa's player"):
        await gm.join_mission("Ilsa")


async def test_delete_rejects_participating_character(player):
    with expect_rule_error("running mission"):
        await player.write(characters.delete_character, create_character_loader("Ilsa"))


async def test_next_mission_of_same_gm_keeps_only_crew(gm, player):
    await record_comply(gm)
    await player.write(pools.change_momentum, 3)
    await gm.end_mission()
    mission, _ = await gm.write(mission_start.start_mission, "The Long Echo")
    participant = await player.get_participant("Ilsa")
    assert await gm.get_crew_names() == ["Ilsa", "Tovan"]
    assert (participant.determination, participant.traits, participant.has_acted) == (1, (), False)
    assert (mission.momentum, mission.threat, mission.directives) == (0, 4, [])


@pytest.mark.parametrize(
    "is_same_gm, options, expected_invited_names",
    [
        (True, {"keep_crew": False}, []),
        (True, {"ruleset": DUNE}, []),
        (False, {}, []),
        (False, {"keep_crew": True}, ["Ilsa", "Tovan"]),
    ],
)
async def test_crew_is_dropped_or_invited_depending_on_gm_and_options(
    gm, other_gm, is_same_gm, options, expected_invited_names
):
    await gm.end_mission()
    next_gm = gm if is_same_gm else other_gm.switch_channel(CHANNEL_ID)
    _, invited_characters = await next_gm.write(mission_start.start_mission, "Next", **options)
    assert await gm.get_crew_names() == []
    assert [character.name for character in invited_characters] == expected_invited_names


async def test_crew_carry_over_skips_characters_that_left_or_joined_other_mission(
    gm, player, other_player, other_gm
):
    await other_player.write(participants.leave_mission, None)
    await gm.end_mission()
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    await player.switch_channel(OTHER_CHANNEL_ID).join_mission("Ilsa")
    await gm.write(mission_start.start_mission, "The Long Echo")
    assert await gm.get_crew_names() == []
