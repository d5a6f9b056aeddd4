"""The summary of request counts."""

from tools.benchmarks.latency_report import print_latency_tables
from tools.benchmarks.samples import Sample


def test_summary_counts_replies_with_file_separately(capsys):
    samples = [
        Sample(f"/command {index}", "", "STA", False, 0.001, request_count, has_file)
        for index, (request_count, has_file) in enumerate(
            [(1, False), (1, False), (2, False), (2, True), (3, True)]
        )
    ]
    print_latency_tables([(sample, {"STA": [sample]}) for sample in samples], 0.001)
    summary_row = capsys.readouterr().out.strip().splitlines()[-1]
    assert [cell.strip() for cell in summary_row.split("|")[-3:-1]] == ["2 of 3", "1 of 2"]
