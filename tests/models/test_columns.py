"""Each column type preserves the value and its Python type in a database round trip."""
import pytest
from sqlalchemy import select, text

from bot.models import Guild, JournalEntry, Mission, Roll, Scene, Spend, UserText
from bot.models.missions import AppliedConstraint, StatConstraint
from bot.models.rolls import Assist, Die, Effect
from bot.models.serialization import serialize_value
from bot.service.actor import Actor

ACTOR = Actor(guild_id=1)
MISSION_ID = 1
MAX_SNOWFLAKE = 2**63 - 1


@pytest.fixture
async def insert_row(service):
    """A function that inserts a model instance, and returns it as a new session loads it."""

    async def insert_and_reload(instance):
        await service.write(ACTOR, lambda uow: uow.add_model(instance))
        return await service.read(ACTOR, lambda uow: uow.session.get(type(instance), instance.id))

    await insert_and_reload(Guild(id=ACTOR.guild_id))
    return insert_and_reload


def create_mission(**values):
    return Mission(
        id=MISSION_ID, guild_id=ACTOR.guild_id, channel_id=1, ruleset_key="sta", **values
    )


def test_column_defaults_apply_before_flush():
    mission = Mission(threat=3)
    assert (mission.threat, mission.scene_count, mission.is_running) == (3, 0, True)
    assert mission.lasting_traits == () and isinstance(mission.title, UserText)


async def test_big_integer_column_stores_max_snowflake(insert_row):
    guild = await insert_row(Guild(id=MAX_SNOWFLAKE, gm_role_id=MAX_SNOWFLAKE))
    assert guild.id == guild.gm_role_id == MAX_SNOWFLAKE


async def test_user_text_columns_retain_attribution(insert_row):
    title, traits = UserText("“Relay” 🖖", MAX_SNOWFLAKE, 2), (UserText("Dust", 3), UserText("Fog"))
    mission = await insert_row(create_mission(title=title, lasting_traits=traits))
    assert mission.lasting_traits == traits
    assert serialize_value([mission.title, *mission.lasting_traits]) == [
        {"text": "“Relay” 🖖", "author_id": MAX_SNOWFLAKE, "channel_id": 2},
        {"text": "Dust", "author_id": 3, "channel_id": None},
        {"text": "Fog", "author_id": None, "channel_id": None},
    ]


async def test_user_text_column_persists_change_of_author_only(service, insert_row):
    await insert_row(create_mission(title=UserText("Relay", author_id=1)))

    def change_author(uow):
        uow.session.get(Mission, MISSION_ID).title = UserText("Relay", author_id=2)

    await service.write(ACTOR, change_author)
    title = await service.read(ACTOR, lambda uow: uow.session.scalar(select(Mission.title)))
    assert title.author_id == 2


async def test_tuple_columns_restore_item_types(insert_row):
    values = {
        "dice": (Die(1, is_set=True), Die(7, previous_faces=(19, 20))),
        "assists": (Assist(UserText("Tovan", 4, 5), 4, None, 12, 1, 9),),
        "stat_constraints": (AppliedConstraint(1, "Duty", StatConstraint.FORBIDDEN, 2),),
    }
    roll = await insert_row(
        Roll(guild_id=ACTOR.guild_id, user_id=1, ruleset_key="dune", stats_label="", **values)
    )
    assert repr({name: getattr(roll, name) for name in values}) == repr(values)
    assert roll.assists[0].name.author_id == 4


async def test_enum_column_stores_value_instead_of_name(service, insert_row):
    await insert_row(create_mission())
    scene = await insert_row(Scene(mission_id=MISSION_ID, channel_id=1))
    spend = await insert_row(Spend(mission_id=MISSION_ID, scene_id=scene.id, effect=Effect.SET_DIE))
    assert spend.effect is Effect.SET_DIE
    statement = text("SELECT effect FROM spends")
    assert await service.read(ACTOR, lambda uow: uow.session.scalar(statement)) == "set_die"


async def test_nullable_json_column_stores_none_as_sql_null(service, insert_row):
    entry = await insert_row(
        JournalEntry(
            guild_id=ACTOR.guild_id,
            created_at=0,
            user_id=1,
            user_name="ann",
            event_type="settings_changed",
            payload={},
            undo_data=None,
        )
    )
    statement = text("SELECT id FROM journal_entries WHERE undo_data IS NULL")
    assert await service.read(ACTOR, lambda uow: uow.session.scalar(statement)) == entry.id
