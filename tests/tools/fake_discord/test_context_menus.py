"""User and message commands, and the members' messages that they target."""

import pytest

from tools.fake_discord import ApiError, ClientValidationError
from tools.fake_discord.protocol import CommandType
from tools.fake_discord.validation import BodyType, validate_body


@pytest.mark.parametrize(
    "proxy_name, expected_author", [(None, "user ann"), ("Ilsa", "webhook Ilsa")]
)
async def test_message_command_resolves_target_in_its_channel(
    guild, member, proxy_name, expected_author
):
    thread, other_member = guild.default_channel.add_thread(), guild.add_member("ben")
    message = await member.copy_to_channel(thread).send_message(
        f"Hi <@{other_member.id}>", proxy_name
    )
    response = await other_member.run_context_menu("Quote", message)
    assert response.text == f"{expected_author}: Hi @ben"
    assert thread.messages == [message, response.message]


async def test_user_command_resolves_target(guild, member):
    response = await member.run_context_menu("Greet member", guild.add_member("ben"))
    assert response.text == "Hello, ben"


async def test_context_menu_rejects_other_command_types(member):
    with pytest.raises(ClientValidationError, match='Unknown user command "Quote"'):
        await member.run_context_menu("Quote", member)
    with pytest.raises(ClientValidationError, match="Unknown command /Quote"):
        await member.run_command("Quote")


@pytest.mark.parametrize(
    "overrides",
    [
        {"name": "x" * 33},
        {"description": "Quote it"},
        {"options": [{"type": 3, "name": "text", "description": "Text"}]},
    ],
)
def test_context_menu_registration_rejects_invalid_definition(overrides):
    definition = {"type": CommandType.MESSAGE, "name": "Quote this"}
    validate_body(BodyType.COMMANDS, [definition])
    with pytest.raises(ApiError, match="context menu command"):
        validate_body(BodyType.COMMANDS, [definition | overrides])
