"""Interaction sequences that the cog tests share."""


async def submit_button_modal(member, message, button_label, inputs):
    """Click `button_label` on `message`, and submit `inputs` in the resulting modal."""
    return await member.submit_modal(await member.click_button(message, button_label), inputs)


async def get_response_text(member, command_name, /, **option_values):
    return (await member.run_command(command_name, **option_values)).rendered_text


async def get_sheet_text(member, character_name=None):
    return await get_response_text(member, "character show", character=character_name)


async def edit_sheet(member, inputs, character_name=None):
    """Run `/character edit`, and submit `inputs` in the modal."""
    modal = await member.run_command("character edit", character=character_name)
    return await member.submit_modal(modal, inputs)


async def delete_and_restore(member, character_name=None):
    """Run `/character delete`, and click Restore."""
    deletion = await member.run_command("character delete", character=character_name)
    return await member.click_button(deletion, "Restore")


def assert_public(response):
    """Return `response`, after asserting that it is not an error, which would be ephemeral."""
    assert not response.is_ephemeral, response.rendered_text
    return response


def assert_approval_request(response, gm):
    assert response.button_labels == ["Approve", "Decline", "Withdraw"], response.rendered_text
    assert response.notified_mentions == {gm.id}


def assert_error(response, expected_text):
    assert response.is_ephemeral and expected_text in response.rendered_text
