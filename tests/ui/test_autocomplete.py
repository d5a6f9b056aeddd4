"""Autocomplete returns only valid choices, and commands accept every returned choice."""
from tools.sample_data import (
    DISTRESS_CALL_VALUE,
    DUTY_STATEMENT,
    FAITH_STATEMENT,
    OBJECTIVE_DIRECTIVE,
    PROHIBITION_DIRECTIVE,
    PROMISE_VALUE,
    TRUTH_STATEMENT,
)


async def get_choice_names(member, *arguments, **option_values):
    choices = await member.request_autocomplete(*arguments, **option_values)
    return [choice["name"] for choice in choices]


async def test_character_choices_list_crew_for_gm_and_owned_for_player(sta_board, gm, player):
    assert await get_choice_names(gm, "roll", "character") == ["Ilsa", "Tovan"]
    assert await get_choice_names(gm, "roll", "character", "TOV") == ["Tovan"]
    assert await get_choice_names(player, "roll", "character") == ["Ilsa"]


async def test_command_accepts_choice_value_or_name(sta_board, gm):
    (character_choice,) = await gm.request_autocomplete("offer", "character", "il")
    belief_choices = await gm.request_autocomplete(
        "offer", "belief", character=character_choice["value"]
    )
    for belief_choice, choice_key, expected_text in zip(
        belief_choices, ("value", "name"), (DISTRESS_CALL_VALUE, PROMISE_VALUE)
    ):
        offer = await gm.run_command(
            "offer", character=character_choice[choice_key], belief=belief_choice[choice_key]
        )
        assert not offer.is_ephemeral and expected_text in offer.rendered_text


async def test_belief_choices_exclude_crossed_out_and_offered_beliefs(sta_board, gm, player):
    await gm.run_command("offer", character="Ilsa", belief=DISTRESS_CALL_VALUE, choice="Challenge")
    await gm.run_command("offer", character="Ilsa", belief=PROMISE_VALUE)
    directive_names = [f"Objective: {OBJECTIVE_DIRECTIVE}", f"Prohibition: {PROHIBITION_DIRECTIVE}"]
    assert await get_choice_names(player, "suggest", "belief") == directive_names
    spendable_names = await get_choice_names(player, "roll", "determination")
    assert spendable_names == [f"Value: {PROMISE_VALUE}", *directive_names]


async def test_determination_choices_are_empty_at_zero_determination(sta_board, player):
    await player.run_command("spend", benefit="Talent", detail="Bold")
    assert await get_choice_names(player, "roll", "determination") == []


async def test_stat_choices_are_sorted_by_descending_target(sta_board, player):
    daring_names = await get_choice_names(player, "roll", "stats", "dar")
    assert daring_names[0] == "Daring + Security (target 15)"
    pair_names = await get_choice_names(player, "roll", "stats", "sec con")
    assert pair_names == ["Control + Security (target 14)"]


async def test_dune_choices_match_tested_drive_and_exclude_crossed_out_drive(
    dune_board, gm, player
):
    duty_name = f"Duty: {DUTY_STATEMENT}"
    assert await get_choice_names(player, "roll", "determination", stats="duty move") == [duty_name]
    await gm.run_command("offer", character="Sefa", belief="Duty", choice="Challenge", test="None")
    assert await get_choice_names(player, "roll", "stats", "duty") == []
    assert await get_choice_names(player, "drive recover", "drive") == [duty_name]
    spendable_names = await get_choice_names(player, "spend", "belief")
    assert spendable_names == [f"Faith: {FAITH_STATEMENT}", f"Truth: {TRUTH_STATEMENT}"]


async def test_benefit_choices_include_extra_action_only_in_conflict(dune_board, gm, player):
    benefit_names = await get_choice_names(player, "spend", "benefit")
    assert benefit_names == ["Automatic 1", "Re-roll", "Declaration", "Talent"]
    await gm.run_command("scene conflict")
    assert "Extra Action" in await get_choice_names(player, "spend", "benefit")


async def test_ambiguous_option_value_is_rejected_with_candidates(sta_board, gm):
    error_response = await gm.run_command("offer", character="Ilsa", belief="is")
    assert error_response.is_ephemeral
    assert DISTRESS_CALL_VALUE in error_response.rendered_text
    assert PROMISE_VALUE in error_response.rendered_text


async def test_command_accepts_truncated_choice_name(sta_board, gm):
    await gm.run_command(
        "value rewrite", value=PROMISE_VALUE, text="On and on " * 15, character="Ilsa"
    )
    (choice_name,) = await get_choice_names(gm, "offer", "belief", "on and", character="Ilsa")
    assert choice_name.endswith("…")
    assert not (await gm.run_command("offer", character="Ilsa", belief=choice_name)).is_ephemeral
