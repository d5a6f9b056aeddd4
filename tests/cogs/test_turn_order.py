"""A conflict's turn order."""
from tests.cogs.helpers import assert_error, assert_public, get_response_text, submit_button_modal


async def start_conflict(gm, npc_names):
    card = await gm.run_command("scene conflict")
    return await submit_button_modal(gm, card, "Add NPC", {"NPCs": npc_names})


async def test_sides_alternate_and_next_player_is_pinged(sta_board, gm, player, other_player):
    first_card = await start_conflict(gm, "Guard")

    card = await player.click_button(first_card, "End turn")
    assert "Guard is up" in card.rendered_text and card.notified_mentions == {gm.id}
    assert_error(await player.click_button(first_card, "End turn"), "That turn is over")
    assert_error(await player.click_button(card, "End turn"), "not your turn")
    card = await gm.click_button(card, "End turn")
    assert card.notified_mentions == {other_player.id}
    assert "Round 1: Tovan is up" in await get_response_text(player, "mission status")

    pending_list = await other_player.run_command("pending")
    result = await other_player.click_button(pending_list, "End turn")
    assert "Round 2 begins. Guard is up." in result.rendered_text


async def test_initiative_is_kept_once_until_opponent_acts(sta_board, gm, player, other_player):
    card = await start_conflict(gm, "Guard, Sniper")

    card = await submit_button_modal(player, card, "Keep the initiative", {})
    assert "Tovan is up. (Threat 4 → 6)" in card.rendered_text
    assert "Keep the initiative" not in card.button_labels
    card = await submit_button_modal(other_player, card, "End turn", {"Who acts next": "Sniper"})
    card = await gm.click_button(card, "End turn")

    assert "Sniper's turn ends. Guard is up." in card.rendered_text


async def test_assist_uses_turn_and_gm_passes_another(sta_board, gm, player, other_player):
    card = await start_conflict(gm, "Guard")
    roll = await player.run_command("roll", stats="daring security", difficulty=1)
    await submit_button_modal(other_player, roll, "Assist", {"Stats": "daring security"})

    card = await submit_button_modal(gm, card, "Pass turn", {"NPCs": ["Guard"]})

    assert "Tovan · has acted" in card.rendered_text
    assert card.notified_mentions == {player.id}


async def test_extra_action_interrupts_turn_after_kept_initiative(dune_board, gm, player):
    card = await start_conflict(gm, "Assassin")
    card = await submit_button_modal(
        player, card, "Keep the initiative", {"Who acts next": "Orrin"}
    )

    assert_public(await player.run_command("spend", benefit="Extra Action", belief="Duty"))
    assert "Sefa takes an Extra Action" in await get_response_text(player, "mission status")
    card = await player.click_button(card, "End turn")

    assert "Orrin is up" in card.rendered_text


async def test_gm_sets_rating_and_log_shows_it(sta_board, gm, player, other_player):
    options = {"character": "Ilsa", "stat": "fit", "rating": 12}
    assert_error(
        await other_player.run_command("character rating", **options), "Only Ilsa's player"
    )

    assert_public(await gm.run_command("character rating", **options))

    assert "Fitness 8 → 12" in await get_response_text(player, "log")
