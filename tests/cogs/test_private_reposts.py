"""A card from a private thread is never posted in a channel that cannot read its text."""
import pytest

from tests.cogs.helpers import assert_error, assert_public


@pytest.fixture
async def thread(dune_board, guild):
    """A private thread. The test fails if a dilemma or request is posted in its parent."""
    thread = guild.default_channel.add_thread(is_private=True)
    await guild.flush_events()
    yield thread
    for message in thread.parent.messages:
        if not message.is_ephemeral:
            assert "marker" not in message.text
            assert not {"Comply", "Approve", "Veto"} & set(message.button_labels), message


async def offer_in_thread(gm, thread):
    return await gm.copy_to_channel(thread).run_command(
        "offer", character="Sefa", belief="Duty", situation="marker", complication="marker"
    )


async def request_in_thread(player, thread):
    await player.copy_to_channel(thread).run_command("roll", stats="duty battle")
    return await player.copy_to_channel(thread).run_command(
        "drive set", drive="Faith", statement="marker"
    )


async def open_request(member):
    return await member.click_button(await member.run_command("mission status"), "Open 1: Sefa")


async def test_private_offer_opens_ephemerally_and_posts_answer_in_thread(
    thread, gm, player, other_player
):
    await offer_in_thread(gm, thread)
    assert_error(await open_request(other_player), "That card is private")
    copy = await open_request(player)
    assert copy.is_ephemeral and "marker" in copy.rendered_text
    await player.click_button(copy, "Comply")
    assert "Sefa complies" in thread.messages[-1].text and "marker" in thread.messages[-1].text


async def test_private_request_opens_ephemerally_and_posts_approval_in_thread(
    thread, gm, player, other_player
):
    await request_in_thread(player, thread)
    assert_error(await open_request(other_player), "That card is private")
    copy = await open_request(gm)
    assert copy.is_ephemeral and "marker" in copy.rendered_text
    await gm.click_button(copy, "Approve")
    assert "The GM approves" in thread.messages[-1].text


async def test_private_offer_opens_publicly_in_own_thread(thread, gm, player):
    await offer_in_thread(gm, thread)
    copy = assert_public(await open_request(player.copy_to_channel(thread)))
    assert "marker" in copy.rendered_text


async def test_undo_in_parent_reposts_offer_in_thread(thread, gm, player):
    offer = await offer_in_thread(gm, thread)
    await player.copy_to_channel(thread).click_button(offer, "Challenge")
    await gm.run_command("undo")
    repost = thread.messages[-1]
    assert repost is not offer.message and "marker" in repost.text
    assert repost.notified_mentions == {player.id}


async def test_undo_in_parent_reposts_roll_in_thread(thread, gm, player):
    roll = await player.copy_to_channel(thread).run_command(
        "roll", stats="duty move", task="marker"
    )
    await gm.copy_to_channel(thread).click_button(roll, "Veto")
    await gm.run_command("undo")
    assert thread.messages[-1] is not roll.message and "marker" in thread.messages[-1].text


async def test_offer_again_in_parent_posts_in_thread(thread, gm, player):
    offer = await offer_in_thread(gm, thread)
    await player.copy_to_channel(thread).click_button(offer, "Challenge")
    await gm.copy_to_channel(thread).click_button(offer, "Veto")
    assert (await gm.click_custom_id(offer.message.custom_ids[0])).is_ephemeral
    assert "Comply" in thread.messages[-1].button_labels and "marker" in thread.messages[-1].text


async def test_undo_without_thread_access_returns_ephemeral_link(thread, gm, player):
    thread = thread.parent.add_thread(is_private=True, can_bot_access=False)
    offer = await offer_in_thread(gm, thread)
    await player.copy_to_channel(thread).click_button(offer, "Challenge")
    copy = await (await gm.run_command("undo")).wait_for_followup()
    assert copy.is_ephemeral and f"<#{thread.id}>" in copy.text and copy.button_labels == []
