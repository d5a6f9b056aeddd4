"""Save, Restore and Reopen form work in a later process."""
from bot.sheets.files import serialize_export
from tests.cogs.data.helpers import export_sheet, upload_file
from tests.sheets.samples import ZOE_SHEET
from tools.in_process_bot import run_bot_in_process
from tools.sample_data import ILSA_SHEET
from tools.scenarios import create_character


async def test_drafts_survive_restart(discord, service, error_log):
    async with run_bot_in_process(discord, service):
        member = discord.add_guild().add_member("ann")
        await create_character(member, ILSA_SHEET)
        deleted_sheet = await export_sheet(member)
        deletion = await member.run_command("character delete")
        preview = await upload_file(member, serialize_export([ZOE_SHEET]))
        modal = await member.run_command("character create", name="Tovan")
        rejection = await member.submit_modal(modal, {"Values": "Mine", "Attributes": "Control"})

    async with run_bot_in_process(discord, service):
        await member.click_button(deletion, "Restore")
        await member.click_button(preview, "Save")
        reopened_modal = await member.click_button(rejection, "Reopen form")
        await member.submit_modal(reopened_modal, {"Attributes": "Control 7"})
        assert await export_sheet(member, "Ilsa") == deleted_sheet
        assert await export_sheet(member, ZOE_SHEET.name) == ZOE_SHEET
        assert (await export_sheet(member, "Tovan")).beliefs[0].text == "Mine"
