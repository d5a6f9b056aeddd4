"""A generator of random actions, and the invariants that must hold after each of them."""
import pytest

pytest.register_assert_rewrite(
    "tests.service.random_play.invariants",
    "tests.service.random_play.crew_invariants",
    "tests.service.random_play.scene_invariants",
    "tests.service.random_play.task_invariants",
)
