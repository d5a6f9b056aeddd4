"""/scene, and its effect on traits."""


async def test_scene_end_clears_conflict_and_non_lasting_traits(dune_board, gm):
    for trait_text, is_lasting in (("Dust", False), ("Blockade", True), ("Rumours", True)):
        await gm.run_command("trait add", text=trait_text, lasting=is_lasting)
    await gm.run_command("trait remove", trait="rum")
    assert "(conflict)" in (await gm.run_command("scene conflict")).rendered_text
    await gm.run_command("scene end")
    board_text = (await gm.run_command("mission status")).rendered_text
    assert "Blockade" in board_text
    for removed_text in ("Dust", "Rumours", "conflict"):
        assert removed_text not in board_text
