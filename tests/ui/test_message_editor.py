"""The route by which a posted message is edited."""
import time
from unittest.mock import Mock

import pytest

from bot.models.locations import MessageLocation
from bot.ui.message_editor import TOKEN_TTL_SECONDS, EditFailure, MessageEditor
from bot.ui.payloads import MessagePayload
from bot.ui.tasks import finish_tasks
from tests.reliability.helpers import TIMEOUT_SECONDS

pytestmark = pytest.mark.sqlite_only


async def edit_message(bot, message):
    # The responder records a token only after it has read Discord's response.
    await finish_tasks(bot.dispatcher._active_tasks, TIMEOUT_SECONDS)
    location = MessageLocation(message.channel.id, message.id)
    return await bot.dispatcher.editor.edit_message(location, MessagePayload("Edited"))


async def test_updated_message_and_followup_are_edited_with_token(
    discord, bot, sta_board, gm, player
):
    suggestion = await player.run_command("suggest", belief="rule", situation="They beg")
    discord.expire_tokens()
    offer = await (await gm.click_button(suggestion, "Approve")).wait_for_followup()
    gm.channel.can_bot_access = False
    for message in (suggestion.message, offer):
        assert await edit_message(bot, message) is None
        assert message.content == "Edited"


async def test_token_is_not_used_after_its_lifetime(bot, player):
    timer = Mock(return_value=time.monotonic())
    bot.dispatcher.editor = MessageEditor(bot, timer)
    message = (await player.run_command("roll", stats="9+3")).message
    player.channel.can_bot_access = False
    assert await edit_message(bot, message) is None
    timer.return_value += TOKEN_TTL_SECONDS + 1
    assert await edit_message(bot, message) is EditFailure.MISSING_ACCESS


async def test_edit_is_retried_after_dropped_connection(discord, bot, player):
    message = (await player.run_command("roll", stats="9+3")).message
    player.channel.can_bot_access = False
    discord.drop_connection("PATCH", "^/webhooks")
    assert await edit_message(bot, message) is None
    assert message.content == "Edited"
