"""Adding and removing a response's pings."""
from bot.service import notifications
from bot.service.unit_of_work import UnitOfWork
from bot.ui.payloads import MessagePayload


def apply_notification_levels(uow: UnitOfWork, response: MessagePayload, is_edit: bool) -> None:
    """Ping the users who must act or who wait for `response`, as far as each has chosen."""
    pinged_ids: set[int] = set()
    for payload in (response, *response.followups):
        # Message edits do not trigger mention notifications.
        if payload.mentioned_user_ids and not (is_edit and payload is response):
            user_ids = notifications.filter_required_users(uow, payload.mentioned_user_ids)
            payload.mentioned_user_ids = user_ids
            pinged_ids.update(user_ids)
    candidate_ids = [user_id for user_id in response.waiting_user_ids if user_id not in pinged_ids]
    waiting_ids = (
        [] if response.is_ephemeral else notifications.filter_waiting_users(uow, candidate_ids)
    )
    if waiting_ids and is_edit:
        notice = MessagePayload(
            response.notice_content or response.content, mentioned_user_ids=waiting_ids
        )
        response.followups = [*response.followups, notice]
    elif waiting_ids:
        response.mentioned_user_ids = [*response.mentioned_user_ids, *waiting_ids]
