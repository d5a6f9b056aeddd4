"""A ServiceUser, and a mission row."""
import pytest

from bot.models import Mission, UserText
from bot.rules.mission_channels import add_channel
from tests.support.service_user import CHANNEL_ID, GUILD_ID, create_service_user


@pytest.fixture
def user(service):
    return create_service_user(service, "ann", 3)


@pytest.fixture
async def mission_id(user):
    def insert_mission(uow):
        uow.get_or_create_guild()
        title = UserText("Relay", user.id, CHANNEL_ID)
        mission = Mission(guild_id=GUILD_ID, channel_id=CHANNEL_ID, ruleset_key="sta", title=title)
        add_channel(mission, CHANNEL_ID, None)
        return uow.add_model(mission)

    return (await user.write(insert_mission)).id
