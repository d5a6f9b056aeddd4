"""A mission with every size at its limit. The fake Discord rejects any oversized request."""
from types import SimpleNamespace

import pytest

from bot.models import Effect
from bot.rules import limits
from bot.rules.rulesets import RULESETS
from bot.ui.views.boards import MAX_LISTED_REQUESTS
from tests.cogs.helpers import submit_button_modal
from tests.reliability.helpers import preview_sheet, save_sheet
from tests.reliability.text.samples import (
    assert_no_injection,
    find_missing_texts,
    find_unescaped_markup,
    generate_sheet,
    generate_text,
    generate_texts,
    iterate_pages,
    list_sheet_texts,
    read_pages,
)
from tools.fake_discord.markup import render_text
from tools.scenarios import end_mission

MAX_ROLL_BUTTON_ROWS = 2


@pytest.mark.sqlite_only
@pytest.mark.parametrize("ruleset_key", RULESETS)
async def test_messages_fit_limits_escape_text_and_paginate(
    discord, bot, guild, dice, ruleset_key, is_soak
):
    if ruleset_key != "sta" and not is_soak:
        pytest.skip("requires --soak")
    mission = await set_up_maximum_size_mission(
        guild, ruleset_key, limits.MAX_GMS if is_soak else 2
    )
    # A background edit can temporarily overwrite the update that a later click makes to a card.
    mission.drain_card_updates = bot.dispatcher.cards.drain_updates
    mission.dice, mission.is_soak = dice, is_soak
    for run_check in (
        check_dilemmas,
        check_tracks,
        check_scenes,
        check_task_calls,
        check_board,
        check_sheet,
        check_sheet_request,
        check_character_limit,
        check_join_request,
        check_veto,
        check_roll,
        check_contest,
        check_autocomplete,
        check_log_and_recap,
    ):
        await run_check(mission)
        assert_no_injection(discord)


async def set_up_maximum_size_mission(guild, ruleset_key, gm_count):
    gms, players = (
        [
            guild.add_member(generate_text(limits.TextLimit("nickname", 32)))
            for _ in range(member_count)
        ]
        for member_count in (gm_count, limits.MAX_CREW_SIZE)
    )
    sheets = [
        generate_sheet(ruleset_key, has_full_lists=player is players[0]) for player in players
    ]
    gm, title = gms[0], generate_text(limits.TITLE)
    await guild.add_member("admin", can_manage_guild=True).run_command(
        "settings", values=limits.MAX_BELIEFS
    )
    await gm.run_command("mission start", title=title, game=ruleset_key)
    for other_gm in gms[1:]:
        await gm.run_command("mission gm", user=other_gm)
    for player, sheet in zip(players, sheets):
        await save_sheet(player, sheet)
        assert not (await player.run_command("mission join")).is_ephemeral
    directives = generate_texts(
        limits.BELIEF_TEXT, limits.MAX_DIRECTIVES if RULESETS[ruleset_key].directive_kinds else 0
    )
    for directive in directives:
        await gm.run_command("directive add", kind="Prohibition", text=directive)
    traits = generate_texts(limits.TRAIT, limits.MAX_TRAITS)
    for trait in traits:
        await gm.run_command("trait add", text=trait)
    return SimpleNamespace(
        ruleset_key=ruleset_key,
        gm=gm,
        gms=gms,
        players=players,
        sheets=sheets,
        board_texts=[title, *directives, *traits, *(sheet.name for sheet in sheets)],
        situations=[],
        recap_file_texts=[],
        log_texts=[*directives, *traits],
    )


async def check_dilemmas(mission):
    """Leave each player with one crossed-out belief and one pending dilemma."""
    for player, sheet in zip(mission.players, mission.sheets):
        first_belief, second_belief = (belief.text for belief in sheet.beliefs[:2])
        situation, suggested_situation = generate_texts(limits.SITUATION, 2)
        offer = await mission.gm.run_command(
            "offer",
            character=sheet.name,
            belief=first_belief,
            situation=situation,
            complication=(complication := generate_text(limits.COMPLICATION)),
        )
        assert offer.notified_mentions == {player.id}
        assert not find_missing_texts([first_belief, situation, complication], offer.rendered_text)
        assert (await player.click_button(offer, "Challenge")).is_update
        suggestion = await player.run_command(
            "suggest", belief=second_belief, situation=suggested_situation
        )
        assert (
            suggestion.notified_mentions == {gm.id for gm in mission.gms}
            and suggested_situation in suggestion.rendered_text
        )
        mission.situations.append(situation)
        mission.log_texts += [situation, suggested_situation]


async def check_tracks(mission):
    names = generate_texts(limits.NAME, limits.MAX_TRACKS + 1)
    numbers = {
        "size": limits.MAX_TRACK_SIZE,
        "resistance": limits.MAX_RATING,
        "difficulty": limits.MAX_DIFFICULTY,
    }
    responses = [await mission.gm.run_command("track add", name=name, **numbers) for name in names]
    assert [response.is_ephemeral for response in responses] == [False] * limits.MAX_TRACKS + [True]
    mission.track_name = names[0]
    mission.board_texts += names[:-1]


async def check_scenes(mission):
    """Without --soak, open only enough scenes to fill more than one page of the board."""
    gm, scene_count = mission.gm, limits.MAX_OPEN_SCENES if mission.is_soak else 12
    titles = generate_texts(limits.TITLE, scene_count)
    thread_gms = [gm.copy_to_channel(gm.channel.add_thread()) for _ in titles[1:]]
    for member, title in zip([gm, *thread_gms], titles):
        assert title in (await member.run_command("scene start", title=title)).rendered_text
    await gm.run_command("momentum", change=1)
    prompt = await thread_gms[-1].run_command("scene end")
    assert titles[-1] in (await gm.click_button(prompt, prompt.button_labels[0])).rendered_text
    mission.board_texts += titles[:-1]


async def check_task_calls(mission):
    gm, player = mission.gm, mission.players[0]
    stats = "Move" if mission.ruleset_key == "dune" else "Daring + Security"
    options = {"stats": stats, "complication_range": 5, "track": mission.track_name}
    # Without --soak, the calls only exceed what the board lists.
    call_count = limits.MAX_PENDING_TASK_CALLS if mission.is_soak else MAX_LISTED_REQUESTS + 1
    crew_description, *descriptions = generate_texts(limits.TASK, call_count)
    call = await gm.run_command("task", description=crew_description, **options)
    names = [sheet.name for sheet in mission.sheets]
    assert not find_missing_texts(names, await read_pages(gm, call))
    for description in descriptions:
        call = await gm.run_command("task", description=description, character=names[0], **options)
    assert (await player.click_button(call, "Roll with…")).modal
    assert (await gm.click_button(call, "Offer Determination")).modal
    for member in (gm, player):
        pending_text = await read_pages(member, await member.run_command("pending"))
        assert not find_missing_texts([crew_description, *descriptions], pending_text)


async def check_board(mission):
    gm, names = mission.gm, [sheet.name for sheet in mission.sheets]
    board = await gm.run_command("mission status")
    assert not find_missing_texts(mission.board_texts, await read_pages(gm, board))
    assert not find_missing_texts(
        names, await read_pages(gm, await gm.click_button(board, "All open cards"))
    )
    character_picker = await gm.click_button(board, "Offer Determination")
    assert (await gm.click_button(character_picker, character_picker.button_labels[0])).modal
    assert not find_missing_texts(names, await read_pages(gm, character_picker))
    assert mission.board_texts[0] in (await gm.run_command("mission list")).rendered_text


async def check_sheet(mission):
    player, sheet = mission.players[0], mission.sheets[0]
    message = await player.run_command("character show")
    assert not find_missing_texts(list_sheet_texts(sheet), await read_pages(player, message))
    assert mission.situations[0] in await read_pages(
        player, await player.click_button(message, "History")
    )
    assert (await player.click_button(message, "Edit")).modal and (
        await player.click_button(message, "Details")
    ).modal
    assert (await player.run_command("character export")).files


async def check_sheet_request(mission):
    """Replace every belief and detail in one edit."""
    gm, player, sheet = mission.gm, mission.players[1], mission.sheets[1]
    new_sheet = generate_sheet(mission.ruleset_key, has_full_lists=True).copy(
        update={"name": sheet.name}
    )
    request = await player.click_button(await preview_sheet(player, new_sheet), "Replace")
    new_texts = [belief.text for belief in new_sheet.beliefs]
    assert request.notified_mentions == {gm.id for gm in mission.gms}
    assert not find_missing_texts(new_texts, await read_pages(gm, request))
    assert (await gm.click_button(request, "Approve")).is_update
    assert "Undone" in (await gm.run_command("undo")).rendered_text
    # /log truncates an entry that exceeds one page.
    mission.recap_file_texts += new_texts


async def check_join_request(mission):
    gm, player, sheet = mission.gm, mission.players[0], mission.sheets[0]
    await gm.run_command("mission leave", character=sheet.name)
    request = await player.run_command("mission join")
    assert not find_missing_texts(list_sheet_texts(sheet), await read_pages(gm, request))
    await mission.drain_card_updates()
    assert "joins" in (await gm.click_button(request, "Approve")).text


async def check_veto(mission):
    gm, player, sheet = mission.gm, mission.players[0], mission.sheets[0]
    belief_text, situation = sheet.beliefs[1].text, generate_text(limits.SITUATION)
    card = await gm.run_command(
        "offer", character=sheet.name, belief=belief_text, situation=situation
    )
    await mission.drain_card_updates()
    reminder = await (await player.click_button(card, "Comply")).wait_for_followup()
    assert sheet.name in reminder.rendered_text
    if mission.ruleset_key == "dune":
        assert sheet.name in (await gm.click_button(card, "Action abandoned")).rendered_text
    for label in ("Veto", "Offer again"):
        await mission.drain_card_updates()
        card = await gm.click_button(card, label)
        assert not find_missing_texts([belief_text, situation], card.rendered_text)

    benefit = RULESETS[mission.ruleset_key].benefits[Effect.SET_DIE]
    belief_text = sheet.beliefs[2].text
    spend = await player.run_command("spend", benefit=benefit, belief=belief_text)
    await mission.drain_card_updates()
    assert belief_text in (await player.click_button(spend, "Rolled elsewhere")).rendered_text


async def check_character_limit(mission):
    # This is the slowest check, and its messages are the same in both games.
    if mission.ruleset_key != "sta" and not mission.is_soak:
        return
    player = mission.players[-1]
    sheets = [
        generate_sheet(mission.ruleset_key, has_full_lists=False)
        for _ in range(limits.MAX_CHARACTERS_PER_USER)
    ]
    messages = [await save_sheet(player, sheet.copy(update={"traits": ()})) for sheet in sheets]
    assert [message.is_ephemeral for message in messages] == [False] * (
        limits.MAX_CHARACTERS_PER_USER - 1
    ) + [True]
    names = [sheet.name for sheet in sheets[:-1]]
    assert not find_missing_texts(
        names, await read_pages(player, await player.run_command("character list"))
    )
    await player.run_command("mission leave")
    assert not find_missing_texts(
        names, await read_pages(player, await player.run_command("mission join"))
    )
    await player.run_command("mission join", character=mission.sheets[-1].name)


async def check_roll(mission):
    gm, player, sheet = mission.gm, mission.players[0], mission.sheets[0]
    stats, task = f"{sheet.beliefs[2].stat or 9}+4", generate_text(limits.TASK)
    roll = await player.run_command(
        "roll", stats=stats, difficulty=1, buy=3, pay="Threat", task=task
    )
    assistant_names = generate_texts(limits.NAME, limits.MAX_ASSISTS)
    for name in assistant_names:
        modal = await gm.click_button(roll, "Assist")
        assert (await gm.submit_modal(modal, {"Stats": "9+4", "Name": name})).is_update
    modal = (await player.click_button(roll, "Re-roll")).modal
    await mission.drain_card_updates()
    talent = generate_text(limits.NAME)
    assert (
        await player.submit_modal(
            modal, {"Dice": modal.fields["Dice"].option_labels, "Talent": talent}
        )
    ).is_update
    assert not find_missing_texts([talent, *assistant_names], await read_pages(gm, roll))

    detail, reason, npc_name = (
        generate_text(limits.DETAIL),
        generate_text(limits.REASON),
        generate_text(limits.NAME),
    )
    assert (
        detail in (await player.run_command("spend", benefit="Talent", detail=detail)).rendered_text
    )
    assert reason in (await gm.run_command("threat", change=1, reason=reason)).rendered_text
    assert npc_name in (await gm.run_command("roll", stats="9+4", npc=npc_name)).rendered_text
    assert npc_name in (await gm.run_command("undo")).rendered_text
    mission.log_texts += [task, detail, reason, npc_name, *assistant_names]


async def check_contest(mission):
    """Give a secret attack every button, and the most Momentum spends."""
    gm, player, sheet = mission.gm, mission.players[2], mission.sheets[2]
    defender_name, task = generate_text(limits.NAME), generate_text(limits.TASK)
    mission.dice.queue_faces(19, 19, 1, 1, 1, 1, 20)
    defence = await gm.run_command("roll", stats="9+4", npc=defender_name)
    assert (await player.click_button(defence, "Oppose")).modal
    assert len(defence.message.action_rows) <= MAX_ROLL_BUTTON_ROWS
    secret_roll = await player.run_command(
        "roll",
        stats=f"{sheet.beliefs[2].stat or 9}+4",
        buy=3,
        pay="Threat",
        task=task,
        opposing=defender_name,
        track=mission.track_name,
        bonus_momentum=limits.MAX_BONUS_MOMENTUM,
        secret=True,
    )
    assert sheet.name in (await secret_roll.wait_for_followup()).rendered_text
    assert len(secret_roll.message.action_rows) <= MAX_ROLL_BUTTON_ROWS
    await player.click_button(secret_roll, "Reveal")
    roll = next(
        message
        for message in reversed(gm.discord.messages.values())
        if "Spend Momentum" in message.button_labels
    )
    complication = generate_text(limits.COMPLICATION)
    inputs = {"Adjustment": ["into a trait"], "Trait": complication}
    assert (await submit_button_modal(gm, roll, "Adjust", inputs)).is_update
    details = generate_texts(limits.DETAIL, limits.MAX_MOMENTUM_SPENDS)
    modal = await player.click_button(roll, "Spend Momentum")
    for detail in details:
        inputs = {"Spend": ["Something else"], "Detail": detail}
        assert (await player.submit_modal(modal, inputs)).is_update
    inputs = {
        "Dice": ["Die 1"],
        RULESETS[mission.ruleset_key].belief_noun: [sheet.beliefs[2].text[:20]],
    }
    assert (await submit_button_modal(player, roll, "Re-roll", inputs)).is_update
    await mission.drain_card_updates()
    expected_texts = [defender_name, mission.track_name, complication, *details]
    assert not find_missing_texts(expected_texts, await read_pages(gm, roll))
    assert {"Veto re-roll", "Next page"} <= set(roll.button_labels)
    assert len(roll.action_rows) <= MAX_ROLL_BUTTON_ROWS
    mission.log_texts += [complication, *details]


async def check_autocomplete(mission):
    choice_count = 0
    for name, command in mission.gm.discord.invocable_commands.items():
        character_values = (
            {"character": mission.sheets[0].name} if "character" in command.options else {}
        )
        for option_name in (
            option_name
            for option_name, option in command.options.items()
            if option.get("autocomplete")
        ):
            option_values = {} if option_name == "character" else character_values
            for member in (mission.gm, mission.players[0], mission.players[-1]):
                choice_count += len(
                    await member.request_autocomplete(name, option_name, **option_values)
                )
    assert choice_count


async def check_log_and_recap(mission):
    gm = mission.gm
    assert not find_missing_texts(
        mission.log_texts, await read_pages(gm, await gm.run_command("log"), "Older")
    )
    recap = await end_mission(gm)
    (log_text,) = (data.decode() for data in recap.files.values())
    assert not find_unescaped_markup(log_text) and not find_missing_texts(
        mission.log_texts + mission.recap_file_texts, render_text(log_text, {})
    )
    assert not find_missing_texts(mission.situations, await read_pages(gm, recap))
    label_prefix = f"{RULESETS[mission.ruleset_key].restore_verb}:"
    labels = [
        label
        async for page in iterate_pages(gm, recap)
        for label in page.button_labels
        if label_prefix in label
    ]
    assert len(labels) == limits.MAX_CREW_SIZE
    assert (await mission.players[0].click_button(recap, labels[0])).modal
