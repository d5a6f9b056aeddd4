"""How NPCs become participants, and which users can see them."""
import pytest

from bot.models import Choice
from bot.repositories.characters import SearchScope
from bot.rules.rolls import RollOptions
from bot.service import (
    beliefs,
    characters,
    dilemmas,
    history,
    mission_start,
    missions,
    odds,
    requests,
    resolvers,
    rolls,
    traits,
)
from tests.rules.helpers import expect_rule_error
from tests.support.service_user import (
    OTHER_CHANNEL_ID,
    create_character_loader,
    create_row_loader,
    create_value_loader,
    load_running_mission,
    parse_sheet,
)
from tools.sample_data import ILSA_SHEET

SECRET_VALUE = "I sold the codes"


@pytest.fixture(autouse=True)
async def npc(sta_mission, gm):
    """The GM's NPC, named Vex, which is not a participant yet."""
    texts_by_label = {**ILSA_SHEET, "Name": "Vex", "Values": f"Glory first\n{SECRET_VALUE}"}
    return await gm.write(characters.create_character, parse_sheet(texts_by_label, is_npc=True))


async def test_npc_uses_threat_without_joining_crew(gm, dice):
    await gm.offer_dilemma("Vex", "glory", choice=Choice.COMPLY)
    dice.queue_faces(2, 20)
    options = RollOptions(difficulty=1, bought_count=1)
    await gm.write(
        rolls.make_roll, "daring sec", options, belief_query="glory", character_query="Vex"
    )
    mission = await gm.get_mission()
    # The initial Threat, plus Comply, minus the set die and the bought die, plus the surplus.
    assert (mission.momentum, mission.threat) == (0, 4 + 3 - 3 - 1 + 2)
    assert await gm.get_crew_names() == ["Ilsa", "Tovan"]


async def test_roll_for_npc_without_sheet_requires_gm(gm, player, dice):
    with expect_rule_error("GM"):
        await player.write(rolls.make_roll, "10+4", npc_name="A guard")
    dice.queue_faces(19)
    options = RollOptions(difficulty=2)
    roll = await gm.write(
        rolls.make_roll, "10+4", options, npc_name="A guard", belief_query="Hold the door"
    )
    assert (await gm.get_mission()).threat == 1
    await gm.write(rolls.veto_roll, roll.id)
    assert (await gm.get_mission()).threat == 4


async def test_player_queries_exclude_participating_npc(npc, gm, player):
    await gm.offer_dilemma("Vex", "glory")
    for use_case, *arguments in [
        (resolvers.resolve_character, "Vex"),
        (resolvers.resolve_character, f"character:{npc.id}"),
        (create_row_loader("characters", npc.id),),
        (resolvers.resolve_participant, "Vex"),
        (odds.create_odds_report, "daring sec", 1, False, "Vex"),
        (history.get_log_page, load_running_mission, npc.id),
    ]:
        await gm.read(use_case, *arguments)
        with expect_rule_error("matches|gone"):
            await player.read(use_case, *arguments)
    matches = await player.read(
        lambda uow: uow.characters.search_by_name("ve", SearchScope.VISIBLE)
    )
    assert matches == []
    visible_characters = await player.read(lambda uow: uow.characters.list_visible())
    assert [character.name for character in visible_characters] == ["Ilsa", "Tovan"]
    assert await player.read(requests.list_visible_requests, load_running_mission) == []


async def test_no_match_error_omits_npcs_for_player(gm, player):
    await gm.write(rolls.make_roll, "daring sec", character_query="Vex")
    with expect_rule_error("Choose “Ilsa” or “Tovan”"):
        await player.get_participant("Nobody")


async def test_npc_changes_are_hidden_from_player_log_and_recap(gm, player):
    await gm.write(traits.add_trait, "Wears a wire", "Vex")
    await gm.write(
        beliefs.rewrite_belief,
        create_character_loader("Vex"),
        create_value_loader("Vex", SECRET_VALUE),
        "I regret the codes",
    )
    gm_log, player_log = [" ".join(await user.get_log_texts()) for user in (gm, player)]
    assert "wire" in gm_log and "codes" in gm_log
    assert "wire" not in player_log and "codes" not in player_log
    assert (await player.read(history.create_recap, load_running_mission)).history == {}


async def test_second_gm_sees_npc_only_while_it_participates_in_shared_mission(gm, other_gm):
    await gm.write(missions.change_gm, other_gm.id, "other gm")
    with expect_rule_error("No character"):
        await other_gm.get_character("Vex")
    await gm.write(rolls.make_roll, "daring sec", character_query="Vex")
    assert (await other_gm.get_sheet("Vex")).is_npc
    await gm.end_mission()
    with expect_rule_error("No character"):
        await other_gm.get_character("Vex")


async def test_challenge_expires_npc_offer_in_other_mission(gm):
    gm_in_other_channel = gm.switch_channel(OTHER_CHANNEL_ID)
    await gm_in_other_channel.write(mission_start.start_mission, "Elsewhere")
    offer = await gm_in_other_channel.offer_dilemma("Vex", "glory")
    await gm.offer_dilemma("Vex", "glory", choice=Choice.CHALLENGE)
    with expect_rule_error("lapsed"):
        await gm.write(dilemmas.answer_dilemma, offer.id, Choice.CHALLENGE)
