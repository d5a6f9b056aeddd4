"""After an unexpected exception, the response states whether the transaction was committed."""
from unittest.mock import Mock

import pytest
from discord import InteractionResponse

from bot.cogs import pools
from bot.ui import dispatcher, pagination
from bot.ui.actors import ActorFactory
from bot.ui.dispatcher import InteractionDispatcher


async def test_send_error_after_commit_reports_commit(
    sta_board, bot, player, monkeypatch, error_log
):
    await bot.dispatcher.boards.drain_updates()
    with monkeypatch.context() as patch:
        # A suggestion has no `source`, so it cannot be sent if it exceeds one page.
        patch.setattr(pagination, "MAX_PAGE_LENGTH", 20)
        response = await player.run_command("suggest", belief="rule", situation="They beg")
    assert response.is_ephemeral and "That was saved" in response.rendered_text
    assert len(error_log.consume_records()) == 1
    assert "They beg" in (await player.run_command("log")).rendered_text


async def test_view_error_rolls_back_and_reports_rollback(
    sta_board, player, monkeypatch, error_log
):
    monkeypatch.setattr(pools, "render_result", Mock(side_effect=KeyError))
    response = await player.run_command("threat", change=1)
    assert response.is_ephemeral and "nothing was saved" in response.rendered_text
    assert len(error_log.consume_records()) == 1
    assert (await player.run_command("threat")).message.content == "Threat 4"


@pytest.mark.parametrize(
    "target, name",
    [(ActorFactory, "create_actor"), (InteractionDispatcher, "run_write")],
    ids=["context", "command"],
)
async def test_error_before_handler_is_reported(player, monkeypatch, error_log, target, name):
    monkeypatch.setattr(target, name, Mock(side_effect=KeyError))
    assert "nothing was saved" in (await player.run_command("roll", stats="9+3")).text
    assert len(error_log.consume_records()) == 1


async def test_modal_parsing_error_is_reported(player, monkeypatch, error_log):
    monkeypatch.setattr(dispatcher, "parse_modal_values", Mock(side_effect=KeyError))
    assert "nothing was saved" in (await player.submit_custom_id("edit:1", {})).text
    assert len(error_log.consume_records()) == 1


async def test_deferral_error_is_reported(player, monkeypatch, error_log):
    monkeypatch.setattr(dispatcher, "DEFER_TIMEOUT_SECONDS", 0)
    monkeypatch.setattr(InteractionResponse, "defer", Mock(side_effect=KeyError))
    assert "changed nothing" in (await player.run_command("roll", stats="9+3")).text
    assert len(error_log.consume_records()) == 1
