"""Repeating a transaction that needs the state of an archived thread."""
from dataclasses import replace
from functools import partial
from typing import Awaitable, Callable, Collection

from bot.models.locations import ChannelLocation
from bot.service.actor import Actor
from bot.ui.actors import ActorFactory
from bot.ui.context import InteractionContext
from bot.ui.payloads import Response


class _UnfetchedThreadError(Exception):
    """Rolls back the transaction, which cannot await Discord."""

    def __init__(self, location: ChannelLocation) -> None:
        super().__init__(f"thread {location.channel_id} has not been fetched")
        self.location = location


async def run_with_archived_threads(
    actors: ActorFactory,
    context: InteractionContext,
    run_transaction: Callable[[], Awaitable[Response]],
) -> Response:
    """Call `run_transaction` again after fetching each thread that `can_bot_post` rejects."""
    original_actor = context.actor
    locations: list[ChannelLocation] = []
    try:
        while True:
            actor = await actors.add_archived_threads(original_actor, locations)
            context.actor = replace(actor, can_bot_post=partial(_can_bot_post, actor, locations))
            try:
                return await run_transaction()
            except _UnfetchedThreadError as error:
                locations.append(error.location)
    finally:
        context.actor = original_actor


def _can_bot_post(
    actor: Actor, fetched_locations: Collection[ChannelLocation], location: ChannelLocation
) -> bool:
    if actor.can_bot_post and actor.can_bot_post(location):
        return True
    if location.parent_channel_id and location not in fetched_locations:
        raise _UnfetchedThreadError(location)
    return False
