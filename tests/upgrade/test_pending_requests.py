"""Requests that were pending at the migration work with the current approval, veto and undo."""
from tests.support.databases import read_all_rows

GAME_TABLE_NAMES = ("characters", "beliefs", "belief_history_entries", "participants", "missions")


async def read_game_rows(url):
    rows_by_table = await read_all_rows(url)
    # `answer_count` is a sequence, which a veto does not decrement.
    return {
        table_name: [{**row._asdict(), "answer_count": None} for row in rows_by_table[table_name]]
        for table_name in GAME_TABLE_NAMES
    }


async def test_migrated_recovery_request_is_approved_and_undone(upgraded_guilds, upgraded_url):
    gm, player = (upgraded_guilds.get_member("desert", key) for key in ("gm", "ann"))
    initial_rows = await read_game_rows(upgraded_url)
    assert (await player.click_custom_id("approve:1:5")).is_ephemeral
    assert "Aq Sefa recovers Duty" in (await gm.click_custom_id("approve:1:5")).rendered_text
    sheet = await player.run_command("character show", character="Aq Sefa")
    assert "Aq open request" in sheet.rendered_text

    assert "Undone: Aq Sefa recovers Duty" in (await gm.run_command("undo")).rendered_text
    assert await read_game_rows(upgraded_url) == initial_rows

    # The remaining undo data is the first release's, and ends with the creation of request 5.
    for _ in (await read_all_rows(upgraded_url))["journal_entries"]:
        response = await gm.run_command("undo")
        assert not response.is_ephemeral, response.text
        if "asks to recover Duty" in response.text:
            break
    requests = (await read_all_rows(upgraded_url))["approval_requests"]
    assert [request.id for request in requests] == [1, 2, 3, 4]


async def test_answer_to_migrated_offer_is_vetoed_and_offered_again(upgraded_guilds, upgraded_url):
    gm, player = (upgraded_guilds.get_member("desert", key) for key in ("gm", "ben"))
    initial_rows = await read_game_rows(upgraded_url)
    answer = await player.click_custom_id("answer:37:Challenge")
    assert await read_game_rows(upgraded_url) != initial_rows
    veto = await gm.click_button(answer, "Veto")
    assert await read_game_rows(upgraded_url) == initial_rows
    assert "Gq open Drive offer" in (await gm.click_button(veto, "Offer again")).rendered_text
