"""SIGKILL loses no acknowledged action, and leaves no action partially applied."""
import asyncio
from copy import deepcopy
from random import Random

from bot.storage.urls import get_sqlite_path
from tests.reliability.helpers import (
    CREW_SHEETS,
    TIMEOUT_SECONDS,
    get_result_message,
    read_column,
    read_snapshot,
    set_up_mission,
)
from tests.support.databases import execute_sql

# By ruleset key, for each player: a belief query, and a stat pair that the belief can support.
PLAYER_INPUTS = {
    "sta": (("distress", "Daring + Security"), ("Measure", "Control + Science")),
    "dune": (("Duty", "Duty + Battle"), ("Power", "Power + Move")),
}


async def test_offer_survives_kill_and_applies_once(discord, process, database_url):
    gm, player, _ = await set_up_mission(discord.add_guild())
    offer = await get_result_message(
        await gm.run_command("offer", character="Ilsa", belief="distress")
    )
    custom_ids_by_label = dict(zip(offer.button_labels, offer.custom_ids))
    await process.kill_process()
    await process.start_process()

    assert "Determination 1 → 2" in (await player.click_button(offer, "Challenge")).rendered_text
    for label, member in (("Challenge", player), ("Comply", player), ("Withdraw", gm)):
        assert (await member.click_custom_id(custom_ids_by_label[label], offer)).is_ephemeral
    assert await read_column(database_url, "participants", "determination") == [2, 1]


async def test_database_matches_journal_after_every_kill(discord, process, database_url, is_soak):
    random = Random(6)
    members_by_ruleset = {
        ruleset_key: await set_up_mission(discord.add_guild(), ruleset_key)
        for ruleset_key in PLAYER_INPUTS
    }
    initial_snapshot = await read_snapshot(database_url)
    discord.interactions.clear()
    acknowledged_ids = set()
    for _ in range(200 if is_soak else 4):
        actions_task = asyncio.gather(
            *(
                send_random_actions(Random(random.random()), gm, player, sheet["Name"], *inputs)
                for ruleset_key, (gm, *players) in members_by_ruleset.items()
                for player, sheet, inputs in zip(
                    players, CREW_SHEETS[ruleset_key], PLAYER_INPUTS[ruleset_key]
                )
            )
        )
        min_action_count = random.randint(5, 40)
        await discord.wait_until(
            lambda: len(get_acknowledged_ids(discord)) >= min_action_count or actions_task.done(),
            TIMEOUT_SECONDS,
        )
        await asyncio.sleep(random.uniform(0, 0.02))
        assert actions_task.cancel(), actions_task.result()
        await process.kill_process()
        await asyncio.gather(actions_task, return_exceptions=True)
        await process.start_process()

        acknowledged_ids |= get_acknowledged_ids(discord)
        discord.interactions.clear()
        snapshot = await read_snapshot(database_url)
        assert acknowledged_ids <= {
            entry["interaction_id"] for entry in snapshot["journal_entries"].values()
        }
        assert get_game_state(snapshot) == get_game_state(
            replay_journal(initial_snapshot, snapshot["journal_entries"])
        )

    assert "Traceback" not in process.output
    if get_sqlite_path(database_url):
        assert await execute_sql(database_url, "PRAGMA integrity_check") == [("ok",)]


async def send_random_actions(random, gm, player, character_name, belief, stats):
    """Send actions until cancelled. Most of them write to several tables."""

    async def offer_and_answer_dilemma():
        offer = await get_result_message(
            await gm.run_command(
                "offer",
                character=character_name,
                belief=belief,
                complication=f"{character_name} limps",
            )
        )
        if offer.is_ephemeral:
            # An offer from before the last SIGKILL is pending. `/mission leave` expires it.
            await player.run_command("mission leave")
            await player.run_command("mission join")
        elif "Comply" in offer.button_labels:
            await player.click_button(offer, random.choice(["Comply", "Comply", "Refuse"]))
            await gm.run_command("trait remove", trait=f"{character_name} limps")

    async def roll_dice():
        belief_query = random.choice([belief, None])
        options = {"difficulty": 1, "buy": 1, "pay": "Threat", "determination": belief_query}
        roll_message = await get_result_message(
            await player.run_command("roll", stats=stats, **options)
        )
        if not roll_message.is_ephemeral and random.random() < 0.3:
            await gm.click_button(roll_message, "Veto")

    async def change_threat_and_undo():
        await gm.run_command("threat", change=2)
        await gm.run_command("undo")

    async def end_scene():
        await gm.run_command("scene end")

    while True:
        await random.choice(
            [
                offer_and_answer_dilemma,
                offer_and_answer_dilemma,
                roll_dice,
                roll_dice,
                change_threat_and_undo,
                end_scene,
            ]
        )()


def get_acknowledged_ids(discord):
    """Return the ids of the interactions that succeeded. Error responses are ephemeral."""
    responses = [interaction.response for interaction in discord.interactions.values()]
    return {
        int(response.interaction_payload["id"])
        for response in responses
        if response.message and not response.is_ephemeral or response.text == "Done."
    }


def replay_journal(initial_snapshot, entries):
    """Apply the new entries' undo data to `initial_snapshot`. An undone entry has none."""
    snapshot = deepcopy(initial_snapshot)
    for entry in entries.values():
        is_new = entry["id"] not in initial_snapshot["journal_entries"]
        for change in entry["undo_data"] or () if is_new else ():
            table_name, row_id, new_values = change["table"], change["row_id"], change["after"]
            if new_values is None:
                del snapshot[table_name][row_id]
            else:
                snapshot[table_name].setdefault(row_id, {}).update(new_values)
    return snapshot


def get_game_state(snapshot):
    """Flatten `snapshot`, without the journal and `board_*` columns, which have no undo data."""
    return {
        (table_name, row_id, column_name): value
        for table_name, rows in snapshot.items()
        for row_id, row in rows.items()
        for column_name, value in row.items()
        if table_name != "journal_entries" and not column_name.startswith("board_")
    }
