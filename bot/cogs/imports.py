"""The preview of an imported file, and its Save and Replace buttons."""

import discord

from bot.cogs.base import BaseCog
from bot.models.drafts import DraftKind
from bot.rules import limits
from bot.rules.errors import RuleError
from bot.service import drafts, imports
from bot.service.imports import SheetDraft
from bot.service.jobs import Job, run_in_worker
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.compression import compress_sheet
from bot.sheets.decoding import check_file_size
from bot.sheets.files import parse_import
from bot.sheets.sheet import Sheet
from bot.ui import custom_ids
from bot.ui.context import InteractionContext
from bot.ui.drafts import Draft
from bot.ui.jobs import run_job
from bot.ui.modals.characters import KEPT_BELIEFS_KEY, build_belief_selection_modal
from bot.ui.payloads import ModalValues, Response
from bot.ui.request_errors import DISCORD_REQUEST_ERRORS
from bot.ui.router import handle_button, handle_modal
from bot.ui.views.characters import render_import_preview
from bot.ui.views.requests import render_sheet_or_request


class ImportCog(BaseCog):
    @handle_button(custom_ids.ShowImportPreview)
    async def show_preview_page(
        self, context: InteractionContext, custom_id: custom_ids.ShowImportPreview
    ) -> Response:
        async with run_job(context) as job:
            draft = await imports.load_draft(job, custom_id.draft_id)
            return await job.read(lambda uow: _render_preview(uow, draft.token, draft.sheet))

    @handle_button(custom_ids.SaveImport)
    async def save_import(
        self, context: InteractionContext, custom_id: custom_ids.SaveImport
    ) -> Response:
        async with run_job(context) as job:
            draft = await imports.load_draft(job, custom_id.draft_id)
            if len(draft.sheet.beliefs) > limits.MAX_BELIEFS and not draft.saved_character_id:
                return build_belief_selection_modal(draft.sheet, custom_id)
            return await _save_draft(context, job, draft, custom_id.should_replace)

    @handle_button(custom_ids.RestoreCharacter)
    async def restore_character(
        self, context: InteractionContext, custom_id: custom_ids.RestoreCharacter
    ) -> Response:
        async with run_job(context) as job:
            draft = await imports.load_draft(job, custom_id.draft_id)
            return await _save_draft(context, job, draft, should_replace=False, is_restored=True)

    @handle_modal(custom_ids.SaveImport)
    async def submit_belief_selection(
        self, context: InteractionContext, custom_id: custom_ids.SaveImport, values: ModalValues
    ) -> Response:
        async with run_job(context) as job:
            draft = await imports.load_draft(job, custom_id.draft_id)
            kept_beliefs = tuple(
                belief
                for index, belief in enumerate(draft.sheet.beliefs)
                if str(index) in values.selections[KEPT_BELIEFS_KEY]
            )
            draft = draft._replace(sheet=draft.sheet.copy(update={"beliefs": kept_beliefs}))
            return await _save_draft(context, job, draft, custom_id.should_replace)


async def preview_attachment(
    context: InteractionContext, attachment: discord.Attachment, name: str | None
) -> Response:
    check_file_size(attachment.size)
    async with run_job(context):
        sheet = await run_in_worker(parse_import, await _download_attachment(attachment), name)

        def store_draft(uow: UnitOfWork) -> Response:
            token = drafts.add_draft(uow, DraftKind.SHEET, compress_sheet(sheet))
            return _render_preview(uow, token, sheet)

        return await context.write(store_draft)


async def _download_attachment(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except DISCORD_REQUEST_ERRORS as error:
        raise RuleError("Discord would not hand over that file. Upload it again.") from error


def _render_preview(uow: UnitOfWork, token: str, sheet: Sheet) -> Response:
    return render_import_preview(Draft(token, sheet), imports.generate_unused_name(uow, sheet.name))


async def _save_draft(
    context: InteractionContext,
    job: Job,
    draft: SheetDraft,
    should_replace: bool,
    is_restored: bool = False,
) -> Response:
    plan, character_id = await imports.plan_import(job, draft, should_replace), 0

    def store_sheet(uow: UnitOfWork) -> Response:
        nonlocal character_id
        character, request = imports.store_sheet(uow, plan, is_restored)
        character_id = character.id
        return render_sheet_or_request(uow, character, request)

    response = await context.write(store_sheet)
    await imports.store_long_history(job, plan, character_id)
    return response
