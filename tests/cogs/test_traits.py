"""Potency, and Declarations on scene traits."""
from tests.cogs.helpers import assert_public, get_response_text


async def test_declaration_makes_scene_trait_last(dune_board, gm, player):
    await gm.run_command("trait add", text="Storm", potency=2)
    await gm.run_command("trait add", text="Dust")
    assert_public(
        await player.run_command(
            "spend",
            benefit="Declaration",
            belief="Duty",
            trait="dust",
            detail="Cover",
            lasting=True,
        )
    )
    board_text = await get_response_text(player, "mission status")
    assert "Storm (Potency 2)" in board_text and "Dust" not in board_text
    await gm.run_command("scene end")
    board_text = await get_response_text(player, "mission status")
    assert "Cover (lasting)" in board_text and "Storm" not in board_text
