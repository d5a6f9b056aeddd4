"""Each entry point logs a bug with its traceback, and a database outage without one."""
import asyncio
import logging

import pytest
from sqlalchemy import text

from bot.rules.errors import RuleError
from bot.service import game_service
from bot.service.actor import Actor
from bot.storage.errors import CommitUnconfirmedError, DatabaseUnavailableError
from bot.ui.error_logging import log_failure
from bot.ui.payloads import MessagePayload

MISSION_ID = 1
MESSAGE_ID = 2


def execute_invalid_statement(session, *_arguments):
    session.execute(text("SELECT missing_column FROM missions"))


def write_to_read_only_database(session, *_arguments):
    session.execute(text("PRAGMA query_only=ON"))
    try:
        session.execute(text("DELETE FROM rolls"))
    finally:
        session.execute(text("PRAGMA query_only=OFF"))


async def run_command(bot, member):
    assert "nothing was saved" in (await member.run_command("threat", change=1)).rendered_text


async def click_button(bot, member):
    assert "nothing was saved" in (await member.click_custom_id(f"join:{MISSION_ID}")).rendered_text


async def request_autocomplete(bot, member):
    assert await member.request_autocomplete("roll", "character") == []


async def update_board(bot, member):
    bot.dispatcher.boards.schedule_update(member.guild.id, MISSION_ID)
    await bot.dispatcher.boards.drain_updates()


async def move_board(bot, member):
    await bot.dispatcher.boards.move_board(
        Actor(member.guild.id), MISSION_ID, MESSAGE_ID, MessagePayload("Board")
    )


async def sweep_guilds(bot, member):
    await bot.retention.sweep_guilds()


async def delete_channel(bot, member):
    await member.guild.add_channel().delete_channel()
    await asyncio.gather(
        *(task for task in asyncio.all_tasks() if task.get_name().endswith("channel_delete"))
    )


@pytest.fixture(
    params=[
        run_command,
        click_button,
        request_autocomplete,
        update_board,
        move_board,
        sweep_guilds,
        delete_channel,
    ]
)
async def capture_failure_log(request, sta_board, bot, player, monkeypatch, error_log):
    """A function that runs an entry point with a failing transaction, and returns the log text."""
    await bot.dispatcher.boards.drain_updates()

    async def capture_log(fail_transaction):
        # Every transaction starts by constructing a UnitOfWork from its session.
        monkeypatch.setattr(game_service, "UnitOfWork", fail_transaction)
        await request.param(bot, player)
        (record,) = error_log.consume_records()
        return logging.Formatter().format(record)

    return capture_log


async def test_bug_is_logged_with_traceback(capture_failure_log):
    log_text = await capture_failure_log(execute_invalid_statement)
    assert "unexpected error" in log_text and "outage" not in log_text.splitlines()[0]
    assert "Traceback" in log_text and f"in {execute_invalid_statement.__name__}" in log_text


@pytest.mark.sqlite_only
async def test_outage_is_logged_without_traceback(capture_failure_log):
    log_text = await capture_failure_log(write_to_read_only_database)
    assert "database outage" in log_text and "readonly database" in log_text
    assert "Traceback" not in log_text


@pytest.mark.sqlite_only
async def test_outage_is_logged_as_one_line(service, error_log):
    with pytest.raises(DatabaseUnavailableError) as error_info:
        await service.database.read(write_to_read_only_database)
    log_failure("A read", None, error_info.value)
    (record,) = error_log.consume_records()
    assert len(record.getMessage().splitlines()) == 1


def test_unconfirmed_commit_is_logged_as_outage(error_log):
    log_failure("A write", 42, CommitUnconfirmedError("connection closed"))
    (record,) = error_log.consume_records()
    assert record.getMessage() == "A write failed in guild 42: database outage: connection closed"
    assert record.exc_info is None


def test_rule_error_is_not_logged(caplog):
    caplog.set_level(logging.DEBUG)
    log_failure("A write", 42, RuleError("Invalid input."))
    assert not caplog.records
