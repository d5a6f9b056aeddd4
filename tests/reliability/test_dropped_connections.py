"""A request whose connection drops is retried, whether or not Discord applied it."""
import pytest

from bot.ui import dispatcher
from tests.reliability.helpers import TIMEOUT_SECONDS, get_result_message, read_column
from tools.fake_discord import ResponseTimeoutError
from tools.fake_discord.protocol import ErrorCode

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(params=[False, True], ids=["unapplied", "applied"])
async def dropped_callback(request, discord, bot):
    """Drop the connection of the next initial response."""
    fault = discord.drop_connection("POST", "/callback$", should_apply_request=request.param)
    yield
    await bot.dispatcher.close()
    assert fault.remaining_count == 0
    if request.param:
        assert discord.api_errors.pop().code == ErrorCode.ALREADY_ACKNOWLEDGED


async def test_board_is_posted_once_and_updated(dropped_callback, discord, gm):
    board = (await gm.run_command("mission start", title="Relay")).message
    threat_message = (await gm.run_command("threat", change=3)).message
    await discord.wait_until(lambda: "Threat 3" in board.content, TIMEOUT_SECONDS)
    assert gm.channel.messages == [board, threat_message]


async def test_modal_opens(dropped_callback, player):
    assert (await player.run_command("character create", name="Ilsa")).modal


async def test_deferred_action_applies_once(dropped_callback, player, database_url, monkeypatch):
    monkeypatch.setattr(dispatcher, "DEFER_TIMEOUT_SECONDS", 0)
    response = await player.run_command("roll", stats="9+3")
    assert response.is_deferred and "rolls" in (await get_result_message(response)).text
    assert len(await read_column(database_url, "rolls", "id")) == 1


async def test_autocomplete_returns_choices(discord, sta_board, player):
    discord.drop_connection("POST", "/callback$")
    assert await player.request_autocomplete("character show", "character")


@pytest.mark.parametrize("method", ["PATCH", "POST"])
async def test_deferred_response_is_completed(discord, player, monkeypatch, method):
    monkeypatch.setattr(dispatcher, "DEFER_TIMEOUT_SECONDS", 0)
    player.channel.can_bot_access = False
    discord.drop_connection(method, "^/webhooks")
    message = await get_result_message(await player.run_command("roll", stats="9+3"))
    assert "rolls" in message.text and "refused" not in message.text


async def test_channel_fallback_is_posted_once(discord, bot, player):
    discord.inject_fault("POST", "/callback$", 404, ErrorCode.UNKNOWN_INTERACTION)
    discord.drop_connection("POST", "^/channels", should_apply_request=True)
    with pytest.raises(ResponseTimeoutError):
        await player.run_command("roll", stats="9+3")
    await bot.dispatcher.close()
    assert len(player.channel.messages) == 1
