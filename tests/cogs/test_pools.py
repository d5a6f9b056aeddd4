"""/momentum and /threat."""


async def test_pool_command_without_options_shows_current_value(sta_board, player):
    assert (await player.run_command("momentum")).message.content == "Momentum 0/6"
    assert (await player.run_command("threat")).message.content == "Threat 4"


async def test_momentum_above_maximum_is_reported_and_discarded(sta_board, gm, player):
    response = await player.run_command("momentum", change=8)
    assert "2 did not fit: spend now or lose" in response.rendered_text
    assert "Momentum 6 → 5" in (await gm.run_command("scene end")).rendered_text


async def test_threat_increase_allows_player_and_decrease_requires_gm(sta_board, gm, player):
    assert "Threat 4 → 6" in (await player.run_command("threat", change=2)).rendered_text
    assert (await player.run_command("threat", change=-1)).is_ephemeral
    assert "Threat 6 → 5" in (await gm.run_command("threat", change=-1)).rendered_text
