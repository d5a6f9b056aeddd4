"""The first schema."""
import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("gm_role_id", sa.BigInteger(), nullable=True),
        sa.Column("belief_limit", sa.Integer(), nullable=False),
        sa.Column("removed_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_servers")),
    )
    op.create_table(
        "characters",
        sa.Column("id", ID, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("npc", sa.Boolean(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("ratings", sa.JSON(), nullable=False),
        sa.Column("focuses", sa.JSON(), nullable=False),
        sa.Column("talents", sa.JSON(), nullable=False),
        sa.Column("traits", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name=op.f("fk_characters_server_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_characters")),
        sa.UniqueConstraint(
            "server_id",
            "owner_id",
            "folded_name",
            name=op.f("uq_characters_server_id_owner_id_folded_name"),
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "missions",
        sa.Column("id", ID, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("running", sa.Boolean(), nullable=False),
        sa.Column("scene", sa.Integer(), nullable=False),
        sa.Column("conflict", sa.Boolean(), nullable=False),
        sa.Column("momentum", sa.Integer(), nullable=False),
        sa.Column("threat", sa.Integer(), nullable=False),
        sa.Column("scene_traits", sa.JSON(), nullable=False),
        sa.Column("lasting_traits", sa.JSON(), nullable=False),
        sa.Column("board_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("board_message_id", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("momentum BETWEEN 0 AND 6", name=op.f("ck_missions_momentum")),
        sa.CheckConstraint("threat >= 0", name=op.f("ck_missions_threat")),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_missions_server_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_missions")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_missions_server_id_channel_id_running"),
        "missions",
        ["server_id", "channel_id", "running"],
        unique=False,
    )
    op.create_index(
        "one_running_mission_per_channel",
        "missions",
        ["channel_id"],
        unique=True,
        sqlite_where=sa.text("running"),
        postgresql_where=sa.text("running"),
    )
    op.create_table(
        "beliefs",
        sa.Column("id", ID, nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=True),
        sa.Column("mission_id", sa.BigInteger(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("stat", sa.Text(), nullable=True),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("crossed_out", sa.Boolean(), nullable=False),
        sa.Column("crossed_in_id", sa.BigInteger(), nullable=True),
        sa.CheckConstraint(
            "(character_id IS NULL) != (mission_id IS NULL)", name=op.f("ck_beliefs_one_holder")
        ),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_beliefs_character_id")
        ),
        sa.ForeignKeyConstraint(
            ["crossed_in_id"], ["missions.id"], name=op.f("fk_beliefs_crossed_in_id")
        ),
        sa.ForeignKeyConstraint(
            ["mission_id"], ["missions.id"], name=op.f("fk_beliefs_mission_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_beliefs")),
        sa.UniqueConstraint("character_id", "stat", name=op.f("uq_beliefs_character_id_stat")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_beliefs_crossed_in_id"), "beliefs", ["crossed_in_id"], unique=False)
    op.create_index(op.f("ix_beliefs_mission_id"), "beliefs", ["mission_id"], unique=False)
    op.create_table(
        "entries",
        sa.Column("id", ID, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=True),
        sa.Column("interaction_id", sa.BigInteger(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("user_name", sa.Text(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=True),
        sa.Column("about_id", sa.BigInteger(), nullable=True),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("words", sa.JSON(), nullable=False),
        sa.Column("shifts", sa.JSON(), nullable=False),
        sa.Column("typed", sa.JSON(), nullable=False),
        sa.Column("undo", sa.JSON(), nullable=True),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["mission_id"], ["missions.id"], name=op.f("fk_entries_mission_id")
        ),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_entries_server_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entries")),
        sa.UniqueConstraint("interaction_id", name=op.f("uq_entries_interaction_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_entries_mission_id"), "entries", ["mission_id"], unique=False)
    op.create_index(op.f("ix_entries_server_id"), "entries", ["server_id"], unique=False)
    op.create_table(
        "gms",
        sa.Column("id", ID, nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["mission_id"], ["missions.id"], name=op.f("fk_gms_mission_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_gms")),
        sa.UniqueConstraint("mission_id", "user_id", name=op.f("uq_gms_mission_id_user_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "milestones",
        sa.Column("id", ID, nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=True),
        sa.Column("mission_title", sa.Text(), nullable=False),
        sa.Column("event", sa.String(16), nullable=False),
        sa.Column("belief", sa.Text(), nullable=False),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("situation", sa.Text(), nullable=False),
        sa.Column("new_wording", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_milestones_character_id")
        ),
        sa.ForeignKeyConstraint(
            ["mission_id"], ["missions.id"], name=op.f("fk_milestones_mission_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_milestones")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_milestones_character_id"), "milestones", ["character_id"], unique=False
    )
    op.create_index(op.f("ix_milestones_mission_id"), "milestones", ["mission_id"], unique=False)
    op.create_table(
        "seats",
        sa.Column("id", ID, nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.String(16), nullable=False),
        sa.Column("determination", sa.Integer(), nullable=False),
        sa.Column("acted", sa.Boolean(), nullable=False),
        sa.Column("traits", sa.JSON(), nullable=False),
        sa.Column("borrowed_talents", sa.JSON(), nullable=False),
        sa.Column("recovered", sa.JSON(), nullable=False),
        sa.Column("next_test", sa.JSON(), nullable=False),
        sa.CheckConstraint("determination BETWEEN 0 AND 3", name=op.f("ck_seats_determination")),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_seats_character_id")
        ),
        sa.ForeignKeyConstraint(["mission_id"], ["missions.id"], name=op.f("fk_seats_mission_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seats")),
        sa.UniqueConstraint(
            "mission_id", "character_id", name=op.f("uq_seats_mission_id_character_id")
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_seats_character_id_place"), "seats", ["character_id", "place"], unique=False
    )
    op.create_index(
        "one_running_mission_per_character",
        "seats",
        ["character_id"],
        unique=True,
        sqlite_where=sa.text("place = 'crew'"),
        postgresql_where=sa.text("place = 'crew'"),
    )
    op.create_table(
        "recoveries",
        sa.Column("id", ID, nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=False),
        sa.Column("seat_id", sa.BigInteger(), nullable=False),
        sa.Column("stat", sa.Text(), nullable=False),
        sa.Column("rises", sa.Text(), nullable=True),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.ForeignKeyConstraint(
            ["mission_id"], ["missions.id"], name=op.f("fk_recoveries_mission_id")
        ),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name=op.f("fk_recoveries_seat_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_recoveries")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_recoveries_mission_id"), "recoveries", ["mission_id"], unique=False)
    op.create_index(op.f("ix_recoveries_seat_id"), "recoveries", ["seat_id"], unique=False)
    op.create_table(
        "rolls",
        sa.Column("id", ID, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=True),
        sa.Column("seat_id", sa.BigInteger(), nullable=True),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("scene", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("npc", sa.Boolean(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("stats", sa.Text(), nullable=False),
        sa.Column("stat", sa.Text(), nullable=True),
        sa.Column("target", sa.Integer(), nullable=False),
        sa.Column("critical", sa.Integer(), nullable=False),
        sa.Column("complication_from", sa.Integer(), nullable=False),
        sa.Column("difficulty", sa.Integer(), nullable=True),
        sa.Column("dice", sa.JSON(), nullable=False),
        sa.Column("assists", sa.JSON(), nullable=False),
        sa.Column("free_dice", sa.Integer(), nullable=False),
        sa.Column("free_reroll", sa.Text(), nullable=False),
        sa.Column("momentum_change", sa.Integer(), nullable=False),
        sa.Column("threat_change", sa.Integer(), nullable=False),
        sa.Column("earned", sa.Integer(), nullable=False),
        sa.Column("banked", sa.Integer(), nullable=False),
        sa.Column("bindings", sa.JSON(), nullable=False),
        sa.Column("vetoed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["mission_id"], ["missions.id"], name=op.f("fk_rolls_mission_id")),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name=op.f("fk_rolls_seat_id")),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], name=op.f("fk_rolls_server_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rolls")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_rolls_mission_id"), "rolls", ["mission_id"], unique=False)
    op.create_index(op.f("ix_rolls_seat_id"), "rolls", ["seat_id"], unique=False)
    op.create_index(op.f("ix_rolls_server_id"), "rolls", ["server_id"], unique=False)
    op.create_table(
        "dilemmas",
        sa.Column("id", ID, nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=False),
        sa.Column("seat_id", sa.BigInteger(), nullable=False),
        sa.Column("belief_id", sa.BigInteger(), nullable=True),
        sa.Column("roll_id", sa.BigInteger(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("stat", sa.Text(), nullable=True),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("situation", sa.Text(), nullable=False),
        sa.Column("complication", sa.Text(), nullable=False),
        sa.Column("test", sa.String(16), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("choice", sa.String(16), nullable=True),
        sa.Column("answered_aloud", sa.Boolean(), nullable=False),
        sa.Column("held_before", sa.Integer(), nullable=False),
        sa.Column("held_after", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["belief_id"], ["beliefs.id"], name=op.f("fk_dilemmas_belief_id")),
        sa.ForeignKeyConstraint(
            ["mission_id"], ["missions.id"], name=op.f("fk_dilemmas_mission_id")
        ),
        sa.ForeignKeyConstraint(["roll_id"], ["rolls.id"], name=op.f("fk_dilemmas_roll_id")),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name=op.f("fk_dilemmas_seat_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dilemmas")),
        sa.UniqueConstraint("belief_id", "seat_id", name=op.f("uq_dilemmas_belief_id_seat_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_dilemmas_mission_id_status"), "dilemmas", ["mission_id", "status"], unique=False
    )
    op.create_index(op.f("ix_dilemmas_roll_id"), "dilemmas", ["roll_id"], unique=False)
    op.create_index(op.f("ix_dilemmas_seat_id"), "dilemmas", ["seat_id"], unique=False)
    op.create_table(
        "spends",
        sa.Column("id", ID, nullable=False),
        sa.Column("mission_id", sa.BigInteger(), nullable=False),
        sa.Column("seat_id", sa.BigInteger(), nullable=True),
        sa.Column("roll_id", sa.BigInteger(), nullable=True),
        sa.Column("scene", sa.Integer(), nullable=False),
        sa.Column("effect", sa.String(16), nullable=False),
        sa.Column("stat", sa.Text(), nullable=True),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("old_trait", sa.Text(), nullable=False),
        sa.Column("old_trait_lasting", sa.Boolean(), nullable=False),
        sa.Column("old_dice", sa.JSON(), nullable=False),
        sa.Column("early", sa.Boolean(), nullable=False),
        sa.Column("vetoed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["mission_id"], ["missions.id"], name=op.f("fk_spends_mission_id")),
        sa.ForeignKeyConstraint(["roll_id"], ["rolls.id"], name=op.f("fk_spends_roll_id")),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name=op.f("fk_spends_seat_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_spends")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_spends_mission_id"), "spends", ["mission_id"], unique=False)
    op.create_index(op.f("ix_spends_roll_id"), "spends", ["roll_id"], unique=False)
    op.create_index(op.f("ix_spends_seat_id"), "spends", ["seat_id"], unique=False)
