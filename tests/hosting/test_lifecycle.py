"""Startup, shutdown and upgrade of the bot process."""
import asyncio
import os
import re
import signal
from pathlib import Path

import pytest

from bot.settings import DEFAULT_DATABASE_PATH
from bot.storage.connections import open_exclusive_transaction
from bot.storage.urls import create_sqlite_url
from tests.support.databases import execute_sql, format_database_url
from tests.support.releases import NEXT_REVISION, create_next_release
from tools.fake_discord.protocol import get_shard_id
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET, OBJECTIVE_DIRECTIVE, PROMISE_VALUE
from tools.scenarios import end_mission, join_mission, start_sta_mission


async def test_mission_completes_across_restart(shell, discord, gm, player, database_url):
    async with shell.create_bot_process(
        DATABASE_URL=format_database_url(database_url), LOG_LEVEL="debug"
    ) as process:
        board = await gm.run_command(
            "mission start", title="The Silent Relay", objective=OBJECTIVE_DIRECTIVE
        )
        assert "Ilsa joins" in (await join_mission(player, board, ILSA_SHEET)).rendered_text

        character_picker = await gm.click_button(board, "Offer Determination")
        offer = await gm.submit_modal(
            await gm.click_button(character_picker, "Ilsa"),
            {"Value": [DISTRESS_CALL_VALUE], "Situation": "The beacon is a trap"},
        )
        assert offer.notified_mentions == {player.id}
        assert DISTRESS_CALL_VALUE in offer.rendered_text

        await process.stop_process()
        await process.start_process()
        challenge = await player.click_button(offer, "Challenge")
        assert "Determination 1 → 2" in challenge.rendered_text

        # Two dice score at most four successes, so this roll always fails.
        roll = await player.run_command("roll", stats="Daring + Security", difficulty=5)
        reroll = await player.submit_modal(
            await player.click_button(roll, "Re-roll"),
            {"Dice": ["Die 1"], "Value": [PROMISE_VALUE]},
        )
        assert "Determination 2 → 1" in reroll.rendered_text

        recap = await end_mission(gm)
        [rewrite_label] = [label for label in recap.button_labels if label.startswith("Rewrite")]
        rewrite = await player.submit_modal(
            await player.click_button(recap, rewrite_label), {"New Value": "Some calls are bait"}
        )
        assert "Some calls are bait" in rewrite.rendered_text
    assert process.exit_code == 0
    assert re.findall(r"INFO \S+ (Starting|Stopped)", process.output) == ["Starting", "Stopped"] * 2
    assert not re.search("WARNING|ERROR|Relay|Ilsa", process.output), process.output
    assert discord.token not in process.output
    assert (database_url.password or "@") not in process.output


async def test_created_files_are_owner_only(shell, gm):
    async with shell.create_bot_process():
        await gm.run_command("mission start", title="Relay")
        await shell.run_command("determination-bot backup")
        non_owner_modes = {path.name: path.stat().st_mode & 0o077 for path in Path().rglob("*")}
    assert {"determination.db", "determination.db-wal", "backups"} < non_owner_modes.keys()
    assert not any(non_owner_modes.values())


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGINT])
async def test_shutdown_completes_in_flight_interaction(shell, discord, gm, signal_number):
    url = create_sqlite_url(DEFAULT_DATABASE_PATH)
    async with shell.create_bot_process() as process:
        await gm.run_command("mission start", title="Relay")
        async with open_exclusive_transaction(url):
            blocked_task = asyncio.create_task(gm.run_command("threat", change=3))
            await gm.guild.flush_events()
            os.kill(process.pid, signal_number)
            while "restarting" not in (await gm.run_command("help")).rendered_text:
                continue
        assert "Threat 0 → 3" in (await blocked_task).rendered_text
        await discord.wait_until(lambda: not process.is_running)
    assert process.exit_code == 0 and "Traceback" not in process.output
    assert await execute_sql(url, "SELECT threat FROM missions") == [(3,)]


async def test_invalid_token_prints_single_line_error(shell):
    exit_code, output = await shell.run_command("determination-bot", DISCORD_TOKEN="invalid.secret")
    assert exit_code == 2 and "rejected the token" in output and "DISCORD_TOKEN" in output
    assert output.count("\n") == 1 and "invalid.secret" not in output


async def test_unreachable_discord_prints_single_line_error(shell, stopped_discord):
    environment = stopped_discord.build_environment()
    exit_code, output = await shell.run_command("determination-bot", **environment)
    assert exit_code == 1 and "Could not connect to Discord" in output
    assert output.count("\n") == 1 and stopped_discord.token not in output


async def test_discord_outage_prints_single_line_error(shell, discord):
    discord.inject_fault("GET", "/users/@me", 503)
    exit_code, output = await shell.run_command("determination-bot")
    assert exit_code == 1 and "503" in output and output.count("\n") == 1


async def test_unreachable_database_error_omits_password(shell, stopped_discord):
    url_text = stopped_discord.url.replace("http://", "postgres://bot:hun@ter2@") + "/games"
    exit_code, output = await shell.run_command("determination-bot", DATABASE_URL=url_text)
    assert exit_code == 1 and "Could not open PostgreSQL" in output and "ter2" not in output


async def test_database_authentication_error_omits_password(shell, postgres_url):
    url_text = format_database_url(postgres_url.set(password="hunter2"))
    exit_code, output = await shell.run_command("determination-bot", DATABASE_URL=url_text)
    assert exit_code == 1 and "password authentication failed" in output
    assert "hunter2" not in output


async def test_concurrently_started_shards_serve_all_guilds(
    shell, discord, uninitialized_postgres_url
):
    url_text = format_database_url(uninitialized_postgres_url) + "?sslmode=prefer"
    processes = [
        shell.create_bot_process(DATABASE_URL=url_text, SHARD_IDS=shard_id, SHARD_COUNT=2)
        for shard_id in (0, 1)
    ]
    try:
        await asyncio.gather(*(process.start_process() for process in processes))
        guilds = [discord.add_guild() for _ in range(4)]
        assert {get_shard_id(guild.id, 2) for guild in guilds} == {0, 1}
        for guild in guilds:
            await guild.add_member("gm").run_command("mission start", title="Relay")
    finally:
        exit_codes = [await process.stop_process() for process in processes]
    assert exit_codes == [0, 0]
    assert await execute_sql(uninitialized_postgres_url, "SELECT count(*) FROM missions") == [(4,)]


async def test_upgrade_preserves_mission_and_blocks_older_release(
    shell, gm, player, other_player, tmp_path
):
    async with shell.create_bot_process():
        await start_sta_mission(gm, player, other_player)
        offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    create_next_release(tmp_path)
    assert "migrates it" in (await shell.run_command("python -m bot check")).output
    async with shell.create_bot_process() as process:
        assert "Determination 1 → 2" in (await player.click_button(offer, "Comply")).rendered_text
    [backup_path] = Path("data/backups").glob(f"*-before-{NEXT_REVISION}.db")
    assert str(backup_path) in process.output
    # The console script imports the installed migrations, not those in the working directory.
    exit_code, output = await shell.run_command("determination-bot")
    assert exit_code == 1 and "newer release" in output
