import io
import re
from datetime import datetime
from functools import cache
from pathlib import Path

import mido
import pytest

from apps.library.models import Version
from mused_engine.guzheng.indicators import CATALOGUE
from mused_engine.guzheng.synthetic import play
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from tests.apps.school import assign, practise, standing, submit, uploaded
from tests.apps.steps import import_files, refusal, run_jobs
from tests.apps.test_personal_data import download, table
from tests.synth import wav_bytes

HEAD = "B: Study\nI: guzheng\nD: D\nP: 2/4\nJ: 100\nQ: "
UNSIGNED = HEAD + "5, 5 | 3 5 | 6, 6 | 3 5 | 2 5 | 3 2 | 1 - ||"
SEEN = {"finger_use": 0.5, "posture": 1}


def set_piece(teacher, classroom, jianpu=UNSIGNED, **terms):
    version = teacher.post("/api/pieces", {"jianpu": jianpu}).json()["versions"][0]["id"]
    return assign(teacher, classroom, kind="guzheng", version=version, **terms)


@pytest.fixture
def assignment(teacher, classroom):
    return set_piece(teacher, classroom).json()


@cache
def played():
    """The 6 in bar 3 is a string too high, and the string of 5 is flat."""
    return wav_bytes(play(passage_of(read_jianpu_score(UNSIGNED).score), wrong={5: 3}, detuned_cents={8: -45}))


def watch(teacher, work, watched=SEEN):
    return teacher.put(f"/api/work/{work['id']}/watched", {"take": work["take"], "watched": watched})


@pytest.fixture
def work(student, assignment):
    submit(student, assignment, played())
    return standing(student, assignment)["work"]


def test_a_take_is_assessed_with_strokes_that_nobody_wrote(student, assignment):
    assessment = practise(student, assignment, played())["assessment"]
    assert [note["id"] for note in assessment["notes"] if note["verdict"] != "correct"] == ["0.0.5"]
    assert [(remark["code"], remark["params"]["string"]) for remark in assessment["remarks"]] == [
        ("guzheng_string_flat", 8)
    ]
    assert assessment["indicators"]["tuo"] < assessment["indicators"]["gou"] == 1


@pytest.mark.parametrize(("typed", "stored"), [(None, "D"), ("降B", "Bb")])
def test_the_tuning_is_stored_for_the_student_and_no_line_is_picked_out(teacher, classroom, typed, stored):
    assignment = set_piece(teacher, classroom, options={"tuning": typed}, line=0).json()
    assert (assignment["options"], assignment["line"]) == ({"tuning": stored, "tolerance_cents": 50}, None)


def test_the_tuning_chosen_in_the_fingering_editor_is_the_default(teacher, classroom):
    piece = teacher.post("/api/pieces", {"jianpu": UNSIGNED}).json()
    draft = f"/api/fingerings/{teacher.post('/api/fingerings', {'piece': piece['id']}).json()['id']}"
    teacher.post(f"{draft}/changes", {"version": piece["versions"][0]["id"], "locks": {}, "key": "G"})
    run_jobs()
    teacher.post(f"{draft}/save", {"as_copy": False})
    version = Version.objects.get(number=2).pk
    assert assign(teacher, classroom, kind="guzheng", version=version).json()["options"]["tuning"] == "G"


def track_for_each_hand():
    midi, file = mido.MidiFile(ticks_per_beat=4), io.BytesIO()
    for channel, (ticks, pitches) in enumerate([(4, [74, 76, 78, 81, 78, 76, 74, 69]), (8, [50, 57, 54, 45])]):
        track = midi.add_track()
        track.append(mido.Message("program_change", channel=channel, program=107))
        for pitch in pitches:
            track.append(mido.Message("note_on", channel=channel, note=pitch))
            track.append(mido.Message("note_off", channel=channel, note=pitch, time=ticks))
    midi.save(file=file)
    return file.getvalue()


def test_a_midi_file_with_a_track_for_each_hand_is_assessed_on_both(teacher, student, classroom):
    import_files(teacher, {"hands.mid": track_for_each_hand()})
    version = Version.objects.get()
    parts = teacher.get("/api/assignments/parts", {"version": version.pk}).json()["parts"]
    assert [part["other_hands"] for part in parts] == [{"guzheng": 1}, {"guzheng": 0}]

    assignment = assign(teacher, classroom, kind="guzheng", version=version.pk).json()
    take = wav_bytes(play(passage_of(version.score, other_hand=1)))
    assessment = practise(student, assignment, take)["assessment"]
    assert sorted(note["id"][0] for note in assessment["notes"]) == ["0"] * 8 + ["1"] * 4
    assert (assignment["other_hand"], assessment["extra_notes"]) == (1, 0)
    assert (
        teacher.patch(f"/api/assignments/{assignment['id']}", {"kind": "rubric", "options": {}}).json()["other_hand"]
        is None
    )


def test_a_note_beyond_the_strings_is_refused_with_its_bar_unless_the_passage_ends_before_it(teacher, classroom):
    too_low = HEAD + "1 2 | 3 5 | 5,,, - ||"
    response = set_piece(teacher, classroom, too_low)
    assert refusal(response) == (400, "note_below_guzheng")
    assert response.json()["error"]["params"] == {"bar": 3, "tuning": "D"}
    assert set_piece(teacher, classroom, too_low, last_bar=2).status_code == 201
    assert refusal(set_piece(teacher, classroom, options={"tuning": "H"})) == (400, "unknown_tuning")


def test_what_the_teacher_saw_is_logged_once_and_shown_even_when_feedback_is_withheld(student, teacher, work):
    assert [watch(teacher, work).json()["watched"] for _ in range(2)] == [SEEN, SEEN]
    [entry] = teacher.get(f"/api/work/{work['id']}/log").json()
    assert (entry["action"], entry["details"]["after"]) == ("watched_changed", SEEN)

    def sources():
        return {row["source"] for row in table(download(student)["indicators.csv"])}

    assert sources() == {"automatic", "teacher"}
    teacher.put(f"/api/feedback-policies/{student.user.pk}", {"withheld": True})
    own = student.get(f"/api/work/{work['id']}").json()
    [progress] = student.get("/api/progress").json()["entries"]
    assert (own["watched"], own["takes"][0]["assessment"]) == (SEEN, None)
    assert (progress["watched"], progress["indicators"], sources()) == (SEEN, {}, {"teacher"})
    assert datetime.fromisoformat(progress["submitted_at"]) == datetime.fromisoformat(own["takes"][0]["submitted_at"])


def test_only_shares_of_watched_indicators_for_the_take_that_was_seen_are_accepted(student, teacher, assignment, work):
    assert refusal(watch(teacher, work, {"pitch": 1})) == (400, "indicator_not_watched")
    assert watch(teacher, work, {"posture": 75}).status_code == 400
    submit(student, assignment, played())
    assert refusal(watch(teacher, work)) == (409, "take_changed")


def test_what_was_seen_in_somebody_elses_video_goes_with_it(student, teacher, assignment):
    form = {"assignment": assignment["id"], "recording": uploaded(teacher, played()), "student": student.user.pk}
    take = teacher.post("/api/takes", form).json()
    assert watch(teacher, standing(student, assignment)["work"]).status_code == 200
    teacher.delete(f"/api/takes/{take['id']}")
    assert standing(student, assignment)["work"]["watched"] == {}


def test_the_pages_group_the_indicators_as_the_catalogue_does():
    source = (Path(__file__).parents[2] / "frontend/src/guzheng/exercise/groups.ts").read_text(encoding="utf-8")
    lists = re.findall(r"(\w+): \[(.*?)\]", source, re.DOTALL)
    listed = [(group, name) for group, names in lists for name in re.findall(r"\w+", names)]
    assert listed == [(indicator.group, indicator.name) for indicator in CATALOGUE]
