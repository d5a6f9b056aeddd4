"""Member interactions and their client-side validation."""

import pytest

from tools.fake_discord import Attachment, ClientValidationError


async def test_run_command_delivers_all_option_types(fake_discord, guild, member):
    response = await member.run_command(
        "crew add",
        name="Ilsa",
        ruleset="Dune",
        rank=2,
        is_npc=True,
        user=member,
        role=guild.add_role("GMs"),
        file=Attachment("sheet.json", b"{}"),
    )
    assert response.rendered_text == "Ilsa dune 2 True @ann GMs {}"
    assert response.notified_mentions == {member.id}
    assert guild.default_channel.messages == [response.message]
    assert len(response.requests) == 1
    assert 0 < response.acknowledgement_latency_seconds <= response.latency_seconds
    assert fake_discord.api_errors == []


@pytest.mark.parametrize(
    "command_name, option_values, expected_error",
    [
        ("crew", {}, 'Unknown command /crew. Commands: "crew add"'),
        ("crew add", {}, 'requires option "name"'),
        ("crew add", {"name": "x", "age": 3}, 'no option "age"'),
        ("crew add", {"name": "x" * 21}, "1 to 20 characters"),
        ("crew add", {"name": "x", "rank": 6}, "1 to 5"),
        ("crew add", {"name": "x", "rank": True}, "an integer"),
        ("crew add", {"name": "x", "ruleset": "Conan"}, 'one of "Dune"'),
    ],
)
async def test_run_command_rejects_invalid_input(
    member, command_name, option_values, expected_error
):
    with pytest.raises(ClientValidationError, match=expected_error):
        await member.run_command(command_name, **option_values)


async def test_autocomplete_receives_other_options(member):
    choices = await member.request_autocomplete("crew add", "name", "Il", ruleset="Dune")
    assert choices == [{"name": "Ilsa of dune", "value": "1"}]


async def test_click_button_updates_source_message(member):
    offer_response = await member.run_command("offer")
    with pytest.raises(ClientValidationError, match='not clickable. Buttons: "Comply", "Edit"'):
        await member.click_button(offer_response, "Veto")
    assert (await member.select_options(offer_response, ["Faith"])).text == "Faith"
    response = await member.click_button(offer_response, "Comply")
    assert response.is_update
    assert response.message is offer_response.message
    assert (
        offer_response.text,
        offer_response.button_labels,
        offer_response.message.edit_count,
    ) == ("Complied", [], 1)
    assert (await response.wait_for_followup()).files == {"log.md": b"log"}


async def test_ephemeral_message_is_visible_only_to_recipient(guild, member):
    offer_response = await member.run_command("offer", is_ephemeral=True)
    other_member = guild.add_member("bob")
    assert offer_response.is_ephemeral
    assert guild.default_channel.messages == []
    with pytest.raises(ClientValidationError, match="not visible to bob"):
        await other_member.click_button(offer_response, "Comply")
    response = await other_member.click_button(
        offer_response, "Comply", should_skip_visibility_check=True
    )
    assert response.is_ephemeral


async def test_submit_modal_preserves_defaults_and_source_message(member):
    offer_response = await member.run_command("offer")
    modal_response = await member.click_button(offer_response, "Edit")
    assert modal_response.modal.fields["Name"].default_value == "Ilsa"
    for inputs, expected_error in [
        ({}, "is required"),
        ({"Values": "a", "Name": "x" * 11}, "0 to 10 characters"),
        ({"Values": "a", "Dice": ["Die"]}, "More than one option"),
        ({"Values": "a", "Dice": ["17", "27", "37"]}, "1 to 2 options"),
    ]:
        with pytest.raises(ClientValidationError, match=expected_error):
            await member.submit_modal(modal_response, inputs)
    await member.submit_modal(modal_response, {"Values": "a\nb", "Dice": ["Die 2"]})
    assert offer_response.message.content == "Ilsa ['a', 'b'] ['2']"


async def test_custom_ids_are_deliverable_from_other_guild(fake_discord, member):
    other_guild_member = fake_discord.add_guild().add_member("eve")
    offer_response = await member.run_command("offer")
    for source_message in (None, offer_response):
        response = await other_guild_member.click_custom_id("echo:7", source_message)
        assert response.text == f"echo:7 in {other_guild_member.guild.id}"
    modal = (await member.click_button(offer_response, "Edit")).modal
    response = await other_guild_member.submit_custom_id(modal.custom_id, modal)
    assert response.message.content == "Ilsa [] []"


async def test_redelivery_preserves_interaction_id(fake_discord, handler_runner):
    first_response = await handler_runner(
        lambda interaction: interaction.response.send_message(interaction.id)
    )
    second_response = await fake_discord.redeliver_interaction(first_response)
    assert second_response.text == first_response.text
    assert second_response.message is not first_response.message
