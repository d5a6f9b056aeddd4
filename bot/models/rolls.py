"""Rolls, and the Determination spends that can modify them."""
from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from sqlalchemy import Index, and_, func, inspect, or_, select
from sqlalchemy.orm import Mapped, foreign, relationship
from sqlalchemy.orm.attributes import set_committed_value

from bot.models import columns
from bot.models.base import AUTOINCREMENT_OPTIONS, AttachedRelationship, Base
from bot.models.characters import Character
from bot.models.journal import ResourceChange
from bot.models.locations import ChannelLocation
from bot.models.missions import Mission, Participant, parse_applied_constraint
from bot.models.scenes import Scene
from bot.models.serialization import JSONData, ValueObject
from bot.models.tracks import Track
from bot.models.user_text import EMPTY_TEXT, UserText


class Die(NamedTuple):
    face: int
    # True if Determination set it to 1.
    is_set: bool = False
    previous_faces: tuple[int, ...] = ()


class Assist(NamedTuple):
    name: UserText
    user_id: int
    character_id: int | None
    target_number: int
    critical_threshold: int
    face: int
    is_ship: bool = False
    # The change to each pool from the price of a further assistant.
    momentum_change: int = 0
    threat_change: int = 0


class TraitScope(str, Enum):
    """Where a trait is stored, which determines how long it lasts."""

    SHEET = "sheet"
    PARTICIPANT = "participant"
    SCENE = "scene"
    MISSION = "mission"


class MomentumSpend(ValueObject):
    """What a passed roll's Momentum, or an NPC's Threat, was spent on."""

    # A MomentumOption's name, or empty if `detail` is the only reason.
    name: str = ""
    cost: int
    # The parts of `cost` that did not come from the pool.
    bonus_cost: int = 0
    overflow_cost: int = 0
    detail: UserText = EMPTY_TEXT
    progress: int = 0
    added_trait: UserText = EMPTY_TEXT
    removed_trait: UserText = EMPTY_TEXT
    trait_scope: TraitScope = TraitScope.SCENE


def _parse_die(data: JSONData) -> Die:
    return Die(data["face"], data["is_set"], tuple(data["previous_faces"]))


def _parse_assist(data: JSONData) -> Assist:
    return Assist(**data)._replace(name=UserText.parse_json(data["name"]))


class Roll(Base):
    """A roll copies its target number and thresholds, so sheet edits cannot change its result."""

    __tablename__ = "rolls"
    __table_args__ = (
        Index("ix_rolls_participant_id_scene_id", "participant_id", "scene_id"),
        Index("ix_rolls_mission_id_is_secret", "mission_id", "is_secret"),
        AUTOINCREMENT_OPTIONS,
    )

    id = columns.define_primary_key()
    guild_id = columns.define_foreign_key("guilds")
    mission_id = columns.define_optional_foreign_key("missions", index=False)
    participant_id = columns.define_optional_foreign_key("participants", index=False)
    user_id = columns.define_big_integer()
    # Null outside a mission.
    scene_id = columns.define_optional_foreign_key("scenes")
    ruleset_key = columns.define_string()
    roller_name = columns.define_user_text()
    is_npc = columns.define_boolean()
    task = columns.define_user_text()
    stats_label = columns.define_string()
    # The tested stat that can have a belief, in a ruleset that has such stats.
    stat = columns.define_optional_string()
    target_number = columns.define_integer()
    critical_threshold = columns.define_integer(default=1)
    # The critical threshold with a focus. The first release stored it only for such a roll.
    second_rating = columns.define_optional_integer()
    complication_threshold = columns.define_integer(default=20)
    difficulty = columns.define_optional_integer()
    dice = columns.define_tuple(_parse_die)
    assists = columns.define_tuple(_parse_assist)
    free_dice_count = columns.define_integer()
    free_reroll_talent = columns.define_user_text()
    # The change to each pool from buying dice.
    momentum_change = columns.define_integer()
    threat_change = columns.define_integer()
    # For an NPC these two columns store Threat.
    momentum_earned = columns.define_integer()
    momentum_banked = columns.define_integer()
    # Overflow that a lower score took away. A higher score returns it as overflow.
    removed_overflow = columns.define_integer()
    # The participant's constraints that this roll consumed.
    stat_constraints = columns.define_tuple(parse_applied_constraint)
    # Unix time, or 0 if unknown.
    created_at = columns.define_big_integer(default=0)
    bonus_momentum = columns.define_integer()
    momentum_spends = columns.define_tuple(MomentumSpend.parse_obj)
    # The complications that were exchanged for Threat, and those that became traits.
    bought_off_count = columns.define_integer()
    complication_traits = columns.define_user_text_tuple()
    is_success_at_cost = columns.define_boolean()
    # The roll that this one opposes. It has no foreign key, because erasure can delete either roll.
    defence_id = columns.define_optional_big_integer(index=True)
    # Added to the defence's successes, which gives `difficulty`.
    difficulty_modifier = columns.define_integer()
    # True if another roll opposes this one. Checking it saves each rescoring a query.
    is_opposed = columns.define_boolean()
    track_id = columns.define_optional_foreign_key("tracks")
    # An asset's Quality, minus the track's Resistance.
    progress_modifier = columns.define_integer()
    progress_marked = columns.define_integer()
    breakthrough_count = columns.define_integer()
    # True until the roll is revealed.
    is_secret = columns.define_boolean()
    is_vetoed = columns.define_boolean()
    # How its veto changed each carry, which is the part of the veto that was not applied.
    carry_changes = columns.define_tuple(lambda data: ResourceChange(**data))

    mission: Mapped[Mission | None] = columns.define_relationship("Mission")
    participant: Mapped[Participant | None] = columns.define_relationship("Participant")
    scene: Mapped[Scene | None] = columns.define_relationship("Scene")
    spends: Mapped[list[Spend]] = columns.define_relationship("Spend", back_populates="roll")
    track: Mapped[Track | None] = columns.define_relationship("Track")
    # `set_defence` writes these two. A writable self-reference would slow down every flush.
    defence: Mapped[Roll | None] = columns.define_relationship(
        "Roll", primaryjoin="foreign(Roll.defence_id) == remote(Roll.id)", viewonly=True
    )
    # At most one.
    attacks: Mapped[list[Roll]] = columns.define_relationship(
        "Roll", primaryjoin="remote(foreign(Roll.defence_id)) == Roll.id", viewonly=True
    )

    @property
    def character(self) -> Character | None:
        return self.participant.character if self.participant else None

    @property
    def location(self) -> ChannelLocation:
        assert self.scene, "only a roll in a mission has a location"
        return self.scene.location

    @property
    def has_opponent(self) -> bool:
        """Unlike `is_opposed`, this is false once erasure has deleted the opposing roll."""
        return self.is_opposed and bool(self.attacks)

    @property
    def attack(self) -> Roll | None:
        """The public roll that opposes this one."""
        attacks = self.attacks if self.is_opposed else ()
        return next((attack for attack in attacks if not attack.is_secret), None)


class Effect(str, Enum):
    """What a point of Determination buys. Each ruleset names the effects that it supports."""

    SET_DIE = "set_die"
    REROLL = "reroll"
    BORROW_TALENT = "borrow_talent"
    DECLARE_TRAIT = "declare_trait"
    EXTRA_ACTION = "extra_action"
    USE_TALENT = "use_talent"


class Spend(Base):
    __tablename__ = "spends"
    __table_args__ = AUTOINCREMENT_OPTIONS

    id = columns.define_primary_key()
    mission_id = columns.define_foreign_key("missions")
    # Null for an NPC with no sheet.
    participant_id = columns.define_optional_foreign_key("participants")
    roll_id = columns.define_optional_foreign_key("rolls")
    # 0 if unknown.
    user_id = columns.define_big_integer(default=0)
    scene_id = columns.define_foreign_key("scenes")
    effect = columns.define_enum(Effect)
    stat = columns.define_optional_string()
    belief_text = columns.define_user_text()
    detail = columns.define_user_text()
    removed_trait = columns.define_user_text()
    # The scope of `detail`, if that is a trait.
    added_trait_scope = columns.define_optional_enum(TraitScope)
    removed_trait_scope = columns.define_optional_enum(TraitScope)
    # The dice before a re-roll.
    previous_dice = columns.define_tuple(_parse_die)
    # True if the spend applies to the participant's next roll.
    is_awaiting_roll = columns.define_boolean()
    # True if its scene ended while it awaited a roll.
    is_expired = columns.define_boolean()
    is_vetoed = columns.define_boolean()
    # How its veto changed each carry, which is the part of the veto that was not applied.
    carry_changes = columns.define_tuple(lambda data: ResourceChange(**data))

    mission: Mapped[Mission] = columns.define_relationship("Mission")
    participant: Mapped[Participant | None] = columns.define_relationship(
        "Participant", back_populates="open_spends"
    )
    scene: Mapped[Scene] = columns.define_relationship("Scene")
    roll: Mapped[Roll | None] = columns.define_relationship("Roll", back_populates="spends")


_roll, _scene = Roll.__table__.alias().c, Scene.__table__.alias().c
_latest_roll_id = (
    select(func.max(_roll.id))
    .where(and_(_roll.participant_id == Participant.id, _roll.scene_id == _scene.id))
    .correlate_except(_roll.id.table)
    .scalar_subquery()
)
_latest_roll_ids = (
    select(_latest_roll_id)
    .select_from(_scene.id.table)
    .where(and_(_scene.mission_id == Participant.mission_id, _scene.is_open))
    .correlate(Participant)
)
# The participant's latest roll in each open scene.
LATEST_ROLLS = AttachedRelationship[Participant, list[Roll]](
    Participant,
    "latest_rolls",
    relationship(
        Roll,
        primaryjoin=and_(
            Roll.id.in_(_latest_roll_ids),
            # The addition keeps SQLite from scanning all of the participant's rolls.
            foreign(Roll.participant_id) + 0 == Participant.id,
        ),
        viewonly=True,
    ),
)
# The spends that a later roll or veto can modify.
_OPEN_SPENDS = AttachedRelationship[Participant, list[Spend]](
    Participant,
    "open_spends",
    relationship(
        Spend,
        back_populates="participant",
        order_by=Spend.id,
        primaryjoin=and_(
            Participant.id == Spend.participant_id,
            or_(Spend.is_awaiting_roll, Spend.effect == Effect.DECLARE_TRAIT),
        ),
    ),
)


def set_defence(attack: Roll, defence: Roll | None) -> None:
    """Make `attack` oppose a stored `defence`, or end its contest for None."""
    if old_defence := attack.defence:
        old_defence.is_opposed = False
        set_committed_value(old_defence, "attacks", [])
    attack.defence_id = defence.id if defence else None
    set_committed_value(attack, "defence", defence)
    if defence:
        defence.is_opposed = True
        set_committed_value(defence, "attacks", [attack])


def find_latest_roll(participant: Participant, scene: Scene | None) -> Roll | None:
    """Return the participant's latest roll in an open `scene`, unless that roll is vetoed."""
    rolls = LATEST_ROLLS.get_value(participant) if scene and scene.is_open else []
    return next((roll for roll in rolls if roll.scene is scene and not roll.is_vetoed), None)


def set_latest_roll(participant: Participant, roll: Roll) -> None:
    state = inspect(participant)
    # A later lazy load includes the flushed roll, so loading now would only add a query.
    if not (state.persistent and "latest_rolls" in state.unloaded):
        other_rolls = LATEST_ROLLS.get_value(participant)
        rolls = [other for other in other_rolls if other.scene is not roll.scene]
        LATEST_ROLLS.set_loaded_value(participant, [*rolls, roll])


def list_spends_awaiting_roll(participant: Participant) -> list[Spend]:
    spends = _OPEN_SPENDS.get_value(participant) if participant.has_awaiting_spends else []
    return [spend for spend in spends if spend.is_awaiting_roll]


def find_awaiting_die_spend(
    participant: Participant, scene: Scene, stat: str | None
) -> Spend | None:
    """Return the spend that sets a die in the participant's next roll on `stat` in `scene`."""
    for spend in list_spends_awaiting_roll(participant):
        if spend.effect is Effect.SET_DIE and spend.stat == stat and spend.scene is scene:
            return spend
    return None


def set_awaiting_roll(participant: Participant, spend: Spend, is_awaiting_roll: bool) -> None:
    spend.is_awaiting_roll = is_awaiting_roll
    participant.has_awaiting_spends = is_awaiting_roll or bool(
        list_spends_awaiting_roll(participant)
    )


def list_active_declarations(participant: Participant) -> list[Spend]:
    """Return the participant's trait declarations that are not vetoed, oldest first."""
    return [
        spend
        for spend in _OPEN_SPENDS.get_value(participant)
        if spend.effect is Effect.DECLARE_TRAIT and not spend.is_vetoed
    ]
