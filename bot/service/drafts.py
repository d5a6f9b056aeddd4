"""Storing and consuming drafts, under a quota for each user in each guild."""
from itertools import accumulate
from secrets import token_hex

from bot.models.drafts import DraftKind
from bot.repositories.drafts import StoredDraft
from bot.rules.errors import RuleError
from bot.service.unit_of_work import UnitOfWork

DRAFT_TTL_SECONDS = 24 * 60 * 60
USER_QUOTA_BYTES = 16 * 1024 * 1024
# The least that a draft counts toward the quota, which limits a user to 256 drafts.
MIN_DRAFT_BYTES = 64 * 1024


def generate_token() -> str:
    return token_hex(8)


def add_draft(uow: UnitOfWork, kind: DraftKind, content: bytes, token: str | None = None) -> str:
    """Store a draft, delete the user's oldest ones that exceed the quota, and return its token."""
    repository, token = uow.drafts, token or generate_token()
    sizes = repository.get_sizes()
    total_sizes = accumulate(max(size, MIN_DRAFT_BYTES) for size in (len(content), *sizes.values()))
    repository.delete_by_ids(
        [row_id for row_id, total in zip(sizes, [*total_sizes][1:]) if total > USER_QUOTA_BYTES]
    )
    repository.insert_draft(token, kind, content, uow.now + DRAFT_TTL_SECONDS)
    return token


def find_draft(uow: UnitOfWork, kind: DraftKind, token: str) -> StoredDraft | None:
    return uow.drafts.find_by_token(token, kind, uow.now)


def get_draft(uow: UnitOfWork, kind: DraftKind, token: str) -> StoredDraft:
    """Return the user's draft, or raise RuleError if it has expired or is consumed."""
    draft = find_draft(uow, kind, token)
    if draft is None:
        raise RuleError("That button has expired, and changed nothing. Use the command again.")
    if draft.is_consumed:
        raise RuleError("That has already been done. /character list shows what is stored.")
    return draft


def consume_draft(uow: UnitOfWork, kind: DraftKind, token: str) -> None:
    get_draft(uow, kind, token)
    uow.drafts.update_draft(token, is_consumed=True, content=b"")


def record_saved_character(uow: UnitOfWork, token: str, character_id: int) -> None:
    get_draft(uow, DraftKind.SHEET, token)
    uow.drafts.update_draft(token, saved_character_id=character_id)
