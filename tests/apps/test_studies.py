import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from django.db import IntegrityError, connection

from apps.exercises.models import Assignment, Take
from apps.studies.experiments.score_sheet import ScoreRow, read_score_sheet
from apps.studies.models.experiments import Allocation, Participant
from mused_engine.stats.allocation import allocate
from mused_engine.stats.analysis import analyse
from mused_engine.stats.model import Design
from mused_engine.stats.results_table import read_results
from tests.apps.school import classroom_of
from tests.apps.steps import refusal, run_jobs
from tests.apps.study_steps import ARMS, BY_MARK, Trial, by_score, design
from tests.apps.test_personal_data import erase, table


@pytest.fixture
def pupils(log_in):
    return [log_in(f"pupil{number:02}", "student") for number in range(13)]


@pytest.fixture
def classes(teacher, pupils):
    """Four classes of three. The first pupil is also in the last class, with the thirteenth."""
    found = [classroom_of(teacher, *pupils[start : start + 3], name=f"Class {start}") for start in range(0, 12, 3)]
    for pupil in (pupils[0], pupils[12]):
        found[-1].enrolments.create(student=pupil.user)
    return found


def exported(trial):
    with zipfile.ZipFile(io.BytesIO(trial.teacher.get(f"{trial.url}/file/zip").content)) as archive:
        return {name.removesuffix(".csv"): archive.read(name) for name in archive.namelist()}


def scores(test, pupils):
    rows = (
        f"{each.user.username},{40 + (place * 7) % 11 + (test == 'post') * (place**2 % 9)}"
        for place, each in enumerate(pupils)
    )
    return "\n".join([f"number,{test}", *rows])


def finished(teacher, classes, pupils, scheme):
    """The second pupil withdraws, the fifth has no post-test, and the last never answers."""
    trial = Trial(teacher, *classes, scheme=scheme).join(*pupils[:12]).reach("pre_test")
    assert trial.import_scores(scores("pre", pupils)).json() == {"students": 12, "not_taking_part": 1}
    trial.reach("post_test").import_scores(scores("post", pupils[:4] + pupils[5:]))
    trial.answer(pupils[1], "withdraw")
    return trial.reach("ended")


@pytest.mark.parametrize("scheme", ["student", "blocked", "class"])
def test_page_and_export_agree_with_a_withdrawal_a_missing_test_and_a_student_in_two_classes(
    teacher, classes, pupils, scheme
):
    trial = finished(teacher, classes, pupils, scheme)
    report, files = trial.get("/report"), exported(trial)
    counts = {"invited": 13, "declined": 0, "consented": 12, "withdrawn_before_allocation": 0}
    counts |= {"allocated": 12, "withdrawn": 1, "missing": 1, "analysed": 10}
    assert report["flow"]["counts"] == counts
    assert trial.get("/tracking")["flow"] == report["flow"]
    assert table(files["counts"])[0] == {"group": "", **{name: str(count) for name, count in counts.items()}}
    rows = table(files["participants"])
    assert sorted(row["analysed"] for row in rows) == ["0"] + ["1"] * 10
    assert [row["column"] for row in table(files["codebook"])] == list(rows[0])
    assert not any(b"pupil" in data or b"Class " in data for data in files.values())
    assert [arm["counts"]["analysed"] for arm in report["flow"]["arms"]] == [
        group["analysed"] for group in report["primary"]["groups"]
    ]
    assert trial.tracked(pupils[0])["classroom"] == "Class 0"

    headers = {"cluster": "class"} if scheme == "class" else {"block": "block"}
    results = read_results(files["participants"], control="Control", headers=headers)
    [again] = msgspec.to_builtins(analyse(results.participants, Design("Control", scheme == "class")).effects)
    [effect] = report["primary"]["effects"]
    assert effect["df"] == (1 if scheme == "class" else 7)
    for name in ("estimate", "se", "p_randomisation"):
        assert effect[name] == pytest.approx(again[name])


def test_an_erased_student_is_still_counted_and_nothing_else_moves_the_report(administrator, teacher, classes, pupils):
    trial = finished(teacher, classes, pupils, "student")
    report = trial.get("/report")
    classes[0].enrolments.update(standing="archived")
    assert refusal(trial.import_scores(scores("pre", pupils[::-1]))) == (409, "study_wrong_phase")
    assert trial.get("/report") == report

    pseudonym = Participant.objects.get(student=pupils[2].user).pseudonym
    for pupil in (pupils[2], pupils[12]):
        assert erase(administrator, pupil.user).status_code == 204
    assert trial.get("/report")["flow"]["counts"] == report["flow"]["counts"] | {"withdrawn": 2, "analysed": 9}
    assert pseudonym not in str(Participant.objects.values_list("pseudonym")[::1])
    left = Participant.objects.filter(student=None).values_list("classroom", "consented_at", "left_at", "pre", "post")
    assert set(left) == {(None,) * 5}


def test_a_student_who_leaves_the_class_is_flagged_and_counted_as_missing(teacher, classroom, student, classmate):
    trial = Trial(teacher, classroom, **BY_MARK).join(student, classmate).reach("practice")
    teacher.post(f"/api/classes/{classroom.pk}/students/archive", {"students": [student.user.pk]})
    trial.reach("post_test")
    assert [trial.tracked(each)["enrolled"] for each in (student, classmate)] == [False, True]
    assert [bool(trial.participation(each)["post_test"]) for each in (student, classmate)] == [False, True]
    counts = trial.reach("ended").get("/report")["flow"]["counts"]
    assert (counts["allocated"], counts["withdrawn"], counts["missing"]) == (2, 0, 2)


def test_two_requests_at_once_draw_once_and_the_seed_repeats_the_draw(teacher, administrator, classes, pupils):
    trial = Trial(teacher, *classes).join(*pupils).reach("allocation")

    def draw(client):
        try:
            return client.post(f"{trial.url}/advance", {"to": "practice"}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(draw, (teacher, administrator))) == [200, 409]
    groups = dict(Participant.objects.values_list("pseudonym", "arm__name"))
    seats = allocate(list(groups), ["Control", "Feedback"], seed=trial.get()["allocation"]["seed"])
    assert {unit: seat.group for unit, seat in seats.items()} == groups
    with pytest.raises(IntegrityError):
        Allocation.objects.create(study_id=trial.id, seed=1, by_class=False)


def test_existing_classes_are_not_called_randomised(teacher, classes, pupils):
    arms = [arm | {"classrooms": [each.pk for each in classes[at::2]]} for at, arm in enumerate(ARMS)]
    trial = Trial(teacher, *classes, scheme="existing", arms=arms).join(*pupils).reach("scoring")
    assert refusal(trial.advance("ended")) == (409, "study_no_scores")
    for test in ("pre", "post"):
        trial.import_scores(scores(test, pupils))
    report = trial.reach("ended").get("/report")
    assert trial.get()["allocation"]["seed"] is report["primary"]["effects"][0]["p_randomisation"] is None
    assert [arm["counts"]["allocated"] for arm in report["flow"]["arms"]] == [6, 7]


def test_a_minor_needs_a_guardian_and_nobody_overrules_a_refusal(teacher, classroom, student, classmate):
    trial = Trial(teacher, classroom, minors=True)
    assert refusal(trial.answer(student, "consent")) == (409, "study_guardian_needed")
    with pytest.raises(IntegrityError):
        Participant.objects.update(consent="given", consented_at="2030-01-01T00:00Z")
    assert trial.answer(classmate, "withdraw").json()["consent"] == "declined"
    given, refused = (
        teacher.post(f"{trial.url}/students/{each.user.pk}/consent", {"guardian": "A Guardian"})
        for each in (student, classmate)
    )
    assert given.json()["flow"]["counts"]["consented"] == 1
    assert refusal(refused) == (409, "study_student_refused")
    assert refusal(trial.advance("pre_test")) == (409, "study_too_few_consents")

    teacher.put(f"{trial.url}/students/{classmate.user.pk}/minor", {"minor": False})
    trial.join(classmate)
    teacher.put(f"{trial.url}/students/{classmate.user.pk}/minor", {"minor": True})
    assert trial.tracked(classmate)["consent"] == "invited"


def test_a_design_is_checked_then_frozen(teacher, other_teacher, classroom):
    sung = by_score(teacher)
    for code, terms in {
        "study_blocks_need_scores": BY_MARK | {"scheme": "blocked"},
        "study_not_automatic": BY_MARK | {"outcome": "score"},
        "study_not_markable": BY_MARK | {"test": {"kind": "listening"}},
        "study_indicator_unknown": sung | {"outcome": "indicator", "indicator": "charm"},
        "study_test_needed": {"outcome": "score"},
        "study_too_few_classes": {"scheme": "class"},
        "study_existing_groups": {"scheme": "existing"},
        "study_group_names": {"arms": ARMS[:1] * 2},
        "invalid": {"arms": ARMS[:1]},
    }.items():
        assert refusal(design(teacher, classroom, **terms)) == (400, code)
    assert refusal(design(other_teacher, classroom)) == (404, "study_class_not_found")

    url = f"/api/studies/{design(teacher, classroom, **sung).json()['id']}"
    power = teacher.get(f"{url}/power", {"units": 8, "effect_size": 0.8}).json()["estimate"]
    assert (round(power["power_without_pretest"], 2), round(power["smallest_p_randomisation"], 3)) == (0.16, 0.029)
    form = {"title": "T", "information": "I", "subject": "dance", "classrooms": [classroom.pk], "arms": ARMS}
    form |= BY_MARK | {"scheme": "student"}
    assert teacher.put(url, form).json()["test"]["kind"] == Assignment.objects.get().kind == "rubric"
    assert refusal(teacher.post(f"{url}/advance", {"to": "pre_test"})) == (409, "study_wrong_phase")
    teacher.post(f"{url}/advance", {"to": "consent"})
    assert refusal(teacher.put(url, form)) == refusal(teacher.delete(url)) == (409, "study_wrong_phase")
    assert refusal(teacher.get(f"{url}/report")) == refusal(teacher.get(f"{url}/file/csv")) == (409, "study_not_ended")


def test_both_tests_are_scored_again_when_the_model_has_changed(teacher, classroom, student, classmate):
    terms = by_score(teacher) | {"outcome": "indicator", "indicator": "pitch"}
    trial = Trial(teacher, classroom, **terms).join(student, classmate).reach("pre_test")
    pre = trial.sit(student, "pre_test")
    run_jobs()
    pre.refresh_from_db()
    Take.objects.update(assessment=pre.assessment | {"method_version": "0"}, indicators={"pitch": 0.1})
    trial.reach("post_test").sit(student, "post_test")
    assert [trial.tracked(classmate)[test] for test in ("pre_test", "post_test")] == ["missing", "awaited"]
    assert refusal(trial.reach("scoring").advance("ended")) == (409, "study_still_scoring")
    run_jobs()
    assert refusal(trial.advance("ended")) == (409, "study_still_scoring")
    run_jobs()
    report = trial.reach("ended").get("/report")

    assert trial.get()["scored_by"] == f"{pre.assessment['method']} {pre.assessment['method_version']}"
    [line] = [line for arm in report["arms"] for line in arm["lines"]]
    assert line["pre"] == line["post"] == pytest.approx(100 * pre.indicators["pitch"])
    assert report["primary"]["reason"]["code"] == "study_too_few"
    assert report["secondary"].keys() == pre.indicators.keys() - {"pitch"}
    Take.objects.update(indicators={})
    assert trial.get("/report") == report


def test_blocks_can_be_drawn_when_the_pre_tests_differ_in_method_even_after_rescoring(
    teacher, classroom, student, classmate
):
    trial = Trial(teacher, classroom, scheme="blocked", **by_score(teacher)).join(student, classmate).reach("pre_test")
    tapped, _ = (trial.sit(each, "pre_test") for each in (student, classmate))

    def draw():
        run_jobs()
        tapped.refresh_from_db()
        Take.objects.filter(pk=tapped.pk).update(assessment=tapped.assessment | {"method": "taps"})
        return trial.advance("practice").status_code

    trial.reach("allocation")
    assert [draw(), draw()] == [409, 200]


def test_imported_scores_are_read_as_typed_or_refused_by_row(teacher, classroom, student, classmate):
    trial = Trial(teacher, classroom).join(student, classmate).reach("pre_test")
    unknown = trial.import_scores("number,pre\nstudent,5\n2031007,6").json()["error"]
    assert (unknown["code"], unknown["params"]) == ("scores_student_unknown", {"row": 3, "number": "2031007"})
    for code, text in {
        "scores_student_twice": "number,pre\nstudent,5\nStudent,6",
        "scores_too_early": "number,post\nstudent,5",
        "scores_columns_unknown": "number,score\nstudent,5",
    }.items():
        assert refusal(trial.import_scores(text))[1] == code
    assert not Participant.objects.exclude(pre=None).exists()
    typed = "期中成绩\n学号;姓名;前测;后测\nSTUDENT;甲;72,5;\nclassmate;乙;缺考;\n平均;;72,5;\n".encode("gb18030")
    assert trial.import_scores(typed).json()["students"] == 2
    assert dict(Participant.objects.values_list("student__username", "pre")) == {"student": 72.5, "classmate": None}


def test_a_score_sheet_takes_the_titles_and_headers_that_the_command_takes():
    for top in ("Pre-test;;\nnumber;Pre-test (%);After", "前测成绩\n学号;前测得分;后测得分", "sep=;\nnumber;pre;post"):
        [row] = read_score_sheet(f"{top}\n2031001;72,5;80\n".encode())
        assert row == ScoreRow(row.row, "2031001", {"pre": 72.5, "post": 80})


def test_a_draft_has_the_power_that_it_will_have_once_saved(teacher, other_teacher, classroom):
    draft = {"classrooms": [classroom.pk], "scheme": "blocked", "effect_size": 0.8}
    saved = design(teacher, classroom, scheme="blocked", effect_size=0.8).json()["id"]
    power = teacher.get("/api/studies/power", draft).json()
    assert (power, power["plan"]["units"]) == (teacher.get(f"/api/studies/{saved}/power").json(), 2)
    assert teacher.get("/api/studies/power", draft | {"scheme": "existing"}).json()["plan"]["class_size"] == 2
    assert other_teacher.get("/api/studies/power", draft).json()["plan"]["units"] == 0


def test_outcomes_leave_out_what_only_an_eye_can_judge(teacher):
    kinds = teacher.get("/api/studies/outcomes").json()["kinds"]
    assert kinds["rubric"] == {"subject": None, "automatic": False, "markable": True, "indicators": []}
    assert {"tuo", "posture"} & set(kinds["guzheng"]["indicators"]) == {"tuo"}
