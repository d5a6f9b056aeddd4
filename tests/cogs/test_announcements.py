"""A change to who has power over a character is announced to the users concerned."""
from tests.cogs.helpers import assert_approval_request, assert_error, get_response_text
from tools.sample_data import ILSA_SHEET
from tools.scenarios import create_character


async def test_undo_of_voluntary_leave_invites_owner(sta_board, gm, player):
    await gm.run_command("momentum", change=2)
    assert not (await player.run_command("mission leave")).notified_mentions
    invitation = await gm.run_command("undo")
    assert invitation.notified_mentions == {player.id}
    assert "**Ilsa**" not in await get_response_text(player, "mission status")
    rewrite = await gm.run_command("value rewrite", character="Ilsa", value="rule", text="Obey")
    assert rewrite.is_ephemeral
    assert "Momentum 2 → 0" in await get_response_text(gm, "undo")
    assert "Ilsa joins" in (await player.click_button(invitation, "Join")).rendered_text


async def test_undo_after_invitation_reverts_lapsed_offer_and_join(sta_board, gm, other_player):
    await gm.run_command("offer", character="Tovan", belief="Measure")
    await other_player.run_command("mission leave")
    await gm.run_command("undo")
    assert "Undone: Tovan faces" in await get_response_text(gm, "undo")
    assert "Threat 4 → 2" in await get_response_text(gm, "undo")


async def test_undo_after_invitation_does_not_reopen_join_request(sta_board, gm, player):
    await create_character(player, {**ILSA_SHEET, "Name": "Spare"})
    request = await player.run_command("mission join", character="Spare")
    await gm.click_button(request, "Approve")
    await player.run_command("mission leave", character="Spare")
    await gm.run_command("undo")
    assert_error(await gm.run_command("undo"), "the character's seat has changed since")


async def test_undo_of_withdrawn_join_request_invites_owner(sta_board, gm, player):
    await gm.run_command("mission leave", character="Ilsa")
    await player.click_button(await player.click_button(sta_board, "Join"), "Withdraw")
    invitation = await gm.run_command("undo")
    assert (invitation.button_labels, invitation.notified_mentions) == (["Join"], {player.id})
    assert "asks to join" not in await get_response_text(player, "mission status")


async def test_unseating_pings_owner_and_undo_reseats(sta_board, gm, player):
    removal = await gm.run_command("mission leave", character="Ilsa")
    assert "The GM unseats Ilsa" in removal.rendered_text
    assert removal.notified_mentions == {player.id}
    await gm.run_command("undo")
    assert "**Ilsa**" in await get_response_text(player, "mission status")


async def test_gm_change_pings_table_unless_made_by_gm(sta_board, admin, gm, player, other_player):
    table_ids = {gm.id, player.id, other_player.id}
    assert (await admin.run_command("mission gm", user=admin)).notified_mentions == table_ids
    assert not (await admin.run_command("mission gm", user=admin, remove=True)).notified_mentions
    assert not (await gm.run_command("mission gm", user=player)).notified_mentions
    removal = await admin.run_command("mission gm", user=gm, remove=True)
    assert removal.notified_mentions == table_ids


async def test_gm_change_in_private_thread_is_posted_in_home_channel(sta_board, admin, gm):
    thread = gm.channel.add_thread("aside", is_private=True)
    response = await admin.copy_to_channel(thread).run_command("mission gm", user=admin)
    assert f"The table is at <#{gm.channel.id}>" in response.text


async def test_request_for_third_value_warns_about_further_values(sta_board, gm, player):
    request = await player.run_command("value add", text="Look first")
    assert_approval_request(request, gm)
    assert "would have 3 Values" in request.rendered_text
    assert "Approving allows more" in request.rendered_text


async def test_erase_prompt_warns_about_directives(sta_board, gm):
    assert "Directives" in await get_response_text(gm, "data erase")
