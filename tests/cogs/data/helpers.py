"""Import, export and erasure through the fake Discord, and inspection of the stored rows."""
import sqlite3
from itertools import count

from sqlalchemy import select

from bot.models import Draft, metadata
from bot.sheets.files import parse_import, serialize_export
from tests.support.engine_events import register_engine_listener
from tools.fake_discord import Attachment


async def upload_file(member, content, **option_values):
    """Run `/character import` with `content` as the attachment, and return the response."""
    attachment = Attachment("sheet.json", content)
    return await member.run_command("character import", file=attachment, **option_values)


async def import_sheet(member, sheet, button_label="Save"):
    """Upload `sheet`, and click `button_label` on the preview."""
    preview = await upload_file(member, serialize_export([sheet]))
    return await member.click_button(preview, button_label)


def get_attachment_content(response):
    (content,) = response.files.values()
    return content


async def export_sheet(member, character_name=None):
    """Run `/character export`, and parse the attachment."""
    response = await member.run_command("character export", character=character_name)
    return parse_import(get_attachment_content(response))


async def erase_data(member, scope=None):
    """Run `/data erase`, and click its confirmation button."""
    return await member.click_button(await member.run_command("data erase", scope=scope), "Erase")


async def read_rows_by_table(service, *, include_drafts=False):
    """Map the name of each non-empty table to its rows."""

    def select_rows(session):
        return {
            table.name: rows
            for table in metadata.sorted_tables
            if include_drafts or table is not Draft.__table__
            if (rows := session.execute(select(table).order_by(table.c.id)).all())
        }

    return await service.database.read(select_rows)


def fail_statements(prefix, success_count):
    """Simulate an outage for the statements that start with `prefix`, after `success_count`."""
    statement_indexes = count()

    def fail_statement(_connection, _cursor, statement, *_arguments):
        if statement.startswith(prefix) and next(statement_indexes) >= success_count:
            raise sqlite3.OperationalError("disk I/O error")

    return register_engine_listener("before_cursor_execute", fail_statement)
