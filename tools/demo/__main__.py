"""The entry point of `python -m tools.demo`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import VoiceClient

from bot.service.game_service import GameService
from bot.storage.database import Database
from bot.storage.migration import migrate_database
from bot.storage.urls import create_sqlite_url
from tools.demo.driver import DemoDriver
from tools.demo.dune import run_dune_demo
from tools.demo.sta import run_sta_demo
from tools.dice import ScriptedRandom
from tools.fake_discord import FakeDiscord
from tools.in_process_bot import run_bot_in_process


async def run_demos(database_path: Path) -> None:
    """Create a database at `database_path`, and run each demo in a separate guild."""
    database_url, dice = create_sqlite_url(database_path), ScriptedRandom()
    await migrate_database(database_url)
    database = Database(database_url)
    service = GameService(database, dice)
    try:
        async with FakeDiscord() as discord, run_bot_in_process(discord, service):
            for run_demo in (run_sta_demo, run_dune_demo):
                await run_demo(DemoDriver(discord.add_guild(), dice))
    finally:
        await database.close()


if __name__ == "__main__":
    VoiceClient.warn_nacl = VoiceClient.warn_dave = False
    with TemporaryDirectory() as temporary_directory:
        asyncio.run(run_demos(Path(temporary_directory, "demo.db")))
