"""The Rewrite and Recover buttons of a crossed-out belief."""
from bot.cogs.base import BaseCog
from bot.service import beliefs, recoveries
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.modals.beliefs import RAISED_STAT_KEY, TEXT_KEY, build_restore_modal
from bot.ui.payloads import ModalValues, Response
from bot.ui.router import handle_button, handle_modal, use_read_transaction, use_write_transaction
from bot.ui.views.requests import render_sheet_or_request


class BeliefRestorationCog(BaseCog):
    @handle_button(custom_ids.RestoreBelief)
    @use_read_transaction
    def open_restore_modal(self, uow: UnitOfWork, custom_id: custom_ids.RestoreBelief) -> Response:
        return build_restore_modal(*beliefs.get_restorable_belief(uow, custom_id.belief_id))

    @handle_button(custom_ids.RestoreOwnBelief)
    @use_read_transaction
    def open_own_restore_modal(
        self, uow: UnitOfWork, custom_id: custom_ids.RestoreOwnBelief
    ) -> Response:
        return build_restore_modal(*beliefs.get_next_restorable_belief(uow, custom_id.mission_id))

    @handle_modal(custom_ids.RestoreBelief)
    @use_write_transaction
    def submit_restoration(
        self, uow: UnitOfWork, custom_id: custom_ids.RestoreBelief, values: ModalValues
    ) -> Response:
        character, belief = beliefs.get_restorable_belief(uow, custom_id.belief_id)
        text, raised_stat = values.get_text(TEXT_KEY), values.get_selection(RAISED_STAT_KEY)
        if belief.stat is None:
            request = beliefs.rewrite_belief(uow, character, belief, text)
        else:
            request = recoveries.recover_stat(uow, character, belief.stat, text, raised_stat)
        return render_sheet_or_request(uow, character, request)
