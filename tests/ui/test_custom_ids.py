"""The wire format of custom ids, which posted messages retain across releases."""
import pytest

from bot.models import Choice
from bot.ui import custom_ids
from bot.ui.custom_ids import parse_custom_id, serialize_custom_id
from tests.support.custom_ids import list_custom_id_classes

# The samples use keyword arguments, so that reordering a class's fields fails the round-trip test.
CUSTOM_IDS_BY_TEXT = {
    "page:2:log:1:0:30": custom_ids.ShowPage(
        page_index=2, source=custom_ids.ShowLog(mission_id=1, character_id=0, before_id=30)
    ),
    "page:0:missions": custom_ids.ShowPage(page_index=0, source=custom_ids.ListMissions()),
    "retry:0a1b": custom_ids.ReopenModal(draft_id="0a1b"),
    "erase:0123": custom_ids.ConfirmErase(draft_id="0123"),
    "sheet:1": custom_ids.ShowSheet(character_id=1),
    "history:1": custom_ids.ShowHistory(character_id=1),
    "characters": custom_ids.ListCharacters(),
    "create:sta:0:7": custom_ids.CreateCharacter(ruleset_key="sta", is_npc=False, mission_id=7),
    "create:dune:1:0": custom_ids.CreateCharacter(ruleset_key="dune", is_npc=True, mission_id=0),
    "edit:1": custom_ids.EditSheet(character_id=1),
    "details:1": custom_ids.EditDetails(character_id=1),
    "import:0a1b:1": custom_ids.SaveImport(draft_id="0a1b", should_replace=True),
    "undelete:0a1b": custom_ids.RestoreCharacter(draft_id="0a1b"),
    "preview:0a1b": custom_ids.ShowImportPreview(draft_id="0a1b"),
    "mend:1": custom_ids.RestoreBelief(belief_id=1),
    "mend-mine:1": custom_ids.RestoreOwnBelief(mission_id=1),
    "board:1": custom_ids.ShowBoard(mission_id=1),
    "join:1": custom_ids.JoinMission(mission_id=1),
    "joiners:1": custom_ids.ListJoinableCharacters(mission_id=1),
    "join-as:1:2": custom_ids.JoinWithCharacter(mission_id=1, character_id=2),
    "missions": custom_ids.ListMissions(),
    "ask-to-end:1": custom_ids.PromptEndMission(mission_id=1),
    "end:1": custom_ids.EndMission(mission_id=1),
    "recap:1": custom_ids.ShowRecap(mission_id=1),
    "log:1:2:3": custom_ids.ShowLog(mission_id=1, character_id=2, before_id=3),
    "skip:1:2": custom_ids.SkipUndo(mission_id=1, entry_id=2),
    "open-cards:1": custom_ids.ListPendingRequests(mission_id=1),
    "approval:1": custom_ids.ShowApproval(request_id=1),
    "repost:0:2": custom_ids.RepostRequest(is_approval=False, request_id=2),
    "approve:1:2": custom_ids.ApproveRequest(is_approval=True, request_id=2),
    "decline:0:2": custom_ids.DeclineRequest(is_approval=False, request_id=2),
    "withdraw:1:2": custom_ids.WithdrawRequest(is_approval=True, request_id=2),
    "targets:1": custom_ids.ListOfferTargets(mission_id=1),
    "offer:1:2": custom_ids.OfferDilemma(mission_id=1, character_id=2),
    "answer:12:Comply": custom_ids.AnswerDilemma(dilemma_id=12, choice=Choice.COMPLY),
    "answer:12:Challenge": custom_ids.AnswerDilemma(dilemma_id=12, choice=Choice.CHALLENGE),
    "answer:12:Refuse": custom_ids.AnswerDilemma(dilemma_id=12, choice=Choice.REFUSE),
    "complication:1": custom_ids.NameComplication(dilemma_id=1),
    "complication-prompt:1": custom_ids.AnswerComplicationPrompt(dilemma_id=1),
    "veto-answer:1": custom_ids.VetoAnswer(dilemma_id=1),
    "offer-again:1": custom_ids.RepeatOffer(dilemma_id=1),
    "abandon:1": custom_ids.AbandonAction(dilemma_id=1),
    "roll:1": custom_ids.ShowRoll(roll_id=1),
    "reroll:1": custom_ids.RerollDice(roll_id=1),
    "assist:1": custom_ids.AssistRoll(roll_id=1),
    "difficulty:1": custom_ids.SetDifficulty(roll_id=1),
    "veto-roll:1": custom_ids.VetoRoll(roll_id=1),
    "veto-spend:1": custom_ids.VetoSpend(spend_id=1),
    "rolled-elsewhere:1": custom_ids.ReleaseSpend(spend_id=1),
    "oppose:1": custom_ids.OpposeRoll(roll_id=1),
    "spend-momentum:1": custom_ids.SpendMomentum(roll_id=1),
    "adjust:1": custom_ids.AdjustRoll(roll_id=1),
    "reveal:1": custom_ids.RevealRoll(roll_id=1),
    "task:1": custom_ids.ShowTask(task_call_id=1),
    "repost-task:1": custom_ids.RepostTask(task_call_id=1),
    "withdraw-task:1": custom_ids.WithdrawTask(task_call_id=1),
    "remind-task:1": custom_ids.RemindOfTask(task_call_id=1),
    "roll-task:1:": custom_ids.RollTask(task_call_id=1, stat=""),
    "roll-task:1:Duty": custom_ids.RollTask(task_call_id=1, stat="Duty"),
    "roll-with:1:2": custom_ids.RollTaskWithOptions(task_call_id=1, character_id=2),
    "task-offer:1:2": custom_ids.OfferOnTask(task_call_id=1, character_id=2),
    "user-characters:1": custom_ids.ListUserCharacters(user_id=1),
    "board-copy:1": custom_ids.ShowBoardCopy(mission_id=1),
    "log-since:1:2:3:4": custom_ids.ShowRecentLog(
        mission_id=1, character_id=2, before_id=3, after_id=4
    ),
    "end-scene:2:1": custom_ids.EndScene(scene_id=2, should_drop_momentum=True),
    "remote:remind:2": custom_ids.ActRemotely(action=custom_ids.SendReminder(dilemma_id=2)),
    "round:1": custom_ids.ShowRound(scene_id=1),
    "end-turn:2:3:1": custom_ids.EndTurn(scene_id=2, turn_number=3, should_keep_initiative=True),
    "add-npc:1": custom_ids.AddCombatants(scene_id=1),
    "pass-turn:1": custom_ids.PassTurns(scene_id=1),
    "pending": custom_ids.ListPending(),
    "remind:1": custom_ids.SendReminder(dilemma_id=1),
    "post-offer:1:2:3": custom_ids.OfferFromPost(mission_id=1, character_id=2, message_id=3),
    "post-targets:1:0a1b": custom_ids.ListPostTargets(mission_id=1, draft_id="0a1b"),
    "post-target:1:0a1b:2": custom_ids.SelectPostTarget(
        mission_id=1, draft_id="0a1b", character_id=2
    ),
}


def test_samples_cover_every_custom_id_class():
    assert set(map(type, CUSTOM_IDS_BY_TEXT.values())) == set(list_custom_id_classes())


@pytest.mark.parametrize("text", CUSTOM_IDS_BY_TEXT)
def test_custom_id_round_trips_through_wire_format(text):
    custom_id = CUSTOM_IDS_BY_TEXT[text]
    assert serialize_custom_id(custom_id) == text
    # Unlike equality, repr distinguishes 1 from True, and a str from its enum member.
    assert repr(parse_custom_id(text)) == repr(custom_id)


@pytest.mark.parametrize("text", ["", ":1", "unknown:1", "JOIN:1", "page:0:unknown"])
def test_parse_custom_id_rejects_unknown_prefix(text):
    with pytest.raises(ValueError, match="unknown custom id prefix"):
        parse_custom_id(text)


@pytest.mark.parametrize(
    "text",
    ["join", "join:", "join:one", "join:1:2", "missions:1", "answer:1", "answer:1:No", "page:0"],
)
def test_parse_custom_id_rejects_malformed_fields(text):
    with pytest.raises(ValueError):
        parse_custom_id(text)
