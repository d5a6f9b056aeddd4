"""Preparing the database at startup, and refusing one that is missing or another bot's."""
import sys
from contextlib import suppress
from pathlib import Path

from sqlalchemy.engine import URL

from bot.client import DeterminationBot
from bot.discord_errors import convert_connection_errors
from bot.storage.application import find_application_id, set_application_id
from bot.storage.connections import open_exclusive_transaction
from bot.storage.errors import HostError, SettingsError
from bot.storage.id_counters import advance_last_ids_to_clock
from bot.storage.migration import migrate_database, read_revision
from bot.storage.urls import describe_database


async def prepare_database(url: URL, bot: DeterminationBot) -> None:
    """Create or migrate the database, and bind it to the application that `bot` logged in as."""
    if await read_revision(url) is None:
        # Another shard's process can create the database and register the commands meanwhile.
        if await _has_registered_commands(bot) and await read_revision(url) is None:
            _confirm_new_database(url)
        print(f"Creating a new, empty database: {describe_database(url)}", flush=True)
    await migrate_database(url)
    assert bot.application_id, "application_id is undefined before login"
    async with open_exclusive_transaction(url) as connection:
        stored_application_id = await connection.run_sync(find_application_id)
        if stored_application_id is None:
            await connection.run_sync(set_application_id, bot.application_id)
        elif stored_application_id != bot.application_id:
            raise SettingsError(
                f"{describe_database(url)} belongs to application {stored_application_id}, but "
                f"DISCORD_TOKEN belongs to application {bot.application_id}. Correct DISCORD_TOKEN "
                "or DATABASE_URL. To move the games to the other application, run: "
                f"determination-bot switch-application {bot.application_id}"
            )
        await connection.run_sync(advance_last_ids_to_clock)


async def _has_registered_commands(bot: DeterminationBot) -> bool:
    """Return whether this bot, in any release, has run with the application before."""
    with convert_connection_errors():
        registered_names = {command.name for command in await bot.tree.fetch_commands()}
    own_names = {command.name for command in bot.tree.get_commands()}
    # The application may have belonged to another bot, which also had /help and /roll.
    return len(own_names & registered_names) > len(own_names) / 2


def _confirm_new_database(url: URL) -> None:
    explanation = (
        f"This bot has run before, but it has no database at {describe_database(url)}.\n"
        "  To use the existing one, start the bot in its previous directory (this is "
        f"{Path.cwd()}), or set DATABASE_URL.\n"
        "  To restore a backup, run: determination-bot restore PATH\n"
        "  To start with no games, run: determination-bot init"
    )
    if not sys.stdin.isatty():
        raise HostError(explanation)
    print(explanation, file=sys.stderr)
    with suppress(EOFError):
        if input("Start with no games now? [y/N] ").strip().lower() in ("y", "yes"):
            return
    raise HostError("No database was created.")
