"""The demo school, grown to a scale, and one thing of each kind in it for an address to name."""

from random import Random
from typing import Any
from uuid import uuid4

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.module_loading import autodiscover_modules

from apps.accounts.models import Role, User
from apps.accounts.services import make_link
from apps.classrooms.models import Classroom, Enrolment
from apps.dance.lessons.services import add_lesson
from apps.dance.models import Label, Tag, Track
from apps.dance.services import add_track
from apps.dance.vocabularies.services import add_vocabulary
from apps.exercises.models import Assignment, Comment, Take
from apps.humming.models import Search
from apps.jobs.models import Lane
from apps.jobs.worker import run_waiting_jobs
from apps.library.editing import create_piece
from apps.library.models import Piece
from apps.library.services import start_import
from apps.recordings.models import Document, Purpose, Recording
from apps.singing.choir.models import Stem
from apps.singing.transcribing.models import Transcript
from apps.studies.experiments.services.consent import give_consent
from apps.studies.experiments.services.design import save_design
from apps.studies.experiments.services.phases import advance
from apps.studies.models.experiments import Participant, Phase, Study
from apps.studies.models.surveys import SurveyRound
from benchmarks.timings import inputs
from benchmarks.timings.clients import send
from benchmarks.timings.copies import multiply
from mused.demo import steps
from mused.demo.department import WEEK, make_up_work, people
from mused.demo.folder import LOGINS
from mused_engine.audio.playable import playable_copy
from mused_engine.dance.sound import sound_of

CLASSMATES, CLASSES, PIECES, TRACKS, ANSWERS, OWN = 20, 4, 300, 50, 20, 5
"""Added at scale 1: to the demo's classes and studies, the school, a survey, and a student's history."""
CLASS_SIZE, WEEKS = 25, 10

Things = dict[str, Any]


def grow(scale: int) -> Things:
    """The keys are the words that stand before an id in an address, and the names of other parameters."""
    _, teacher, student = (User.objects.get(username=name) for name in LOGINS.values())
    with transaction.atomic():
        _add_people(teacher, student, scale)
        things = _find(teacher, student)
        things |= _make(teacher, things, scale) | _open_studies(teacher, things)
    autodiscover_modules("handlers")
    _finish_jobs()
    _add_things(things, scale)
    _finish_jobs()
    return things | {"stems": Stem.objects.earliest("pk").pk}


def _finish_jobs() -> None:
    for lane in (Lane.SLOW, Lane.QUICK):
        run_waiting_jobs(lane, worker="timings")


def _add_people(teacher: User, student: User, scale: int) -> None:
    """The demo's teacher teaches every second new class, and its student is in every fourth."""
    ended = Study.objects.get(phase=Phase.ENDED)
    models = [
        User.objects.get(username="000101"),
        *(each.student for each in ended.participants.exclude(post=None)[:4]),
    ]
    for model, share in zip(models, (1, 4, 4, 4, 4), strict=True):
        assert model
        multiply(model, *Participant.objects.filter(student=model), times=CLASSMATES * scale // share)
    term, colleagues = teacher.classrooms_taught.earliest("pk").term, people(Role.TEACHER, range(2000, 2000 + scale))
    for number in range(CLASSES * scale):
        classroom = Classroom.objects.create(name=f"虚构 Made-up {number}", term=term)
        classroom.teachers.add(colleagues[number // CLASSES] if number % 2 else teacher)
        first = 10_000 + number * CLASS_SIZE
        members = [*people(Role.STUDENT, range(first, first + CLASS_SIZE)), *[student] * (number % CLASSES == 0)]
        opens_at = steps.day(0) - WEEKS * WEEK
        make_up_work(classroom, members, kind="singing", opens_at=opens_at, weeks=WEEKS, random=Random(number))


def _find(teacher: User, student: User) -> Things:
    first = {each.kind: each for each in Assignment.objects.filter(blind=False).order_by("-pk")}
    work = student.work.get(assignment=first["choir"])
    assert work.take
    choir, weighting = first["choir"].classroom, SurveyRound.objects.get(kind="weighting")
    return {
        **dict.fromkeys(["assignments", "homework"], first["singing"].pk),
        **dict.fromkeys(["users", "students", "feedback-policies"], student.pk),
        **{kind: first[kind].pk for kind in ("conducting", "guzheng", "listening")},
        "choir-work": first["choir"].pk,
        "classes": choir.pk,
        "comments": Comment.objects.filter(author=student).earliest("pk").pk,
        "conducting-class": first["conducting"].classroom_id,
        "documents": Document.objects.earliest("pk").pk,
        "groups": choir.groups.earliest("pk").pk,
        "jobs": Search.objects.filter(owner=student).latest("created_at").job_id,
        "participations": Participant.objects.get(student=student).pk,
        "questionnaires": weighting.token,
        "recordings": work.take.recording_id,
        "searches": Search.objects.filter(owner=student).latest("created_at").pk,
        "studies": Study.objects.get(phase=Phase.ENDED).pk,
        "consenting": Study.objects.get(phase=Phase.CONSENT).pk,
        "survey-rounds": weighting.pk,
        "surveys": weighting.survey_id,
        "takes": work.take_id,
        "terms": choir.term_id,
        "transcriptions": Transcript.objects.get(owner=student).pk,
        "work": work.pk,
        **{"collections": "starter", "fingering-models": "guzheng", "matches": 1, "rounds": 2, "uploads": uuid4()},
    }


def _make(teacher: User, things: Things, scale: int) -> Things:
    """What the demo lacks. The piece, the track and the lesson are as long as the scale says."""
    song, score = inputs.song(inputs.LINES * scale), inputs.score(scale)
    piece = create_piece(song, owner=teacher, shared=True)
    vocabulary = add_vocabulary(owner=teacher, name="Props", labels=["Fan", "Kerchief"])
    sound = playable_copy(sound_of(score))
    lesson, next_lesson = (steps.upload(teacher, Purpose.LESSON, "lesson.m4a", sound).recording for _ in range(2))
    assert lesson
    assert next_lesson
    other_class = Classroom.objects.create(name="Inviting")
    other_class.teachers.add(teacher)
    send(teacher, "POST", f"choir-work/{things['choir-work']}/mix")
    return {
        **dict.fromkeys(["vocabularies", "tags"], vocabulary.pk),
        "fingerings": send(teacher, "POST", "fingerings", {"piece": piece.pk})["id"],
        "imports": start_import([ContentFile(song.encode(), "song.jps")], owner=teacher, shared=False).pk,
        "invitations": Enrolment.objects.create(
            classroom=other_class, student_id=things["users"], standing="invited"
        ).pk,
        "join": send(teacher, "PUT", f"classes/{things['classes']}/code", {"hours": 24})["open"]["code"],
        "labels": vocabulary.labels.earliest("pk").pk,
        "lessons": add_lesson(lesson, title="Monday").pk,
        "links": make_link(User.objects.get(username="000102")).rpartition("/")[2],
        "next-lesson": next_lesson.pk,
        "other-class": other_class.pk,
        "pieces": piece.pk,
        "student-recording": steps.record(User.objects.get(pk=things["users"]), sound_of(inputs.score(1))).pk,
        "tracks": add_track(owner=teacher, title="Long track", source=score).pk,
        "versions": piece.versions.get().pk,
    }


def _open_studies(teacher: User, things: Things) -> Things:
    """Three in the choir: one being designed, one that waits for imported scores and one that waits for blind marks."""
    arms = [{"name": name, "feedback_shown": True} for name in "AB"]
    terms: Things = {"actor": teacher, "subject": "dance", "scheme": "student", "arms": arms}
    terms["classrooms"] = Classroom.objects.filter(pk=things["classes"])
    designing, importing = (
        save_design(Study(owner=teacher, title=title), outcome="imported", **terms) for title in ("New", "Imported")
    )
    test = {"kind": "rubric", "rubric": [{"name": "Style", "points": 5}]}
    marking = save_design(Study(owner=teacher, title="Marked"), outcome="mark", test=test, **terms)
    sung = Recording.objects.get(pk=things["recordings"])
    for study in (importing, marking):
        for phase in Phase.values[1 : 1 + Phase.values.index(Phase.SCORING)]:
            advance(study, to=Phase(phase), actor=teacher)
            for one in study.participants.select_related("student"):
                assert one.student
                if phase == Phase.CONSENT:
                    give_consent(one, actor=one.student)
                elif study == marking and phase == Phase.PRE_TEST:
                    sound = Recording.objects.create(owner=one.student, playable=sung.playable, video=sung.playable)
                    assert one.pre_test
                    take = one.pre_test.takes.create(student=one.student, recording=sound)
                    steps.submit(take, at=steps.day(0))
    blind = send(teacher, "GET", "blind-work")["results"][0]["id"]
    return {"designing": designing.pk, "importing": importing.pk, "blind-work": blind}


def _add_things(things: Things, scale: int) -> None:
    pieces = Piece.objects.filter(collection="starter", versions__match=None, versions__assignment=None)
    multiply(pieces.earliest("pk"), times=PIECES * scale)
    tracks = Track.objects.exclude(pk=things["tracks"])[:2]
    for track, label in zip(tracks, Label.objects.filter(vocabulary=things["tags"]), strict=True):
        Tag.objects.create(track=track, vocabulary=label.vocabulary, label=label)
        multiply(track, times=TRACKS * scale // 2)
    for survey_round in SurveyRound.objects.all():
        multiply(survey_round.answers.earliest("pk"), times=ANSWERS * scale)
    practice = Take.objects.filter(student=things["users"], assignment=things["homework"], submitted_at=None)
    search, transcript = Search.objects.get(pk=things["searches"]), Transcript.objects.get(pk=things["transcriptions"])
    for own in (practice.earliest("pk"), search, transcript):
        multiply(own, times=OWN * scale)
