"""Concurrent duplicates of an action apply once."""
import asyncio
from collections import Counter
from functools import partial

import pytest

from bot.models import Choice
from bot.repositories.characters import SearchScope
from bot.rules.errors import RuleError
from bot.rules.requests import DuplicateRequestError
from bot.rules.rolls import RollOptions
from bot.rules.rulesets import RULESETS
from bot.service import (
    approvals,
    beliefs,
    contests,
    dilemmas,
    imports,
    mission_start,
    momentum_spends,
    participants,
    pools,
    resolvers,
    rolls,
    scenes,
    spends,
    task_calls,
)
from bot.service.actor import Actor
from bot.service.game_service import DuplicateInteractionError, GameService
from bot.storage.database import Database
from tests.reliability.helpers import (
    get_result_message,
    preview_sheet,
    read_column,
    read_snapshot,
    set_up_mission,
)
from tests.support.service_user import parse_sheet
from tools.sample_data import ILSA_SHEET, SEFA_SHEET, TOVAN_SHEET

CONCURRENCY = 20
ONE_SUCCESS = {"success": 1, RuleError: CONCURRENCY - 1}
GM_ACTOR = Actor(guild_id=1, channel_id=1, user_id=1)
PLAYER_ACTOR = Actor(guild_id=1, channel_id=1, user_id=2)


async def assert_one_attempt_succeeds(attempts):
    """Assert that one of `attempts` succeeds and the rest are rejected. Return its message."""
    messages = [await get_result_message(response) for response in await asyncio.gather(*attempts)]
    (public_message,) = [message for message in messages if not message.is_ephemeral]
    assert not [message for message in messages if "nothing was saved" in message.text]
    return public_message


@pytest.fixture
async def mission_members(discord, process):
    return await set_up_mission(discord.add_guild())


@pytest.fixture
async def gms(mission_members):
    """Several GMs, because one user's writes are serialized before they reach the database."""
    gm = mission_members[0]
    other_gms = [gm.guild.add_member(f"gm-{index}") for index in range(CONCURRENCY - 1)]
    for other_gm in other_gms:
        await gm.run_command("mission gm", user=other_gm)
    return [gm, *other_gms]


async def test_concurrent_answers_grant_one_point(mission_members, database_url):
    gm, player, _ = mission_members
    offer = await get_result_message(
        await gm.run_command("offer", character="Ilsa", belief="distress")
    )
    await assert_one_attempt_succeeds(
        player.click_button(offer, "Challenge") for _ in range(CONCURRENCY)
    )
    assert await read_column(database_url, "participants", "determination") == [2, 1]
    assert len((await read_snapshot(database_url))["belief_history_entries"]) == 1


async def test_concurrent_approvals_grant_one_point(mission_members, gms, database_url):
    options = {"belief": "rule", "situation": "They beg", "choice": "Challenge"}
    suggestion = await get_result_message(
        await mission_members[1].run_command("suggest", **options)
    )
    await assert_one_attempt_succeeds(gm.click_button(suggestion, "Approve") for gm in gms)
    assert await read_column(database_url, "participants", "determination") == [2, 1]


async def test_concurrent_spends_of_one_point_apply_once(gms, database_url):
    options = {"benefit": "Talent", "detail": "Bold", "character": "Ilsa"}
    await assert_one_attempt_succeeds(gm.run_command("spend", **options) for gm in gms)
    assert await read_column(database_url, "participants", "determination") == [0, 1]
    assert len((await read_snapshot(database_url))["spends"]) == 1


async def test_concurrent_starts_create_one_mission(discord, process, database_url):
    guild = discord.add_guild()
    members = [guild.add_member(f"gm-{index}") for index in range(CONCURRENCY)]
    board = await assert_one_attempt_succeeds(
        member.run_command("mission start", title=member.name) for member in members
    )
    (title,) = await read_column(database_url, "missions", "title")
    assert f"“{title}”" in board.rendered_text


async def test_concurrent_saves_create_one_character(discord, process, database_url):
    player = discord.add_guild().add_member("ann")
    preview = await preview_sheet(player, parse_sheet(ILSA_SHEET))
    await assert_one_attempt_succeeds(
        player.click_button(preview, "Save") for _ in range(CONCURRENCY)
    )
    assert await read_column(database_url, "characters", "name") == ["Ilsa"]


@pytest.mark.parametrize("should_restart", [False, True])
async def test_redelivered_interaction_applies_once(
    discord, process, mission_members, database_url, should_restart
):
    gm = mission_members[0]
    original_response = await gm.run_command("threat", change=1)
    if should_restart:
        await process.kill_process()
        await process.start_process()
    duplicate_task = asyncio.create_task(discord.redeliver_interaction(original_response))
    await asyncio.sleep(0)
    # One user's writes are serialized, so this command completes after the duplicate.
    message = await get_result_message(await gm.run_command("threat", change=10))
    assert "Threat 5 → 15" in message.rendered_text
    assert duplicate_task.cancel(), "the redelivered interaction received a response"
    assert await read_column(database_url, "missions", "threat") == [15]


@pytest.fixture
async def race_runner(service, database_url):
    """A function that runs a use case concurrently on two services with a shared database."""
    await service.write(GM_ACTOR, lambda uow: mission_start.start_mission(uow, "Relay"))
    await service.write(GM_ACTOR, partial(join_with_sheet, parse_sheet(ILSA_SHEET)))
    other_service = GameService(Database(database_url))

    async def run_concurrently(use_case, actor=GM_ACTOR, other_actor=None):
        writers = [(service, actor), (other_service, other_actor or actor)] * (CONCURRENCY // 2)
        attempts = (instance.write(writer, use_case) for instance, writer in writers)
        results = await asyncio.gather(*attempts, return_exceptions=True)
        return Counter(
            type(result) if isinstance(result, Exception) else "success" for result in results
        )

    yield run_concurrently
    await other_service.database.close()


def join_with_sheet(sheet, uow):
    character = imports.import_new_character(uow, sheet)
    participants.join_mission(uow, uow.missions.find_running(), character)


async def test_two_services_lose_no_update(race_runner, database_url):
    assert await race_runner(lambda uow: pools.change_threat(uow, 1)) == {"success": CONCURRENCY}
    assert await read_column(database_url, "missions", "threat") == [2 + CONCURRENCY]


@pytest.mark.parametrize(
    "use_case",
    [
        lambda uow: spends.spend_determination(
            uow, resolvers.resolve_participant(uow, "Ilsa"), "Talent", detail="Bold"
        ),
        lambda uow: dilemmas.offer_dilemma(
            uow, resolvers.resolve_participant(uow, "Ilsa"), "distress"
        ),
    ],
    ids=["spend", "offer"],
)
async def test_two_services_apply_exclusive_action_once(race_runner, use_case):
    assert await race_runner(use_case) == ONE_SUCCESS


async def test_two_services_apply_each_step_after_answer_once(service, race_runner, database_url):
    actor = Actor(guild_id=1, channel_id=2, user_id=1)

    def answer_dune_dilemma(uow):
        participant = resolvers.resolve_participant(uow, "Sefa")
        return dilemmas.offer_dilemma(uow, participant, "Duty", choice=Choice.CHALLENGE).id

    await service.write(
        actor, lambda uow: mission_start.start_mission(uow, "Sand", RULESETS["dune"])
    )
    await service.write(actor, partial(join_with_sheet, parse_sheet(SEFA_SHEET, RULESETS["dune"])))
    dilemma_id = await service.write(actor, answer_dune_dilemma)
    for use_case in (dilemmas.abandon_test, dilemmas.veto_answer, dilemmas.repeat_offer):
        assert await race_runner(partial(use_case, dilemma_id=dilemma_id), actor) == ONE_SUCCESS
    assert await read_column(database_url, "participants", "determination") == [1, 1]
    assert len((await read_snapshot(database_url))["dilemmas"]) == 2


async def test_two_services_create_and_release_one_awaiting_spend(
    service, race_runner, database_url
):
    def spend_on_set_die(uow):
        participant = resolvers.resolve_participant(uow, "Ilsa")
        spends.spend_determination(uow, participant, "Perfect Opportunity", "distress")

    await service.write(GM_ACTOR, grant_ilsa_point)
    assert await race_runner(spend_on_set_die) == ONE_SUCCESS
    (spend_id,) = await read_column(database_url, "spends", "id")
    assert await race_runner(lambda uow: spends.release_spend(uow, spend_id)) == ONE_SUCCESS
    assert await read_column(database_url, "participants", "determination") == [1]


def grant_ilsa_point(uow):
    participant = resolvers.resolve_participant(uow, "Ilsa")
    dilemmas.offer_dilemma(uow, participant, "rule", choice=Choice.CHALLENGE)


async def test_two_services_create_and_approve_each_request_once(
    service, race_runner, database_url
):
    def find_character(uow):
        return resolvers.resolve_character(uow, "Second", SearchScope.OWNED)

    sheet = parse_sheet(TOVAN_SHEET)
    await service.write(PLAYER_ACTOR, partial(join_with_sheet, sheet))
    second_sheet = sheet.copy(update={"name": "Second"})
    await service.write(PLAYER_ACTOR, lambda uow: imports.import_new_character(uow, second_sheet))
    for create_request in (
        lambda uow: participants.join_mission(
            uow, uow.missions.find_running(), find_character(uow)
        ),
        lambda uow: beliefs.add_belief(uow, find_character(uow), "A third Value"),
    ):
        results = await race_runner(create_request, PLAYER_ACTOR)
        assert results == {"success": 1, DuplicateRequestError: CONCURRENCY - 1}
        request_id = max(await read_column(database_url, "approval_requests", "id"))
        approve_request = partial(approvals.approve_request, request_id=request_id)
        assert await race_runner(approve_request) == ONE_SUCCESS
    assert await read_column(database_url, "missions", "threat") == [6]
    assert (await read_column(database_url, "beliefs", "text")).count("A third Value") == 1


async def test_two_players_roll_one_called_roll_once(service, race_runner, database_url):
    def roll_call(uow):
        participant = resolvers.find_default_participant(uow)
        task_calls.roll_call(uow, uow.task_calls.get_by_id(call_id), participant.character_id)

    other_actor = Actor(guild_id=1, channel_id=1, user_id=3)
    sheet = parse_sheet(TOVAN_SHEET)
    await service.write(PLAYER_ACTOR, partial(join_with_sheet, sheet))
    await service.write(other_actor, partial(join_with_sheet, sheet.copy(update={"name": "Rhea"})))
    call_id = await service.write(GM_ACTOR, lambda uow: task_calls.call_for_roll(uow, "9+4").id)
    assert await race_runner(roll_call, PLAYER_ACTOR, other_actor) == ONE_SUCCESS
    (roller_id,) = await read_column(database_url, "rolls", "participant_id")
    assert await read_column(database_url, "task_calls", "participant_id") == [roller_id]


async def test_two_services_oppose_roll_once(service, race_runner, database_url):
    def oppose_roll(uow):
        options = RollOptions(defence=contests.get_opposable_roll(uow, defence_id))
        rolls.make_roll(uow, "9+4", options, npc_name="Guard")

    defence_id = await service.write(GM_ACTOR, lambda uow: rolls.make_roll(uow, "9+4").id)
    assert await race_runner(oppose_roll) == ONE_SUCCESS
    assert await read_column(database_url, "rolls", "defence_id") == [None, defence_id]


async def test_two_services_reveal_spend_momentum_and_end_scene_once(
    service, race_runner, database_url, dice
):
    dice.queue_faces(1, 1)
    options = RollOptions(difficulty=0, is_secret=True)
    roll_id = await service.write(GM_ACTOR, lambda uow: rolls.make_roll(uow, "9+4", options).id)
    (scene_id,) = await read_column(database_url, "scenes", "id")
    for use_case, expected_momentum in (
        (lambda uow: rolls.reveal_roll(uow, roll_id), 4),
        (lambda uow: momentum_spends.spend_momentum(uow, roll_id, "Disarm"), 3),
        (lambda uow: scenes.end_scene(uow, scenes.get_endable_scene(uow, scene_id)), 2),
    ):
        assert await race_runner(use_case) == ONE_SUCCESS
        assert await read_column(database_url, "missions", "momentum") == [expected_momentum]


async def test_two_services_start_one_mission_in_new_guild(race_runner):
    results = await race_runner(
        lambda uow: mission_start.start_mission(uow, "Relay"), Actor(2, 2, 2)
    )
    assert results == ONE_SUCCESS


async def test_two_services_apply_one_interaction_once(race_runner, database_url):
    actor = Actor(guild_id=1, channel_id=1, user_id=1, interaction_id=7)
    results = await race_runner(lambda uow: pools.change_threat(uow, 1), actor)
    assert results == {"success": 1, DuplicateInteractionError: CONCURRENCY - 1}
    assert await read_column(database_url, "missions", "threat") == [3]
