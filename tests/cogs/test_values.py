"""/value."""
import time

from bot.service.notifications import QUIET_PERIOD_SECONDS
from tools.sample_data import PROMISE_VALUE


async def test_value_edit_requires_gm_after_first_action(sta_board, service, gm, player):
    removal = await player.run_command("value remove", value="rule")
    assert PROMISE_VALUE not in removal.message.embeds[0]["description"]
    addition = await player.run_command("value add", text="Trust the chart")
    assert "Trust the chart" in addition.rendered_text

    await player.run_command("roll", stats="daring conn")
    request = await player.run_command("value rewrite", value="chart", text="Burn the chart")
    assert request.notified_mentions == {gm.id} and "Approve" in request.button_labels
    assert "Burn the chart" not in (await player.run_command("character show")).rendered_text
    missing_character_error = await gm.run_command("value rewrite", value="chart", text="Burn it")
    assert "under character" in missing_character_error.rendered_text
    service.clock = lambda: time.time() + QUIET_PERIOD_SECONDS + 1
    rewrite = await gm.run_command("value rewrite", value="chart", text="Burn it", character="Ilsa")
    assert "is rewritten as “Burn it”" in rewrite.rendered_text
    assert rewrite.notified_mentions == {player.id}
