import csv
import io
import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from apps.classrooms.roster.layout import Choice
from apps.classrooms.roster.reading import read_roster
from mused.cli.roster import roster
from mused_engine.errors import InputError
from tests.shared_data import DATA, needs_shared_data
from tests.workbooks import xlsx, zip_of

TWO = [("0011", "示例甲", ""), ("0012", "示例乙", "")]
ANN = [("0011", "Ann Sample", "")]


def read(content, **choice):
    data = content.encode() if isinstance(content, str) else content
    return [(one.number, one.name, one.email) for one in read_roster(data, Choice(**choice)).students]


def refusal_of(content, **choice):
    with pytest.raises(InputError) as caught:
        read(content, **choice)
    return caught.value.notice


@needs_shared_data
def test_every_reference_roster_gives_its_students():
    folder, expected = DATA / "formats" / "roster", {}
    for row in csv.DictReader(io.StringIO((folder / "expected-students.csv").read_text("utf-8-sig"))):
        family, given_name = row["family_name"], row["given_name"]
        name = f"{given_name} {family}" if family[:1].isascii() and family else family + given_name
        expected.setdefault(row["file"], []).append((row["student_number"], name, row["email"]))
    assert {file: read((folder / file).read_bytes()) for file in expected} == expected
    refused = refusal_of((folder / "imitation_registrar_scientific_numbers.csv").read_bytes())
    assert (refused.code, refused.params["row"]) == ("roster_number_destroyed", 2)


@pytest.mark.parametrize(
    "text",
    [
        "学　号,姓 名\n００１１,示　例甲\n0012.0,示例乙",
        "*学号（必填）,姓名 Name,家长姓名\n0011,示例甲,某\n0012,示例乙,某",
        "姓氏,名字,学号\n示例,甲,0011\n示例,乙,0012",
        "学号,姓名,学号,姓名\n0011,示例甲,0012,示例乙",
        "一班名单\n学号,姓名\n0011,示例甲\n\n二班名单\n姓名,学号\n示例乙,0012",
        "序号,学号,姓名\n1,0011,示例甲\n2,0012,示例乙\n3,,\n合计,2,\n,共2人,\n,制表人：,某某",
        "姓名,学号\n示例甲,0011\n示例乙,0012\nTotal,2\n\nOffice of the registrar",
        "学号,姓名\n0011,示例甲\n0012,示例乙\n0011,示例甲",
        "学号,姓名\n0011,示例\0甲\n0012,\x1b[32m示例乙\x1b[0m\nTeacher,Ms Sample\n2024-09-01,",
        "学号,姓名,身份\n0011,示例甲,学生\n9001,某某,教师\n0012,示例乙,学生",
    ],
)
def test_lists_as_offices_make_them(text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,SIS User ID\n  Points Possible,,\n"Sample, Ann",48,0011\n"Student, Test",49,',
        "No.,Student #,Name,Surname\n1,0011,Ann,Sample",
        "STUDENT_ID;first_name;last_name;E-Mail\n0011;Ann;Sample;-",
    ],
)
def test_english_headers(text):
    assert read(text) == ANN


def test_two_students_with_one_name_stay_two():
    assert len(read("学号,姓名\n1,示例甲\n2,示例甲")) == len(read("姓名\n示例甲\n示例甲")) == 2


def test_a_student_without_a_number_is_kept_with_a_warning():
    found = read_roster("学号,姓名\n0011,示例甲\n,示例乙".encode())
    assert [one.name for one in found.students] == ["示例甲", "示例乙"]
    assert [warning.params for warning in found.warnings] == [{"students": 1, "row": 3}]


def test_a_number_that_may_have_lost_its_zeros_gets_a_warning():
    found = read_roster("学号,姓名\n0011,示例甲\n12,示例乙".encode())
    assert [warning.params for warning in found.warnings] == [{"row": 3, "number": "12"}]


def test_one_number_with_two_names_is_refused_with_both_rows():
    refused = refusal_of("学号,姓名\n0011,示例甲\n\n0011,示例乙")
    assert refused.message == "0011 belongs to 示例甲 in row 2 and to 示例乙 in row 4."


@pytest.mark.parametrize(
    ("content", "code", "row"),
    [
        ("学号;姓名\n1;示例甲\n2,02401E+11;示例乙", "roster_number_destroyed", 3),
        (xlsx({"S": [["学号", "姓名"], [110101200001011234, "示例甲"]]}), "roster_number_destroyed", 2),
        ("学号,姓名\n0011,示例甲\n0012,", "roster_name_missing", 3),
        ('学号,姓名\n0011,"示例甲\n0012,示例乙"', "roster_cell_runs_on", 2),
        ("Kennung,Wer\n0011,Ann Sample", "roster_columns_unknown", 1),
        ("0011,示例甲\n0012,示例乙", "roster_columns_unknown", 1),
        ("Student\nWer,Rolle,Kennung\nAnn Sample,Student,0011\nBo,Student,0012", "roster_columns_unknown", 2),
        ("学号,姓名\n", "roster_no_students", None),
    ],
    ids=lambda value: value if str(value).startswith("roster") else "",
)
def test_refusals_name_the_cause_and_the_row(content, code, row):
    refused = refusal_of(content)
    assert (refused.code, refused.params.get("row")) == (code, row)


def test_a_number_with_an_exponent_and_all_its_digits_is_restored():
    assert read("学号,姓名\n2.02401010001E+11,示例甲")[0][0] == "202401010001"


def test_the_limit_counts_students_and_not_the_header():
    text = "名单\n学号,姓名\n" + "".join(f"{number:06},示例\n" for number in range(20_000))
    assert len(read(text)) == 20_000
    assert refusal_of(text + "999999,示例").code == "table_too_many_rows"


def test_columns_can_be_named_by_header_or_letter():
    assert read("Chor\nKennung,Wer\n0011,Ann Sample", columns={"number": "kennung", "name": "B"}) == ANN
    assert read("0011\tSample\tAnn", columns={"number": "A", "family_name": "B", "given_name": "C"}) == ANN
    assert refusal_of("a,b\n1,c", columns={"name": "Wer"}).code == "roster_no_such_column"


def test_sheets_with_students_are_one_list_unless_one_is_chosen():
    header = ["学号", "姓名"]
    sheets = {"说明": [["请勿修改"]], "一": [header, TWO[0]], "二": [header, TWO[1]], "教师": [["姓名"], ["某某"]]}
    assert read(xlsx(sheets)) == TWO
    assert read(xlsx(sheets), sheet="二") == TWO[1:]


def test_oneroster_gives_only_present_students():
    header = "sourcedId,status,username,givenName,familyName,identifier"
    users = [f"{header},role", "a,,ann,Ann,Sample,0011,student", "b,,t,T,T,9,teacher", "c,tobedeleted,c,C,C,8,student"]
    assert read("\n".join(users)) == read(zip_of({"export/users.csv": "\n".join(users)})) == ANN
    without_roles = "\n".join(line.rpartition(",")[0] for line in users)
    assert read(zip_of({"users.csv": without_roles, "roles.csv": "userSourcedId,role\na,student\nb,teacher"})) == ANN


@given(
    people=st.dictionaries(
        st.text("0123456789", min_size=4, max_size=12),
        st.sampled_from(["示例甲", "示例·喆堃", "Zoë O'Sample", "Count Sample"]),
        min_size=1,
    ),
    order=st.permutations([0, 1, 2]),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
    guard=st.sampled_from(["{}", "'{}", '="{}"', " {} "]),
    titles=st.lists(st.sampled_from(["", "音乐学院学生名单", "Choir, autumn; room 2"]), max_size=3),
    noise=st.lists(st.tuples(st.integers(1, 9), st.sampled_from([None, ("", "", ""), ("合计", "", "")])), max_size=3),
)
def test_how_a_list_was_saved_makes_no_difference(people, order, separator, encoding, guard, titles, noise):
    header = ("学号", "姓名", "班级")
    rows = [header, *((guard.format(number), name, "音乐学一班") for number, name in people.items())]
    for position, row in noise:
        rows.insert(position, row or header)
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [[title] for title in titles] + [[r[i] for i in order] for r in rows]
    )
    assert read(text.getvalue().encode(encoding)) == [(number, name, "") for number, name in people.items()]


def test_the_command_goes_on_after_an_error_and_takes_columns(tmp_path):
    (known := tmp_path / "known.csv").write_text("ID,Name\n0011,Ann Sample")
    (unknown := tmp_path / "unknown.csv").write_text("Kennung,Wer\n0011,Ann Sample")
    students = [{"number": "0011", "name": "Ann Sample", "email": ""}]
    result = CliRunner().invoke(roster, ["--json", str(unknown), str(known)])
    failed, passed = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, failed["status"], passed["students"]) == (1, "error", students)
    assert "--name-column" in failed["error"]["message"]
    result = CliRunner().invoke(roster, ["--json", "--name-column", "Wer", "--number-column", "A", str(unknown)])
    assert json.loads(result.stdout)["students"] == students
