"""The lines that explain which part of a veto was not applied."""
from typing import Iterable

from bot.models import ResourceChange
from bot.rules import pools


def format_carry_changes(changes: Iterable[ResourceChange]) -> list[str]:
    lines = []
    for change in changes:
        offset, clamped_amount = pools.split_carry_change(change)
        if change.after > change.before:
            verb = "returned"
            offset_reason = "an earlier veto could not take back as much, which was already spent"
            clamp_reason = "it would go over the limit"
        else:
            verb = "taken back"
            offset_reason = "an earlier veto could not return as much, which was over the limit"
            clamp_reason = "it was already spent"
        lines += [
            f"{abs(amount)} {change.name} is not {verb}: {reason}."
            for amount, reason in ((offset, offset_reason), (clamped_amount, clamp_reason))
            if amount
        ]
    return lines
