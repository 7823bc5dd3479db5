"""Results printed in books and papers."""

import csv
import json

import pytest

from mused_engine.stats.analysis import analyse
from mused_engine.stats.effect_sizes import d_ppc2
from mused_engine.stats.model import Design, Participant, Scores
from tests.shared_data import DATA, needs_shared_data

pytestmark = needs_shared_data
FOLDER = DATA / "formats" / "stats"


def rows_of(name):
    return list(csv.DictReader((FOLDER / name).read_text(encoding="utf-8").splitlines()))


def published(name):
    return json.loads((FOLDER / "published.json").read_bytes())[name]["values"]


def effects_of(rows, control):
    return analyse([Participant(r["group"], float(r["pre"]), float(r["post"])) for r in rows], Design(control)).effects


def test_the_electric_company_in_grade_four():
    (effect,) = effects_of([row for row in rows_of("electric_company.csv") if row["grade"] == "4"], "control")
    assert [round(effect.estimate, 1), round(effect.se, 1)] == list(published("electric_company.csv").values())


def test_three_treatments_of_anorexia():
    effects = effects_of(rows_of("anorexia.csv"), "CBT")
    found = [value for one in effects for value in (round(one.estimate, 4), round(one.se, 4), round(one.p, 6))]
    assert found == list(published("anorexia.csv").values())


@pytest.mark.parametrize("study", "12345")
def test_morris_effect_sizes(study):
    (pre, post), (control_pre, control_post) = (
        [Scores(int(row["n"]), float(row[f"m_{test}"]), float(row[f"sd_{test}"])) for test in ("pre", "post")]
        for row in rows_of("morris2008_summaries.csv")
        if row["study"] == study
    )
    found = d_ppc2(pre=pre, post=post, control_pre=control_pre, control_post=control_post)
    assert round(found, 2) == published("morris2008_summaries.csv")[f"study {study} d_ppc2"]
