"""The playground's input syntax and entry point."""

import subprocess
import sys
from pathlib import Path

import pytest

from tools.playground import shell

REPOSITORY_ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def short_idle_interval(monkeypatch):
    monkeypatch.setattr(shell, "IDLE_INTERVAL_SECONDS", 0.03)


async def run_shell(guild, *input_lines):
    """Execute `input_lines` in a new shell, and return its output."""
    remaining_lines, output_chunks = iter([*input_lines, "quit"]), []

    async def read_line(_prompt):
        return next(remaining_lines)

    await shell.PlaygroundShell(guild, read_line, output_chunks.append, width=60).run_loop()
    return "\n".join(output_chunks)


@pytest.mark.parametrize(
    "input_line, expected_text",
    [
        (
            "/crew add name:Dr: Ilsa V ruleset:dune is_npc:yes user:@gm",
            "Dr: Ilsa V dune 1 True @gm",
        ),
        ("/crew add Ilsa rank:3", "Ilsa sta 3 False"),
        ("/crew add ruleset:Dune name:Il?", "Ilsa of dune"),
        ("/crew add nam:Ilsa", 'has no option "nam"'),
        ("/crew add Ilsa rank:high", "must be an integer"),
        ("/crew add Ilsa user:nobody", 'Unknown member "nobody"'),
        ("/crew add Ilsa file:missing.json", "cannot be read"),
        ("/shard now", 'has no option "now"'),
        ("/", "Unknown command /"),
        ("apps Greet member @gm", "Hello, gm"),
        ("apps Quote", "There is no post"),
        ("7", 'No button "7"'),
        ("help", "/crew add name [ruleset]"),
    ],
)
async def test_input_line_prints_response_or_error(guild, input_line, expected_text):
    assert expected_text in await run_shell(guild, input_line)


async def test_shell_handles_components_modals_and_followups(guild):
    # The second blank line leaves a required field empty, so its prompt repeats.
    modal_lines = ["", "", "a", "b", "", "1, 3"]
    output = await run_shell(guild, "/offer", "as bob", "choose faith", "2", *modal_lines, "comply")
    assert "Faith\n(only you" in output
    assert "is required" in output
    assert "Ilsa ['a', 'b'] ['1', '3']" in output
    assert "log.md" in output


async def test_message_command_targets_latest_post(guild):
    output = await run_shell(guild, "say Hi", "apps Quote", "say Ilsa: I wait", "apps Quote")
    assert "user gm: Hi" in output and "webhook Ilsa: I wait" in output


def test_playground_accepts_piped_input():
    script = (
        "import os, sys; from tools.playground.__main__ import run_playground; run_playground("
        "[sys.executable, '-m', 'tests.tools.fake_discord.sample_bot'], "
        "{'PYTHONPATH': os.getcwd()})"
    )
    completed_process = subprocess.run(
        [sys.executable, "-c", script],
        input="/offer\nEdit\nIlsa\n",
        cwd=REPOSITORY_ROOT,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (completed_process.returncode, completed_process.stderr) == (0, "")
    assert "gm> /offer\nAn offer" in completed_process.stdout
