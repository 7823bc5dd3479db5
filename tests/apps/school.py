"""A small class with one sung assignment, made through the API wherever a test could care."""

from functools import cache

from django.core.files.base import ContentFile

from apps.classrooms.models import Classroom
from apps.jobs.models import Job, State
from apps.recordings.models import Recording
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing
from tests.apps.steps import run_jobs
from tests.synth import wav_bytes

TUNE = "B: Study\nP: 2/4\nJ: 120\nQ: 1 3 | 5 3 | 4 2 | 6 5 | 3 1 | 2 7, | 1 - ||"
RUBRIC = [{"name": "Tone", "points": 6}, {"name": "Words", "points": 4}]


def classroom_of(teacher, *students, name="Choir"):
    classroom = Classroom.objects.create(name=name)
    classroom.teachers.add(teacher.user)
    for student in students:
        classroom.enrolments.create(student=student.user)
    return classroom


def assign(teacher, classroom, **terms):
    """The response to setting a private piece as work."""
    version = teacher.post("/api/pieces", {"jianpu": TUNE}).json()["versions"][0]["id"]
    defaults = {"classroom": classroom.pk, "kind": "singing", "title": "Study", "version": version, "rubric": RUBRIC}
    return teacher.post("/api/assignments", defaults | terms)


@cache
def sung(wrong_note=None):
    wrong = {} if wrong_note is None else {wrong_note: 3}
    return wav_bytes(sing(passage_of(read_jianpu_score(TUNE).score), wrong=wrong, semitones=-4))


def uploaded(client, data=None):
    """A recording as a finished upload leaves it."""
    job = Job.objects.create(kind="done", lane="quick", priority=0, state=State.DONE, owner=client.user)
    recording = Recording(owner=client.user, job=job, content_type="audio/mp4", duration_s=7)
    for file in (recording.original, recording.playable):
        file.save(f"{recording.pk}-{file.field.name}", ContentFile(data or sung()), save=False)
    recording.save()
    return str(recording.pk)


def practise(student, assignment, data=None):
    take = student.post("/api/takes", {"assignment": assignment["id"], "recording": uploaded(student, data)}).json()
    run_jobs()
    return student.get(f"/api/takes/{take['id']}").json()


def submit(student, assignment, data=None):
    return student.post(f"/api/takes/{practise(student, assignment, data)['id']}/submit")


def standing(student, assignment):
    return student.get(f"/api/homework/{assignment['id']}").json()
