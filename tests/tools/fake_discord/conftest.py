"""Fixtures that connect SampleBot, instead of the application's bot, to the fake Discord."""

import asyncio

import pytest

from tests.tools.fake_discord.sample_bot import SampleBot
from tools.fake_discord import FakeDiscord


@pytest.fixture
async def fake_discord():
    async with FakeDiscord() as fake_discord:
        yield fake_discord


@pytest.fixture
async def sample_bot(fake_discord):
    with fake_discord.redirect_client():
        async with SampleBot() as bot:
            await bot.login(fake_discord.token)
            connection_task = asyncio.create_task(bot.connect())
            await bot.wait_until_ready()
            yield bot
        await connection_task


@pytest.fixture
def guild(fake_discord, sample_bot):
    return fake_discord.add_guild()


@pytest.fixture
def member(guild):
    return guild.add_member("ann")


@pytest.fixture
def handler_runner(sample_bot, member):
    """An async function that invokes `/custom` as `member`, with the given interaction handler."""

    async def run_handler(handler):
        sample_bot.custom_handler = handler
        return await member.run_command("custom")

    return run_handler
