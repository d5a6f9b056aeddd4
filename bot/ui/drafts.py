"""Storing the values of rejected modals, which must also work while the database is down."""
import asyncio
import json
import zlib
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.models.drafts import DraftKind
from bot.service import drafts
from bot.service.actor import Actor
from bot.service.game_service import GameService
from bot.service.unit_of_work import UnitOfWork
from bot.sheets.fields import FieldValue, StaleFieldError
from bot.storage.errors import CommitUnconfirmedError, DatabaseUnavailableError
from bot.ui.error_logging import log_failure
from bot.ui.payloads import ModalValues
from bot.ui.views.errors import RejectedModal

Value = TypeVar("Value")

MAX_UNSAVED_MODALS_PER_USER = 20
_MAX_USERS_WITH_UNSAVED_MODALS = 5000

# A guild id and a user id.
_OwnerKey = tuple[int, int]


@dataclass(frozen=True)
class Draft(Generic[Value]):
    id: str
    value: Value


class DraftStore:
    """A modal is in memory only until a write succeeds."""

    def __init__(self, service: GameService) -> None:
        self._service = service
        self._unsaved_modals: TTLCache[_OwnerKey, LRUCache[str, bytes]] = TTLCache(
            _MAX_USERS_WITH_UNSAVED_MODALS, drafts.DRAFT_TTL_SECONDS
        )
        self._locks: WeakValueDictionary[_OwnerKey, asyncio.Lock] = WeakValueDictionary()

    async def add_rejected_modal(self, actor: Actor, rejected_modal: RejectedModal) -> str:
        """Store a failed submission, and return the id of its draft."""
        key, token = (actor.guild_id, actor.user_id), drafts.generate_token()
        modals = self._unsaved_modals.get(key) or LRUCache(MAX_UNSAVED_MODALS_PER_USER)
        modals[token] = _compress_modal(rejected_modal)
        self._unsaved_modals[key] = modals
        # During an outage, another write would only delay the error message.
        outage_types = (DatabaseUnavailableError, CommitUnconfirmedError)
        if not issubclass(rejected_modal.error_type, outage_types):
            await self._save_user_modals(key)
        return token

    async def get_rejected_modal(self, actor: Actor, token: str) -> RejectedModal:
        modals = self._unsaved_modals.get((actor.guild_id, actor.user_id))
        if modals and token in modals:
            return _decompress_modal(modals[token])
        content = await self._service.read(
            actor, lambda uow: drafts.get_draft(uow, DraftKind.MODAL, token).content
        )
        return _decompress_modal(content)

    async def save_modals(self) -> None:
        """Try again to store the modals that are only in memory."""
        for key in list(self._unsaved_modals):
            if not await self._save_user_modals(key):
                return

    def discard_unsaved_modals(self, guild_id: int, user_id: int | None) -> None:
        """Discard one user's modals, or the whole guild's if `user_id` is None."""
        for key in list(self._unsaved_modals):
            if key[0] == guild_id and user_id in (None, key[1]):
                self._unsaved_modals.pop(key, None)

    async def _save_user_modals(self, key: _OwnerKey) -> bool:
        """Return False on failure. The lock makes a flood of submissions share their writes."""

        def insert_drafts(uow: UnitOfWork) -> list[str]:
            # Read in the transaction, so that no modal is stored after an erasure discarded it.
            modals: dict[str, bytes] = dict(self._unsaved_modals.get(key, ()))
            for token, content in modals.items():
                # An earlier commit can have succeeded without confirmation.
                if not drafts.find_draft(uow, DraftKind.MODAL, token):
                    drafts.add_draft(uow, DraftKind.MODAL, content, token)
            return list(modals)

        async with self._locks.setdefault(key, asyncio.Lock()):
            if key not in self._unsaved_modals:
                return True
            try:
                tokens = await self._service.write(Actor(key[0], user_id=key[1]), insert_drafts)
            except Exception as error:
                log_failure("Saving a rejected modal", key[0], error)
                return False
            if modals := self._unsaved_modals.get(key):
                for token in tokens:
                    modals.pop(token, None)
                if not modals:
                    del self._unsaved_modals[key]
            return True


def _compress_modal(modal: RejectedModal) -> bytes:
    fields = {
        "custom_id": modal.custom_id,
        "texts": {key: tuple(value) for key, value in modal.values.texts.items()},
        "selections": modal.values.selections,
        "has_stale_field": modal.error_type is StaleFieldError,
    }
    # orjson rejects lone surrogates, which the text of a modal can contain.
    return zlib.compress(json.dumps(fields).encode())


def _decompress_modal(content: bytes) -> RejectedModal:
    fields = json.loads(zlib.decompress(content))
    texts = {key: FieldValue(*value) for key, value in fields["texts"].items()}
    error_type = StaleFieldError if fields["has_stale_field"] else Exception
    return RejectedModal(fields["custom_id"], ModalValues(texts, fields["selections"]), error_type)
