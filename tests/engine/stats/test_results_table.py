from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.stats.model import Participant
from mused_engine.stats.results_table import read_results
from mused_engine.stats.score_columns import read_scores
from mused_engine.tables.model import Row
from mused_engine.tables.writing import write_xlsx

PEOPLE = [Participant("Ctl", 50.5, 60), Participant("New", 40, 72.25), Participant("New", 45, None)]


def scores(*cells):
    return read_scores([Row(number, [cell]) for number, cell in enumerate(cells, 2)], 0)[0]


def read(text, control="ctl", **headers):
    return read_results(text if isinstance(text, bytes) else text.encode(), control=control, headers=headers)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["72.5", "72,5", "７２．５分", "72.5 %", "−3", "1E2", "'8"], [72.5, 72.5, 72.5, 72.5, -3, 100, 8]),
        (["", "NA", "n/a", "#N/A", "缺考", "—", "Absent"], [None] * 7),
        (["1,250", "0,5"], [1.25, 0.5]),
        (["1,250", "1,300.5"], [1250, 1300.5]),
        (["1.250", "1.300,5", "2 000"], [1250, 1300.5, 2000]),
        (["72.333", "60"], [72.333, 60]),
    ],
)
def test_scores_are_read_as_they_were_meant(cells, values):
    assert scores(*cells) == values


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        (["7", "1,250"], "score_ambiguous"),
        (["7.5", "1,250"], "score_ambiguous"),
        (["7,5", "1.250"], "score_ambiguous"),
        (["85%", "0.9"], "score_percent_mixed"),
        *((["7", cell], "score_not_a_number") for cell in ["inf", "1e999", "8/10", "2024-09-01", "B+", "1_0", "7 5"]),
    ],
)
def test_a_doubtful_score_is_refused_by_its_row(cells, code):
    with pytest.raises(InputError) as refused:
        scores(*cells)
    assert (refused.value.notice.code, refused.value.notice.params) == (
        code,
        {"row": 3, "column": "A", "value": cells[1]},
    )


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.text("0129.,-e% ٣", max_size=9), max_size=3))
def test_any_cell_is_a_finite_score_or_a_refusal(cells):
    with suppress(InputError):
        assert all(abs(score or 0) <= 1e12 for score in scores(*cells))


@pytest.mark.parametrize(
    "text",
    [
        "group,pre,post\nCtl,50.5,60\nNew,40,72.25\nNew,45,",
        "Spring study\n\nID;GROUP;Pre-test (%);Post test\n1;Ctl;50,5;60\n\n2;New;40;72,25\n3;NEW.;45;NA\nMean;;45,2;66",
        "组别,前测成绩,后测成绩\nCtl,50.5,60\n组别,前测成绩,后测成绩\nNew,40,72.25\nNew,45,缺考\n制表：教务处".encode(
            "gbk"
        ),
        write_xlsx(["post", "pre", "group"], [[60, 50.5, "Ctl"], [72.25, 40, "New"], [None, 45, "New"]]),
    ],
    ids=["clean", "european", "chinese", "xlsx"],
)
def test_a_table_as_people_save_it_gives_the_same_participants(text):
    results = read(text)
    assert (results.participants, results.control) == (PEOPLE, "Ctl")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("group,pre,final\nctl,1,2", "results_column_missing"),
        ("group,pre,post,post\nctl,1,2,3", "results_column_twice"),
        ("group,pre,post\na,1,2", "results_control_unknown"),
        ("group,pre,post\nctl,1,2\n,1,2", "results_label_missing"),
        ("group,pre,post\nctl,1,2\nctl,1,5,2", "results_row_too_long"),
        ("group,pre,post", "results_no_rows"),
        ("group,pre,post" + "".join(f"\n{name},1,2" for name in range(21)), "results_too_many_groups"),
        ("group,pre,post" + "\nctl,1,2" * 20_001, "table_too_many_rows"),
    ],
    ids=lambda value: value[:24],
)
def test_a_table_that_cannot_be_read_says_why(text, code):
    with pytest.raises(InputError) as refused:
        read(text)
    assert refused.value.notice.code == code


def test_a_class_cannot_be_in_two_groups():
    with pytest.raises(InputError, match="Row 3 puts the class “1A”"):
        read("group,pre,post,Class\nctl,1,2,1A\nnew,1,2,1a", cluster="class")


def test_numbered_blocks_keep_their_order_so_that_an_export_repeats_a_sampled_test():
    rows = "".join(f"{group},1,2,{block}\n" for block in range(12) for group in "AB")
    read = read_results(f"group,pre,post,block\n{rows}".encode(), control="A", headers={"block": "block"})
    assert [one.block for one in read.participants[::2]] == list(range(12))


def test_a_numbered_group_is_one_group_with_or_without_a_decimal():
    read = read_results(b"group,pre,post\n0.0,1,2\n1,1,2\n1,1,2\n1.0,1,2\n", control="0", headers={})
    assert [one.group for one in read.participants] == [read.control, "1", "1", "1"]


def test_a_remark_in_the_last_column_of_a_sheet_changes_nothing():
    data = ("group,pre,post\n" + ("A,1,2" + "," * 16_000 + "note\n") * 3).encode()
    assert [one.post for one in read_results(data, control="A", headers={}).participants] == [2, 2, 2]
