from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from apps.accounts.models import LogEntry, School
from apps.exercises.models import Assignment, Take, Work
from apps.humming.corpus.selectors import teachable_searches
from apps.humming.corpus.services import set_agreement
from apps.humming.models import Search
from apps.jobs.models import Job, State
from apps.jobs.signals import chores_due
from apps.library.models import Piece
from apps.recordings.models import Recording
from apps.singing.choir.models import Mix
from apps.studies.models.experiments import Phase, Study
from tests.apps.school import assign, practise, standing, submit, sung, uploaded
from tests.apps.steps import refusal, run_jobs, stored_files, upload
from tests.apps.study_steps import waiting_for_marks


def long_ago():
    return timezone.now() - timedelta(days=100)


def grow_old():
    Recording.objects.update(created_at=long_ago(), size_bytes=1000)
    Take.objects.exclude(submitted_at=None).update(submitted_at=long_ago())
    Work.objects.exclude(marked_at=None).update(marked_at=long_ago())


def clear_away(days=90):
    """Gives the number of recordings that have been removed."""
    School.objects.update_or_create(pk=1, defaults={"retention_days": days})
    chores_due.send(Job)
    run_jobs()
    return Recording.objects.exclude(removed_at=None).count()


def mark(teacher, student, take):
    teacher.put(f"/api/work/{student.user.work.get().pk}/mark", {"take": take["id"], "mark": 77})


@pytest.fixture
def unscored(teacher, classroom):
    """An assignment whose takes need no assessing, which is quicker."""
    return assign(teacher, classroom, kind="rubric").json()


def test_sound_goes_as_foreseen_while_the_mark_and_the_assessment_stay(administrator, teacher, student, assignment):
    take = submit(student, assignment).json()
    mark(teacher, student, take)
    grow_old()
    assert administrator.get("/api/school").json()["retention_days"] is None
    assert clear_away(None) == clear_away(101) == 0
    foreseen = administrator.get("/api/school/removal?days=90").json()
    assert foreseen == {"recordings": 1, "size_bytes": 1000, "virtual_choirs": 0}

    assert clear_away(90) == 1
    after = student.get(f"/api/takes/{take['id']}").json()
    assert (after["assessment"], standing(student, assignment)["work"]["mark"]) == (take["assessment"], 77)
    assert (after["recording"]["url"], bool(after["recording"]["removed_at"])) == (None, True)
    assert student.get(take["recording"]["url"]).status_code == 404
    assert (stored_files(), student.get("/api/me/storage").json()["used_bytes"]) == ([], 0)

    assert (
        teacher.patch(f"/api/assignments/{assignment['id']}", {"options": {"tolerance_cents": 30}}).status_code == 200
    )
    assert Take.objects.get().auto_score == take["auto_score"]


def test_change_is_logged_and_leaves_the_other_settings(administrator):
    assert refusal(administrator.put("/api/school", {"retention_days": 3})) == (400, "invalid")
    changed = administrator.put("/api/school", {"retention_days": 365}).json()
    assert changed == {"time_zone": "UTC", "student_quota_bytes": 20 * 2**30, "retention_days": 365}
    entry = LogEntry.objects.get(action="school_changed", actor=administrator.user)
    assert entry.details == {"setting": "retention_days", "before": None, "after": 365}


def test_work_stays_until_it_has_been_marked_for_as_long(teacher, student, unscored):
    take = submit(student, unscored).json()
    grow_old()
    assert clear_away() == 0
    mark(teacher, student, take)
    assert clear_away() == 0
    grow_old()
    assert clear_away() == 1


def test_unmarked_work_goes_once_its_class_is_archived(student, classroom, unscored):
    submit(student, unscored)
    grow_old()
    classroom.archived = True
    classroom.save()
    assert clear_away() == 1


def test_a_studys_tests_stay_until_it_is_over(teacher, classroom, student, classmate):
    waiting_for_marks(teacher, classroom, student, classmate)
    Work.objects.update(stage="marked")
    grow_old()
    assert clear_away() == 0
    Study.objects.update(phase=Phase.ENDED)
    assert clear_away() == Take.objects.count() > 0


def test_teachers_recordings_and_examples_stay(teacher, student, unscored):
    Assignment.objects.update(
        backing_track=uploaded(teacher), model_recording=practise(student, unscored)["recording"]["id"]
    )
    teacher.post("/api/transcriptions", {"file": upload("hum.wav", b"no sound")}, format="multipart")
    run_jobs()
    grow_old()
    assert clear_away() == 0


def test_removed_practice_cannot_be_submitted_and_takes_its_virtual_choir_along(administrator, student, unscored):
    take = practise(student, unscored)
    mix = Mix.objects.create(assignment_id=unscored["id"])
    mix.takes.add(take["id"])
    mix.stems.create().file.save("stem", ContentFile(b"voices"))
    grow_old()
    assert administrator.get("/api/school/removal?days=90").json()["virtual_choirs"] == 1
    assert (clear_away(), Mix.objects.count(), stored_files()) == (1, 0, [])
    assert refusal(student.post(f"/api/takes/{take['id']}/submit")) == (409, "recording_removed")


def test_hum_stays_while_its_job_waits_and_is_never_listened_to_afterwards(student, assignment):
    student.post("/api/searches", {"file": upload("hum.wav", sung())}, format="multipart")
    transcript = student.post("/api/transcriptions", {"file": upload("hum.wav", sung())}, format="multipart").json()
    Job.objects.update(state=State.RUNNING)
    grow_old()
    assert clear_away() == 0
    Job.objects.update(state=State.DONE)
    assert clear_away() == 2

    Search.objects.update(confirmed=Piece.objects.get())
    set_agreement(student.user, agreed=True)
    assert not teachable_searches()
    again = student.post(f"/api/transcriptions/{transcript['id']}/changes", {"method": "cepstral"})
    assert refusal(again) == (409, "recording_removed")
