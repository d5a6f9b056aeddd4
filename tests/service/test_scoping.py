"""Isolation between guilds, and between the missions of one guild."""
import pytest

from bot.models import Choice
from bot.rules.rolls import RollOptions
from bot.service import dilemmas, history, mission_start, missions, rolls, spends
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import (
    CHANNEL_ID,
    GUILD_ID,
    OTHER_CHANNEL_ID,
    create_participant_loader,
    create_row_loader,
)
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET, PROMISE_VALUE

pytestmark = pytest.mark.usefixtures("sta_mission")

OTHER_GUILD_ID = GUILD_ID + 1


async def test_row_ids_are_rejected_in_other_guild(sta_mission, gm, player):
    offer = await gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE)
    roll = await player.write(rolls.make_roll, "daring sec")
    spend = await player.write(
        spends.spend_determination,
        create_participant_loader(None),
        "Special",
        PROMISE_VALUE,
        "Quick Study",
    )
    snapshot = await gm.get_snapshot()
    for user, use_case, *arguments in [
        (player, dilemmas.answer_dilemma, offer.id, Choice.COMPLY),
        (player, rolls.reroll_dice, roll.id, [0], None, "Steady Hands"),
        (player, create_row_loader("characters", offer.participant.character_id)),
        (gm, rolls.veto_roll, roll.id),
        (gm, spends.veto_spend, spend.id),
        (gm, missions.get_endable_mission, sta_mission.id),
        (gm, history.get_readable_mission, sta_mission.id),
    ]:
        with expect_rule_error("gone"):
            await user.replace_actor(guild_id=OTHER_GUILD_ID).write(use_case, *arguments)
    assert await gm.get_snapshot() == snapshot


async def test_other_guild_has_separate_missions_and_characters(player):
    other_guild_user = player.replace_actor(guild_id=OTHER_GUILD_ID)
    assert await other_guild_user.read(lambda uow: uow.missions.find_latest()) is None
    assert await other_guild_user.read(lambda uow: uow.characters.list_visible()) == []
    assert await other_guild_user.read(missions.list_user_missions) == []
    other_guild_user = other_guild_user.switch_channel(OTHER_CHANNEL_ID)
    await other_guild_user.write(mission_start.start_mission, "Elsewhere")
    await other_guild_user.join_with_new_character(ILSA_SHEET)
    other_guild_character = await other_guild_user.get_character("Ilsa")
    assert other_guild_character.id != (await player.get_character("Ilsa")).id


async def test_gm_has_no_permissions_in_other_mission(player, other_gm):
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    roll = await player.write(rolls.make_roll, "daring sec")
    with expect_rule_error("GM"):
        await other_gm.write(rolls.veto_roll, roll.id)
    with expect_rule_error("matches"):
        await other_gm.offer_dilemma("Ilsa", DISTRESS_CALL_VALUE)


async def test_roll_by_non_participant_changes_no_pool(gm, other_gm, dice):
    dice.queue_faces(1, 1, 1)
    options = RollOptions(difficulty=0, bought_count=1)
    roll = await other_gm.switch_channel(CHANNEL_ID).write(rolls.make_roll, "10+4", options)
    mission = await gm.get_mission()
    assert (roll.momentum_earned, mission.momentum, mission.threat) == (6, 0, 4)


async def test_roll_and_spend_for_unowned_character_require_gm(gm, other_player):
    with expect_rule_error("Only Ilsa's player or the GM"):
        await other_player.write(rolls.make_roll, "daring sec", character_query="Ilsa")
    with expect_rule_error("Only Ilsa's player or the GM"):
        await other_player.write(
            spends.spend_determination,
            create_participant_loader("Ilsa"),
            "Talent",
            detail="Steady Hands",
        )
    await gm.write(
        rolls.make_roll, "daring sec", belief_query=DISTRESS_CALL_VALUE, character_query="Ilsa"
    )
    assert await gm.get_determination("Ilsa") == 0
