"""The demo scripts, and the README's excerpt of their transcript."""

import re
from pathlib import Path

from tools.demo.driver import DemoDriver
from tools.demo.dune import run_dune_demo
from tools.demo.sta import run_sta_demo
from tools.sample_data import DISTRESS_CALL_VALUE, DUTY_STATEMENT

README_PATH = Path(__file__).parents[2] / "README.md"


async def test_sta_demo_completes_and_matches_readme(guild, dice, capsys):
    history = await run_sta_demo(DemoDriver(guild, dice))
    expected_entry = (
        f"Rewrote “{DISTRESS_CALL_VALUE}” (Value) "
        f"→ “{DISTRESS_CALL_VALUE} that my crew can survive”"
    )
    assert expected_entry in history.rendered_text.replace("**", "")
    transcript = capsys.readouterr().out
    assert "4 successes, pass" in transcript and "2 scenes, 2 dilemmas" in transcript
    assert "The GM calls for Tovan" in transcript and "It is complete." in transcript
    readme_excerpt = re.search(r"```text\n(.*?)```", README_PATH.read_text(), re.DOTALL)[1]
    assert readme_excerpt in transcript


async def test_dune_demo_completes_without_sta_terms(guild, dice, capsys):
    history = await run_dune_demo(DemoDriver(guild, dice))
    assert f"Recovered “{DUTY_STATEMENT}” (Duty)" in history.rendered_text
    transcript = capsys.readouterr().out
    assert "Faith 8" in transcript and "Duty 7" in transcript
    assert "Sefa wins against The tally-keeper" in transcript
    assert not re.search(r"Value|Directive|crew|Star Trek|department", transcript)
