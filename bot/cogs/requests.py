"""The buttons that all pending requests share."""
from dataclasses import replace

from bot.cogs.base import BaseCog
from bot.service import approvals, dilemmas, requests
from bot.service.unit_of_work import UnitOfWork
from bot.ui import custom_ids
from bot.ui.context import InteractionContext
from bot.ui.payloads import Response
from bot.ui.router import handle_button, use_read_transaction, use_write_transaction
from bot.ui.thread_retries import run_with_archived_threads
from bot.ui.views.reposts import render_copy
from bot.ui.views.requests import render_approval, render_request, render_request_list


class RequestCog(BaseCog):
    @handle_button(custom_ids.ApproveRequest)
    @use_write_transaction
    def approve_request(self, uow: UnitOfWork, custom_id: custom_ids.ApproveRequest) -> Response:
        if custom_id.is_approval:
            return render_approval(uow, approvals.approve_request(uow, custom_id.request_id))
        return render_approval(uow, dilemmas.approve_dilemma(uow, custom_id.request_id))

    @handle_button(custom_ids.ShowApproval)
    @use_read_transaction
    def show_approval_page(self, uow: UnitOfWork, custom_id: custom_ids.ShowApproval) -> Response:
        request = uow.approvals.get_by_id(custom_id.request_id)
        requests.require_visible_request(uow, request)
        return replace(render_copy(uow, request), mentioned_user_ids=())

    @handle_button(custom_ids.DeclineRequest)
    @use_write_transaction
    def decline_request(self, uow: UnitOfWork, custom_id: custom_ids.DeclineRequest) -> Response:
        request = requests.get_request(uow, custom_id.is_approval, custom_id.request_id)
        requests.decline_request(uow, request)
        return render_request(uow, request, is_update=True)

    @handle_button(custom_ids.WithdrawRequest)
    @use_write_transaction
    def withdraw_request(self, uow: UnitOfWork, custom_id: custom_ids.WithdrawRequest) -> Response:
        request = requests.get_request(uow, custom_id.is_approval, custom_id.request_id)
        requests.withdraw_request(uow, request)
        return render_request(uow, request, is_update=True)

    @handle_button(custom_ids.ListPendingRequests)
    @use_read_transaction
    def list_requests(self, uow: UnitOfWork, custom_id: custom_ids.ListPendingRequests) -> Response:
        mission = uow.missions.get_by_id(custom_id.mission_id)
        return render_request_list(uow, mission, requests.list_visible_requests(uow, mission))

    @handle_button(custom_ids.RepostRequest)
    async def repost_request(
        self, context: InteractionContext, custom_id: custom_ids.RepostRequest
    ) -> Response:
        def create_response(uow: UnitOfWork) -> Response:
            request = requests.get_request(uow, custom_id.is_approval, custom_id.request_id)
            requests.authorize_repost(uow, request)
            # Any user can click this button, so it must not trigger mention notifications.
            return replace(render_copy(uow, request), mentioned_user_ids=())

        return await run_with_archived_threads(
            self.dispatcher.actors, context, lambda: context.read(create_response)
        )
