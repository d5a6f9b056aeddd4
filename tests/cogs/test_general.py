"""/help and /settings."""
import pytest

from bot.ui.views.help import HelpTopic
from tools.sample_data import DISTRESS_CALL_VALUE, ILSA_SHEET
from tools.scenarios import join_mission


async def get_next_step(member):
    return (await member.run_command("help")).message.content


async def test_help_suggests_next_step_for_each_member(gm, player):
    assert "/mission start" in await get_next_step(gm)
    board = await gm.run_command("mission start", title="Relay")
    assert "press Join" in await get_next_step(gm)
    assert "/mission join" in await get_next_step(player)
    await join_mission(player, board, ILSA_SHEET)
    assert "/offer" in await get_next_step(gm)
    assert "/roll" in await get_next_step(player)
    await player.run_command("spend", benefit="Talent", detail="Bold")
    assert "/suggest" in await get_next_step(player)
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE)
    assert "Answer Ilsa's dilemma" in await get_next_step(player)


@pytest.mark.parametrize("topic", [topic.value for topic in HelpTopic])
async def test_help_topic_uses_terms_of_channel_ruleset(dune_board, player, topic):
    help_text = (await player.run_command("help", topic=topic)).rendered_text
    assert f"Dune: {topic}" in help_text
    assert "Value" not in help_text and "Directive" not in help_text


async def test_gm_role_restricts_mission_start(guild, admin, player):
    gm_role = guild.add_role("GMs")
    assert "@GMs" in (await admin.run_command("settings", gm_role=gm_role)).rendered_text
    assert "GM role" in (await player.run_command("mission start", title="Mine")).rendered_text
    role_member = guild.add_member("role-member", roles=[gm_role])
    assert not (await role_member.run_command("mission start", title="Ours")).is_ephemeral


async def test_help_reports_pending_join_request(sta_board, gm, player):
    await gm.run_command("mission leave", character="Ilsa")
    await player.click_button(sta_board, "Join")
    assert "Wait for the GM to approve Ilsa" in await get_next_step(player)
