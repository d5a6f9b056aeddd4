"""The tables and indexes of revision 0002."""
import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

_ENUM = sa.String(32)


def _define_table(name: str, *items: sa.schema.SchemaItem) -> None:
    id_type = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    primary_key = sa.Column("id", id_type, primary_key=True)
    sa.Table(name, metadata, primary_key, *items, sqlite_autoincrement=True)


def _define_foreign_key(
    name: str, table_name: str, *, nullable: bool = False, index: bool = True
) -> sa.schema.SchemaItem:
    foreign_key = sa.ForeignKey(f"{table_name}.id")
    return sa.Column(name, sa.BigInteger, foreign_key, nullable=nullable, index=index)


def _define_partial_unique_index(name: str, condition: str, *column_names: str) -> sa.Index:
    where_clause = sa.text(condition)
    return sa.Index(
        name, *column_names, unique=True, sqlite_where=where_clause, postgresql_where=where_clause
    )


sa.Table(
    "guilds",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("gm_role_id", sa.BigInteger),
    sa.Column("belief_limit", sa.Integer, nullable=False),
    sa.Column("removed_at", sa.BigInteger),
)
_define_table(
    "characters",
    _define_foreign_key("guild_id", "guilds", index=False),
    sa.Column("owner_id", sa.BigInteger, nullable=False),
    sa.Column("ruleset_key", sa.Text, nullable=False),
    sa.Column("is_npc", sa.Boolean, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("normalized_name", sa.Text, nullable=False),
    sa.Column("ratings", sa.JSON, nullable=False),
    sa.Column("focuses", sa.JSON, nullable=False),
    sa.Column("talents", sa.JSON, nullable=False),
    sa.Column("traits", sa.JSON, nullable=False),
    sa.Column("extra_belief_channel_ids", sa.JSON, nullable=False),
    sa.UniqueConstraint("guild_id", "owner_id", "normalized_name"),
)
_define_table(
    "missions",
    _define_foreign_key("guild_id", "guilds", index=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("ruleset_key", sa.Text, nullable=False),
    sa.Column("title", sa.JSON, nullable=False),
    sa.Column("is_running", sa.Boolean, nullable=False),
    sa.Column("scene_count", sa.Integer, nullable=False),
    sa.Column("momentum", sa.Integer, nullable=False),
    sa.Column("threat", sa.Integer, nullable=False),
    sa.Column("momentum_carry", sa.Integer, nullable=False),
    sa.Column("threat_carry", sa.Integer, nullable=False),
    sa.Column("trait_carries", sa.JSON, nullable=False),
    sa.Column("momentum_overflow", sa.Integer, nullable=False),
    sa.Column("vacated_seats", sa.JSON, nullable=False),
    sa.Column("lasting_traits", sa.JSON, nullable=False),
    sa.Column("board_channel_id", sa.BigInteger),
    sa.Column("board_message_id", sa.BigInteger),
    sa.CheckConstraint("momentum BETWEEN 0 AND 6", name="momentum"),
    sa.CheckConstraint("threat >= 0", name="threat"),
    sa.Index("ix_missions_guild_id_is_running", "guild_id", "is_running"),
)
_define_table(
    "mission_channels",
    _define_foreign_key("guild_id", "guilds"),
    _define_foreign_key("mission_id", "missions"),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("parent_channel_id", sa.BigInteger),
    sa.Column("is_active", sa.Boolean, nullable=False),
    sa.Index("ix_mission_channels_channel_id_is_active", "channel_id", "is_active"),
    _define_partial_unique_index("one_running_mission_per_channel", "is_active", "channel_id"),
)
_define_table(
    "scenes",
    _define_foreign_key("mission_id", "missions", index=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("parent_channel_id", sa.BigInteger),
    sa.Column("is_private_thread", sa.Boolean, nullable=False),
    sa.Column("title", sa.JSON, nullable=False),
    sa.Column("is_open", sa.Boolean, nullable=False),
    sa.Column("is_in_conflict", sa.Boolean, nullable=False),
    sa.Column("turn_order", sa.JSON(none_as_null=True)),
    sa.Column("traits", sa.JSON, nullable=False),
    _define_partial_unique_index(
        "one_open_scene_per_channel", "is_open", "mission_id", "channel_id"
    ),
    sa.Index("ix_scenes_mission_id_is_open", "mission_id", "is_open"),
)
_define_table(
    "user_settings",
    _define_foreign_key("guild_id", "guilds", index=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("notification_level", _ENUM, nullable=False),
    sa.UniqueConstraint("guild_id", "user_id"),
)
_define_table(
    "game_masters",
    _define_foreign_key("mission_id", "missions", index=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.UniqueConstraint("mission_id", "user_id"),
)
_define_table(
    "beliefs",
    _define_foreign_key("character_id", "characters", nullable=True, index=False),
    _define_foreign_key("mission_id", "missions", nullable=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("stat", sa.Text),
    sa.Column("text", sa.JSON, nullable=False),
    sa.Column("is_crossed_out", sa.Boolean, nullable=False),
    _define_foreign_key("crossed_out_mission_id", "missions", nullable=True),
    sa.CheckConstraint("(character_id IS NULL) != (mission_id IS NULL)", name="one_parent"),
    sa.UniqueConstraint("character_id", "stat"),
)
_define_table(
    "belief_history_entries",
    _define_foreign_key("character_id", "characters"),
    _define_foreign_key("mission_id", "missions", nullable=True),
    sa.Column("mission_title", sa.JSON, nullable=False),
    sa.Column("event_type", _ENUM, nullable=False),
    sa.Column("belief_name", sa.Text, nullable=False),
    sa.Column("text", sa.JSON, nullable=False),
    sa.Column("situation", sa.JSON, nullable=False),
    sa.Column("new_text", sa.JSON, nullable=False),
)
_define_table(
    "participants",
    _define_foreign_key("mission_id", "missions", index=False),
    _define_foreign_key("character_id", "characters", index=False),
    sa.Column("status", _ENUM, nullable=False),
    sa.Column("determination", sa.Integer, nullable=False),
    sa.Column("determination_carry", sa.Integer, nullable=False),
    sa.Column("has_acted", sa.Boolean, nullable=False),
    sa.Column("has_awaiting_spends", sa.Boolean, nullable=False),
    sa.Column("is_removed_by_gm", sa.Boolean, nullable=False),
    sa.Column("departure_sheet", sa.JSON(none_as_null=True)),
    sa.Column("traits", sa.JSON, nullable=False),
    sa.Column("borrowed_talents", sa.JSON, nullable=False),
    sa.Column("recovered_stats", sa.JSON, nullable=False),
    sa.Column("answer_count", sa.Integer, nullable=False),
    sa.Column("stat_constraints", sa.JSON, nullable=False),
    sa.CheckConstraint("determination BETWEEN 0 AND 3", name="determination"),
    sa.UniqueConstraint("mission_id", "character_id"),
    sa.Index("ix_participants_character_id_status", "character_id", "status"),
    _define_partial_unique_index(
        "one_running_mission_per_character", "status = 'crew'", "character_id"
    ),
)
_define_table(
    "tracks",
    _define_foreign_key("mission_id", "missions"),
    sa.Column("name", sa.JSON, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("total", sa.Integer, nullable=False),
    sa.Column("resistance", sa.Integer, nullable=False),
    sa.Column("difficulty", sa.Integer),
    sa.Column("is_secret", sa.Boolean, nullable=False),
    sa.Column("is_removed", sa.Boolean, nullable=False),
)
_define_table(
    "task_calls",
    _define_foreign_key("mission_id", "missions", index=False),
    _define_foreign_key("participant_id", "participants", nullable=True),
    _define_foreign_key("track_id", "tracks", nullable=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("location", sa.JSON, nullable=False),
    sa.Column("first_operand", sa.Text),
    sa.Column("second_operand", sa.Text, nullable=False),
    sa.Column("description", sa.JSON, nullable=False),
    sa.Column("difficulty", sa.Integer),
    sa.Column("complication_threshold", sa.Integer, nullable=False),
    sa.Column("stat_constraints", sa.JSON, nullable=False),
    sa.Column("status", _ENUM, nullable=False),
    sa.Index("ix_task_calls_mission_id_status", "mission_id", "status"),
)
_define_table(
    "rolls",
    _define_foreign_key("guild_id", "guilds"),
    _define_foreign_key("mission_id", "missions", nullable=True, index=False),
    _define_foreign_key("participant_id", "participants", nullable=True, index=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    _define_foreign_key("scene_id", "scenes", nullable=True),
    sa.Index("ix_rolls_participant_id_scene_id", "participant_id", "scene_id"),
    sa.Column("ruleset_key", sa.Text, nullable=False),
    sa.Column("roller_name", sa.JSON, nullable=False),
    sa.Column("is_npc", sa.Boolean, nullable=False),
    sa.Column("task", sa.JSON, nullable=False),
    sa.Column("stats_label", sa.Text, nullable=False),
    sa.Column("stat", sa.Text),
    sa.Column("target_number", sa.Integer, nullable=False),
    sa.Column("critical_threshold", sa.Integer, nullable=False),
    sa.Column("second_rating", sa.Integer),
    sa.Column("complication_threshold", sa.Integer, nullable=False),
    sa.Column("difficulty", sa.Integer),
    sa.Column("dice", sa.JSON, nullable=False),
    sa.Column("assists", sa.JSON, nullable=False),
    sa.Column("free_dice_count", sa.Integer, nullable=False),
    sa.Column("free_reroll_talent", sa.JSON, nullable=False),
    sa.Column("momentum_change", sa.Integer, nullable=False),
    sa.Column("threat_change", sa.Integer, nullable=False),
    sa.Column("momentum_earned", sa.Integer, nullable=False),
    sa.Column("momentum_banked", sa.Integer, nullable=False),
    sa.Column("removed_overflow", sa.Integer, nullable=False),
    sa.Column("stat_constraints", sa.JSON, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("bonus_momentum", sa.Integer, nullable=False),
    sa.Column("momentum_spends", sa.JSON, nullable=False),
    sa.Column("bought_off_count", sa.Integer, nullable=False),
    sa.Column("complication_traits", sa.JSON, nullable=False),
    sa.Column("is_success_at_cost", sa.Boolean, nullable=False),
    sa.Column("defence_id", sa.BigInteger, index=True),
    sa.Column("difficulty_modifier", sa.Integer, nullable=False),
    sa.Column("is_opposed", sa.Boolean, nullable=False),
    _define_foreign_key("track_id", "tracks", nullable=True),
    sa.Column("progress_modifier", sa.Integer, nullable=False),
    sa.Column("progress_marked", sa.Integer, nullable=False),
    sa.Column("breakthrough_count", sa.Integer, nullable=False),
    sa.Column("is_secret", sa.Boolean, nullable=False),
    sa.Index("ix_rolls_mission_id_is_secret", "mission_id", "is_secret"),
    sa.Column("is_vetoed", sa.Boolean, nullable=False),
    sa.Column("carry_changes", sa.JSON, nullable=False),
)
_define_table(
    "spends",
    _define_foreign_key("mission_id", "missions"),
    _define_foreign_key("participant_id", "participants", nullable=True),
    _define_foreign_key("roll_id", "rolls", nullable=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    _define_foreign_key("scene_id", "scenes"),
    sa.Column("effect", _ENUM, nullable=False),
    sa.Column("stat", sa.Text),
    sa.Column("belief_text", sa.JSON, nullable=False),
    sa.Column("detail", sa.JSON, nullable=False),
    sa.Column("removed_trait", sa.JSON, nullable=False),
    sa.Column("added_trait_scope", _ENUM),
    sa.Column("removed_trait_scope", _ENUM),
    sa.Column("previous_dice", sa.JSON, nullable=False),
    sa.Column("is_awaiting_roll", sa.Boolean, nullable=False),
    sa.Column("is_expired", sa.Boolean, nullable=False),
    sa.Column("is_vetoed", sa.Boolean, nullable=False),
    sa.Column("carry_changes", sa.JSON, nullable=False),
)
_define_table(
    "dilemmas",
    _define_foreign_key("mission_id", "missions", index=False),
    _define_foreign_key("participant_id", "participants"),
    _define_foreign_key("belief_id", "beliefs", nullable=True, index=False),
    _define_foreign_key("roll_id", "rolls", nullable=True),
    _define_foreign_key("task_call_id", "task_calls", nullable=True),
    _define_foreign_key("history_entry_id", "belief_history_entries", nullable=True),
    _define_foreign_key("scene_id", "scenes"),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("post", sa.JSON(none_as_null=True)),
    sa.Column("belief_kind", sa.Text, nullable=False),
    sa.Column("stat", sa.Text),
    sa.Column("belief_text", sa.JSON, nullable=False),
    sa.Column("situation", sa.JSON, nullable=False),
    sa.Column("complication", sa.JSON, nullable=False),
    sa.Column("test_scope", _ENUM, nullable=False),
    sa.Column("status", _ENUM, nullable=False),
    sa.Column("choice", _ENUM),
    sa.Column("answer_number", sa.Integer),
    sa.Column("is_answer_recorded_by_gm", sa.Boolean, nullable=False),
    sa.Column("balance_before", sa.Integer, nullable=False),
    sa.Column("balance_after", sa.Integer, nullable=False),
    sa.Column("carry_changes", sa.JSON, nullable=False),
    sa.UniqueConstraint("belief_id", "participant_id"),
    sa.Index("ix_dilemmas_mission_id_status", "mission_id", "status"),
)
_define_table(
    "approval_requests",
    _define_foreign_key("mission_id", "missions"),
    _define_foreign_key("character_id", "characters"),
    sa.Column("proposal", sa.JSON, nullable=False),
    sa.Column("location", sa.JSON, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("status", _ENUM, nullable=False),
)
_define_table(
    "journal_entries",
    _define_foreign_key("guild_id", "guilds"),
    _define_foreign_key("mission_id", "missions", nullable=True),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("interaction_id", sa.BigInteger),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("user_name", sa.Text, nullable=False),
    sa.Column("character_id", sa.BigInteger),
    sa.Column("subject_user_id", sa.BigInteger),
    sa.Column("is_secret", sa.Boolean, nullable=False),
    sa.Column("event_type", sa.Text, nullable=False),
    sa.Column("payload", sa.JSON, nullable=False),
    sa.Column("resource_changes", sa.JSON, nullable=False),
    sa.Column("undo_data", sa.JSON(none_as_null=True)),
    sa.Column("is_undone", sa.Boolean, nullable=False),
    sa.UniqueConstraint("interaction_id"),
)
_define_table(
    "card_messages",
    _define_foreign_key("guild_id", "guilds", index=False),
    sa.Column("table_name", sa.Text, nullable=False),
    sa.Column("row_id", sa.BigInteger, nullable=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("parent_channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger, nullable=False),
    sa.Column("posted_at", sa.BigInteger, nullable=False),
    sa.UniqueConstraint("message_id"),
    sa.Index("ix_card_messages_row_id_table_name", "row_id", "table_name"),
    sa.Index("ix_card_messages_guild_id_posted_at", "guild_id", "posted_at"),
)
_define_table(
    "drafts",
    sa.Column("token", sa.Text, nullable=False),
    sa.Column("guild_id", sa.BigInteger, nullable=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
    sa.Column("is_consumed", sa.Boolean, nullable=False),
    sa.Column("saved_character_id", sa.BigInteger),
    sa.Column("expires_at", sa.BigInteger, nullable=False),
    sa.UniqueConstraint("token"),
    sa.Index("ix_drafts_guild_id_user_id", "guild_id", "user_id"),
    sa.Index("ix_drafts_expires_at", "expires_at"),
)
