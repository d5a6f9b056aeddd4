"""The pending cards that concern a user, across the missions of a guild."""
from typing import Callable, NamedTuple

from bot.events.dilemmas import ReminderSent
from bot.models import ApprovalRequest, Dilemma, Mission, RequestStatus, Roll, Scene, TaskCall
from bot.models.locations import ChannelLocation
from bot.models.user_text import EMPTY_TEXT
from bot.repositories.base import NotFoundError
from bot.rules import permissions, requests, turn_orders
from bot.rules.errors import RuleError
from bot.rules.requests import PendingCard
from bot.service.actor import Actor
from bot.service.cards import CardKey, create_card_key
from bot.service.unit_of_work import UnitOfWork

REMINDER_INTERVAL_SECONDS = 24 * 60 * 60


class PendingItem(NamedTuple):
    card: PendingCard
    # True if the user must act, and False if they wait for another user.
    is_own_move: bool
    can_post_outcome: bool
    can_remind: bool


def list_pending_items(uow: UnitOfWork) -> list[PendingItem]:
    """Return the items in which the user must act and then the others, each oldest first."""
    cards = [card for card in uow.requests.list_pending_for_user() if _is_reachable(uow, card)]
    awaited_cards = [
        card
        for card in cards
        if isinstance(card, (Dilemma, TaskCall))
        and card.status is RequestStatus.AWAITING_ANSWER
        and not _is_own_move(uow, card)
    ]
    reminded_keys = {
        key
        for mission in {card.mission for card in awaited_cards}
        for key in _list_reminded_keys(uow, mission)
    }
    items = [
        PendingItem(
            card,
            _is_own_move(uow, card),
            can_post_outcome(uow.actor, card.location),
            can_remind=card in awaited_cards and create_card_key(card) not in reminded_keys,
        )
        for card in cards
    ]
    return sorted(items, key=lambda item: not item.is_own_move)


def can_post_outcome(actor: Actor, location: ChannelLocation) -> bool:
    """In the request's own channel, the interaction's response needs no permission."""
    if location.channel_id == actor.channel_id:
        return True
    return actor.can_bot_post is not None and actor.can_bot_post(location)


def get_remote_card(uow: UnitOfWork, key: CardKey) -> PendingCard:
    """Return a card on which the user may act from another channel."""
    loaders: dict[str, Callable[[int], PendingCard]] = {
        ApprovalRequest.__tablename__: uow.approvals.get_by_id,
        Dilemma.__tablename__: uow.dilemmas.get_by_id,
        Roll.__tablename__: uow.rolls.get_by_id,
        Scene.__tablename__: uow.scenes.get_by_id,
        TaskCall.__tablename__: uow.task_calls.get_by_id,
    }
    card = loaders[key.table](key.row_id)
    if card.mission is None:
        raise NotFoundError
    if uow.user_id not in list_owner_ids(card) or not _is_reachable(uow, card):
        permissions.require_gm(card.mission, uow.user_id, "act on that")
    return card


def list_owner_ids(card: PendingCard) -> list[int]:
    """Return the users who made a roll, who are up, or whose characters a card concerns."""
    if isinstance(card, Roll):
        return [card.user_id]
    if isinstance(card, Scene):
        return turn_orders.list_acting_user_ids(card)
    characters = (
        [card.character] if card.character else [member.character for member in card.mission.crew]
    )
    return list(dict.fromkeys(character.owner_id for character in characters))


def send_reminder(uow: UnitOfWork, card: Dilemma | TaskCall) -> None:
    permissions.require_gm(card.mission, uow.user_id, "send a reminder")
    requests.require_status(card, RequestStatus.AWAITING_ANSWER)
    key, character = create_card_key(card), card.character
    if key in _list_reminded_keys(uow, card.mission):
        raise RuleError(
            "They have had a reminder of that today. Another can follow after 24 hours."
        )
    character_name = character.attributed_name if character else EMPTY_TEXT
    event = ReminderSent(character_name=character_name, table_name=key.table, row_id=key.row_id)
    uow.record_event(event, card.mission, character, is_undoable=False)


def _is_reachable(uow: UnitOfWork, card: PendingCard) -> bool:
    """A turn concerns only whoever is up, and an open call only those who can read its channel."""
    if isinstance(card, Scene):
        return bool(turn_orders.get_round(card).current) and uow.user_id in list_owner_ids(card)
    if not isinstance(card, TaskCall) or card.participant:
        return True
    return uow.get_user_audience(card.mission).can_view_location(card.location)


def _is_own_move(uow: UnitOfWork, card: PendingCard) -> bool:
    if isinstance(card, (Roll, Scene)) or card.status is RequestStatus.AWAITING_ANSWER:
        return uow.user_id in list_owner_ids(card)
    return permissions.is_gm(card.mission, uow.user_id)


def _list_reminded_keys(uow: UnitOfWork, mission: Mission) -> list[CardKey]:
    min_created_at = uow.now - REMINDER_INTERVAL_SECONDS + 1
    events = uow.journal.list_events_since(mission.id, ReminderSent, min_created_at)
    return [CardKey(event.table_name, event.row_id) for event in events]
