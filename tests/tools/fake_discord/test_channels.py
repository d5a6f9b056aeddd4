"""Forums, the states of a thread, and what discord.py's cache knows of them."""

import discord
import pytest

from tools.fake_discord import ClientValidationError
from tools.fake_discord.protocol import ErrorCode


@pytest.fixture
def thread(guild):
    return guild.default_channel.add_thread(is_private=True)


async def get_error_code(request):
    with pytest.raises(discord.HTTPException) as error_info:
        await request
    return error_info.value.code


async def test_forum_accepts_messages_only_in_posts(sample_bot, guild, member):
    forum = guild.add_forum()
    post = forum.add_thread()
    await guild.flush_events()
    assert isinstance(sample_bot.get_channel(post.id).parent, discord.ForumChannel)
    await sample_bot.get_channel(post.id).send("Hello")
    assert [message.text for message in post.messages] == ["Hello"]
    request = sample_bot.get_partial_messageable(forum.id).send("Hello")
    assert await get_error_code(request) == ErrorCode.NON_TEXT_CHANNEL
    with pytest.raises(ClientValidationError, match="is a forum"):
        await member.copy_to_channel(forum).run_command("offer")


async def test_archived_thread_rejects_edits_until_message_is_sent(sample_bot, guild, thread):
    channel = sample_bot.get_partial_messageable(thread.id)
    message = await channel.send("First")
    await thread.update_thread(is_archived=True)
    assert sample_bot.get_channel(thread.id) is None
    assert await get_error_code(message.edit(content="Edited")) == ErrorCode.THREAD_ARCHIVED
    await channel.send("Second")
    await guild.flush_events()
    assert sample_bot.get_channel(thread.id).me is not None
    assert (await message.edit(content="Edited")).content == "Edited"


async def test_locked_thread_rejects_messages_until_reopened(sample_bot, member, thread):
    channel = sample_bot.get_partial_messageable(thread.id)
    await thread.update_thread(is_archived=True, is_locked=True)
    assert await get_error_code(channel.send("Hello")) == ErrorCode.THREAD_LOCKED
    with pytest.raises(ClientValidationError, match="accepts no messages"):
        await member.copy_to_channel(thread).send_message("Hello")
    await thread.update_thread()
    assert (await channel.send("Hello")).content == "Hello"


async def test_locked_archived_thread_accepts_only_ephemeral_response(sample_bot, member, thread):
    async def report_rejection(interaction):
        error_code = await get_error_code(interaction.response.send_message("Public"))
        await interaction.response.send_message(str(error_code), ephemeral=True)

    sample_bot.custom_handler = report_rejection
    await thread.update_thread(is_archived=True, is_locked=True)
    response = await member.copy_to_channel(thread).run_command("custom")
    assert int(response.text) == ErrorCode.THREAD_ARCHIVED
    assert thread.is_archived


async def test_guild_create_omits_archived_and_inaccessible_threads(sample_bot, guild, thread):
    guild.default_channel.add_thread(is_private=True, can_bot_access=False)
    await guild.default_channel.add_thread().update_thread(is_archived=True)
    await guild.kick_bot()
    await guild.invite_bot()
    cached_threads = sample_bot.get_guild(guild.id).threads
    assert [(cached.id, cached.me.id) for cached in cached_threads] == [
        (thread.id, sample_bot.user.id)
    ]


@pytest.mark.parametrize("can_bot_access", [True, False])
async def test_channel_overwrites_reflect_bot_access(sample_bot, guild, can_bot_access):
    channel = guild.add_channel(is_private=True, can_bot_access=can_bot_access)
    await guild.flush_events()
    cached_channel = sample_bot.get_channel(channel.id)
    assert cached_channel.permissions_for(cached_channel.guild.me).view_channel is can_bot_access
