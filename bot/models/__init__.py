"""SQLAlchemy models and enums. Rules operate on these objects, with or without a database."""
from bot.models.approvals import ApprovalRequest
from bot.models.base import Base, metadata
from bot.models.cards import CardMessage
from bot.models.characters import Belief, BeliefEventType, BeliefHistoryEntry, Character
from bot.models.dilemmas import Choice, Dilemma, TestScope
from bot.models.drafts import Draft
from bot.models.guilds import Guild
from bot.models.journal import JournalEntry, ResourceChange
from bot.models.missions import (
    GameMaster,
    Mission,
    MissionChannel,
    Participant,
    ParticipantStatus,
    StatConstraint,
)
from bot.models.requests import RequestStatus
from bot.models.rolls import Assist, Die, Effect, Roll, Spend
from bot.models.scenes import Scene
from bot.models.task_calls import TaskCall
from bot.models.tracks import Track
from bot.models.user_text import UserText
from bot.models.users import NotificationLevel, UserSettings

__all__ = [
    "ApprovalRequest",
    "Assist",
    "Base",
    "Belief",
    "BeliefEventType",
    "BeliefHistoryEntry",
    "CardMessage",
    "Character",
    "Choice",
    "Die",
    "Dilemma",
    "Draft",
    "Effect",
    "GameMaster",
    "Guild",
    "JournalEntry",
    "Mission",
    "MissionChannel",
    "NotificationLevel",
    "Participant",
    "ParticipantStatus",
    "RequestStatus",
    "ResourceChange",
    "Roll",
    "Scene",
    "Spend",
    "StatConstraint",
    "TaskCall",
    "TestScope",
    "Track",
    "UserSettings",
    "UserText",
    "metadata",
]
