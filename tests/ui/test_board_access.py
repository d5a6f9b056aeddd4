"""The board in a channel where the bot cannot edit messages through the channel's routes."""
import pytest

from bot.ui.tasks import finish_tasks
from tests.reliability.helpers import TIMEOUT_SECONDS

pytestmark = pytest.mark.sqlite_only

NOTICE_TEXT = "can't keep the board"


@pytest.fixture
def command_runner(bot):
    """A function that runs a command, and awaits the board edits that it causes."""

    async def run_command(member, command_name="threat", **options):
        response = await member.run_command(command_name, **options)
        await finish_tasks(bot.dispatcher._active_tasks, TIMEOUT_SECONDS)
        await bot.dispatcher.boards.drain_updates()
        return response

    return run_command


@pytest.fixture
def thread(guild):
    return guild.default_channel.add_thread()


@pytest.fixture
async def board(gm, command_runner):
    return (await command_runner(gm, "mission start", title="Relay")).message


async def test_board_without_channel_access_is_edited_with_token(board, gm, command_runner):
    gm.channel.can_bot_access = False
    await command_runner(gm, change=3)
    assert "Threat 3" in board.content
    assert NOTICE_TEXT not in (await command_runner(gm)).text


async def test_board_with_expired_token_is_edited_through_channel(
    discord, board, gm, command_runner
):
    discord.expire_tokens()
    await command_runner(gm, change=3)
    assert "Threat 3" in board.content
    assert NOTICE_TEXT not in (await command_runner(gm)).text


async def test_missing_access_is_reported_once_to_gm(discord, board, gm, player, command_runner):
    gm.channel.can_bot_access = False
    discord.expire_tokens()
    await command_runner(gm, change=3)
    assert NOTICE_TEXT not in (await command_runner(player)).text
    response = await command_runner(gm, change=1)
    assert "Threat 3 → 4" in response.text and "View Channel" in response.text
    assert len(response.requests) == 1
    assert NOTICE_TEXT not in (await command_runner(gm, change=1)).text


async def test_stale_board_is_updated_after_access_is_granted(
    discord, board, gm, player, command_runner
):
    gm.channel.can_bot_access = False
    discord.expire_tokens()
    await command_runner(gm, change=3)
    gm.channel.can_bot_access = True
    await command_runner(player)
    assert "Threat 3" in board.content
    assert NOTICE_TEXT not in (await command_runner(gm)).text


@pytest.mark.parametrize("is_thread", [False, True])
async def test_click_on_stale_board_provides_token(discord, gm, command_runner, is_thread):
    thread = gm.channel.add_thread(is_private=True)
    gm = gm.copy_to_channel(thread) if is_thread else gm
    gm.channel.can_bot_access = False
    board = (await command_runner(gm, "mission start", title="Relay")).message
    discord.expire_tokens()
    await command_runner(gm, change=3)
    response = await gm.click_button(board, "Offer Determination")
    assert response.is_ephemeral and "View Channel" in response.text
    assert ("mention me" in response.text) == is_thread
    await discord.wait_until(lambda: "Threat 3" in board.content)


@pytest.mark.parametrize("should_drop_embeds", [False, True])
async def test_missing_embed_links_is_reported_and_content_is_updated(
    discord, board, gm, command_runner, should_drop_embeds
):
    gm.channel.can_bot_embed, gm.channel.should_drop_embeds = False, should_drop_embeds
    discord.expire_tokens()
    await command_runner(gm, change=3)
    assert "Threat 3" in board.content and "Join" in board.button_labels and not board.embeds
    assert "Embed Links" in (await command_runner(gm)).text


@pytest.mark.parametrize(
    "attribute, expected_text", [("is_archived", "closed"), ("is_locked", "Manage Threads")]
)
async def test_uneditable_thread_is_reported_in_parent_channel(
    discord, board, gm, thread, command_runner, attribute, expected_text
):
    await command_runner(gm.copy_to_channel(thread), "mission status")
    setattr(thread, attribute, True)
    discord.expire_tokens()
    await command_runner(gm, change=3)
    response = await command_runner(gm, "mission status")
    assert expected_text in response.text and f"<#{thread.id}>" in response.text


async def test_stale_board_is_updated_after_reply_unarchives_thread(
    board, gm, thread, command_runner
):
    thread_gm = gm.copy_to_channel(thread)
    board = (await command_runner(thread_gm, "mission status")).message
    thread.is_archived = True
    await command_runner(gm, change=3)
    assert "Threat 3" not in board.content
    assert NOTICE_TEXT not in (await command_runner(thread_gm)).text
    assert "Threat 3" in board.content
