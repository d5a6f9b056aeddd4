"""The scope, quota and expiry of drafts, and rejected modals during an outage."""
import asyncio
import sqlite3
import time

import pytest

from bot.models.drafts import DraftKind
from bot.rules.errors import RuleError
from bot.service import drafts, erasure
from bot.service.actor import Actor
from bot.sheets.fields import FieldValue, StaleFieldError
from bot.storage.errors import DatabaseUnavailableError
from bot.ui.drafts import DraftStore
from bot.ui.payloads import ModalValues
from bot.ui.views.errors import RejectedModal
from tests.cogs.data.helpers import read_rows_by_table
from tests.support.engine_events import register_engine_listener

ACTOR = Actor(guild_id=1, user_id=1, can_manage_guild=True)
OTHER_USER_ACTOR = Actor(guild_id=1, user_id=2)
OTHER_GUILD_ACTOR = Actor(guild_id=2, user_id=1)
ALL_ACTORS = [ACTOR, OTHER_USER_ACTOR, OTHER_GUILD_ACTOR]
MODAL_VALUES = ModalValues({"name": FieldValue("Zoë \ud800", "f00d")}, {"dice": ["1", "2"]})
REJECTED_MODAL = RejectedModal("edit:1", MODAL_VALUES, StaleFieldError)


async def add_draft(service, actor, content=b"sheet"):
    return await service.write(actor, lambda uow: drafts.add_draft(uow, DraftKind.SHEET, content))


async def has_draft(service, actor, token, kind=DraftKind.SHEET):
    return bool(await service.read(actor, lambda uow: drafts.find_draft(uow, kind, token)))


async def test_draft_is_consumed_only_by_committed_transaction(service):
    def consume_draft(uow):
        drafts.consume_draft(uow, DraftKind.SHEET, token)

    def consume_draft_and_fail(uow):
        consume_draft(uow)
        raise RuleError("failed")

    token = await add_draft(service, ACTOR)
    with pytest.raises(RuleError, match="failed"):
        await service.write(ACTOR, consume_draft_and_fail)
    await service.write(ACTOR, consume_draft)
    with pytest.raises(RuleError, match="already"):
        await service.write(ACTOR, consume_draft)


@pytest.mark.parametrize(
    "size_bytes, kept_count", [(1, 4), (2 * drafts.MIN_DRAFT_BYTES, 2), (10**6, 1)]
)
async def test_exceeded_quota_deletes_only_oldest_drafts_of_same_user(
    service, monkeypatch, size_bytes, kept_count
):
    monkeypatch.setattr(drafts, "USER_QUOTA_BYTES", 4 * drafts.MIN_DRAFT_BYTES)
    other_token = await add_draft(service, OTHER_USER_ACTOR)
    tokens = [await add_draft(service, ACTOR, bytes(size_bytes)) for _ in range(6)]
    assert await has_draft(service, OTHER_USER_ACTOR, other_token)
    kept_tokens = [token for token in tokens if await has_draft(service, ACTOR, token)]
    assert kept_tokens == tokens[-kept_count:]


async def test_draft_is_hidden_from_other_user_guild_and_kind(service):
    token = await add_draft(service, ACTOR)
    assert [await has_draft(service, actor, token) for actor in ALL_ACTORS] == [True, False, False]
    assert not await has_draft(service, ACTOR, token, DraftKind.MODAL)


async def test_expired_draft_is_rejected_and_deleted(service):
    start_time = time.time()
    service.clock = lambda: start_time
    expired_token = await add_draft(service, ACTOR)
    service.clock = lambda: start_time + drafts.DRAFT_TTL_SECONDS - 1
    assert await has_draft(service, ACTOR, expired_token)
    current_token = await add_draft(service, OTHER_GUILD_ACTOR)
    service.clock = lambda: start_time + drafts.DRAFT_TTL_SECONDS
    assert not await has_draft(service, ACTOR, expired_token)
    await erasure.delete_expired_data(service)
    rows = (await read_rows_by_table(service, include_drafts=True))["drafts"]
    assert [row.token for row in rows] == [current_token]


@pytest.mark.parametrize(
    "erase_data, expected_results",
    [
        (erasure.erase_user_data, [False, True, True]),
        (erasure.erase_guild_data, [False, False, True]),
    ],
)
async def test_erasure_deletes_drafts_of_only_given_user_or_guild(
    service, erase_data, expected_results
):
    tokens = [await add_draft(service, actor) for actor in ALL_ACTORS]
    await service.write(ACTOR, erase_data)
    results = [await has_draft(service, actor, token) for actor, token in zip(ALL_ACTORS, tokens)]
    assert results == expected_results


async def test_rejected_modal_is_readable_from_new_store(service):
    token = await DraftStore(service).add_rejected_modal(ACTOR, REJECTED_MODAL)
    assert await DraftStore(service).get_rejected_modal(ACTOR, token) == REJECTED_MODAL


async def test_concurrent_rejected_modals_share_transactions(service):
    store, commits = DraftStore(service), []
    with register_engine_listener("commit", commits.append):
        tokens = await asyncio.gather(
            *(store.add_rejected_modal(ACTOR, REJECTED_MODAL) for _ in range(10))
        )
    assert len(commits) <= 2
    assert all([await has_draft(service, ACTOR, token, DraftKind.MODAL) for token in tokens])


async def test_rejected_modal_stays_in_memory_until_outage_ends(service, error_log):
    def fail_statement(*_arguments):
        raise sqlite3.OperationalError("disk I/O error")

    store = DraftStore(service)
    with register_engine_listener("before_cursor_execute", fail_statement):
        token = await store.add_rejected_modal(ACTOR, REJECTED_MODAL)
        assert await store.get_rejected_modal(ACTOR, token) == REJECTED_MODAL
    assert error_log.consume_records()
    await store.save_modals()
    assert await DraftStore(service).get_rejected_modal(ACTOR, token) == REJECTED_MODAL


async def test_discarded_modal_is_never_saved(service):
    store = DraftStore(service)
    modal = REJECTED_MODAL._replace(error_type=DatabaseUnavailableError)
    tokens = [await store.add_rejected_modal(actor, modal) for actor in ALL_ACTORS]
    store.discard_unsaved_modals(ACTOR.guild_id, ACTOR.user_id)
    await store.save_modals()
    results = [
        await has_draft(service, actor, token, DraftKind.MODAL)
        for actor, token in zip(ALL_ACTORS, tokens)
    ]
    assert results == [False, True, True]
