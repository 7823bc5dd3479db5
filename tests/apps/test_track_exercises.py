import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.dance.models import Track, Vocabulary
from apps.dance.vocabularies.ready_made import install_ready_made
from apps.exercises.models import Assignment, FeedbackPolicy, Take
from apps.exercises.services.blind import checked_pattern, set_tests
from tests.apps.school import RUBRIC, classroom_of, practise, standing, submit, uploaded
from tests.apps.steps import refusal, run_jobs
from tests.apps.tracks import NOTE, analysed, correct

CONFIRMED = {
    "beats_per_bar": 3,
    "emotion": "power",
    "sections": [{"start_s": 0, "label": "A"}, {"start_s": 8, "label": "B"}],
}
QUESTIONS = ["metre", "emotion", "sections"]
RIGHT = {"choices": {"metre": "3", "emotion": "power"}, "boundaries_s": [8.5]}
WRONG_METRE = RIGHT | {"choices": {"metre": "4", "emotion": "power"}}


@pytest.fixture
def track(teacher):
    url = analysed(teacher, shared=False)
    correct(teacher, url, **CONFIRMED)
    return url


def options_for(track, **more):
    return {"track": track.rpartition("/")[2], **more}


def set_quiz(teacher, classroom, track, questions=QUESTIONS, **terms):
    fixed = {"classroom": classroom.pk, "kind": "listening", "title": "Quiz"}
    return teacher.post("/api/assignments", fixed | {"options": options_for(track, questions=questions)} | terms)


def set_dance(teacher, classroom, track):
    terms = {"classroom": classroom.pk, "kind": "dance", "title": "Dance", "rubric": RUBRIC}
    return teacher.post("/api/assignments", terms | {"options": options_for(track)})


@pytest.fixture
def quiz(teacher, classroom, track):
    return set_quiz(teacher, classroom, track).json()


def send(student, quiz, answer, **more):
    return student.post("/api/takes", {"assignment": quiz["id"], "answer": answer, **more})


def answered(student, quiz, answer):
    take = send(student, quiz, answer).json()
    return scored(student, take)


def scored(student, take):
    run_jobs()
    return student.get(f"/api/takes/{take['id']}").json()


def paper(client, quiz):
    return client.get(f"/api/listening/{quiz['id']}").json()


def test_an_answer_is_submitted_scored_and_counted_once_however_often_it_is_sent(teacher, student, classmate, quiz):
    sending = {"id": uuid.uuid4(), "answering_s": 10**6}
    first, again = (send(student, quiz, WRONG_METRE, **sending).json() for _ in range(2))
    take = scored(student, first)
    assert (again["id"], take["answer"], take["auto_score"]) == (str(sending["id"]), WRONG_METRE, 66.7)
    progress = student.get("/api/progress").json()
    assert progress["entries"][0]["indicators"] == {"heard_metre": 0, "heard_emotion": 1, "heard_sections": 1}
    assert (progress["average"], progress["recorded_s"]) == (pytest.approx(66.7), 1200)
    assert teacher.get(f"/api/work/{standing(student, quiz)['work']['id']}").json()["takes"][0]["answer"] == WRONG_METRE
    assert refusal(send(student, quiz, RIGHT)) == (409, "no_answers_left")
    assert refusal(send(classmate, quiz, RIGHT, **sending)) == (409, "recording_in_use")
    assert refusal(student.delete(f"/api/takes/{take['id']}")) == (409, "take_submitted")
    assert Take.objects.count() == 1


def test_answers_that_cannot_be_stored_or_scored_are_refused_and_cost_no_attempt(student, quiz, assignment):
    for answer, code in [
        ({"choices": {"metre": "3\x00"}}, "answer_invalid"),
        ({"choices": {"\\\x00": "3"}}, "answer_invalid"),
        ({"boundaries_s": [-1]}, "answer_invalid"),
        ({"score": 100}, "answer_invalid"),
        ({"boundaries_s": [1.25] * 60_000}, "answer_too_large"),
    ]:
        assert refusal(send(student, quiz, answer)) == (400, code)
    assert refusal(send(student, quiz, RIGHT, recording=uploaded(student, b"x"))) == (400, "take_needs_answer")
    assert refusal(send(student, assignment, RIGHT)) == (400, "take_needs_recording")
    assert answered(student, quiz, {"choices": {"metre": "\\u0000"}})["auto_score"] == 0


def test_a_student_hears_the_track_and_sees_the_key_only_after_the_last_attempt(
    teacher, student, classmate, other_teacher, classroom, track
):
    quiz = set_quiz(teacher, classroom, track, max_attempts=2).json()
    before = paper(student, quiz)
    assert [question["id"] for question in before["questions"]] == QUESTIONS
    assert student.get(before["recording"]["url"]).status_code == 200
    assert other_teacher.get(before["recording"]["url"]).status_code == 404
    assert [student.get(track + part).status_code for part in ("", "/waveform", "/tags", "/questions")] == [
        404,
        404,
        403,
        403,
    ]
    answered(student, quiz, WRONG_METRE)
    assert paper(student, quiz) == before
    assert before["key"] is None
    assert answered(student, quiz, RIGHT)["auto_score"] == 100
    key = {"choices": RIGHT["choices"], "boundaries_s": [8], "window_s": 1.6}
    assert paper(student, quiz)["key"] == paper(teacher, quiz)["key"] == key

    now = timezone.now()
    Assignment.objects.update(opens_at=now - timedelta(2), due_at=now - timedelta(1), accepts_late=False)
    assert refusal(send(classmate, quiz, RIGHT)) == (409, "too_late")
    assert paper(classmate, quiz)["key"] is None


def test_neither_a_dance_nor_an_earlier_quiz_gives_away_an_open_one(teacher, student, classroom, track, quiz):
    answered(student, quiz, RIGHT)
    set_dance(teacher, classroom, track)
    second = set_quiz(teacher, classroom, track).json()
    assert (student.get(track).status_code, paper(student, quiz)["key"]) == (404, None)
    answered(student, second, RIGHT)
    assert student.get(track).status_code == 200
    assert paper(student, quiz)["key"]


def test_a_student_without_feedback_sees_their_answer_and_no_score_or_key(teacher, student, quiz):
    FeedbackPolicy.objects.create(student=student.user, subject="dance", withheld=True, by_study=True)
    take = answered(student, quiz, RIGHT)
    assert (take["answer"], take["auto_score"], take["assessment"], paper(student, quiz)["key"]) == (
        RIGHT,
        None,
        None,
        None,
    )
    assert scored(teacher, take)["auto_score"] == 100
    assert Take.objects.get().shown_at is None


def test_a_studys_test_is_sealed_and_keeps_its_track(teacher, student, classmate, classroom, track):
    terms = {"kind": "listening", "title": "Test", "options": options_for(track, questions=QUESTIONS)}
    pattern = checked_pattern(teacher=teacher.user, classroom=classroom, **terms)
    pattern.save()
    test = {"id": set_tests(pattern, {student.user.pk: classroom.pk}, title="Pre")[student.user.pk].pk}
    sound = paper(student, test)["recording"]["url"]
    assert [client.get(sound).status_code for client in (student, classmate)] == [200, 404]
    assert (answered(student, test, RIGHT)["auto_score"], paper(student, test)["key"]) == (None, None)
    assert Take.objects.get().auto_score == 100
    assert refusal(teacher.delete(track)) == (409, "piece_in_use")


def test_only_a_confirmed_answer_on_a_track_that_the_teacher_sees_can_be_asked(
    teacher, other_teacher, classroom, track
):
    offered = teacher.get(f"{track}/questions").json()
    assert offered["key"]["choices"] == RIGHT["choices"]
    for questions, code in [
        (["mode"], "question_unconfirmed"),
        (["tag:x"], "question_unconfirmed"),
        ([], "listening_needs_questions"),
    ]:
        assert refusal(set_quiz(teacher, classroom, track, questions)) == (400, code)
    assert refusal(set_quiz(teacher, classroom, track, options={})) == (400, "assignment_needs_track")
    assert refusal(set_dance(other_teacher, classroom_of(other_teacher), track)) == (404, "attachment_not_found")
    Track.objects.update(duration_s=None)
    assert refusal(set_dance(teacher, classroom, track)) == (409, "track_not_analysed")


def test_answers_are_scored_again_when_the_teacher_changes_theirs(teacher, student, classroom, track):
    install_ready_made()
    instruments = Vocabulary.objects.get(ready_made="instrument")
    pipa, erhu = (instruments.labels.get(name=name).pk for name in ("Pipa", "Erhu"))
    tag, question = f"{track}/tags/{instruments.pk}", f"tag:{instruments.pk}"
    teacher.put(tag, {"label": pipa})
    quiz = set_quiz(teacher, classroom, track, ["metre", question]).json()
    take = answered(student, quiz, {"choices": {"metre": "4", question: str(erhu)}})
    assert take["assessment"]["indicators"] == {"heard_metre": 0, "heard_instrument": 0}
    correct(teacher, track, 1, **CONFIRMED, notes=[NOTE])
    assert scored(student, take)["job"]["id"] == take["job"]["id"]
    teacher.put(tag, {"label": erhu})
    assert scored(student, take)["auto_score"] == 50
    correct(teacher, track, 2, beats_per_bar=4)
    assert scored(student, take)["auto_score"] == 100
    correct(teacher, track, 3)
    assert scored(student, take)["assessment"]["indicators"] == {"heard_instrument": 1}
    teacher.delete(f"/api/labels/{erhu}")
    assert scored(student, take)["assessment"]["doubt"]["code"] == "listening_unconfirmed"
    assert teacher.patch(f"/api/assignments/{quiz['id']}", {"title": "Still editable"}).status_code == 200


def test_once_answered_a_question_can_go_but_none_come_and_the_track_stays(teacher, student, track, quiz):
    def ask(on, questions):
        return teacher.patch(f"/api/assignments/{quiz['id']}", {"options": options_for(on, questions=questions)})

    take = answered(student, quiz, WRONG_METRE)
    assert ask(track, ["emotion"]).status_code == 200
    assert scored(student, take)["auto_score"] == 100
    assert refusal(ask(track, QUESTIONS)) == (409, "listening_has_answers")
    assert refusal(ask(analysed(teacher), ["emotion"])) == (409, "assignment_has_work")


def test_work_that_has_recordings_cannot_become_a_quiz(teacher, student, classroom, track):
    dance = set_dance(teacher, classroom, track).json()
    practise(student, dance, b"film")
    changes = {"kind": "listening", "options": options_for(track, questions=QUESTIONS)}
    assert refusal(teacher.patch(f"/api/assignments/{dance['id']}", changes)) == (409, "assignment_has_recordings")


def test_a_dance_opens_its_track_to_its_class_alone_and_is_marked_by_rubric(
    teacher, other_teacher, student, classmate, track
):
    classroom = classroom_of(teacher, student)
    classroom.teachers.add(other_teacher.user)
    unset = analysed(teacher)
    dance = set_dance(teacher, classroom, track).json()
    assert len(student.get(track).json()["analysis"]["chart"]["eights"]) > 1
    assert [classmate.get(track).status_code, student.get(unset).status_code] == [404, 404]
    assert student.get("/api/tracks").status_code == correct(student, track, 1).status_code == 403

    take = submit(student, dance, b"film").json()
    work = f"/api/work/{standing(student, dance)['work']['id']}"
    teacher.put(f"{work}/watched", {"take": take["id"], "watched": {"musicality": 0.75}})
    assert teacher.put(f"{work}/mark", {"take": take["id"], "rubric_points": [5, 3]}).json()["mark"] == 80
    assert student.get("/api/progress").json()["entries"][0]["watched"] == {"musicality": 0.75}

    theirs = classroom_of(other_teacher, classmate)
    copy = other_teacher.post(f"/api/assignments/{dance['id']}/copy", {"classroom": theirs.pk}).json()
    assert classmate.get(track).status_code == 200
    teacher.delete(f"/api/assignments/{dance['id']}?with_work=true")
    assert (student.get(track).status_code, refusal(teacher.delete(track))) == (404, (409, "piece_in_use"))
    other_teacher.delete(f"/api/assignments/{copy['id']}")
    assert teacher.delete(track).status_code == 204
