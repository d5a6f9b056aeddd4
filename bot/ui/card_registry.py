"""Remembering which messages display which rows."""
from typing import Collection

from bot.repositories.cards import PostedCard
from bot.service.actor import Actor
from bot.service.cards import CardKey
from bot.service.game_service import GameService
from bot.service.unit_of_work import UnitOfWork
from bot.ui.debouncer import Debouncer
from bot.ui.error_logging import log_failure

# A message id is known only after the commit. Batching avoids a second fsync for each action.
SAVE_DELAY_SECONDS = 30.0
RETENTION_SECONDS = 180 * 24 * 60 * 60

# By message id. None marks a message that no longer displays a row.
CardChanges = dict[int, PostedCard | None]


class CardRegistry:
    def __init__(self, service: GameService) -> None:
        self._service = service
        self._unsaved_changes: dict[int, CardChanges] = {}
        self._debouncer = Debouncer(self._save_changes, SAVE_DELAY_SECONDS)

    def record_message(self, guild_id: int, message_id: int, card: PostedCard | None) -> None:
        self._unsaved_changes.setdefault(guild_id, {})[message_id] = card
        self._debouncer.schedule_job(guild_id)

    def copy_unsaved_changes(self, guild_id: int) -> CardChanges:
        """Call this before a transaction begins, since a save can commit during it."""
        return dict(self._unsaved_changes.get(guild_id, {}))

    async def close(self) -> None:
        await self._debouncer.close()

    async def _save_changes(self, guild_id: int) -> None:
        changes = self.copy_unsaved_changes(guild_id)
        try:
            await self._service.write(Actor(guild_id), lambda uow: _store_changes(uow, changes))
        except Exception as error:
            # The changes stay in memory, and are saved with the guild's next ones.
            log_failure("Saving card locations", guild_id, error)
            return
        unsaved_items = self._unsaved_changes.pop(guild_id, {}).items() - changes.items()
        if unsaved_items:
            self._unsaved_changes[guild_id] = dict(unsaved_items)


def list_posted_cards(
    uow: UnitOfWork, keys: Collection[CardKey], unsaved_changes: CardChanges
) -> list[PostedCard]:
    """Return the messages that display `keys`, newest first."""
    stored_cards: CardChanges = {card.message_id: card for card in uow.cards.list_for_rows(keys)}
    cards = filter(None, (stored_cards | unsaved_changes).values())
    matching_cards = (card for card in cards if (card.table_name, card.row_id) in keys)
    return sorted(matching_cards, key=lambda card: -card.message_id)


def _store_changes(uow: UnitOfWork, changes: CardChanges) -> None:
    # The guild's data can have been erased since.
    if changes and uow.guilds.find_current():
        uow.cards.delete_by_message_ids(changes)
        uow.cards.insert_cards(list(filter(None, changes.values())), uow.now)
        uow.cards.delete_older(uow.now - RETENTION_SECONDS)
