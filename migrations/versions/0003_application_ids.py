"""Record the database's application, and the application whose bot joined each guild."""
import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "discord_application", sa.Column("application_id", sa.BigInteger, nullable=False)
    )
    op.add_column("guilds", sa.Column("application_id", sa.BigInteger))
    # The stored times do not distinguish a removal from a guild that never had the bot user.
    op.execute("UPDATE guilds SET removed_at = NULL")
