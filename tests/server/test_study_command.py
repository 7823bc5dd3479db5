import json

import pytest
from click.testing import CliRunner

from mused.cli import main

TABLE = """group,pre,post,class,pair
control,50,52,A,1
control,60,59,B,2
control,70,74,C,3
control,80,79,C,3
app,50,63,D,1
app,60,71,E,2
app,70,79,F,3
app,80,91,F,3
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "full.csv").write_text(TABLE)
    (tmp_path / "half.csv").write_text(TABLE.partition("app")[0])
    return lambda *arguments: CliRunner().invoke(main, ["study", "--control", "Control", *arguments])


def test_each_table_gets_a_line_with_its_result_or_the_reason_for_none(study):
    done = study("full.csv", "half.csv", "missing.csv", "--json")
    full, half, missing = map(json.loads, done.stdout.splitlines())
    assert ([one["status"] for one in (full, half, missing)], done.exit_code) == (["ok", "unsure", "error"], 1)
    assert full["adjusted_means"] == {"control": 66, "app": 76}
    assert (full["effects"][0]["estimate"], full["effects"][0]["p_randomisation"]) == (10, 2 / 70)
    assert (half["effects"], half["reason_code"]) == ([], "study_one_group")


@pytest.mark.parametrize(
    ("options", "df", "allocations"),
    [("--cluster class", 3, 20), ("--block pair", 5, 24), ("--not-randomised", 5, None)],
)
def test_the_options_say_how_the_groups_were_made(study, options, df, allocations):
    (effect,) = json.loads(study("full.csv", "--json", *options.split()).stdout)["effects"]
    assert (effect["df"], effect["allocations"]) == (df, allocations)


def test_without_json_it_prints_tables_and_a_conclusion(study):
    printed = " ".join(study("full.csv", "half.csv").stdout.split())
    assert "control 4 0 65.00 (12.91) 66.00 (12.62) 66.00" in printed
    assert "raised these students' scores" in printed
    assert "at least two groups" in printed
