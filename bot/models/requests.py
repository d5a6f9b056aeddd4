"""The statuses shared by dilemmas and approval requests."""
from enum import Enum


class RequestStatus(str, Enum):
    AWAITING_APPROVAL = "awaiting_approval"
    AWAITING_ANSWER = "awaiting_answer"
    # The player complied, and the GM has not named the complication yet.
    AWAITING_COMPLICATION = "awaiting_complication"
    RESOLVED = "resolved"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    VETOED = "vetoed"

    @property
    def is_pending(self) -> bool:
        return self in PENDING_STATUSES


PENDING_STATUSES = (
    RequestStatus.AWAITING_APPROVAL,
    RequestStatus.AWAITING_ANSWER,
    RequestStatus.AWAITING_COMPLICATION,
)
