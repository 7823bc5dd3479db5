from functools import cache

import pytest

from apps.exercises.models import FeedbackPolicy
from apps.singing.choir.models import Mix, Stem
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing
from tests.apps.school import TUNE, assign, classroom_of, practise, standing, submit, uploaded
from tests.apps.steps import refusal, run_jobs, stored_files
from tests.synth import wav_bytes

DUET = """B: Duet
P: 2/4
J: 140
Q1"Soprano": 1 3 | 5 3 | 4 2 | 6 5 | 3 1 ||
C: 一二三四五六七八九十
Q2"Alto": 0 0 | 3 1 | 2 7, | 4 3 | 5, 1 ||
C: @@甲乙丙丁戊己庚辛"""


@cache
def sung(part, semitones=0, wrong=None):
    passage = passage_of(read_jianpu_score(DUET).score, part=part)
    return wav_bytes(sing(passage, semitones=semitones, wrong={} if wrong is None else {wrong: -2}))


def place(teacher, classroom, *placings):
    singers = [{"student": client.user.pk, "voice": voice} for client, voice in placings]
    return teacher.post(f"/api/classes/{classroom.pk}/voices", {"singers": singers})


@pytest.fixture
def duet(teacher, classroom, student, classmate):
    place(teacher, classroom, (student, "alto"), (classmate, "soprano"))
    version = teacher.post("/api/pieces", {"jianpu": DUET}).json()["versions"][0]["id"]
    return assign(teacher, classroom, kind="choir", version=version).json()


def change(teacher, assignment, **terms):
    return teacher.patch(f"/api/assignments/{assignment['id']}", terms)


def mix(teacher, assignment):
    teacher.post(f"/api/choir-work/{assignment['id']}/mix")
    run_jobs()
    return teacher.get(f"/api/choir-work/{assignment['id']}/mix").json()["mix"]


def hand_in(teacher, assignment, student, data):
    body = {"assignment": assignment["id"], "student": student.user.pk, "recording": uploaded(teacher, data)}
    return teacher.post("/api/takes", body)


def test_one_assignment_gives_each_singer_their_own_notes_and_words(duet, student, classmate):
    def own(client):
        homework = standing(client, duet)
        notes = client.get(f"/api/assignments/{duet['id']}/passage").json()["notes"]
        words = client.get(f"/api/choir-work/{duet['id']}/words").json()["syllables"]
        return homework["section"], homework["part"], notes[0]["pitch"], words[0]["text"]

    assert [own(student), own(classmate)] == [("alto", 1, 64, "甲"), ("soprano", 0, 60, "一")]


def test_a_take_keeps_its_part_when_its_singer_is_moved(duet, teacher, classroom, student):
    take = submit(student, duet, sung(1)).json()
    place(teacher, classroom, (student, "soprano"))
    change(teacher, duet, options={"tolerance_cents": 50, "voices": {"alto": {"part": 0}}})
    run_jobs()
    again = teacher.get(f"/api/takes/{take['id']}").json()
    assert (again["section"], again["part"], again["auto_score"] > 90) == ("alto", 1, True)
    assert practise(student, duet, sung(0))["section"] == "soprano"


def test_the_teacher_corrects_the_guess_but_only_to_a_line_that_exists(duet, teacher, student):
    change(teacher, duet, options={"voices": {"alto": {"part": 0}}})
    assert standing(student, duet)["part"] == 0
    assert refusal(change(teacher, duet, options={"voices": {"alto": {"part": 2}}})) == (400, "part_out_of_range")
    assert refusal(change(teacher, duet, options={"voices": {"viola": {"part": 0}}})) == (400, "options_invalid")


def test_practice_is_dealt_a_part_again_when_the_piece_changes(duet, teacher, student):
    take = practise(student, duet, sung(1))
    version = teacher.post("/api/pieces", {"jianpu": TUNE}).json()["versions"][0]["id"]
    change(teacher, duet, version=version, options={})
    run_jobs()
    again = student.get(f"/api/takes/{take['id']}").json()
    assert (again["part"], again["job"]["state"]) == (0, "done")


def test_a_singer_with_no_part_is_told_why_and_the_teacher_is_told_too(duet, teacher, classroom, student):
    place(teacher, classroom, (student, None))
    assert standing(student, duet)["no_part"]["code"] == "no_voice_part"
    assert refusal(hand_in(teacher, duet, student, sung(1))) == (409, "no_voice_part")
    assert not student.user.takes.exists()
    assert teacher.get(f"/api/choir-work/{duet['id']}/sections").json()["unplaced"] == 1


def test_a_section_that_rests_has_nothing_to_record(duet, teacher, student, classmate):
    change(teacher, duet, last_bar=1)
    assert standing(student, duet)["no_part"]["code"] == "voice_part_rests"
    assert standing(classmate, duet)["no_part"] is None


def test_a_section_that_rests_is_not_missing(duet, teacher, classroom, student, classmate):
    change(teacher, duet, last_bar=1, opens_at="2020-01-01T00:00", due_at="2020-01-02T00:00")
    book = teacher.get(f"/api/classes/{classroom.pk}/gradebook").json()
    assert {row["username"]: row["missing"] for row in book["students"]} == {"student": 0, "classmate": 1}
    assert student.get("/api/progress").json()["missing"] == 0
    assert teacher.get("/api/cohorts/dashboard").json()["tally"]["missing"] == 1
    listed = teacher.get(f"/api/assignments/{duet['id']}/students").json()
    assert [each["student"]["username"] for each in listed] == ["classmate"]


def test_only_students_of_the_class_are_placed(teacher, student, classmate):
    assert refusal(place(teacher, classroom_of(teacher, student), (classmate, "bass"))) == (409, "singer_not_in_class")


def test_the_homework_list_costs_the_same_for_more_choir_work(
    duet, teacher, classroom, student, django_assert_max_num_queries
):
    with django_assert_max_num_queries(99) as one:
        student.get("/api/homework")
    count = len(one)
    for _ in range(3):
        teacher.post(f"/api/assignments/{duet['id']}/copy", {"classroom": classroom.pk})
    with django_assert_max_num_queries(count):
        assert len(student.get("/api/homework").json()["results"]) == 4


def test_a_range_reaches_the_teacher_with_a_suggestion(teacher, classroom, student):
    found = student.put("/api/me/range", {"downward": [None] + [41.2] * 30, "upward": [61.8] * 30}).json()
    assert (found["range"]["lowest"], found["range"]["highest"], found["live_pitch"]) == (41, 62, True)
    other, own = teacher.get(f"/api/classes/{classroom.pk}/voices").json()["singers"]
    assert (own["range"], own["suited"][:2]) == ({"lowest": 41, "highest": 62}, ["bass_2", "bass"])
    assert (other["range"], other["suited"]) == (None, [])


def test_the_range_finder_shows_no_live_pitch_where_feedback_is_withheld(student):
    FeedbackPolicy.objects.create(student=student.user, subject="singing", withheld=True)
    assert student.get("/api/me/range").json() == {"range": None, "live_pitch": False}


def test_each_section_has_its_own_weak_bars(duet, teacher, student, classmate):
    submit(student, duet, sung(1, wrong=4))
    submit(classmate, duet, sung(0))
    sopranos, altos = teacher.get(f"/api/choir-work/{duet['id']}/sections").json()["sections"]
    assert [[bar["bar"] for bar in each["heat"]["bars"] if bar["wrong"]] for each in (sopranos, altos)] == [[], [4]]
    assert [(each["bar"], each["semitones"]) for each in altos["intervals"]] == [(4, 6)]
    assert [each["bar"] for each in altos["drift"]] == [2, 3, 4, 5]


def test_a_mix_has_a_stem_for_each_section_and_says_who_was_moved_or_left_out(
    duet, teacher, classroom, student, classmate, log_in
):
    lost = log_in("lost", "student")
    classroom.enrolments.create(student=lost.user)
    place(teacher, classroom, (lost, "tenor"))
    for client, data in ((classmate, sung(0)), (lost, sung(0, semitones=-6)), (student, sung(1, semitones=1))):
        submit(client, duet, data)
    made = mix(teacher, duet)
    assert sorted(stem["section"] for stem in made["stems"]) == ["", "alto", "soprano"]
    assert (made["key"], made["duration_s"]) == (1, pytest.approx(4.6, abs=0.2))
    fates = [(singer["left_out"], round(singer["moved_cents"] / 100)) for singer in made["singers"]]
    assert fates == [("", 1), ("far_key", 0), ("", 0)]
    submit(student, duet, sung(1))
    assert teacher.get(f"/api/choir-work/{duet['id']}/mix").json()["mix"]["newer_takes"] == 1


def test_a_mix_of_nothing_fails_with_a_reason(duet, teacher):
    assert mix(teacher, duet)["job"]["error"]["code"] == "mix_nothing_sung"


@pytest.mark.parametrize("way", ["withdrawn", "erased", "assignment deleted"])
def test_a_mix_goes_with_any_voice_in_it(duet, teacher, student, classmate, administrator, way):
    take = hand_in(teacher, duet, student, sung(1)).json()
    submit(classmate, duet, sung(0))
    assert len(mix(teacher, duet)["stems"]) == 3
    if way == "withdrawn":
        teacher.delete(f"/api/takes/{take['id']}")
    elif way == "erased":
        administrator.post(f"/api/users/{student.user.pk}/erase", {"username": "student"})
    else:
        teacher.delete(f"/api/assignments/{duet['id']}?with_work=true")
    assert not Mix.objects.exists()
    assert not [file for file in stored_files() if file.parent.name == "mixes"]


def test_a_take_withdrawn_during_the_mixing_leaves_no_stem(duet, teacher, student, monkeypatch):
    from apps.singing.choir import handlers

    take, encode = hand_in(teacher, duet, student, sung(1)).json(), handlers.playable_copy
    run_jobs()
    monkeypatch.setattr(
        handlers, "playable_copy", lambda audio: teacher.delete(f"/api/takes/{take['id']}") and encode(audio)
    )
    assert mix(teacher, duet) is None
    assert not Stem.objects.exists()
    assert not [file for file in stored_files() if file.parent.name == "mixes"]
