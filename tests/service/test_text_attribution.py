"""Journal payloads store each user text with its author and the channel where it was entered."""
import pytest

from bot.models import Choice
from bot.service import (
    assists,
    beliefs,
    dilemmas,
    mission_start,
    missions,
    participants,
    pools,
    rolls,
    scenes,
    spends,
    traits,
    undo,
)
from tests.support.service_user import (
    CHANNEL_ID,
    create_character_loader,
    create_participant_loader,
    create_value_loader,
)
from tools.sample_data import DISTRESS_CALL_VALUE, OBJECTIVE_DIRECTIVE

pytestmark = pytest.mark.usefixtures("sta_mission")

THREAD_ID = 11
INPUT_TEXT = "Text typed in a thread"


@pytest.fixture
def thread_gm(gm):
    return gm.replace_actor(channel_id=THREAD_ID, parent_channel_id=CHANNEL_ID)


@pytest.fixture
def thread_player(player):
    return player.replace_actor(channel_id=THREAD_ID, parent_channel_id=CHANNEL_ID)


def collect_attributions(data):
    """Return the set of `(text, author_id, channel_id)` for every user text in JSON `data`."""
    if isinstance(data, dict):
        if "author_id" in data:
            return {(data["text"], data["author_id"], data["channel_id"])}
        data = list(data.values())
    return set().union(*map(collect_attributions, data)) if isinstance(data, list) else set()


async def get_latest_entry(user):
    return list((await user.get_snapshot())["journal_entries"].values())[-1]


async def get_latest_attributions(user):
    return collect_attributions((await get_latest_entry(user)).payload)


@pytest.mark.parametrize(
    "use_case, arguments, options",
    [
        (mission_start.start_mission, [INPUT_TEXT], {}),
        (scenes.start_scene, [INPUT_TEXT], {}),
        (traits.add_trait, [INPUT_TEXT], {}),
        (pools.change_momentum, [1, INPUT_TEXT], {}),
        (pools.change_threat, [1, INPUT_TEXT], {}),
        (rolls.make_roll, ["10+4"], {"npc_name": INPUT_TEXT}),
    ],
    ids=["title", "scene_title", "trait", "momentum_reason", "threat_reason", "npc_name"],
)
async def test_input_is_attributed_to_actor_and_thread(thread_gm, use_case, arguments, options):
    await thread_gm.write(use_case, *arguments, **options)
    entry = await get_latest_entry(thread_gm)
    assert collect_attributions(entry.payload) == {(INPUT_TEXT, thread_gm.id, THREAD_ID)}
    assert (entry.user_id, entry.channel_id) == (thread_gm.id, THREAD_ID)


async def test_directive_from_thread_is_attributed_to_home_channel(thread_gm):
    await thread_gm.write(missions.add_directive, "Objective", INPUT_TEXT)
    assert await get_latest_attributions(thread_gm) == {(INPUT_TEXT, thread_gm.id, CHANNEL_ID)}


async def test_dilemma_texts_keep_original_attribution(gm, thread_gm, player):
    common_attributions = {("Ilsa", player.id, None), (DISTRESS_CALL_VALUE, player.id, None)}
    offer = await thread_gm.offer_dilemma(
        "Ilsa", DISTRESS_CALL_VALUE, "They beg", complication="Hull breach"
    )
    situation_attribution = ("They beg", gm.id, THREAD_ID)
    assert await get_latest_attributions(gm) == {*common_attributions, situation_attribution}
    await player.write(dilemmas.answer_dilemma, offer.id, Choice.COMPLY)
    complication_attribution = ("Hull breach", gm.id, THREAD_ID)
    assert await get_latest_attributions(gm) == {*common_attributions, complication_attribution}


async def test_roll_attributes_name_directive_and_task_separately(gm, thread_player):
    await thread_player.write(
        rolls.make_roll, "daring sec", belief_query=OBJECTIVE_DIRECTIVE, task=INPUT_TEXT
    )
    assert await get_latest_attributions(gm) == {
        ("Ilsa", thread_player.id, None),
        (OBJECTIVE_DIRECTIVE, gm.id, CHANNEL_ID),
        (INPUT_TEXT, thread_player.id, THREAD_ID),
    }


async def test_assistant_name_is_attributed_to_assisting_user(player, other_player):
    roll = await player.write(rolls.make_roll, "daring sec")
    await other_player.write(assists.assist_roll, roll.id, "9+3", False, "The ship")
    assert await get_latest_attributions(player) == {
        ("Ilsa", player.id, None),
        ("The ship", other_player.id, CHANNEL_ID),
    }


async def test_spend_detail_is_attributed_to_actor(thread_gm, player):
    load_participant = create_participant_loader("Ilsa")
    await thread_gm.write(spends.spend_determination, load_participant, "Talent", detail=INPUT_TEXT)
    assert await get_latest_attributions(player) == {
        ("Ilsa", player.id, None),
        (INPUT_TEXT, thread_gm.id, THREAD_ID),
    }


async def test_value_rewritten_by_gm_is_attributed_to_sheet_owner(thread_gm, player):
    load_value = create_value_loader("Ilsa", DISTRESS_CALL_VALUE)
    await thread_gm.write(
        beliefs.rewrite_belief, create_character_loader("Ilsa"), load_value, INPUT_TEXT
    )
    assert await get_latest_attributions(player) == {
        (text, player.id, None) for text in ("Ilsa", DISTRESS_CALL_VALUE, INPUT_TEXT)
    }


async def test_quoted_mission_title_stays_attributed_to_gm(gm, thread_player):
    await thread_player.write(participants.leave_mission, None)
    assert await get_latest_attributions(gm) == {
        ("Ilsa", thread_player.id, None),
        ("The Silent Relay", gm.id, CHANNEL_ID),
    }


async def test_identical_texts_keep_separate_authors(player, other_player):
    for user in (player, other_player):
        await user.write(pools.change_momentum, 1, INPUT_TEXT)
        assert await get_latest_attributions(user) == {(INPUT_TEXT, user.id, CHANNEL_ID)}


async def test_undo_entry_keeps_attribution_of_undone_event(gm, thread_player):
    await thread_player.write(pools.change_momentum, 1, INPUT_TEXT)
    await gm.write(undo.undo_action)
    assert await get_latest_attributions(gm) == {(INPUT_TEXT, thread_player.id, THREAD_ID)}


async def test_undo_restores_attribution_of_deleted_row(gm, thread_gm):
    await thread_gm.write(missions.remove_directive, OBJECTIVE_DIRECTIVE)
    await thread_gm.write(undo.undo_action)
    await thread_gm.write(missions.remove_directive, OBJECTIVE_DIRECTIVE)
    assert await get_latest_attributions(gm) == {(OBJECTIVE_DIRECTIVE, gm.id, CHANNEL_ID)}
