"""Helpers for tests that play in several threads, or over a long time."""
from bot.ui.tasks import finish_tasks
from tests.cogs.helpers import assert_public

TIMEOUT_SECONDS = 5


def advance_clock(service, duration_seconds):
    """Stop the service's clock at `duration_seconds` after its current time."""
    timestamp = service.clock() + duration_seconds
    service.clock = lambda: timestamp


def copy_members(channel, *members):
    return [member.copy_to_channel(channel) for member in members]


def format_link(message):
    channel = message.channel
    return f"https://discord.com/channels/{channel.guild.id}/{channel.id}/{message.id}"


async def send_offer(gm, character="Ilsa", belief="distress", **option_values):
    """Run `/offer`, and return its card."""
    response = await gm.run_command("offer", character=character, belief=belief, **option_values)
    return assert_public(response).message


async def wait_until_idle(bot):
    """Wait for the follow-ups, board edits and card edits of all interactions so far."""
    await finish_tasks(bot.dispatcher._active_tasks, TIMEOUT_SECONDS)
    await bot.dispatcher.boards.drain_updates()
    await bot.dispatcher.cards.drain_updates()
