"""Migration preserves every row, journal text and id counter."""
from bot.events.base import parse_event
from bot.events.descriptions import describe_event
from bot.storage.migration import migrate_database
from migrations.revision_0002.rows import TABLE_NAMES
from tests.support.databases import execute_sql, read_all_rows, read_last_ids
from tests.upgrade.recordings import read_records


async def test_migration_preserves_row_ids_and_id_counters(released_url):
    expected_ids = {
        new_name: [row.id for row in await execute_sql(released_url, f"SELECT id FROM {old_name}")]
        for old_name, new_name in TABLE_NAMES.items()
    }
    expected_last_ids = {
        TABLE_NAMES[name]: last_id for name, last_id in (await read_last_ids(released_url)).items()
    }
    assert all(expected_ids.values())
    assert expected_last_ids["rolls"] > max(expected_ids["rolls"])

    await migrate_database(released_url)

    rows_by_table = await read_all_rows(released_url)
    for table_name, row_ids in expected_ids.items():
        assert [row.id for row in rows_by_table[table_name]] == sorted(row_ids)
    assert expected_last_ids.items() <= (await read_last_ids(released_url)).items()


async def test_migrated_journal_entries_render_recorded_text(upgraded_url):
    entries = (await read_all_rows(upgraded_url))["journal_entries"]
    for entry, expected_record in zip(entries, read_records("journal.jsonl"), strict=True):
        event = parse_event(entry.event_type, entry.payload)
        assert {
            "id": entry.id,
            "text": describe_event(event),
            "marked_text": describe_event(event, "<{}>".format),
        } == expected_record
