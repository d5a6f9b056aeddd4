"""Validation and inspection of interaction responses."""

from tools.benchmarks.errors import BenchmarkError
from tools.fake_discord import InteractionResponse
from tools.fake_discord.protocol import SUBCOMMAND_OPTION_TYPES, InteractionType

MODAL_PREFIX = "Modal:"


def check_response(
    response: InteractionResponse, *expected_texts: str, is_ephemeral: bool = False
) -> None:
    """Raise BenchmarkError unless `response` contains `expected_texts` and matches `is_ephemeral`.

    A button label or filename matches in brackets, such as "[Join]". A modal matches MODAL_PREFIX.
    """
    actual_text = _format_response(response)
    has_expected_texts = all(expected_text in actual_text for expected_text in expected_texts)
    if response.is_ephemeral != is_ephemeral or not has_expected_texts:
        raise BenchmarkError(
            f"{get_action_name(response)}: expected is_ephemeral={is_ephemeral} and "
            f"{expected_texts}, got is_ephemeral={response.is_ephemeral} and: {actual_text}"
        )


def get_action_name(response: InteractionResponse) -> str:
    """Return a name such as "/scene end", "click answer" or "menu Show sheet"."""
    interaction_type = response.interaction_payload["type"]
    interaction_data = response.interaction_payload["data"]
    if "custom_id" in interaction_data:
        verb = "submit" if interaction_type == InteractionType.MODAL_SUBMIT else "click"
        return f"{verb} {interaction_data['custom_id'].partition(':')[0]}"
    if "target_id" in interaction_data:
        return f"menu {interaction_data['name']}"
    words, options = [interaction_data["name"]], interaction_data["options"]
    while options and options[0]["type"] in SUBCOMMAND_OPTION_TYPES:
        words.append(options[0]["name"])
        options = options[0]["options"]
    words += [option["name"] for option in options if option.get("focused")]
    prefix = "autocomplete " if interaction_type == InteractionType.AUTOCOMPLETE else ""
    return f"{prefix}/{' '.join(words)}"


def get_latency_seconds(response: InteractionResponse) -> float:
    assert response.latency_seconds is not None, f"{response!r} is incomplete"
    return response.latency_seconds


def get_button_argument(response: InteractionResponse, action: str) -> str:
    """Return the first argument in the custom id of the button for `action`."""
    for custom_id in response.message.custom_ids if response.message else ():
        button_action, *arguments = custom_id.split(":")
        if button_action == action:
            return arguments[0]
    raise BenchmarkError(f"{response!r} has no button with action {action!r}.")


def _format_response(response: InteractionResponse) -> str:
    if response.modal:
        return f"{MODAL_PREFIX} {response.modal.title}"
    if response.choices is not None:
        return "\n".join(choice["name"] for choice in response.choices)
    labels = [*response.button_labels, *response.files]
    return "\n".join([response.rendered_text, *(f"[{label}]" for label in labels)])
