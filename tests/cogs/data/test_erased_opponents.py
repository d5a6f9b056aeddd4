"""The remaining side of a contest stays usable after the other side's character is deleted."""
import pytest

from tests.cogs.data.erasure_scenarios import run_checked_command, submit_checked_modal
from tests.cogs.data.helpers import erase_data, read_rows_by_table


async def delete_character(member):
    await run_checked_command(member, "mission leave")
    assert "Restore" in (await member.run_command("character delete")).button_labels


async def read_shared_state(service):
    rows = await read_rows_by_table(service)
    return rows["missions"][0].momentum, rows["tracks"][0].total


@pytest.fixture(params=["defence", "attack"])
def remaining_side(request):
    return request.param


@pytest.fixture(params=[erase_data, delete_character])
async def remaining_roll(request, remaining_side, sta_board, gm, player, other_player, dice):
    """The roll of `player`. It lost to the deleted attack, or beat the deleted defence."""
    await gm.run_command("track add", name="Duel", size=50)
    if remaining_side == "defence":
        defender, attacker, defender_name = player, other_player, "Ilsa"
    else:
        defender, attacker, defender_name = other_player, player, "Tovan"
    dice.queue_faces(19, 19, 1, 5)
    defence = await run_checked_command(defender, "roll", stats="9+4")
    attack = await run_checked_command(
        attacker, "roll", stats="9+4", opposing=defender_name, track="Duel"
    )
    await request.param(other_player)
    return defence if remaining_side == "defence" else attack


async def test_remaining_roll_accepts_difficulty_reroll_and_veto(
    remaining_roll, remaining_side, service, gm, player, dice
):
    dice.queue_faces(2)
    await submit_checked_modal(
        player, remaining_roll, "Re-roll", {"Dice": "Die 1", "Talent": "Bold"}
    )
    result = await submit_checked_modal(gm, remaining_roll, "Difficulty", {"Difficulty": "1"})
    assert "Spend Momentum" in result.button_labels
    assert "Vetoed" in (await gm.click_button(remaining_roll, "Veto")).rendered_text
    # The deleted attack's 3 Momentum and 4 progress stand.
    assert await read_shared_state(service) == ((3, 4) if remaining_side == "defence" else (0, 0))


async def test_undo_reverts_both_sides_of_contest(remaining_roll, service, gm):
    assert await read_shared_state(service) == (3, 4)
    while "rolls" in await read_rows_by_table(service):
        assert "Undone" in (await run_checked_command(gm, "undo")).rendered_text
    assert await read_shared_state(service) == (0, 0)


async def test_undo_passes_call_that_erased_character_rolled(sta_board, gm, other_player):
    call = await gm.run_command("task", stats="9+4", difficulty=5, description="Lift the beam")
    await other_player.click_button(call, "Roll")
    await erase_data(other_player)
    assert "Lift the beam" in (await run_checked_command(gm, "undo")).rendered_text
