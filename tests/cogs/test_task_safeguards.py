"""Called rolls, contests and Momentum spends give nothing for free, and reveal nothing private."""
from tests.cogs.helpers import assert_error, assert_public, get_response_text, submit_button_modal


async def test_answer_on_called_roll_blocks_same_roll_and_spend(dune_board, gm, player):
    call = await gm.run_command("task", stats="battle", difficulty=2, character="Sefa")
    offer = await submit_button_modal(gm, call, "Offer Determination", {"Drive statement": "Duty"})
    assert "the called roll, and no other" in offer.rendered_text
    await player.click_button(offer, "Comply")

    roll = await player.run_command("roll", stats="duty battle", difficulty=2, determination="Duty")
    assert_error(roll, "The GM has called for this roll")
    spend = await player.run_command("spend", benefit="Automatic 1", belief="Duty")
    assert_error(spend, "binds a called roll")
    assert_public(await player.run_command("roll", stats="duty move", determination="Duty"))
    assert_public(await player.click_button(call, "Duty"))


async def test_open_call_in_private_thread_reaches_nobody_outside(sta_board, gm, player):
    thread = gm.channel.add_thread("vault", is_private=True)
    call = await gm.copy_to_channel(thread).run_command("task", stats="daring security")

    assert not assert_public(call).notified_mentions
    assert "Nothing waits" in await get_response_text(player, "pending")
    remote_id = f"remote:{call.message.custom_ids[0]}"
    assert_error(await player.click_custom_id(remote_id), "GM can act on that")


async def test_focus_toggle_does_not_bank_overflow(sta_board, gm, player, dice):
    await gm.run_command("momentum", change=6)
    dice.queue_faces(4, 4)
    roll = await player.run_command("roll", stats="daring security", difficulty=2, focus=True)
    await gm.run_command("roll", stats="10+4", character="Tovan", buy=2)

    await submit_button_modal(player, roll, "Adjust", {"Adjustment": "Turn the focus off"})
    result = await submit_button_modal(player, roll, "Adjust", {"Adjustment": "Turn the focus on"})

    assert "Momentum 3/6" in result.rendered_text


async def test_secret_attack_keeps_its_defence(sta_board, gm, player, other_player, dice):
    dice.queue_faces(1, 1, 19, 19)
    await gm.run_command("roll", stats="10+4", npc="Guard")
    attack = await player.run_command(
        "roll", stats="daring security", opposing="Guard", secret=True
    )
    assert "Veto" not in attack.button_labels

    second_attack = await other_player.run_command("roll", stats="10+4", opposing="Guard")
    assert_error(second_attack, "already opposed")
    result = await player.click_button(attack, "Reveal")

    assert "Threat 4 → 8" in (await result.wait_for_followup()).rendered_text


async def test_secret_track_progress_is_logged_for_gm_only(sta_board, gm, player, dice):
    await gm.run_command("track add", name="Doom", size=4, difficulty=1, secret=True)
    call = await gm.run_command("task", stats="daring security", character="Ilsa", track="Doom")
    dice.queue_faces(5, 5)
    await player.click_button(call, "Roll")

    assert "“Doom”: 4/4" in await get_response_text(gm, "log")
    assert "Doom" not in await get_response_text(player, "log")


async def test_bonus_momentum_serves_only_its_roller(sta_board, player, other_player, dice):
    dice.queue_faces(1, 1)
    await player.run_command("roll", stats="daring security", difficulty=1, bonus_momentum=2)

    assert "Momentum 1/6" in await get_response_text(other_player, "momentum", change=-2)
    assert "Momentum 1/6" in await get_response_text(player, "momentum", change=-2)


async def test_reroll_removes_trait_of_lost_complication(sta_board, gm, player, dice):
    dice.queue_faces(20, 5, 5)
    roll = await player.run_command("roll", stats="daring security", difficulty=1)
    inputs = {"Adjustment": "Turn a complication into a trait", "Trait": "Burned"}
    await submit_button_modal(gm, roll, "Adjust", inputs)
    assert "Burned" in await get_response_text(player, "mission status")

    await submit_button_modal(player, roll, "Re-roll", {"Dice": ["Die 1"], "Talent": "Bold"})

    assert "Burned" not in await get_response_text(player, "mission status")


async def test_declaration_moves_potency_by_one(dune_board, gm, player, other_player):
    await gm.run_command("trait add", text="Dark", potency=3)
    await player.run_command("spend", benefit="Declaration", belief="Duty", trait="Dark")
    spend = await other_player.run_command(
        "spend", benefit="Declaration", belief="Power", detail="Armed (Potency 4)"
    )

    assert "Dark (Potency 2)" in await get_response_text(player, "mission status")
    assert "“Armed”" in spend.rendered_text
