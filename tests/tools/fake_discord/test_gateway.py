"""Gateway events, session resumption and authentication."""

import discord
import pytest


async def test_guild_changes_dispatch_events(fake_discord, sample_bot, guild):
    thread = guild.default_channel.add_thread()
    await thread.delete_channel()
    await guild.default_channel.delete_channel()
    await guild.start_outage()
    await guild.invite_bot()
    await guild.kick_bot()
    await guild.invite_bot()
    assert [event_name for event_name in sample_bot.event_names if event_name != "guild_join"] == [
        "raw_thread_delete",
        "guild_channel_delete",
        "guild_unavailable",
        "guild_available",
        "guild_remove",
    ]
    await fake_discord.wait_until(lambda: sample_bot.event_names.count("guild_join") == 2)


async def test_thread_interaction_includes_parent_id(sample_bot, guild, member):
    async def send_parent_id(interaction):
        await interaction.response.send_message(interaction.channel.parent_id)

    sample_bot.custom_handler = send_parent_id
    response = await member.copy_to_channel(guild.default_channel.add_thread()).run_command(
        "custom"
    )
    assert response.text == str(guild.default_channel.id)


async def test_resume_replays_buffered_events(fake_discord, sample_bot, member):
    await member.run_command("offer")
    await fake_discord.disconnect_gateway()
    await member.run_command("offer")
    assert sample_bot.event_names.count("resumed") == 1
    assert len(member.channel.messages) == 2
    assert fake_discord.api_errors == []


async def test_login_rejects_invalid_token(fake_discord):
    with fake_discord.redirect_client(), pytest.raises(discord.LoginFailure):
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login("invalid-token")
    assert not discord.http.Route.BASE.startswith(fake_discord.url)
