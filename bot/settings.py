"""Settings from the environment, and from `.env` in the working directory."""
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Iterable

from dotenv.parser import Binding, parse_stream
from pydantic import BaseSettings, PositiveInt, SecretStr, ValidationError, validator
from pydantic.env_settings import SettingsSourceCallable
from sqlalchemy.engine import URL

from bot.storage.errors import SettingsError
from bot.storage.urls import parse_database_url

ENV_FILE_PATH = Path(".env")
DEFAULT_DATABASE_PATH = Path("data/determination.db")
_TOKEN_PATTERN = re.compile(r"""\s*["']?(Bot )?(?P<token>[A-Za-z0-9_.-]+)["']?\s*""")
_SHARD_IDS_PATTERN = re.compile(r"\[?\d+([, ]+\d+)*,?]?")
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
# The similarity from which a name is a misspelled setting. Other programs share the environment.
_ENVIRONMENT_SIMILARITY_CUTOFF = 0.9
_ENV_FILE_SIMILARITY_CUTOFF = 0.7


class Settings(BaseSettings):
    """The host's settings. Precedence: keyword arguments, environment, `.env`, defaults."""

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr(f"sqlite:///{DEFAULT_DATABASE_PATH}")
    # Declared before shard_ids, whose validator reads it.
    shard_count: PositiveInt | None = None
    shard_ids: list[int] | None = None
    actions_per_minute: PositiveInt = 300
    log_level: str = "INFO"

    class Config:
        validate_all = False

        @classmethod
        def customise_sources(
            cls, init_settings: SettingsSourceCallable, **_default_sources: SettingsSourceCallable
        ) -> tuple[SettingsSourceCallable, ...]:
            # The default sources keep blank values, require JSON for lists, expand ${NAME} in
            # passwords and skip malformed lines.
            return init_settings, _read_variables

    @property
    def url(self) -> URL:
        """`database_url`, parsed and with the async driver set."""
        return parse_database_url(self.database_url.get_secret_value())

    @validator("discord_token", pre=True)
    def _parse_discord_token(cls, value: object) -> object:
        return parse_token(value) if isinstance(value, str) else value

    @validator("database_url")
    def _validate_database_url(cls, database_url: SecretStr) -> SecretStr:
        parse_database_url(database_url.get_secret_value())
        return database_url

    @validator("log_level")
    def _parse_log_level(cls, log_level: str) -> str:
        if log_level.upper() not in _LOG_LEVELS:
            raise ValueError(f"expected one of {', '.join(_LOG_LEVELS)}")
        return log_level.upper()

    @validator("shard_ids", pre=True)
    def _parse_shard_ids(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if not _SHARD_IDS_PATTERN.fullmatch(value):
            raise ValueError("expected comma-separated integers, such as 0,1")
        return sorted({int(shard_id) for shard_id in re.findall(r"\d+", value)})

    @validator("shard_ids")
    def _validate_shard_range(
        cls, shard_ids: list[int] | None, values: dict[str, object]
    ) -> list[int] | None:
        # An invalid shard_count is absent from `values`, and has its own error.
        if not shard_ids or "shard_count" not in values:
            return shard_ids
        shard_count = values["shard_count"]
        if not isinstance(shard_count, int):
            raise ValueError("requires SHARD_COUNT, the total number of shards in all processes")
        if max(shard_ids) >= shard_count:
            raise ValueError(f"SHARD_COUNT={shard_count} allows ids from 0 to {shard_count - 1}")
        return shard_ids


def load_settings() -> Settings:
    """Load the settings, or raise a `SettingsError` with one line per invalid variable."""
    try:
        return Settings()
    except ValidationError as error:
        messages = (
            f"{str(detail['loc'][0]).upper()}: {detail['msg']}." for detail in error.errors()
        )
        raise SettingsError("\n".join(messages)) from None


def parse_token(text: str) -> str:
    """Strip whitespace, quotes and the "Bot " prefix from a token, or raise `ValueError`."""
    if match := _TOKEN_PATTERN.fullmatch(text):
        return match["token"]
    raise ValueError("a token contains only letters, digits, '.', '-' and '_'. Copy it again")


def _read_variables(settings: BaseSettings) -> dict[str, str]:
    """Map field names to their values in the environment or, failing that, in `.env`."""
    env_file_variables = _normalize_variables(_read_env_file())
    environment_variables = _normalize_variables(os.environ.items())
    variables = env_file_variables | environment_variables
    unset_names = settings.__fields__.keys() - variables.keys()
    for names, cutoff in (
        (env_file_variables.keys(), _ENV_FILE_SIMILARITY_CUTOFF),
        (environment_variables.keys(), _ENVIRONMENT_SIMILARITY_CUTOFF),
    ):
        _reject_misspelled_names(names - settings.__fields__.keys(), unset_names, cutoff)
    return {name: value for name, value in variables.items() if name in settings.__fields__}


def _reject_misspelled_names(unknown_names: set[str], unset_names: set[str], cutoff: float) -> None:
    # Ignoring DATABASE_URI would start the bot on the default database.
    for name in sorted(unknown_names):
        expanded_name = re.sub("^db_", "database_", name)
        if close_names := get_close_matches(expanded_name, unset_names, 1, cutoff):
            raise SettingsError(
                f"{name.upper()} is not a setting. Rename it to {close_names[0].upper()}, or "
                f"if it belongs to another program, set {close_names[0].upper()} too."
            )


def _read_env_file() -> list[tuple[str, str]]:
    if not ENV_FILE_PATH.is_file():
        return []
    try:
        with ENV_FILE_PATH.open(encoding="utf-8-sig") as env_file:
            bindings = list(parse_stream(env_file))
    except UnicodeDecodeError:
        raise SettingsError(f"{ENV_FILE_PATH} is not valid UTF-8. Save it as UTF-8.") from None
    for binding in bindings:
        # Skipping a malformed DATABASE_URL line would start the bot on the default database.
        if binding.error or (binding.key and binding.value is None):
            raise SettingsError(
                f"Line {_get_line_number(binding)} of {ENV_FILE_PATH} is malformed. "
                "Expected NAME=value."
            )
    return [(binding.key, binding.value) for binding in bindings if binding.key and binding.value]


def _get_line_number(binding: Binding) -> int:
    """Return the line number of `binding`, whose source text includes preceding blank lines."""
    source_text = binding.original.string
    leading_whitespace = source_text.removesuffix(source_text.lstrip())
    return binding.original.line + leading_whitespace.count("\n")


def _normalize_variables(variables: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Map the lowercase names in `variables` to their values, omitting blank values."""
    # docker-compose.yml passes an empty string for each unset variable.
    return {name.lower(): value.strip() for name, value in variables if value.strip()}
