"""The value that each action generator returns."""
from typing import Callable, NamedTuple

from tests.support.service_user import bind_arguments


class Action(NamedTuple):
    user_id: int
    # A function of the UnitOfWork only.
    use_case: Callable


def create_action(user_id, use_case, *arguments, **options):
    return Action(user_id, bind_arguments(use_case, *arguments, **options))
