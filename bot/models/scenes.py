"""Scenes. Each channel or thread of a mission has at most one that is open."""
from __future__ import annotations

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, relationship

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, AttachedRelationship, Base
from bot.models.locations import ChannelLocation
from bot.models.missions import Mission
from bot.models.turn_orders import TurnOrder


class Scene(Base):
    __tablename__ = "scenes"
    __table_args__ = (
        columns.define_partial_unique_index(
            "one_open_scene_per_channel", "is_open", "mission_id", "channel_id"
        ),
        Index("ix_scenes_mission_id_is_open", "mission_id", "is_open"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions", index=False)
    # Counts the scenes of all of the mission's channels, starting at 1.
    number = columns.define_integer()
    channel_id = columns.define_big_integer()
    parent_channel_id = columns.define_optional_big_integer()
    is_private_thread = columns.define_boolean()
    title = columns.define_user_text()
    is_open = columns.define_boolean(default=True)
    is_in_conflict = columns.define_boolean()
    # Null until the conflict's first change of turn order.
    turn_order = columns.define_optional_json_value(TurnOrder.parse_obj)
    traits = columns.define_user_text_tuple()

    mission: Mapped[Mission] = columns.define_relationship("Mission", back_populates="open_scenes")

    @property
    def location(self) -> ChannelLocation:
        return ChannelLocation(self.channel_id, self.parent_channel_id, self.is_private_thread)

    def set_location(self, location: ChannelLocation) -> None:
        self.channel_id, self.parent_channel_id, self.is_private_thread = location


_IS_OPEN_SCENE = (Mission.id == Scene.mission_id) & Scene.is_open
OPEN_SCENES = AttachedRelationship[Mission, list[Scene]](
    Mission,
    "open_scenes",
    relationship(Scene, back_populates="mission", order_by=Scene.id, primaryjoin=_IS_OPEN_SCENE),
)
# Only a join that selects one channel loads this. See `repositories.scenes`.
CHANNEL_SCENE = AttachedRelationship[Mission, Scene | None](
    Mission,
    "channel_scene",
    relationship(Scene, primaryjoin=_IS_OPEN_SCENE, uselist=False, viewonly=True, lazy="raise"),
)


def list_open_scenes(mission: Mission) -> list[Scene]:
    return [scene for scene in OPEN_SCENES.get_value(mission) if scene.is_open]
