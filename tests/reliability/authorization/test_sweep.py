"""Attempts are derived from the bot, so new commands and components are covered automatically."""
import re
from collections import defaultdict
from itertools import islice
from random import Random

import pytest

from bot.rules.rulesets import RULESETS
from bot.ui.builders import remove_modal_nonce
from tests.reliability.authorization.attempts import (
    list_button_attempts,
    list_command_attempts,
    list_modal_attempts,
)
from tests.reliability.authorization.checkpoint import create_checkpoint
from tests.reliability.authorization.ownership import find_unauthorized_changes
from tests.reliability.authorization.sweep_fixture import create_drafts, create_sweep_fixture
from tests.support.custom_ids import list_custom_id_classes


@pytest.mark.sqlite_only
async def test_unauthorized_member_reads_and_changes_nothing(discord, bot, database_url, is_soak):
    discord.should_validate = False
    router, random = bot.dispatcher.router, Random(6)
    attempted_names, successful_names, violations, previous_rows = set(), set(), [], {}
    for ruleset_index, ruleset_key in enumerate(RULESETS):
        fixture = await create_sweep_fixture(discord, ruleset_key)
        draft_ids = await create_drafts(fixture)
        with create_checkpoint(database_url) as checkpoint:
            rows, modals = checkpoint.initial_rows, {}
            row_ids, previous_rows = get_new_row_ids(rows, previous_rows), rows
            row_ids["users"] = [fixture.player.id, fixture.gm.id]
            attempts = await list_command_attempts(fixture, row_ids["characters"])
            successes = await find_successful_attempts(fixture, checkpoint, attempts, modals)
            for list_attempts in (list_button_attempts, list_modal_attempts):
                candidates = list_attempts(router, row_ids, draft_ids, modals)
                successes += await find_successful_attempts(fixture, checkpoint, candidates, modals)
            arguments = router, row_ids, draft_ids, modals
            attempts += [*list_button_attempts(*arguments), *list_modal_attempts(*arguments)]
            attempted_names |= {attempt.name for attempt in attempts}
            successful_names |= {attempt.name for attempt in successes}

            # The games share their checks, so without --soak each takes a part of the members.
            members = fixture.unauthorized_members
            if not is_soak:
                members = members[ruleset_index :: len(RULESETS)]
            for member, forbidden_pattern in members:
                sample = attempts if is_soak else sample_attempts(attempts, successes, rows, random)
                violations += await find_violations(member, forbidden_pattern, checkpoint, sample)

    assert not violations, "\n".join(violations)
    outer_names = {" ".join(name.split()[:2]) for name in attempted_names}
    assert {f"click {id_class.prefix}" for id_class in list_custom_id_classes()} <= outer_names
    assert {f"submit {id_class.prefix}" for id_class in router.modal_handlers} <= outer_names
    failed_names = sorted(attempted_names - successful_names)
    assert not failed_names, f"No authorized {failed_names} succeeded: extend sweep_fixture.py"


def get_new_row_ids(rows, previous_rows):
    """Return the ids that are not in `previous_rows` by table, the likeliest to succeed first."""
    row_ids = defaultdict(list)
    for table, row_id in sorted(rows.keys() - previous_rows.keys(), reverse=True):
        row_ids[table].append(row_id)
    # `undo.skip_action` accepts only the latest undoable entry, so three ids are sufficient.
    del row_ids["journal_entries"][3:]
    # Most actions succeed for the oldest character, which ends the search for a success early.
    row_ids["characters"].reverse()
    return row_ids


def sample_attempts(attempts, successes, rows, random):
    """Return the successful attempts, those on a draft or secret roll, and some on a secret NPC."""
    npc_id = max(key[1] for key, row in rows.items() if row.get("name", "").startswith("Varek"))
    npc_pattern = re.compile(rf"Varek|character(:|_id=){npc_id}\b")

    def is_sampled(attempt):
        fields = vars(attempt.action) if attempt.action else {}
        if "roll_id" in fields:
            return rows.get(("rolls", fields["roll_id"]), {}).get("is_secret")
        if "draft_id" in fields and "character_id" not in fields:
            return True
        return npc_pattern.search(repr(attempt)) and random.random() < 0.5

    # A modal is submitted with only one of its inputs.
    unique_attempts = {
        attempt.arguments[0] + attempt.name if attempt.action else repr(attempt): attempt
        for attempt in attempts
    }
    return [*successes, *filter(is_sampled, unique_attempts.values())]


async def find_successful_attempts(fixture, checkpoint, attempts, modals):
    """Return one successful attempt per name, and add each modal that opens to `modals`."""
    successes = {}
    for attempt in attempts:
        if attempt.name in successes:
            continue
        for member in fixture.authorized_members:
            response = await attempt.send_as(member)
            has_changed = await checkpoint.restore_database() != checkpoint.initial_rows
            if attempt.method_name == "click_custom_id" and response.modal:
                modals[remove_modal_nonce(response.modal.custom_id)] = response.modal
            if has_changed or not is_rejection(response):
                successes.setdefault(attempt.name, attempt)
                break
    return list(successes.values())


def is_rejection(response):
    if isinstance(response, list):
        return not response
    is_ephemeral_text = response.is_ephemeral and not (response.message.embeds or response.files)
    return is_ephemeral_text and set(response.button_labels) <= {"Reopen form"}


async def find_violations(member, forbidden_pattern, checkpoint, attempts):
    messages, violations = member.discord.messages, []
    for attempt in attempts:
        message_count = len(messages)
        response = await attempt.send_as(member)
        new_messages = islice(reversed(messages.values()), len(messages) - message_count)
        visible_text = format_modal_or_choices(response) + "".join(
            f"\n{message.rendered_text} {message.button_labels} {message.files}"
            for message in new_messages
            if message.is_visible_to(member)
        )
        # An error may quote the member's own input.
        for value in attempt.option_values.values():
            visible_text = visible_text.replace(f"“{value}”", "")
        if forbidden_pattern.search(visible_text):
            violations.append(f"{member.name} read forbidden text with {attempt}: {visible_text}")
        new_rows = await checkpoint.restore_database()
        for change in find_unauthorized_changes(member, checkpoint.initial_rows, new_rows):
            violations.append(f"{member.name} made an unauthorized change with {attempt}: {change}")
    return violations


def format_modal_or_choices(response):
    if isinstance(response, list):
        return str(response)
    modal = response.modal
    return str([modal.title, *map(vars, modal.fields.values())]) if modal else ""
