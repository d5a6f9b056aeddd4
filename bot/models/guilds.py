"""Per-guild settings, and the bot's membership."""
from typing import cast

from sqlalchemy import BigInteger, Column
from sqlalchemy.orm import Mapped

from bot.models import columns
from bot.models.base import Base


class Guild(Base):
    __tablename__ = "guilds"

    id = cast("Mapped[int]", Column(BigInteger, primary_key=True, autoincrement=False))
    gm_role_id = columns.define_optional_big_integer()
    belief_limit = columns.define_integer(default=2)
    # The Unix time at which the bot's removal was detected.
    removed_at = columns.define_optional_big_integer()
    # The application whose bot user was last seen in the guild. None if it has only the commands.
    application_id = columns.define_optional_big_integer()
