"""After migration, commands and posted buttons respond as they did in the first release."""
import pytest

from tests.upgrade.differences import (
    find_submit_difference,
    get_expected_response,
    remove_added_buttons,
    remove_added_options,
)
from tests.upgrade.recordings import read_records


@pytest.mark.parametrize("file_name", ["views.jsonl", "undo.jsonl", "buttons.jsonl"])
async def test_replayed_interactions_return_recorded_responses(upgraded_guilds, file_name):
    for line_number, step in enumerate(read_records(file_name), start=1):
        for key, response in (await upgraded_guilds.replay_step(step)).items():
            expected_response = get_expected_response(step, key)
            actual_response = remove_added_buttons(response, expected_response)
            actual_response = remove_added_options(actual_response, expected_response)
            assert actual_response == expected_response, f"{file_name}:{line_number} {key}"
        if (difference := find_submit_difference(step)) and difference.next_step:
            await upgraded_guilds.replay_step(difference.next_step)
