"""Deferred responses, mentions, API errors and injected faults, as discord.py receives them."""

import asyncio
import io

import discord
import pytest

from tests.tools.fake_discord.sample_bot import SheetModal
from tools.fake_discord import ResponseTimeoutError


async def get_error_code(request):
    """Await `request`, and return the Discord error code of the HTTPException that it raises."""
    with pytest.raises(discord.HTTPException) as exception_info:
        await request
    return exception_info.value.code


@pytest.fixture
def bot_channel(sample_bot, guild):
    """The bot's discord.py object for the default channel."""
    return sample_bot.get_partial_messageable(guild.default_channel.id)


async def test_first_followup_completes_deferred_response(handler_runner, member):
    async def send_deferred_followups(interaction):
        await interaction.response.defer()
        await interaction.followup.send(f"<@{member.id}>", ephemeral=True)
        await interaction.followup.send(f"Second <@{member.id}>")

    response = await handler_runner(send_deferred_followups)
    assert response.is_deferred
    assert response.acknowledgement_latency_seconds < response.latency_seconds
    assert response.rendered_text == "@ann"
    assert response.is_ephemeral is False
    assert response.notified_mentions == set()
    assert (await response.wait_for_followup()).notified_mentions == {member.id}


async def test_notifications_depend_on_content_and_allowed_mentions(
    handler_runner, bot_channel, guild, member
):
    role = guild.add_role()
    text = f"@everyone <@&{role.id}> <@{member.id}> <@7>"
    response = await handler_runner(lambda interaction: interaction.response.send_message(text))
    assert response.notified_mentions == {member.id, 7}
    allowed_mentions = discord.AllowedMentions(everyone=False, roles=False, users=[member])
    await bot_channel.send(text)
    await bot_channel.send(text, allowed_mentions=allowed_mentions)
    embed_message = await bot_channel.send(embed=discord.Embed(description=text))
    await embed_message.edit(content=text)
    mention_sets = [message.notified_mentions for message in guild.default_channel.messages[1:]]
    assert mention_sets == [{"everyone", role.id, member.id, 7}, {member.id}, set()]


async def test_invalid_message_is_rejected_and_recorded(fake_discord, bot_channel, guild):
    fake_discord.max_attachment_bytes = 3
    oversized_file = discord.File(io.BytesIO(b"1234"), "log.md")
    assert await get_error_code(bot_channel.send("x" * 2001)) == 50035
    assert await get_error_code(bot_channel.send(" ")) == 50006
    assert await get_error_code(bot_channel.send(file=oversized_file)) == 40005
    assert len(fake_discord.api_errors) == 3
    assert guild.default_channel.messages == []


async def test_deleted_resource_errors_are_not_recorded(fake_discord, bot_channel, guild):
    sent_message = await bot_channel.send("Board")
    guild.default_channel.messages[0].mark_deleted()
    assert await get_error_code(sent_message.edit(content="Edited")) == 10008
    await guild.default_channel.delete_channel()
    assert await get_error_code(bot_channel.send("Board")) == 10003
    assert fake_discord.api_errors == []


async def test_second_acknowledgement_is_rejected(fake_discord, handler_runner):
    async def send_two_responses(interaction):
        requests = [interaction.response.send_message("Response") for _ in range(2)]
        await asyncio.gather(*requests, return_exceptions=True)

    await handler_runner(send_two_responses)
    api_errors = await fake_discord.wait_until(lambda: fake_discord.api_errors)
    assert api_errors[0].code == 40060


async def test_response_after_timeout_is_rejected(fake_discord, handler_runner):
    async def send_delayed_response(interaction):
        await asyncio.sleep(0.05)
        await interaction.response.send_message("Delayed")

    fake_discord.acknowledgement_timeout_seconds = 0.01
    with pytest.raises(ResponseTimeoutError):
        await handler_runner(send_delayed_response)
    api_errors = await fake_discord.wait_until(lambda: fake_discord.api_errors)
    assert api_errors[0].code == 10062


async def test_command_modal_submission_rejects_modal_and_update_callbacks(handler_runner, member):
    class InvalidCallbackModal(SheetModal):
        async def on_submit(self, interaction):
            modal_error_code = await get_error_code(interaction.response.send_modal(SheetModal()))
            update_error_code = await get_error_code(
                interaction.response.edit_message(content="Edited")
            )
            await interaction.response.send_message(f"{modal_error_code} {update_error_code}")

    modal_response = await handler_runner(
        lambda interaction: interaction.response.send_modal(InvalidCallbackModal())
    )
    assert (await member.submit_modal(modal_response, {"Values": "a"})).text == "50035 50035"


async def test_injected_fault_fails_configured_request_count(fake_discord, member, bot_channel):
    fake_discord.inject_fault("POST", "/callback", 429, count=2, retry_after_seconds=0.001)
    assert len((await member.run_command("offer")).requests) == 3
    fake_discord.inject_fault("POST", r"/channels/\d+/messages", 403, 50013)
    assert await get_error_code(bot_channel.send("First")) == 50013
    await bot_channel.send("Second")
    fake_discord.inject_fault("POST", "/callback", 404, 10062)
    with pytest.raises(ResponseTimeoutError):
        await member.run_command("offer")
    assert fake_discord.api_errors == []


async def test_upload_in_initial_response_counts_toward_deadline(fake_discord, handler_runner):
    async def send_file(interaction):
        file = discord.File(io.BytesIO(b"log"), "log.md")
        error_codes.put_nowait(await get_error_code(interaction.response.send_message(file=file)))

    error_codes = asyncio.Queue()
    fake_discord.upload_duration_seconds = 3.1
    task = asyncio.create_task(handler_runner(send_file))
    assert await error_codes.get() == 10062
    task.cancel()


async def test_mobile_client_restores_values_of_repeated_modal_id(sample_bot, member):
    class ReplyingModal(SheetModal):
        async def on_submit(self, interaction):
            await interaction.response.send_message("Saved")

    sample_bot.custom_handler = lambda interaction: interaction.response.send_modal(
        ReplyingModal(custom_id="sheet")
    )
    member = member.copy_to_mobile()
    await member.submit_modal(await member.run_command("custom"), {"Values": "Cached"})
    fields = (await member.run_command("custom")).modal.fields
    assert "Cached" in [field.default_value for field in fields.values()]
