"""Parsing and validation of the environment and `.env`."""
import sys
from pathlib import Path

import pytest

from bot.settings import Settings, load_settings
from bot.storage.errors import SettingsError

ENV_EXAMPLE_PATH = Path(__file__).parents[2] / ".env.example"


def load_env_text(env_text, encoding="utf-8"):
    """Write `env_text` to `.env`, and load the settings."""
    Path(".env").write_bytes(env_text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize(
    "env_text",
    [
        "DISCORD_TOKEN=a.b-c_1",
        "\ufeffDISCORD_TOKEN=a.b-c_1\r\n\r\n",
        "# Comment\n\nexport DISCORD_TOKEN = 'a.b-c_1'  # Secret\nOTHER=1\n",
        'discord_token="Bot a.b-c_1 "',
        "DISCORD_TOKEN=\nDISCORD_TOKEN=a.b-c_1\u00a0\nSHARD_IDS=\nDATABASE_URL= \n",
    ],
)
def test_token_is_parsed_from_env_file_variants(env_text):
    expected_settings = Settings(discord_token="a.b-c_1")
    assert load_env_text(env_text) == expected_settings


def test_env_example_yields_defaults_and_lists_every_setting():
    example_text = ENV_EXAMPLE_PATH.read_text()
    assert load_env_text(example_text) == Settings.construct()
    assert all(f"{field_name.upper()}=" in example_text for field_name in Settings.__fields__)


def test_environment_overrides_env_file_unless_blank(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "8")
    monkeypatch.setenv("ACTIONS_PER_MINUTE", "")
    settings = load_env_text("SHARD_COUNT=2\nACTIONS_PER_MINUTE=50")
    assert (settings.shard_count, settings.actions_per_minute) == (8, 50)


def test_keyword_arguments_override_environment(monkeypatch):
    monkeypatch.setenv("SHARD_IDS", "0")
    assert Settings(shard_ids=[1], shard_count=2).shard_ids == [1]


def test_env_file_in_parent_directory_is_ignored(monkeypatch):
    load_env_text("DISCORD_TOKEN=abc")
    Path("subdirectory").mkdir()
    monkeypatch.chdir("subdirectory")
    assert load_settings().discord_token is None


@pytest.mark.parametrize("shard_ids_text", ["0,2", "2, 0", "0 2", "[0, 2]", "0,2,2,"])
def test_shard_ids_are_parsed_as_sorted_list(shard_ids_text):
    assert load_env_text(f"SHARD_IDS={shard_ids_text}\nSHARD_COUNT=3").shard_ids == [0, 2]


@pytest.mark.parametrize(
    "url_text, expected_url",
    [
        ("sqlite:///game.db", "sqlite+aiosqlite:///game.db"),
        ("sqlite+aiosqlite:////srv/game.db", "sqlite+aiosqlite:////srv/game.db"),
        ("sqlite:///~/game.db", f"sqlite+aiosqlite:///{Path.home()}/game.db"),
        ("postgres://u:p@db:5433/d", "postgresql+asyncpg://u:p@db:5433/d"),
        ("postgresql+psycopg2://u@db/d", "postgresql+asyncpg://u@db/d"),
        ("postgresql://u@db/d?sslmode=require", "postgresql+asyncpg://u@db/d?ssl=require"),
        ("postgresql:///d?host=sockets", "postgresql+asyncpg:///d?host=sockets"),
    ],
)
def test_database_url_uses_async_driver(url_text, expected_url):
    url = load_env_text(f"DATABASE_URL={url_text}").url
    assert url.render_as_string(hide_password=False) == expected_url


@pytest.mark.parametrize("password", ["a@b", "a/b?c#d", "a:b+c", "${HOME}"])
def test_password_requires_no_escaping(password):
    url = load_env_text(f"DATABASE_URL=postgres://u:{password}@db/d").url
    assert (url.password, url.host) == (password, "db")


@pytest.mark.parametrize(
    "env_text, error_pattern",
    [
        ("DISCORD_TOKEN=<hunter2 here>", "DISCORD_TOKEN: .*Copy it again"),
        ("\n\nDATABASE_URL: hunter2", "Line 3 .*NAME=value"),
        ("SHARD_COUNT=1\nhunter2", "Line 2 .*NAME=value"),
        ("DISCORD_TOKEN='hunter2", "Line 1"),
        ("DATABASE_URL=game.db", "DATABASE_URL: .*sqlite:///"),
        ("DATABASE_URL=sqlite://data/game.db", "three slashes"),
        ("DATABASE_URL=sqlite:///:memory:", "a file path"),
        ("DATABASE_URL=mysql://u:hunter2@db/d", "mysql"),
        ("DATABASE_URL=postgres://u:hunter2/d", "invalid database URL"),
        ("DATABASE_URL=postgres://u:hunter2@db/d?sslmode=yes", "sslmode must be"),
        ("DATABASE_URL=postgres://u:hunter2@db/d?pgbouncer=true", "pgbouncer"),
        ("SHARD_IDS=0-3\nSHARD_COUNT=4", "SHARD_IDS: .*0,1"),
        ("SHARD_IDS=0", "^SHARD_IDS: requires SHARD_COUNT"),
        ("SHARD_IDS=1,2\nSHARD_COUNT=2", "from 0 to 1"),
        ("SHARD_COUNT=0", "SHARD_COUNT: .*greater than 0"),
        ("SHARD_IDS=0\nSHARD_COUNT=two", "^SHARD_COUNT: .*integer.$"),
        ("ACTIONS_PER_MINUTE=lots", "ACTIONS_PER_MINUTE: .*integer"),
        ("LOG_LEVEL=loud", "LOG_LEVEL: .*DEBUG, INFO"),
        ("DATABASE_URI=postgres://u:hunter2@db/d", "^DATABASE_URI .*Rename it to DATABASE_URL"),
        ("DB_URL=postgres://u:hunter2@db/d", "Rename it to DATABASE_URL"),
        ("DATABASE_PATH=game.db", "Rename it to DATABASE_URL"),
        ("DISCORD_BOT_TOKEN=hunter2", "Rename it to DISCORD_TOKEN"),
    ],
)
def test_invalid_setting_reports_cause_without_secret(env_text, error_pattern):
    with pytest.raises(SettingsError, match=error_pattern) as exception_info:
        load_env_text(env_text)
    assert "hunter2" not in str(exception_info.value)


def test_misspelled_environment_variable_is_rejected_unless_setting_is_set(monkeypatch):
    monkeypatch.setenv("DATABASE_URI", "sqlite:///other.db")
    with pytest.raises(SettingsError, match="Rename it to DATABASE_URL"):
        load_settings()
    assert load_env_text("DATABASE_URL=sqlite:///game.db").url.database == "game.db"


def test_variables_of_other_programs_are_ignored(monkeypatch):
    for name in ("DATABASE_USER", "UV_LOG_LEVEL", "LOGNAME"):
        monkeypatch.setenv(name, "value")
    env_text = "COMPOSE_PROFILES=postgres\nPOSTGRES_PASSWORD=a\nPGSSLROOTCERT=root.crt"
    assert load_env_text(env_text) == Settings.construct()


def test_utf16_env_file_reports_required_encoding():
    with pytest.raises(SettingsError, match="as UTF-8"):
        load_env_text("DISCORD_TOKEN=abc", "utf-16")


def test_missing_postgres_driver_reports_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(SettingsError, match=r"pip install .*\[postgres]"):
        load_env_text("DATABASE_URL=postgres://db/d")
