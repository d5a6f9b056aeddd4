"""The SELECT counts of frequent actions, which an accidental lazy load would increase."""
import pytest

from tests.support.engine_events import record_statements
from tools.scenarios import start_dune_mission, start_sta_mission


@pytest.fixture(autouse=True)
def disable_background_updates(bot, monkeypatch):
    monkeypatch.setattr(bot.dispatcher.boards, "schedule_update", lambda *_arguments: None)
    monkeypatch.setattr(bot.dispatcher.cards, "handle_response", lambda *_arguments: None)


@pytest.mark.parametrize(
    "start_mission, character_name, belief, stats",
    [
        (start_sta_mission, "Ilsa", "distress", "daring conn"),
        (start_dune_mission, "Sefa", "Duty", "duty move"),
    ],
)
async def test_dilemma_and_roll_interactions_each_load_models_in_one_query(
    gm, player, other_player, start_mission, character_name, belief, stats
):
    await start_mission(gm, player, other_player)
    with record_statements() as statements:
        await gm.request_autocomplete("offer", "belief", character=character_name)
        offer = await gm.run_command("offer", character=character_name, belief=belief, test="None")
        await player.click_button(offer, "Comply")
        await player.run_command("roll", stats=stats, determination=belief)
        roll = await player.run_command("roll", stats=stats)
        assert (await player.click_button(roll, "Re-roll")).modal
    queries = [
        statement for statement in statements if "FROM" in statement and "guilds" not in statement
    ]
    # The offer pings the player and Comply pings the GM, which each read a notification level.
    level_query_count = sum("FROM user_settings" in query for query in queries)
    assert (len(queries) - level_query_count, level_query_count) == (6, 2)


async def test_called_roll_on_track_loads_models_in_one_query(sta_board, gm, player):
    await gm.run_command("track add", name="Repairs", size=20)
    call = await gm.run_command("task", stats="daring conn", character="Ilsa", track="Repairs")
    with record_statements() as statements:
        assert "Ilsa rolls" in (await player.click_button(call, "Roll")).text
    queries = [statement for statement in statements if "FROM" in statement]
    # The other query checks whether the GM acted too recently to be pinged.
    assert sum("FROM journal_entries" not in query for query in queries) == 1


async def test_crew_call_loads_all_beliefs_in_one_query(sta_board, gm):
    with record_statements() as statements:
        assert "Tovan" in (await gm.run_command("task", stats="daring conn")).rendered_text
    assert sum("beliefs" in statement for statement in statements) == 1
