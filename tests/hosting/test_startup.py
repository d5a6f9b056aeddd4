"""A start refuses a missing database or another application's, and never reuses an id."""
import io
import shutil
import sys

import pytest

from bot.maintenance import run_switch_application
from bot.settings import DEFAULT_DATABASE_PATH, Settings
from bot.startup import prepare_database
from bot.storage.backup import create_backup
from bot.storage.errors import HostError, SettingsError
from bot.storage.migration import read_revision
from bot.storage.urls import create_sqlite_url, get_sqlite_path
from tests.hosting.helpers import run_supervisor
from tests.support.databases import format_database_url
from tools.scenarios import start_sta_mission

DEFAULT_URL = create_sqlite_url(DEFAULT_DATABASE_PATH)


def simulate_terminal(monkeypatch, input_text):
    monkeypatch.setattr(sys, "stdin", io.StringIO(input_text))
    sys.stdin.isatty = lambda: True


@pytest.mark.sqlite_only
async def test_first_start_announces_new_database_despite_commands_of_other_bot(
    discord, bot, capsys
):
    discord.register_commands(
        [command for command in discord.registered_commands if command["name"] in ("help", "roll")]
    )
    await prepare_database(DEFAULT_URL, bot)
    assert f"new, empty database: {DEFAULT_DATABASE_PATH.absolute()}" in capsys.readouterr().out
    assert await read_revision(DEFAULT_URL)


async def test_missing_database_stops_start_without_terminal(bot, uninitialized_database_url):
    with pytest.raises(HostError, match="(?s)has run before.*DATABASE_URL.*restore.*init"):
        await prepare_database(uninitialized_database_url, bot)
    assert await read_revision(uninitialized_database_url) is None


@pytest.mark.sqlite_only
async def test_missing_database_is_created_only_after_confirmation(bot, monkeypatch):
    for input_text in ("", "\n", "no\n"):
        simulate_terminal(monkeypatch, input_text)
        with pytest.raises(HostError, match="No database was created"):
            await prepare_database(DEFAULT_URL, bot)
    assert not DEFAULT_DATABASE_PATH.parent.exists()
    simulate_terminal(monkeypatch, "Y\n")
    await prepare_database(DEFAULT_URL, bot)
    assert await read_revision(DEFAULT_URL)


async def test_other_application_is_refused_until_switch(discord, supervisor_factory, database_url):
    original_supervisor, other_supervisor = supervisor_factory(), supervisor_factory()
    await original_supervisor.log_in()
    await prepare_database(database_url, original_supervisor.bot)
    discord.application_id += 1
    await other_supervisor.log_in()
    with pytest.raises(SettingsError, match=f"switch-application {discord.application_id}"):
        await prepare_database(database_url, other_supervisor.bot)

    settings = Settings(database_url=format_database_url(database_url))
    await run_switch_application(settings, discord.application_id)
    await prepare_database(database_url, other_supervisor.bot)
    with pytest.raises(SettingsError):
        await prepare_database(database_url, original_supervisor.bot)


@pytest.mark.sqlite_only
async def test_button_newer_than_copied_backup_is_stale(
    discord, supervisor_factory, service, database_url, gm, player, other_player, tmp_path
):
    async with run_supervisor(discord, supervisor_factory()):
        await start_sta_mission(gm, player, other_player)
        await create_backup(database_url, backup_path := tmp_path / "backup.db")
        stale_offer = await gm.run_command("offer", character="Ilsa", belief="distress")
    await service.database.close()
    shutil.copyfile(backup_path, get_sqlite_path(database_url))
    async with run_supervisor(discord, supervisor := supervisor_factory()):
        await prepare_database(database_url, supervisor.bot)
        new_offer = await gm.run_command("offer", character="Ilsa", belief="rule")
        assert "That is gone" in (await player.click_button(stale_offer, "Challenge")).text
        assert (
            "Determination 1 → 2" in (await player.click_button(new_offer, "Comply")).rendered_text
        )
