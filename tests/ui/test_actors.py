"""Role ids come from the interaction's payload, not from discord.py's cache."""
import pytest

from tools.fake_discord.guild import Role
from tools.fake_discord.protocol import generate_snowflake


@pytest.fixture
async def uncached_gm_role(bot, guild, admin):
    # Unlike `guild.add_role`, this dispatches no GUILD_ROLE_CREATE.
    role = Role(generate_snowflake(), "GMs")
    await admin.run_command("settings", gm_role=role)
    assert bot.get_guild(guild.id).get_role(role.id) is None
    return role


async def test_uncached_gm_role_allows_mission_start(guild, uncached_gm_role):
    member = guild.add_member("role-member", roles=[uncached_gm_role])
    response = await member.run_command("mission start", title="Relay")
    assert "“Relay” is under way" in response.rendered_text


async def test_uncached_gm_role_rejects_member_with_other_role(guild, uncached_gm_role):
    member = guild.add_member("other-member", roles=[guild.add_role()])
    response = await member.run_command("mission start", title="Relay")
    assert response.is_ephemeral and "GM role" in response.rendered_text
