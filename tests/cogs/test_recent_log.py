"""/log since_my_last_action."""
import re

from tests.cogs.helpers import get_response_text


async def get_recent_log(member, **option_values):
    return await get_response_text(member, "log", since_my_last_action=True, **option_values)


async def test_recent_log_starts_after_own_last_action_in_any_thread(sta_board, gm, player, admin):
    await gm.run_command("trait add", text="Fog")
    await player.copy_to_channel(gm.channel.add_thread()).run_command(
        "threat", change=1, reason="Noise"
    )
    assert "Nothing" in await get_recent_log(player)
    await gm.run_command("trait add", text="Smoke")
    await gm.run_command("trait add", text="Bruised", character="Ilsa")
    pattern = re.compile("Fog|Noise|Smoke|Bruised")
    assert set(pattern.findall(await get_recent_log(player))) == {"Smoke", "Bruised"}
    assert pattern.findall(await get_recent_log(player, character="Ilsa")) == ["Bruised"]
    assert len(pattern.findall(await get_recent_log(admin))) == 4


async def test_recent_log_keeps_lower_bound_on_older_page(sta_board, gm, player):
    await player.run_command("threat", change=1, reason="Noise")
    entry_count = 25
    for index in range(entry_count):
        await gm.run_command("threat", change=1, reason=f"step-{index}")
    page = await player.run_command("log", since_my_last_action=True)
    log_text = page.text
    await player.run_command("threat", change=1)
    assert "Older" in page.button_labels
    while "Older" in page.button_labels:
        page = await player.click_button(page, "Older")
        log_text += page.text
    assert sorted(map(int, re.findall(r"step\\?-(\d+)", log_text))) == list(range(entry_count))
    assert "Noise" not in log_text
