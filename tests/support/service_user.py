"""Calling use cases as a user, without Discord. Each call runs in its own transaction."""
from dataclasses import dataclass, replace

from bot.events.descriptions import describe_event
from bot.models import metadata
from bot.models.locations import ChannelLocation
from bot.models.serialization import serialize_value
from bot.rules.rulesets import STA
from bot.service import (
    beliefs,
    characters,
    dilemmas,
    history,
    missions,
    participants,
    resolvers,
    scenes,
    undo,
)
from bot.service.actor import Actor
from bot.service.game_service import GameService
from bot.sheets.fields import FieldValue, get_field_labels
from bot.sheets.sheet import create_sheet

GUILD_ID = 1000
CHANNEL_ID = 10
OTHER_CHANNEL_ID = 20

_SELECT_ALL_BY_TABLE = {
    table_name: table.select().order_by(table.c.id) for table_name, table in metadata.tables.items()
}

# A loader is a function of the UnitOfWork. As a positional argument of `ServiceUser.read` or
# `ServiceUser.write`, it is replaced by its result inside the transaction.
load_running_mission = resolvers.get_running_mission


def create_participant_loader(name):
    return lambda uow: resolvers.resolve_participant(uow, name)


def create_character_loader(name):
    return lambda uow: resolvers.resolve_character(uow, name)


def create_value_loader(character_name, text):
    return lambda uow: beliefs.resolve_value(resolvers.resolve_character(uow, character_name), text)


def create_row_loader(repository_name, row_id):
    """Return a loader that calls `get_by_id` on a repository, e.g. `uow.rolls` for "rolls"."""
    return lambda uow: getattr(uow, repository_name).get_by_id(row_id)


def bind_arguments(use_case, *arguments, **options):
    """Return `use_case` as a function of the UnitOfWork only."""

    def run_use_case(uow):
        loaded_arguments = (
            argument(uow) if callable(argument) else argument for argument in arguments
        )
        return use_case(uow, *loaded_arguments, **options)

    return run_use_case


def create_field_values(texts_by_label, ruleset=STA):
    """Convert modal input, keyed by field label, to FieldValues keyed by field key."""
    keys_by_label = {label: key for key, label in get_field_labels(ruleset).items()}
    return {keys_by_label[label]: FieldValue(text) for label, text in texts_by_label.items()}


def parse_sheet(texts_by_label, ruleset=STA, is_npc=False):
    return characters.parse_new_sheet(ruleset, is_npc, create_field_values(texts_by_label, ruleset))


def load_snapshot(uow):
    """Return every row of every guild, as `{table_name: {row_id: row}}`."""
    connection = uow.session.connection()
    return {
        table_name: {row.id: row for row in connection.execute(statement)}
        for table_name, statement in _SELECT_ALL_BY_TABLE.items()
    }


def serialize_without_journal(snapshot):
    """Convert `snapshot` to JSON data, whose comparison includes the attribution of each text."""
    return {
        table_name: serialize_value(rows)
        for table_name, rows in snapshot.items()
        if table_name != "journal_entries"
    }


@dataclass(frozen=True)
class ServiceUser:
    service: GameService
    actor: Actor

    @property
    def id(self):
        return self.actor.user_id

    def replace_actor(self, **actor_fields):
        """Return a copy of this user with other Actor fields, e.g. `can_manage_guild=True`."""
        return replace(self, actor=replace(self.actor, **actor_fields))

    def switch_channel(self, channel_id):
        """Return a copy of this user that acts in `channel_id`."""
        return self.replace_actor(channel_id=channel_id)

    def switch_to_thread(self, thread_id, is_private=False):
        """Return a copy of this user that acts in a thread of the current channel."""
        return self.switch_location(ChannelLocation(thread_id, self.actor.channel_id, is_private))

    def switch_location(self, location):
        return replace(self, actor=self.actor.replace_location(location))

    async def write(self, use_case, *arguments, **options):
        return await self.service.write(self.actor, bind_arguments(use_case, *arguments, **options))

    async def read(self, use_case, *arguments, **options):
        return await self.service.read(self.actor, bind_arguments(use_case, *arguments, **options))

    async def join_mission(self, character_name):
        load_character = create_character_loader(character_name)
        return await self.write(participants.join_mission, load_running_mission, load_character)

    async def join_with_new_character(self, texts_by_label, ruleset=STA):
        sheet = parse_sheet(texts_by_label, ruleset)
        return await self.write(
            participants.join_mission,
            load_running_mission,
            lambda uow: characters.insert_character(uow, sheet),
        )

    async def edit_character(self, character_name, texts_by_label, ruleset=STA):
        load_character = create_character_loader(character_name)
        field_values = create_field_values(texts_by_label, ruleset)
        return await self.write(characters.edit_character, load_character, field_values)

    async def offer_dilemma(
        self, character_name, belief_query, situation="The hour is late", **options
    ):
        load_participant = create_participant_loader(character_name)
        return await self.write(
            dilemmas.offer_dilemma, load_participant, belief_query, situation, **options
        )

    async def verify_undo(self, perform_action):
        """Assert that this GM's undo reverts `perform_action`, then repeat it for its result."""
        expected_rows = serialize_without_journal(await self.get_snapshot())
        await perform_action()
        await self.write(undo.undo_action)
        assert serialize_without_journal(await self.get_snapshot()) == expected_rows
        return await perform_action()

    async def end_scene(self, **options):
        return await self.write(scenes.end_scene, scenes.get_endable_channel_scene, **options)

    async def end_mission(self):
        await self.write(missions.end_mission, load_running_mission)

    async def get_mission(self):
        return await self.read(load_running_mission)

    async def get_character(self, character_name):
        return await self.read(resolvers.resolve_character, character_name)

    async def get_participant(self, character_name):
        return await self.read(resolvers.resolve_participant, character_name)

    async def get_determination(self, character_name):
        return (await self.get_participant(character_name)).determination

    async def get_sheet(self, character_name):
        load_character = create_character_loader(character_name)
        return await self.read(lambda uow: create_sheet(load_character(uow)))

    async def get_history(self, character_name):
        load_character = create_character_loader(character_name)
        return await self.read(
            lambda uow: uow.history.list_for_character(load_character(uow), uow.get_user_audience())
        )

    async def get_crew_names(self):
        return await self.read(
            lambda uow: [
                participant.character.name for participant in load_running_mission(uow).crew
            ]
        )

    async def get_log_entries(self):
        """Return the latest page of the log, oldest entry first."""
        return (await self.read(history.get_log_page, history.get_readable_mission))[::-1]

    async def get_log_texts(self):
        return [describe_event(entry.event) for entry in await self.get_log_entries()]

    async def get_snapshot(self):
        return await self.read(load_snapshot)


def create_service_user(service, display_name, user_id):
    """Return a user who acts in CHANNEL_ID of GUILD_ID."""
    return ServiceUser(service, Actor(GUILD_ID, CHANNEL_ID, user_id, display_name))
