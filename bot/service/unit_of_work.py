"""The state of one use case: its actor, its repositories and its journal entry."""
from dataclasses import dataclass, replace
from random import Random
from typing import Iterator

from sqlalchemy.orm import Session

from bot.events.base import Event, serialize_event
from bot.models import Character, Guild, Mission, Participant, ResourceChange, Roll, Scene, UserText
from bot.models.locations import ChannelLocation
from bot.models.user_text import EMPTY_TEXT
from bot.repositories.approvals import ApprovalRepository
from bot.repositories.base import Model, QueryScope
from bot.repositories.cards import CardRepository
from bot.repositories.characters import CharacterRepository
from bot.repositories.dilemmas import DilemmaRepository
from bot.repositories.drafts import DraftRepository
from bot.repositories.erasure import ErasureRepository
from bot.repositories.exports import ExportRepository
from bot.repositories.guilds import GuildRepository
from bot.repositories.history import HistoryRepository
from bot.repositories.journal import JournalRepository
from bot.repositories.missions import MissionRepository
from bot.repositories.participants import ParticipantRepository
from bot.repositories.requests import RequestRepository
from bot.repositories.rolls import RollRepository, SpendRepository
from bot.repositories.row_changes import RowChange, RowChangeRepository
from bot.repositories.scenes import SceneRepository
from bot.repositories.task_calls import TaskCallRepository
from bot.repositories.users import UserRepository
from bot.rules.limits import TextLimit
from bot.rules.mission_channels import contains_location, get_default_location
from bot.rules.privacy import Audience
from bot.rules.scenes import open_scene
from bot.rules.text import validate_text
from bot.service.actor import Actor
from bot.service.cards import CardKey, list_stale_cards

_RESOURCE_NAMES = {
    (Participant.__tablename__, "determination"): "Determination",
    (Mission.__tablename__, "momentum"): "Momentum",
    (Mission.__tablename__, "threat"): "Threat",
}


@dataclass(frozen=True)
class ActionResult:
    event: Event
    resource_changes: tuple[ResourceChange, ...]
    mission: Mission | None
    is_secret: bool
    # See `JournalEntry.subject_user_id`.
    subject_user_id: int | None


class UnitOfWork:
    def __init__(self, session: Session, actor: Actor, random: Random, now: int) -> None:
        self.session, self.actor, self.random, self.now = session, actor, random, now
        self.user_id = actor.user_id
        # Set by `record_event`.
        self.result: ActionResult | None = None
        # The ids of the missions whose boards need an update after the commit.
        self.stale_board_ids: set[int] = set()
        self.stale_cards: set[CardKey] = set()

        scope = QueryScope(actor.guild_id, actor.channel_id, actor.parent_channel_id, actor.user_id)
        self.approvals = ApprovalRepository(session, scope)
        self.cards = CardRepository(session, scope)
        self.characters = CharacterRepository(session, scope)
        self.dilemmas = DilemmaRepository(session, scope)
        self.drafts = DraftRepository(session, scope)
        self.erasure = ErasureRepository(session, scope)
        self.exports = ExportRepository(session, scope)
        self.guilds = GuildRepository(session, scope)
        self.history = HistoryRepository(session, scope)
        self.journal = JournalRepository(session, scope)
        self.missions = MissionRepository(session, scope)
        self.participants = ParticipantRepository(session, scope)
        self.requests = RequestRepository(session, scope)
        self.rolls = RollRepository(session, scope)
        self.row_changes = RowChangeRepository(session, scope)
        self.scenes = SceneRepository(session, scope)
        self.spends = SpendRepository(session, scope)
        self.task_calls = TaskCallRepository(session, scope)
        self.users = UserRepository(session, scope)

    @property
    def resource_changes(self) -> tuple[ResourceChange, ...]:
        return self.result.resource_changes if self.result else ()

    def is_in_mission(self, mission: Mission) -> bool:
        """Return whether the actor's channel or thread is part of `mission`."""
        return contains_location(mission, self.actor.location)

    def get_mission_audience(self, mission: Mission) -> Audience:
        """Return the readers that every channel of `mission` has in common."""
        return Audience([mission.channel_id], self.actor.is_channel_public)

    def get_channel_audience(self, mission: Mission | None = None) -> Audience:
        """Return the readers of a public response that concerns `mission`."""
        actor, result_mission = self.actor, self.result.mission if self.result else None
        # Such a result is posted in the home channel.
        if result_mission and not self.is_in_mission(result_mission):
            return self.get_mission_audience(result_mission)
        # Linking a channel shares the home channel's text, such as the Directives, with it.
        home_channel_id = mission.channel_id if mission and self.is_in_mission(mission) else None
        channel_ids = (actor.channel_id, actor.parent_channel_id, home_channel_id)
        return Audience(channel_ids, actor.is_channel_public)

    def find_scene(self, mission: Mission) -> Scene | None:
        """Return the mission's open scene in the actor's channel."""
        return self.scenes.find_open(mission, self.actor.channel_id)

    def get_or_open_scene(self, mission: Mission, location: ChannelLocation | None = None) -> Scene:
        """Return the open scene in `location` if the mission has it, or else in the actor's."""
        if location is None or not contains_location(mission, location):
            location = self.get_mission_location(mission)
        scene = self.scenes.find_open(mission, location.channel_id)
        return scene or self.scenes.add_scene(open_scene(mission, location))

    def get_mission_location(self, mission: Mission) -> ChannelLocation:
        """Return the actor's channel if it is part of `mission`, or else its default location."""
        is_in_mission = self.is_in_mission(mission)
        return self.actor.location if is_in_mission else get_default_location(mission)

    def copy_for_channel(self, channel_id: int, parent_channel_id: int | None) -> "UnitOfWork":
        """Return a unit of work in the same transaction, whose actor is in another channel."""
        actor = replace(self.actor, channel_id=channel_id, parent_channel_id=parent_channel_id)
        return UnitOfWork(self.session, actor, self.random, self.now)

    def get_user_audience(self, mission: Mission | None = None) -> Audience:
        """Return the reader of an ephemeral response, who is privileged if a GM of `mission`."""
        audience = replace(self.get_channel_audience(mission), user_id=self.user_id)
        return audience.grant_privilege(*mission.gm_ids) if mission else audience

    def accept_text(self, raw_text: str, limit: TextLimit) -> UserText:
        """Validate required input, and attribute it to the actor and the current channel."""
        return self.attribute_to_actor(validate_text(raw_text, limit))

    def accept_optional_text(self, raw_text: str | None, limit: TextLimit) -> UserText:
        text = validate_text(raw_text or "", limit, is_required=False)
        return self.attribute_to_actor(text) if text else EMPTY_TEXT

    def add_model(self, instance: Model) -> Model:
        self.session.add(instance)
        return instance

    def flush_without_undo(self) -> None:
        """Flush the pending changes, and exclude them from this action's undo data."""
        self.row_changes.flush_changes()

    def get_guild(self) -> Guild:
        """Return the guild's row, or a transient one with the default settings."""
        return self.guilds.find_current() or Guild(id=self.actor.guild_id)

    def get_or_create_guild(self) -> Guild:
        guild = self.guilds.find_current()
        if guild is None:
            guild = self.add_model(Guild(id=self.actor.guild_id))
            self.flush_without_undo()
        return guild

    def record_event(
        self,
        event: Event,
        mission: Mission | None = None,
        character: Character | None = None,
        *,
        is_undoable: bool = True,
        is_secret: bool = False,
        subject_user_id: int | None = None,
        resource_changes: tuple[ResourceChange, ...] = (),
    ) -> ActionResult:
        """Flush the action and insert its journal entry. Every write use case ends with this."""
        changes = self.row_changes.flush_changes()
        resource_changes += tuple(extract_resource_changes(changes))
        subject_user_id = character.owner_id if character else subject_user_id
        if mission and character and character.is_npc and hasattr(event, "character_name"):
            name = character.attribute_name(self.get_mission_location(mission))
            event = event.copy(update={"character_name": name})
        has_undo_data = mission and is_undoable and changes
        self._insert_entry(
            event,
            character,
            mission_id=mission.id if mission else None,
            interaction_id=self.actor.interaction_id,
            subject_user_id=character.owner_id if character else subject_user_id,
            is_secret=is_secret,
            resource_changes=resource_changes,
            undo_data=[change._asdict() for change in changes] if has_undo_data else None,
        )
        # The board does not show rolls.
        if mission and {change.table for change in changes} != {Roll.__tablename__}:
            self.stale_board_ids.add(mission.id)
        self.stale_cards |= list_stale_cards(self.row_changes, changes)
        self.result = ActionResult(event, resource_changes, mission, is_secret, subject_user_id)
        return self.result

    def record_extra_event(
        self,
        event: Event,
        mission_id: int | None,
        character: Character | None = None,
        *,
        is_secret: bool = False,
    ) -> None:
        """Insert a further entry. Only the action's first has undo data and an interaction id."""
        self._insert_entry(event, character, mission_id=mission_id, is_secret=is_secret)

    def _insert_entry(self, event: Event, character: Character | None, **values: object) -> None:
        default_values = {
            "channel_id": self.actor.channel_id,
            "created_at": self.now,
            "user_id": self.user_id,
            "user_name": self.actor.display_name,
            "character_id": character.id if character else None,
            "subject_user_id": character.owner_id if character else None,
            "event_type": event.event_type,
            "payload": serialize_event(event),
            "resource_changes": (),
            "is_undone": False,
        }
        self.journal.insert_entry(**(default_values | values))

    def attribute_to_actor(self, text: str) -> UserText:
        actor = self.actor
        parent_channel_id = None if actor.is_in_private_thread else actor.parent_channel_id
        return UserText(text, actor.user_id, actor.channel_id, parent_channel_id)


def extract_resource_changes(changes: list[RowChange]) -> Iterator[ResourceChange]:
    for (table, column), name in _RESOURCE_NAMES.items():
        for change in changes:
            if change.table == table and change.before and change.after and column in change.after:
                yield ResourceChange(name, change.before[column], change.after[column])
