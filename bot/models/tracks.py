"""Tracks, which count progress toward a size."""
from __future__ import annotations

from sqlalchemy import and_, not_
from sqlalchemy.orm import Mapped, relationship

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, AttachedRelationship, Base
from bot.models.missions import Mission


class Track(Base):
    __tablename__ = "tracks"
    __table_args__ = AUTOINCREMENT_OPTIONS

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions")
    name = columns.define_user_text()
    size = columns.define_integer()
    # Not clamped to `size`, so that the order of vetoes does not affect the result.
    total = columns.define_integer()
    resistance = columns.define_integer()
    # The default for a roll on this track.
    difficulty = columns.define_optional_integer()
    is_secret = columns.define_boolean()
    # The row remains, because rolls refer to it.
    is_removed = columns.define_boolean()

    mission: Mapped[Mission] = columns.define_relationship("Mission", back_populates="tracks")

    @property
    def progress(self) -> int:
        return max(0, min(self.size, self.total))

    @property
    def is_complete(self) -> bool:
        return self.total >= self.size


TRACKS = AttachedRelationship[Mission, list[Track]](
    Mission,
    "tracks",
    relationship(
        Track,
        back_populates="mission",
        order_by=Track.id,
        primaryjoin=and_(Mission.id == Track.mission_id, not_(Track.is_removed)),
    ),
)


def list_tracks(mission: Mission) -> list[Track]:
    return [track for track in TRACKS.get_value(mission) if not track.is_removed]
