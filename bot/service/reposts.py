"""Where a card belongs, and who can read it elsewhere."""
from typing import Iterator

from bot.events.base import map_user_text
from bot.models import ApprovalRequest, Dilemma, Roll, Spend, TaskCall, UserText
from bot.models.locations import ChannelLocation
from bot.models.user_text import SECRET_CHANNEL_ID
from bot.rules.errors import RuleError
from bot.rules.mission_channels import contains_location
from bot.rules.privacy import Audience
from bot.rules.requests import PendingRequest
from bot.service.cards import CardModel
from bot.service.pending import can_post_outcome
from bot.service.unit_of_work import UnitOfWork


def find_remote_location(uow: UnitOfWork, instance: CardModel) -> ChannelLocation | None:
    """Return the card's own channel, unless that is the actor's channel."""
    if isinstance(instance, (Roll, Spend)):
        location = instance.scene.location if instance.scene else uow.actor.location
    else:
        location = instance.location
    return None if location.channel_id == uow.actor.channel_id else location


def can_post_card(uow: UnitOfWork, instance: CardModel, location: ChannelLocation) -> bool:
    is_in_mission = instance.mission is not None and contains_location(instance.mission, location)
    return is_in_mission and can_post_outcome(uow.actor, location)


def is_private_in_channel(uow: UnitOfWork, instance: CardModel) -> bool:
    """Return whether the card belongs to another channel, and has text that this one hides."""
    audience = uow.get_channel_audience(instance.mission)
    return bool(find_remote_location(uow, instance)) and not _can_read_card(audience, instance)


def require_readable_request(uow: UnitOfWork, request: PendingRequest) -> None:
    audience = uow.get_user_audience(request.mission).grant_privilege(request.character.owner_id)
    if not _can_read_card(audience, request):
        raise RuleError(
            "That card is private. Outside the thread or channel where it was written, "
            "only its player and the GM can open it."
        )


def _can_read_card(audience: Audience, instance: CardModel) -> bool:
    # Secret text is hidden in the card's own channel too.
    return all(
        text.channel_id == SECRET_CHANNEL_ID or audience.can_read(text)
        for text in _iterate_texts(instance)
    )


def _iterate_texts(instance: CardModel) -> Iterator[UserText]:
    if isinstance(instance, Dilemma):
        yield from (instance.belief_text, instance.situation, instance.complication)
    elif isinstance(instance, Spend):
        yield from (instance.belief_text, instance.detail, instance.removed_trait)
    elif isinstance(instance, TaskCall):
        yield instance.description
    elif isinstance(instance, Roll):
        yield from (instance.roller_name, instance.task, instance.free_reroll_talent)
        yield from (assist.name for assist in instance.assists)
        yield from (spend.belief_text for spend in instance.spends)
    else:
        yield from _list_proposal_texts(instance)


def _list_proposal_texts(request: ApprovalRequest) -> list[UserText]:
    texts: list[UserText] = []

    def collect_text(text: UserText) -> str:
        texts.append(text)
        return text

    map_user_text(request.proposal, collect_text)
    return texts
