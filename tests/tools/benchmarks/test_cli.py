"""The benchmark's command line, with real bot processes. No latency is asserted."""

import pytest

from tools.benchmarks.__main__ import parse_arguments, run_benchmarks


async def test_action_latency_prints_row_per_matching_action(capsys):
    await run_benchmarks(parse_arguments(["action_latency", "--rounds", "1", "--only", "reroll"]))
    output_lines = capsys.readouterr().out.splitlines()
    latency_rows = [
        line for line in output_lines if line.startswith("|") and line.count(" ms ") == 2
    ]
    assert {row.split("|")[1].strip() for row in latency_rows} == {"click reroll", "submit reroll"}


@pytest.mark.parametrize(
    "argv, expected_error",
    [
        (["--rounds", "0"], "at least 1, got '0'"),
        (["--entries", "9"], "at least 10, got '9'"),
        (["--only", "("], "invalid regex '('"),
        (["actions"], "unknown part: actions"),
    ],
)
def test_invalid_argument_exits_with_usage_error(capsys, argv, expected_error):
    with pytest.raises(SystemExit):
        parse_arguments(argv)
    assert expected_error in capsys.readouterr().err
