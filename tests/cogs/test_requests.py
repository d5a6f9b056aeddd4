"""The buttons that approve, decline and withdraw a pending request."""


async def test_approved_suggestion_notifies_player_in_followup(sta_board, gm, player):
    suggestion = await player.run_command("suggest", belief="distress", situation="They beg")
    assert suggestion.notified_mentions == {gm.id}
    assert suggestion.button_labels == ["Approve", "Decline", "Withdraw"]
    assert (await player.click_button(suggestion, "Approve")).is_ephemeral
    offer = await (await gm.click_button(suggestion, "Approve")).wait_for_followup()
    assert offer.notified_mentions == {player.id}
    assert "Determination 1 → 2" in (await player.click_button(offer, "Comply")).rendered_text


async def test_declined_or_withdrawn_suggestion_leaves_determination_unchanged(
    sta_board, gm, player
):
    for member, label, expected_status in (
        (gm, "Decline", "declined"),
        (player, "Withdraw", "withdrawn"),
    ):
        suggestion = await player.run_command("suggest", belief="distress", situation="They beg")
        assert expected_status in (await member.click_button(suggestion, label)).rendered_text
    assert "●○○ 1/3" in (await player.run_command("character show")).rendered_text
