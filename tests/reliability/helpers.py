"""Mission setup that tolerates deferred responses, and direct reads of the database."""
from bot.models.serialization import serialize_value
from bot.rules.rulesets import RULESETS
from bot.sheets.files import serialize_export
from tests.cogs.data.helpers import upload_file
from tests.support.databases import read_all_rows
from tests.support.service_user import parse_sheet
from tools.sample_data import ILSA_SHEET, ORRIN_SHEET, SEFA_SHEET, TOVAN_SHEET

TIMEOUT_SECONDS = 60
CREW_SHEETS = {"sta": (ILSA_SHEET, TOVAN_SHEET), "dune": (SEFA_SHEET, ORRIN_SHEET)}
OFFER_OPTIONS = {"character": "Ilsa", "belief": "distress"}


async def get_result_message(response):
    """Return the response's message, or its followup if the message is a deferral placeholder."""
    if response.is_deferred and response.text == "Done.":
        return await response.wait_for_followup()
    return response.message


async def preview_sheet(member, sheet):
    return await upload_file(member, serialize_export([sheet]))


async def save_sheet(member, sheet):
    preview = await preview_sheet(member, sheet)
    return await get_result_message(await member.click_button(preview, "Save"))


async def set_up_mission(guild, ruleset_key="sta"):
    """Start a mission, and return its GM and two players.

    The sheets are imported, because opening a modal cannot be deferred and can time out under load.
    """
    gm, *players = (guild.add_member(name) for name in ("gm", "ann", "ben"))
    await gm.run_command("mission start", title="Relay", game=ruleset_key)
    for player, texts_by_label in zip(players, CREW_SHEETS[ruleset_key]):
        await save_sheet(player, parse_sheet(texts_by_label, RULESETS[ruleset_key]))
        assert "joins" in (await get_result_message(await player.run_command("mission join"))).text
    return gm, *players


async def read_snapshot(url):
    """Return the rows of the games as JSON data: {table: {id: {column: value}}}."""
    snapshot = {
        table_name: {row.id: serialize_value(row._asdict()) for row in rows}
        for table_name, rows in (await read_all_rows(url)).items()
        if table_name not in ("drafts", "card_messages")
    }
    # Like card locations, this is written in the background: by the first retention sweep.
    for guild in snapshot["guilds"].values():
        del guild["application_id"]
    return snapshot


async def read_column(url, table_name, column_name):
    return [getattr(row, column_name) for row in (await read_all_rows(url))[table_name]]
