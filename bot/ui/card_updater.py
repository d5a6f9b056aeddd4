"""Debounced background edits of the posted cards that an action outdated."""
import asyncio
import math
import time
from collections import Counter
from typing import Collection

from cachetools import LRUCache

from bot.models.locations import MessageLocation
from bot.repositories.cards import PostedCard
from bot.service.actor import Actor
from bot.service.cards import CardKey
from bot.service.game_service import GameService
from bot.service.unit_of_work import UnitOfWork
from bot.ui import board_updater
from bot.ui.actors import ActorFactory
from bot.ui.card_registry import CardChanges, CardRegistry, list_posted_cards
from bot.ui.debouncer import Debouncer
from bot.ui.error_logging import log_failure
from bot.ui.message_editor import MessageEditor
from bot.ui.payloads import MessagePayload
from bot.ui.views.cards import render_card

# Any user can repost a card, so only the newest copies are edited.
MAX_EDITED_COPIES = 5
_MAX_TRACKED_CARDS = 1000


class CardUpdater:
    """One job at a time edits a guild's cards, so an older edit never overwrites a newer."""

    def __init__(self, editor: MessageEditor, service: GameService, actors: ActorFactory) -> None:
        self._editor, self._service, self._actors = editor, service, actors
        self.registry = CardRegistry(service)
        # By guild id: each stale card, with the messages that already display its latest state.
        self._stale_cards: dict[int, dict[CardKey, Collection[int]]] = {}
        # When a request that modifies the card last completed, or infinity while one is pending.
        self._write_times: LRUCache[CardKey, float] = LRUCache(_MAX_TRACKED_CARDS)
        self._debouncer = Debouncer(self._edit_stale_cards, board_updater.DEBOUNCE_SECONDS)
        # Reads are serialized, so that connections remain available for interactions.
        self._read_lock = asyncio.Lock()

    def handle_response(
        self,
        actor: Actor,
        sent_payloads: dict[int, MessagePayload],
        stale_keys: Collection[CardKey],
        commit_time: float,
    ) -> None:
        """Register the messages in `sent_payloads`, and update the other copies of `stale_keys`."""
        for message_id, payload in sent_payloads.items():
            if not payload.is_ephemeral and (payload.card_key or payload.is_update):
                card = _create_posted_card(actor, message_id, payload)
                self.registry.record_message(actor.guild_id, message_id, card)
        if not stale_keys:
            return
        stale_cards = self._stale_cards.setdefault(actor.guild_id, {})
        for key in stale_keys:
            # A request that overlapped this response can have overwritten it with an older state.
            write_time = self._write_times.get(key, 0.0)
            has_race = write_time > commit_time
            self._write_times[key] = max(write_time, time.monotonic())
            stale_cards[key] = () if has_race else set(sent_payloads)
        self._debouncer.schedule_job(actor.guild_id)

    async def drain_updates(self) -> None:
        """Await all scheduled updates."""
        await self._debouncer.drain_jobs()

    async def close(self) -> None:
        await asyncio.gather(self._debouncer.close(), self.registry.close())

    async def _edit_stale_cards(self, guild_id: int) -> None:
        stale_cards = self._stale_cards.pop(guild_id, {})
        try:
            async with self._read_lock:
                unsaved_changes = self.registry.copy_unsaved_changes(guild_id)
                edits = await self._service.read(
                    self._actors.create_background_actor(guild_id),
                    lambda uow: _render_cards(uow, stale_cards, unsaved_changes),
                )
            for key, location, payload in edits:
                # Otherwise `payload` is already outdated, and the next job edits the message.
                if key not in self._stale_cards.get(guild_id, ()):
                    await self._edit_card(key, location, payload)
        except Exception as error:
            log_failure("Updating a card", guild_id, error)

    async def _edit_card(
        self, key: CardKey, location: MessageLocation, payload: MessagePayload
    ) -> None:
        self._write_times[key] = math.inf
        try:
            await self._editor.edit_message(location, payload)
        finally:
            self._write_times[key] = time.monotonic()


def _create_posted_card(
    actor: Actor, message_id: int, payload: MessagePayload
) -> PostedCard | None:
    if payload.card_key is None:
        return None
    if payload.target_channel_id and payload.target_channel_id != actor.channel_id:
        return PostedCard(
            *payload.card_key,
            payload.target_channel_id,
            payload.target_parent_channel_id,
            message_id,
        )
    return PostedCard(*payload.card_key, actor.channel_id, actor.parent_channel_id, message_id)


def _render_cards(
    uow: UnitOfWork, stale_cards: dict[CardKey, Collection[int]], unsaved_changes: CardChanges
) -> list[tuple[CardKey, MessageLocation, MessagePayload]]:
    """Render each stale message for the readers of its own channel."""
    edits, copy_counts = [], Counter[CardKey]()
    for card in list_posted_cards(uow, stale_cards, unsaved_changes):
        key = CardKey(card.table_name, card.row_id)
        copy_counts[key] += 1
        if copy_counts[key] <= MAX_EDITED_COPIES and card.message_id not in stale_cards[key]:
            channel_uow = uow.copy_for_channel(card.channel_id, card.parent_channel_id)
            location = MessageLocation(card.channel_id, card.message_id)
            edits.append((key, location, render_card(channel_uow, key)))
    return edits
