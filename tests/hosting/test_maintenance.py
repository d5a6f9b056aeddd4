"""The check, backup, restore and copy commands, as documented in docs/hosting.md."""
import asyncio
import re
import signal
from pathlib import Path

import pytest

from bot.maintenance import run_backup, run_check, run_init
from bot.settings import DEFAULT_DATABASE_PATH, Settings
from bot.storage.connections import open_exclusive_transaction
from bot.storage.errors import HostError, SettingsError
from bot.storage.urls import get_sqlite_path
from tests.support.databases import execute_sql, format_database_url
from tools.fake_discord.startup.sitecustomize import URL_VARIABLE
from tools.scenarios import start_sta_mission

HOSTING_GUIDE_PATH = Path(__file__).parents[2] / "docs" / "hosting.md"
EXIT_TIMEOUT_SECONDS = 30
SQLITE_WRITE_VERSION_OFFSET = 18

# Tests that run in parallel share the server, and can also wait for a lock.
BLOCKED_SESSIONS_QUERY = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def read_documented_commands(heading):
    """Return the lines of the first shell code block under `heading`."""
    section = HOSTING_GUIDE_PATH.read_text().partition(f"\n## {heading}\n")[2]
    return re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].splitlines()


async def test_documented_backup_and_restore_recover_mission(shell, gm, player, other_player):
    async with shell.create_bot_process() as process:
        await start_sta_mission(gm, player, other_player)
        restored_offer = await gm.run_command("offer", character="Ilsa", belief="distress")
        for command_line in read_documented_commands("Backup"):
            assert (await shell.run_command(command_line)).exit_code == 0
        stale_offer = await gm.run_command("offer", character="Tovan", belief="measure")
        [backup_path] = Path("data/backups").iterdir()
        exit_code, output = await shell.run_command(f"determination-bot restore {backup_path}")
        assert exit_code == 1 and "Stop the bot" in output
        await process.kill_process()

        for documented_line in read_documented_commands("Restore"):
            command_line = re.sub(r"[\d-]+\.db", backup_path.name, documented_line)
            exit_code, output = await shell.run_command(command_line)
            assert exit_code == 0, output

        await process.start_process()
        response = await player.click_button(restored_offer, "Comply")
        assert "Determination 1 → 2" in response.rendered_text
        new_offer = await gm.run_command("offer", character="Tovan", belief="engine")
        assert (await other_player.click_button(stale_offer, "Challenge")).is_ephemeral
        response = await other_player.click_button(new_offer, "Comply")
        assert "Determination 1 → 2" in response.rendered_text


async def test_copy_preserves_posted_buttons(
    shell, gm, player, other_player, uninitialized_postgres_url
):
    url_text = format_database_url(uninitialized_postgres_url)
    async with shell.create_bot_process():
        await start_sta_mission(gm, player, other_player)
        offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    exit_code, output = await shell.run_command("determination-bot copy", DATABASE_URL=url_text)
    assert exit_code == 0 and "100%" in output
    assert uninitialized_postgres_url.password not in output
    async with shell.create_bot_process(DATABASE_URL=url_text):
        assert "Determination 1 → 2" in (await player.click_button(offer, "Comply")).rendered_text
        assert "Determination 2 → 1" in (await gm.run_command("undo")).rendered_text


@pytest.mark.sqlite_only
async def test_sigint_terminates_blocked_copy(shell, database_url, postgres_url):
    command_line = f"determination-bot copy {get_sqlite_path(database_url)}"
    url_text = format_database_url(postgres_url)
    async with open_exclusive_transaction(postgres_url):
        process = await shell.spawn_process(command_line, {}, DATABASE_URL=url_text)
        while not await execute_sql(postgres_url, BLOCKED_SESSIONS_QUERY):
            assert process.returncode is None
        process.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(process.wait(), EXIT_TIMEOUT_SECONDS) == -signal.SIGINT


async def test_copy_requires_postgres_target(shell):
    exit_code, output = await shell.run_command("determination-bot copy")
    assert exit_code == 2 and "DATABASE_URL=postgresql://" in output


async def test_backup_accepts_output_file_or_directory(database_url):
    settings = Settings(database_url=format_database_url(database_url))
    for output_path in ("new/", "existing/named.db", "existing"):
        await run_backup(settings, output_path)
    assert [len(list(Path(name).glob("*.db"))) for name in ("new", "existing")] == [1, 2]


async def test_check_accepts_valid_database_and_reports_missing_table(database_url, capsys):
    settings = Settings(database_url=format_database_url(database_url), discord_token="token")
    await run_check(settings)
    assert "up to date" in capsys.readouterr().out
    await execute_sql(database_url, "DROP TABLE game_masters")
    with pytest.raises(HostError, match="game_masters"):
        await run_check(settings)


@pytest.mark.sqlite_only
async def test_check_reports_corrupt_file(database_url):
    database_path = get_sqlite_path(database_url)
    database_path.write_bytes(database_path.read_bytes()[:-4096] + bytes(4096))
    with pytest.raises(HostError, match="is corrupt|malformed"):
        await run_check(Settings(database_url=format_database_url(database_url)))


async def test_check_reports_missing_database_and_creates_no_files(shell):
    exit_code, output = await shell.run_command("determination-bot check")
    assert exit_code == 1 and f"no database at {DEFAULT_DATABASE_PATH.absolute()}" in output
    assert not list(Path().iterdir())


async def test_check_requires_token(database_url):
    with pytest.raises(SettingsError, match="DISCORD_TOKEN"):
        await run_check(Settings(database_url=format_database_url(database_url)))


async def test_check_rejects_read_only_database(database_url):
    if database_path := get_sqlite_path(database_url):
        # File permissions do not restrict root. SQLite cannot write a file of a later format.
        with database_path.open("r+b") as database_file:
            database_file.seek(SQLITE_WRITE_VERSION_OFFSET)
            database_file.write(b"\x03")
    else:
        await execute_sql(
            database_url,
            f"ALTER DATABASE {database_url.database} SET default_transaction_read_only = on",
        )
    with pytest.raises(HostError, match="read-?only"):
        await run_check(Settings(database_url=format_database_url(database_url)))


async def test_init_creates_database_once(capsys):
    await run_init(Settings())
    assert str(DEFAULT_DATABASE_PATH.absolute()) in capsys.readouterr().out
    with pytest.raises(HostError, match="already exists"):
        await run_init(Settings())


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    "argument, unused_packages",
    [
        ("--help", {"discord", "alembic"}),
        ("--version", {"discord", "alembic"}),
        ("backup", {"discord"}),
        ("check", {"discord"}),
    ],
)
async def test_command_skips_unused_imports(shell, database_url, argument, unused_packages):
    # The fake Discord's startup hook would import discord.py. Without a token, login is impossible.
    environment = {
        URL_VARIABLE: None,
        "DISCORD_TOKEN": None,
        "DATABASE_URL": format_database_url(database_url),
    }
    _, output = await shell.run_command(f"python -X importtime -m bot {argument}", **environment)
    imported_packages = set(re.findall(r"\| +(\w+)", output))
    assert "bot" in imported_packages and not imported_packages & unused_packages
