"""/spend, and its Veto button."""


async def test_temporary_talent_remains_on_sheet_until_veto(sta_board, gm, player):
    spend = await player.run_command("spend", benefit="special", belief="rule", detail="Lockpick")
    assert "Lockpick (this scene)" in (await player.run_command("character show")).rendered_text
    assert "Determination 0 → 1" in (await gm.click_button(spend, "Veto")).rendered_text
    assert "Lockpick" not in (await player.run_command("character show")).rendered_text


async def test_declaration_replaces_trait(dune_board, gm, player):
    await gm.run_command("trait add", text="Stranger here", character="Sefa")
    await player.run_command(
        "spend", benefit="Declaration", belief="Faith", trait="stranger", detail="Born here"
    )
    sheet_text = (await player.run_command("character show")).rendered_text
    assert "Born here" in sheet_text and "Stranger" not in sheet_text
