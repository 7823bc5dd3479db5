"""Conditions and blind marking, tried on every GET route there is, so that a new route is tried too."""

import pytest
from django.urls import get_resolver

from apps.exercises.feedback import sees_automatic_feedback
from apps.exercises.kinds import KINDS, SUBJECTS
from apps.exercises.models import Assignment, Take, Work
from apps.studies.models.experiments import Participant
from tests.apps.school import assign, classroom_of, practise, standing
from tests.apps.steps import refusal, run_jobs
from tests.apps.study_steps import ARMS, Trial, by_score, waiting_for_marks
from tests.apps.test_every_route import attempt, routes, things  # noqa: F401
from tests.apps.test_personal_data import download

SCORE, SHARE, REMARK = 91.7, 0.43219, "planted_remark"
MARKERS = [f"{before}{SCORE}".encode() for before in ":,"] + [str(SHARE).encode(), REMARK.encode(), b'"verdict"']
BOTH_WITHHELD = [arm | {"feedback_shown": False} for arm in ARMS]


def walk(client, things, **ids):  # noqa: F811
    """The body of each GET route's answer, but for sound and other streams. With `ids`, only of those resources."""
    known, *rest = things
    paths = [path for method, path in routes(get_resolver().url_patterns) if method == "GET" and path != "schema"]
    if ids:
        paths = [path for path in paths if path.split("/")[0] in ids and "{pk}" in path]
    responses = {path: attempt(client, "GET", path, (known | ids, *rest)) for path in paths}
    return {path: response.content for path, response in responses.items() if not response.streaming}


def holding(markers, bodies):
    return {name for name, body in bodies.items() if any(marker in body for marker in markers)}


def test_every_kind_with_automatic_feedback_belongs_to_a_subject():
    assert [kind.name for kind in KINDS.values() if kind.assess and kind.subject not in SUBJECTS] == []


def test_a_control_student_reaches_no_automatic_feedback_until_the_study_ends(things, teacher, student, classmate):  # noqa: F811
    teacher.post(f"/api/studies/{things[0]['studies']}/abandon")
    sung = Take.objects.get(pk=things[0]["takes"])
    classroom = sung.assignment.classroom
    alone, rest = (classroom.groups.create(name=name) for name in ("Control", "Rest"))
    for group, client in ((alone, student), (rest, classmate)):
        group.members.add(classroom.enrolments.get(student=client.user))
    arms = [arm | {"groups": [group.pk]} for arm, group in zip(ARMS, (alone, rest), strict=True)]
    trials = [
        Trial(teacher, classroom, title=subject, subject=subject, scheme="existing", arms=arms).join(student, classmate)
        for subject in SUBJECTS
    ]
    for trial in trials:
        trial.reach("scoring").import_scores("number,pre,post\nstudent,1,2")
    for kind in KINDS.values():
        if kind.assess:
            terms = {"classroom": classroom, "kind": kind.name, "version": sung.assignment.version}
            options = Assignment.objects.filter(kind=kind.name).values_list("options", flat=True).first()
            assignment = Assignment.objects.create(**terms, options=options or {})
            take = assignment.takes.create(student=student.user, answer={}, submitted_at=sung.submitted_at)
            assignment.work.create(student=student.user, take=take, stage="to_mark")
    planted = {
        "score": SCORE,
        "indicators": {"pitch": SHARE},
        "remarks": [{"code": REMARK, "message": "", "params": {}}],
    }
    assessed = student.user.takes.filter(assignment__blind=False)
    assessed.update(assessment=sung.assessment | planted, auto_score=SCORE, indicators={"pitch": SHARE}, shown_at=None)

    def leaks():
        each_kind = student.user.work.filter(take__answer__isnull=False).values_list("take", "assignment", "pk")
        answers = [walk(student, things, takes=take, homework=set_as, work=work) for take, set_as, work in each_kind]
        answers += [walk(student, things), download(student)]
        return {name for bodies in answers for name in holding(MARKERS, bodies)}

    assert leaks() == set()
    assert not assessed.exclude(shown_at=None).exists()
    assert student.get("/api/me/feedback").json() == {"withheld": sorted(SUBJECTS)}
    for trial in trials:
        trial.reach("ended")
    assert leaks() >= {"takes", "takes/{pk}", "homework", "homework/{pk}", "work/{pk}", "progress", "takes.csv"}
    assert not assessed.filter(shown_at=None).exists()


def test_a_marker_learns_nothing_of_a_test_on_any_other_route(things, teacher):  # noqa: F811
    tests = list(Work.objects.filter(assignment__blind=True).select_related("take"))
    secrets = [str(each).encode() for work in tests for each in (work.pk, work.take_id, work.take.recording_id)]
    before = walk(teacher, things)
    assert holding([*secrets, b"Pre-test", b"Post-test"], before) == {"blind-work", "blind-work/{pk}"}
    work = tests[0]
    ids = {"takes": work.take_id, "recordings": work.take.recording_id, "assignments": work.assignment_id}
    probes = walk(teacher, things, **ids, work=work.pk, jobs=work.take.recording.job_id)
    assert holding([b"not_found"], probes) == probes.keys()

    for work in tests:
        assert teacher.put(f"/api/blind-work/{work.pk}/mark", {"mark": 37}).status_code == 200
    after = walk(teacher, things)
    after["studies/{pk}/tracking"] = after["studies/{pk}/tracking"].replace(b'marks":0', b'marks":4')
    assert {path for path in before if before[path] != after[path]} - {"session"} == {"blind-work", "blind-work/{pk}"}


def test_blind_marks_become_the_outcome(teacher, classroom, student, classmate):
    trial = waiting_for_marks(teacher, classroom, student, classmate)
    queue = teacher.get("/api/blind-work").json()["results"]
    assert [each["id"] for each in queue] == sorted(str(pk) for pk in Work.objects.values_list("pk", flat=True))
    assert len({str(each | {"id": 0, "url": 0}) for each in queue}) == 1, "Only their random ids tell them apart."
    assert "Content-Disposition" not in teacher.get(queue[0]["url"]).headers
    assert (
        refusal(student.post(f"/api/work/{student.user.work.first().pk}/comments", {"text": "Me"}))[1]
        == "test_is_blind"
    )

    assert refusal(trial.advance("ended")) == (409, "study_unmarked")
    for work in Work.objects.all():
        points = [3, 2] if "Pre-test" in work.assignment.title else [6, 2]
        teacher.put(f"/api/blind-work/{work.pk}/mark", {"rubric_points": points})
    arms = trial.reach("ended").get("/report")["arms"]
    assert [(line["pre"], line["post"]) for arm in arms for line in arm["lines"]] == [(50, 80)] * 2
    assert teacher.get("/api/blind-work").json()["results"] == []


def test_tests_are_sealed_for_every_group_and_beyond_a_teachers_reach(teacher, classroom, student, classmate, log_in):
    bystander = log_in("bystander", "student")
    classroom.enrolments.create(student=bystander.user)
    trial = Trial(teacher, classroom, **by_score(teacher)).join(student, classmate).reach("pre_test")
    take = trial.sit(student, "pre_test")
    run_jobs()
    assert bystander.get("/api/homework").json()["results"] == []
    assert student.get(f"/api/takes/{take.pk}").json()["assessment"] is None
    assert standing(student, {"id": take.assignment_id})["feedback_shown"] is False
    url = f"/api/assignments/{take.assignment_id}"
    assert teacher.patch(url, {"last_bar": 2}).status_code == teacher.delete(url).status_code == 404

    trial.reach("allocation")
    assert (
        refusal(student.post(f"/api/takes/{practise(student, {'id': take.assignment_id})['id']}/submit"))[1]
        == "too_late"
    )
    teacher.post(f"{trial.url}/abandon")
    assert student.get(f"/api/takes/{take.pk}").json()["assessment"]["score"] > 90


def test_tracking_records_what_was_shown_and_the_condition_keeps_to_its_subject(teacher, classroom, student, classmate):
    assignment = assign(teacher, classroom).json()
    for client in (student, classmate):
        teacher.put(f"/api/feedback-policies/{client.user.pk}", {"withheld": True, "subjects": ["singing", "dance"]})
    trial = Trial(teacher, classroom).join(student, classmate).reach("practice")
    control, treated = sorted((student, classmate), key=lambda client: trial.tracked(client)["arm"])
    for client in (control, treated):
        practise(client, assignment)
    Take.objects.create(assignment_id=assignment["id"], student=treated.user, answer={}, answering_s=3, assessment={})

    figures = [
        [trial.tracked(each)[name] for name in ("takes", "practice_s", "results_shown")] for each in (control, treated)
    ]
    assert figures == [[1, 7, 0], [2, 10, 1]]
    assert [sees_automatic_feedback(control.user, subject) for subject in ("singing", "guzheng")] == [False, True]
    override = teacher.put(f"/api/feedback-policies/{control.user.pk}", {"withheld": False})
    assert refusal(override) == (409, "feedback_set_by_study")
    assert len({str(each | {"student": 0}) for each in teacher.get("/api/feedback-policies").json()}) == 1
    teacher.post(f"{trial.url}/abandon")
    assert control.get("/api/me/feedback").json() == {"withheld": ["dance"]}


def test_a_marker_is_told_not_to_pass_on_the_automatic_score_but_not_whose_group_it_is(
    teacher, classroom, student, classmate
):
    assignment = assign(teacher, classroom).json()["id"]

    def in_study():
        forms = ({"assignment": assignment, "student": each.user.pk} for each in (student, classmate))
        return [teacher.post("/api/work", form).json()["in_study"] for form in forms]

    trial = Trial(teacher, classroom).join(student, classmate).reach("practice")
    assert in_study() == [True, True]
    teacher.post(f"{trial.url}/abandon")
    assert in_study() == [False, False]


@pytest.mark.parametrize("way_out", ["withdraw", "recorded", "abandon"])
def test_leaving_lifts_the_condition(teacher, classroom, student, classmate, way_out):
    trial = Trial(teacher, classroom, arms=BOTH_WITHHELD).join(student, classmate).reach("practice")
    assert not sees_automatic_feedback(student.user, "singing")
    if way_out == "withdraw":
        trial.answer(student, "withdraw")
    else:
        teacher.post(f"{trial.url}/" + ("abandon" if way_out == "abandon" else f"students/{student.user.pk}/withdraw"))
    assert sees_automatic_feedback(student.user, "singing")
    assert sees_automatic_feedback(classmate.user, "singing") == (way_out == "abandon")


def test_studies_share_a_student_only_if_their_conditions_cannot_conflict(
    teacher, other_teacher, classroom, student, classmate
):
    first = Trial(teacher, classroom, arms=BOTH_WITHHELD).join(student, classmate).reach("practice")
    theirs = classroom_of(other_teacher, student, classmate)
    assert refusal(Trial(other_teacher, theirs, title="Rival").answer(student, "consent")) == (409, "study_conflict")
    Trial(other_teacher, theirs, title="Strings", subject="guzheng").join(student)
    alike = Trial(other_teacher, theirs, title="Alike", arms=BOTH_WITHHELD).join(student, classmate).reach("practice")

    teacher.post(f"{first.url}/abandon")
    assert not sees_automatic_feedback(student.user, "singing")
    other_teacher.post(f"{alike.url}/abandon")
    assert sees_automatic_feedback(student.user, "singing")
    assert Participant.objects.filter(student=student.user, consent="given").count() == 3
