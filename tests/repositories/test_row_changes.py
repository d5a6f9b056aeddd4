"""Recording flushed inserts, updates and deletes, and reverting them."""
import json

import pytest

from bot.models import Belief, GameMaster, Mission, Spend, UserText
from bot.models.rolls import Effect
from bot.models.serialization import serialize_value
from bot.repositories.row_changes import ConstraintViolatedError, RowChange, RowModifiedError
from tests.support.service_user import CHANNEL_ID, load_running_mission

GM_ID = 7


def insert_game_master(uow, mission):
    mission.game_masters.append(GameMaster(user_id=GM_ID))


def delete_game_master(uow, mission):
    uow.session.delete(mission.game_masters[0])


def orphan_game_master(uow, mission):
    mission.game_masters.clear()


def update_mission(uow, mission, **values):
    for name, value in values.items():
        setattr(mission, name, value)


async def record_changes(user, modify_rows, **options):
    """Commit `modify_rows(uow, mission)`, and return its changes after a JSON round trip."""

    def flush_changes(uow):
        modify_rows(uow, load_running_mission(uow), **options)
        return uow.row_changes.flush_changes()

    changes_json = json.dumps(await user.write(flush_changes))
    return [RowChange(*change) for change in json.loads(changes_json)]


async def revert_changes(user, changes):
    await user.write(lambda uow: uow.row_changes.revert_changes(changes))


async def get_attributed_snapshot(user):
    """Serialize the snapshot, because UserText equality ignores attribution."""
    return serialize_value(await user.get_snapshot())


async def test_insert_records_all_columns_with_generated_id(user, mission_id):
    expected_row = {"id": 1, "mission_id": mission_id, "user_id": GM_ID}
    changes = await record_changes(user, insert_game_master)
    assert changes == [RowChange("game_masters", 1, None, expected_row)]


async def test_update_records_only_changed_columns(user, mission_id):
    changes = await record_changes(user, update_mission, threat=2, momentum=0, board_message_id=9)
    before, after = {"threat": 0, "board_message_id": None}, {"threat": 2, "board_message_id": 9}
    assert changes == [RowChange("missions", mission_id, before, after)]


async def test_update_to_equal_values_records_nothing(user, mission_id):
    title = UserText("Relay", user.id, CHANNEL_ID)
    assert await record_changes(user, update_mission, threat=0, title=title) == []


async def test_update_of_attribution_only_is_recorded(user, mission_id):
    title = UserText("Relay", GM_ID, CHANNEL_ID)
    (change,) = await record_changes(user, update_mission, title=title)
    assert change.before["title"]["author_id"] == user.id
    assert change.after["title"]["author_id"] == GM_ID


@pytest.mark.parametrize("delete_row", [delete_game_master, orphan_game_master])
async def test_delete_records_all_columns(user, mission_id, delete_row):
    await record_changes(user, insert_game_master)
    expected_row = {"id": 1, "mission_id": mission_id, "user_id": GM_ID}
    changes = await record_changes(user, delete_row)
    assert changes == [RowChange("game_masters", 1, expected_row, None)]


async def test_flush_changes_returns_each_change_once_in_execution_order(user, mission_id):
    def flush_repeatedly(uow, mission):
        mission.threat = 1
        uow.session.flush()
        mission.threat = 2
        return uow.row_changes.flush_changes(), uow.row_changes.flush_changes()

    first_changes, second_changes = await user.write(flush_repeatedly, load_running_mission)
    assert [change.after for change in first_changes] == [{"threat": 1}, {"threat": 2}]
    assert second_changes == []


async def test_revert_restores_inserted_updated_and_deleted_rows(user, mission_id):
    def insert_rows(uow, mission):
        mission.directives.append(Belief(kind="Objective", text=UserText("Return", 4, 5)))
        uow.add_model(
            Spend(
                scene=uow.get_or_open_scene(mission), mission_id=mission.id, effect=Effect.SET_DIE
            )
        )

    def modify_rows(uow, mission):
        insert_game_master(uow, mission)
        update_mission(uow, mission, title=UserText("Relay", 6), lasting_traits=(UserText("Dust"),))
        mission.directives.clear()
        uow.session.delete(uow.session.get(Spend, 1))

    await record_changes(user, insert_rows)
    expected_snapshot = await get_attributed_snapshot(user)
    changes = await record_changes(user, modify_rows)
    assert len(changes) == 4
    await revert_changes(user, changes)
    assert await get_attributed_snapshot(user) == expected_snapshot


async def test_revert_applies_changes_in_reverse_order(user, mission_id):
    changes = await record_changes(user, update_mission, threat=1)
    changes += await record_changes(user, update_mission, threat=2)
    await revert_changes(user, changes)
    assert (await user.get_mission()).threat == 0


async def test_revert_expires_loaded_models_and_records_no_changes(user, mission_id):
    changes = await record_changes(user, update_mission, threat=2)

    def revert_and_reload(uow, mission):
        uow.row_changes.revert_changes(changes)
        return mission.threat, uow.row_changes.flush_changes()

    assert await user.write(revert_and_reload, load_running_mission) == (0, [])


async def test_revert_retains_later_update_of_other_column(user, mission_id):
    changes = await record_changes(user, update_mission, threat=2)
    await record_changes(user, update_mission, momentum=3)
    await revert_changes(user, changes)
    mission = await user.get_mission()
    assert (mission.threat, mission.momentum) == (0, 3)


@pytest.mark.parametrize("later_title", [UserText("Other", 1), UserText("Renamed", 2)])
async def test_revert_rejects_modified_row_and_rolls_back(user, mission_id, later_title):
    changes = await record_changes(user, update_mission, title=UserText("Renamed", 1))
    changes += await record_changes(user, insert_game_master)
    await record_changes(user, update_mission, title=later_title)
    expected_snapshot = await get_attributed_snapshot(user)
    with pytest.raises(RowModifiedError) as error_info:
        await revert_changes(user, changes)
    assert error_info.value.change.table == Mission.__tablename__
    assert await get_attributed_snapshot(user) == expected_snapshot


async def test_revert_of_insert_rejects_deleted_row(user, mission_id):
    changes = await record_changes(user, insert_game_master)
    await record_changes(user, delete_game_master)
    with pytest.raises(RowModifiedError, match="game_masters"):
        await revert_changes(user, changes)


async def test_revert_of_delete_rejects_unique_violation(user, mission_id):
    await record_changes(user, insert_game_master)
    changes = await record_changes(user, delete_game_master)
    await record_changes(user, insert_game_master)
    with pytest.raises(ConstraintViolatedError):
        await revert_changes(user, changes)
