"""Redaction of a user from JSON data, and from the rows that store it."""
from copy import deepcopy

import pytest

from bot.events.missions import TraitAdded
from bot.models import UserText
from bot.models.serialization import serialize_value
from bot.repositories.erasure import ERASED_TEXT, redact_user
from tests.support.service_user import CHANNEL_ID, GUILD_ID, load_running_mission

USER_ID = 123456789012345678
OTHER_USER_ID = 876543210987654321


def create_text_data(text, author_id):
    return {"text": text, "author_id": author_id, "channel_id": CHANNEL_ID}


ERASED_DATA = create_text_data(ERASED_TEXT, None)


def test_redact_user_matches_nested_text_by_author_without_mutation():
    other_data = create_text_data("Dust", OTHER_USER_ID)
    data = [{"before": None, "after": {"traits": [create_text_data("Dust", USER_ID), other_data]}}]
    original_data = deepcopy(data)
    expected_data = [{"before": None, "after": {"traits": [ERASED_DATA, other_data]}}]
    assert redact_user(data, USER_ID) == expected_data
    assert data == original_data


@pytest.mark.parametrize("reference", [f"<@{USER_ID}>", f"<@!{USER_ID}>", str(USER_ID)])
def test_redact_user_replaces_references_in_text_of_other_author(reference):
    data = create_text_data(f"Ask {reference}, then {reference}.", OTHER_USER_ID)
    expected_data = create_text_data(f"Ask {ERASED_TEXT}, then {ERASED_TEXT}.", OTHER_USER_ID)
    assert redact_user(data, USER_ID) == expected_data


def test_redact_user_resets_user_id_and_redacts_sibling_values():
    data = {"user_id": USER_ID, "name": create_text_data("Ship", USER_ID), "face": 9}
    assert redact_user(data, USER_ID) == {"user_id": 0, "name": ERASED_DATA, "face": 9}


@pytest.mark.parametrize(
    "data",
    [None, f"<@{OTHER_USER_ID}>", f"{USER_ID}0", {"user_id": OTHER_USER_ID}, {"row_id": USER_ID}],
)
def test_redact_user_retains_unrelated_data(data):
    assert redact_user(data, USER_ID) == data


def test_redact_user_retains_short_number_equal_to_user_id():
    assert redact_user("Roll 3 dice, <@3>", 3) == f"Roll 3 dice, {ERASED_TEXT}"


@pytest.fixture
async def trait_author(user, mission_id):
    """A user who has added a lasting trait, in an undoable action."""
    author = user.replace_actor(user_id=USER_ID, display_name="Author", interaction_id=1)

    def add_trait(uow, mission):
        trait = UserText("Dust", USER_ID, CHANNEL_ID)
        mission.lasting_traits = (trait,)
        uow.record_event(TraitAdded(text=trait, is_lasting=True), mission)

    await author.write(add_trait, load_running_mission)
    return author


async def test_erase_user_redacts_columns_payloads_and_undo_data(user, mission_id, trait_author):
    await trait_author.write(lambda uow: uow.erasure.erase_user())
    snapshot = serialize_value(await user.get_snapshot())
    mission, (entry,) = snapshot["missions"][mission_id], snapshot["journal_entries"].values()
    assert mission["title"] == create_text_data("Relay", user.id)
    assert mission["lasting_traits"] == [ERASED_DATA]
    assert entry["payload"]["text"] == ERASED_DATA
    assert entry["undo_data"][0]["after"] == {"lasting_traits": [ERASED_DATA]}
    assert (entry["user_id"], entry["user_name"], entry["interaction_id"]) == (0, ERASED_TEXT, None)


async def test_erase_user_leaves_other_guild_unchanged(user, trait_author):
    expected_snapshot = serialize_value(await user.get_snapshot())
    await trait_author.replace_actor(guild_id=GUILD_ID + 1).write(
        lambda uow: uow.erasure.erase_user()
    )
    assert serialize_value(await user.get_snapshot()) == expected_snapshot
