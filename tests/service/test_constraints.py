"""Database constraints and transaction atomicity, independent of the rules."""
import pytest
from sqlalchemy.exc import IntegrityError

from bot.service import mission_start, pools, scenes
from bot.service.game_service import DuplicateInteractionError
from tests.support.service_user import CHANNEL_ID, OTHER_CHANNEL_ID
from tools.sample_data import OBJECTIVE_DIRECTIVE, TOVAN_SHEET

pytestmark = pytest.mark.usefixtures("sta_mission")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE participants SET determination = 4",
        "UPDATE participants SET determination = -1",
        "UPDATE missions SET momentum = 7",
        "UPDATE missions SET momentum = -1",
        "UPDATE missions SET threat = -1",
        "UPDATE mission_channels SET channel_id = 1",
        "UPDATE scenes SET channel_id = 1",
        "UPDATE participants SET character_id = 1 WHERE character_id = 3",
        "UPDATE participants SET character_id = 1, status = 'left' WHERE character_id = 2",
        "UPDATE characters SET normalized_name = 'duplicate'",
        "UPDATE dilemmas SET participant_id = 1",
        "UPDATE beliefs SET stat = 'Duty'",
        "UPDATE beliefs SET mission_id = 1",
        "DELETE FROM characters",
    ],
)
async def test_database_rejects_invalid_state(gm, player, other_gm, statement):
    await other_gm.write(mission_start.start_mission, "Elsewhere")
    await player.switch_channel(OTHER_CHANNEL_ID).join_with_new_character(TOVAN_SHEET)
    for character_name in ("Ilsa", "Tovan"):
        await gm.offer_dilemma(character_name, OBJECTIVE_DIRECTIVE)
    await gm.switch_to_thread(CHANNEL_ID + 1).write(scenes.start_scene, "The brig")
    with pytest.raises(IntegrityError):
        await gm.write(lambda uow: uow.session.connection().exec_driver_sql(statement))


async def test_exception_after_flush_rolls_back_action(gm):
    def raise_after_flush(uow):
        pools.change_threat(uow, 5)
        raise LookupError

    snapshot = await gm.get_snapshot()
    with pytest.raises(LookupError):
        await gm.write(raise_after_flush)
    assert await gm.get_snapshot() == snapshot


async def test_duplicate_interaction_is_applied_once(gm):
    gm_with_interaction = gm.replace_actor(interaction_id=555)
    await gm_with_interaction.write(pools.change_momentum, 2)
    with pytest.raises(DuplicateInteractionError):
        await gm_with_interaction.write(pools.change_momentum, 2)
    assert (await gm.get_mission()).momentum == 2
