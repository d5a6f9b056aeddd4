"""A result that is posted in another channel is shown only to members of its mission."""
import pytest

from bot.ui.custom_ids import EndMission, serialize_custom_id

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("role, is_shown", [("gm", True), ("player", True), ("admin", False)])
async def test_redirected_result_is_shown_only_to_gm_and_players(
    bot, sta_board, guild, gm, player, admin, role, is_shown
):
    member = {"gm": gm, "player": player, "admin": admin}[role].copy_to_channel(guild.add_channel())
    member.can_manage_guild = True
    # Posting in the mission's channel fails, which triggers the ephemeral fallback.
    sta_board.channel.can_bot_access = False
    response = await member.click_custom_id(serialize_custom_id(EndMission(1)))
    await bot.dispatcher.close()
    assert response.is_ephemeral and f"<#{sta_board.channel.id}>" in response.text
    assert ("The Silent Relay" in response.text) == is_shown
    assert len(response.followups) == is_shown
