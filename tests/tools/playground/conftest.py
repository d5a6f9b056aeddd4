"""The playground's tests use the SampleBot fixtures instead of the application's bot."""

from tests.tools.fake_discord.conftest import fake_discord, guild, member, sample_bot

__all__ = ["fake_discord", "guild", "member", "sample_bot"]
