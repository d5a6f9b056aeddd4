"""Property test: importing and then exporting any sheet returns an equal sheet."""
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from bot.models import BeliefEventType
from bot.rules import limits
from bot.rules.rulesets import RULESETS
from bot.rules.text import clean_text, normalize_text
from bot.service import exports, guilds, imports
from bot.service.actor import Actor
from bot.service.game_service import GameService
from bot.service.jobs import Job
from bot.sheets.files import parse_import, serialize_export
from bot.sheets.history import SheetHistoryEntry
from bot.sheets.sheet import Sheet, SheetBelief
from bot.storage.database import Database
from bot.ui.attachments import create_export_attachment
from tests.support.databases import run_coroutine

EDGE_CASE_TEXTS = ["1. “Quoted”", "%s 100%", 'back\\slash, "comma"', "@everyone 🖖", "שלום", "null"]


def build_text_strategy(text_limit):
    arbitrary_texts = st.text(max_size=text_limit.max_length // 3).map(clean_text).filter(bool)
    return arbitrary_texts | st.sampled_from([*EDGE_CASE_TEXTS, "é" * text_limit.max_length])


def build_model_strategy(model_class, **field_strategies):
    # `st.builds` would also generate values for the field aliases in the model's signature.
    return st.fixed_dictionaries(field_strategies).map(model_class.parse_obj)


def build_sheet_strategy(ruleset):
    belief_stats = st.sampled_from(ruleset.belief_stats or [None])
    belief_texts = build_text_strategy(limits.BELIEF_TEXT)
    beliefs = build_model_strategy(
        SheetBelief, text=belief_texts, stat=belief_stats, is_crossed_out=st.booleans()
    )
    history_entries = build_model_strategy(
        SheetHistoryEntry,
        mission_title=st.just("") | build_text_strategy(limits.TITLE),
        event_type=st.sampled_from(BeliefEventType),
        belief_name=belief_stats.map(lambda stat: stat or ruleset.character_belief_kind.name),
        text=belief_texts,
        situation=st.just("") | build_text_strategy(limits.SITUATION),
        new_text=st.just("") | belief_texts,
    )
    text_lists = st.lists(build_text_strategy(limits.TRAIT), unique=True, max_size=4)
    return build_model_strategy(
        Sheet,
        name=build_text_strategy(limits.NAME),
        ruleset_key=st.just(ruleset.key),
        is_npc=st.booleans(),
        ratings=st.dictionaries(
            st.sampled_from(ruleset.stat_names), st.integers(0, limits.MAX_RATING)
        ),
        beliefs=st.lists(
            beliefs, unique_by=lambda belief: belief.stat or normalize_text(belief.text), max_size=5
        ),
        focuses=text_lists,
        talents=text_lists,
        traits=text_lists,
        history=st.lists(history_entries, max_size=5),
    )


async def import_and_export_file(database_url, guild_id, content):
    """Import `content` into a new guild, and return the user's and the guild's export."""
    service = GameService(Database(database_url))
    actor = Actor(guild_id, user_id=1, can_manage_guild=True)
    try:
        await service.write(
            actor, lambda uow: guilds.update_settings(uow, belief_limit=limits.MAX_BELIEFS)
        )
        await service.write(
            actor, lambda uow: imports.import_new_character(uow, parse_import(content))
        )
        job = Job(service, actor)
        documents = [
            await exports.create_user_document(job),
            await exports.create_guild_document(job),
        ]
        return [
            (await create_export_attachment(actor, "export", document)).content
            for document in documents
        ]
    finally:
        await service.database.close()


def test_import_and_export_preserve_any_sheet(database_url):
    guild_ids = count(1)

    @given(st.tuples(*map(build_sheet_strategy, RULESETS.values())))
    def check_round_trip(sheets):
        for sheet in sheets:
            exported_files = run_coroutine(
                import_and_export_file(database_url, next(guild_ids), serialize_export([sheet]))
            )
            for content in exported_files:
                assert parse_import(content) == sheet

    check_round_trip()
