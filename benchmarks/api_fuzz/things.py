"""One of everything that a request can name, and the ids."""

from datetime import date, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.core.files.base import ContentFile
from django.db.models import F, QuerySet
from django.utils import timezone

from apps.accounts.models import Link, User
from apps.accounts.selectors import token_digest
from apps.classrooms.models import Classroom, Enrolment, Group, JoinCode, Standing, Term
from apps.classrooms.services.classes import create_classroom, save_term
from apps.classrooms.services.joining import make_code
from apps.dance.lessons.services import add_lesson
from apps.dance.models import Label, Lesson, Track, Vocabulary
from apps.dance.vocabularies.services import add_vocabulary
from apps.exercises.models import Assignment, Comment, Work
from apps.exercises.services.takes import add_take, submit
from apps.guzheng.fingering import open_draft
from apps.guzheng.models import FingeringDraft
from apps.humming.models import Search
from apps.jobs.models import Job, Lane
from apps.jobs.worker import run_waiting_jobs
from apps.library.editing import create_piece
from apps.library.models import Import, Piece, Version
from apps.library.services import start_import
from apps.recordings.models import Document, Purpose, Recording, Upload
from apps.recordings.uploading import receive
from apps.singing.choir.models import Stem
from apps.singing.choir.services import start_mix
from apps.singing.transcribing.models import Transcript
from apps.studies.experiments.services.consent import give_consent
from apps.studies.experiments.services.design import save_design
from apps.studies.experiments.services.phases import advance
from apps.studies.models.experiments import Participant, Phase, Study
from apps.studies.models.surveys import Survey, SurveyRound
from apps.studies.surveys.services import start_round
from mused.demo import steps
from tests.apps.school import RUBRIC, TUNE, sung

PASSWORD, LINK_TOKEN = "pentatonic-scale-5", "a-one-time-link"
ID_FIELDS = {
    **dict.fromkeys(["classroom", "classrooms"], "classes"),
    **dict.fromkeys(["recording", "model_recording", "backing_track"], "recordings"),
    **dict.fromkeys(["label", "tag"], "labels"),
    **{name: f"{name}s" for name in ("assignment", "group", "piece", "student", "take", "term", "version")},
    **{name: name for name in ("documents", "groups", "students", "work")},
    **dict.fromkeys(["teacher", "teachers"], "users"),
    "like": "tracks",
}
ARMS = [{"name": "Control", "feedback_shown": False}, {"name": "Feedback", "feedback_shown": True}]


def people() -> tuple[User, User]:
    return User.objects.get(username="demo-teacher"), User.objects.get(username="demo-student")


def ids() -> dict[str, list[Any]]:
    """By the word that stands before one in a path."""
    teacher, student = people()
    assignments = Assignment.objects.filter(classroom__teachers=teacher, blind=False).order_by("-pk")
    takes = student.takes.order_by("-created_at")
    spare = Recording.objects.filter(owner__in=[teacher, student], take=None, track=None, search=None, transcript=None)
    rows: dict[str, QuerySet[Any]] = {
        **dict.fromkeys(["assignments", "homework", "listening", "choir-work"], assignments),
        **dict.fromkeys(["users", "students", "feedback-policies"], User.objects.order_by("pk")[1:5]),
        **dict.fromkeys(["vocabularies", "tags"], Vocabulary.objects.order_by("-pk")[:3]),
        "blind-work": Work.objects.filter(assignment__blind=True),
        "classes": teacher.classrooms_taught.order_by("pk"),
        "comments": Comment.objects.filter(author=teacher)[:2],
        "documents": Document.objects.all(),
        "fingerings": FingeringDraft.objects.all(),
        "groups": Group.objects.filter(classroom__teachers=teacher).order_by("-pk")[:4],
        "imports": Import.objects.all(),
        "invitations": Enrolment.objects.filter(standing=Standing.INVITED),
        "jobs": Job.objects.filter(owner=teacher).order_by("-created_at")[:3],
        "labels": Label.objects.order_by("-pk")[:4],
        "lessons": Lesson.objects.all(),
        "participations": Participant.objects.filter(student=student),
        "pieces": Piece.objects.order_by("-pk")[:6],
        "recordings": spare.order_by("created_at"),
        "searches": Search.objects.filter(owner=student)[:3],
        "stems": Stem.objects.all()[:2],
        "studies": Study.objects.order_by("pk"),
        "survey-rounds": SurveyRound.objects.all(),
        "surveys": Survey.objects.order_by("pk"),
        "takes": takes[:12],
        "terms": Term.objects.order_by("pk"),
        "tracks": Track.objects.order_by("created_at"),
        "transcriptions": Transcript.objects.all(),
        "uploads": Upload.objects.all(),
        "versions": Version.objects.order_by("-pk")[:6],
        "work": student.work.order_by("assignment"),
    }
    keys = {word: found.values_list("pk", flat=True) for word, found in rows.items()}
    return {word: [str(pk) if isinstance(pk, UUID) else pk for pk in found] for word, found in keys.items()} | {
        "collections": ["guzheng-course", "none"],
        "fingering-models": ["guzheng", "piano"],
        "join": list(JoinCode.objects.values_list("code", flat=True)),
        "links": [LINK_TOKEN],
        "rounds": [1, 2],
        "questionnaires": list(SurveyRound.objects.values_list("token", flat=True)),
    }


def add_what_the_demo_lacks() -> None:
    teacher, student = people()
    _add_classes(teacher, student)
    _add_uploads(teacher, student)
    Link.objects.create(user=student, token_digest=token_digest(LINK_TOKEN), expires_at=timezone.now() + timedelta(7))
    open_draft(create_piece(TUNE, owner=teacher, shared=True), owner=teacher, instrument="guzheng")
    start_import([ContentFile(b"Q: 1 2 3 5 ||", "scale.jps")], owner=teacher, shared=False)
    add_vocabulary(owner=teacher, name="Steps", labels=["Walk", "Turn"])
    surveys = [teacher.surveys.create(title=title, factors=["A", "B"], groups=[]) for title in ("Open", "New")]
    start_round(surveys[0], kind="selection", dropped=[])
    start_mix(Assignment.objects.filter(kind="choir", work__take__isnull=False).earliest("pk"), teacher=teacher)
    for lane in (Lane.SLOW, Lane.QUICK):
        run_waiting_jobs(lane, worker="fuzz")
    Recording.objects.exclude(playable="").update(video=F("playable"))


def _add_classes(teacher: User, student: User) -> None:
    """The student is invited to one, is in one and has left one, and now has a turn at conducting."""
    save_term(Term(), name="Unused", starts_on=date(2030, 1, 1), ends_on=date(2030, 6, 1))
    make_code(teacher.classrooms_taught.earliest("pk"), hours=240)
    for standing in Standing:
        classroom = create_classroom(teacher=teacher, name=standing)
        classroom.enrolments.create(student=student, standing=standing)
        classroom.groups.create(name="Unused")
        if standing == Standing.ACTIVE:
            _add_studies(teacher, student, classroom)
    conductors = Group.objects.filter(assignment__kind="conducting", classroom__teachers=teacher).latest("pk")
    conductors.members.add(student.enrolments.get(classroom=conductors.classroom))


def _add_uploads(teacher: User, student: User) -> None:
    steps.upload(teacher, Purpose.DOCUMENT, "page.pdf", b"%PDF-1.4\n%%EOF")
    lesson = steps.upload(teacher, Purpose.LESSON, "lesson.wav", sung()).recording
    assert lesson
    add_lesson(lesson, title="Monday")
    for owner in (teacher, student):
        steps.upload(owner, Purpose.RECORDING, "take.wav", sung())
    unfinished = Upload(pk=uuid4(), owner=teacher, purpose=Purpose.RECORDING, name="take.wav", size_bytes=len(sung()))
    receive(unfinished, b"", offset=0)


def _add_studies(teacher: User, student: User, classroom: Classroom) -> None:
    """One that is being designed, one that takes imported scores, and one that waits for blind marks."""
    classroom.enrolments.create(student=User.objects.filter(role="student").exclude(pk=student.pk).earliest("pk"))
    arms = [arm | {"feedback_shown": True} for arm in ARMS]
    marked = {"kind": "rubric", "rubric": RUBRIC}
    for last, test in ((Phase.DESIGN, None), (Phase.POST_TEST, None), (Phase.SCORING, marked)):
        design: dict[str, Any] = {
            "subject": "dance",
            "scheme": "student",
            "outcome": "mark" if test else "imported",
            "title": last,
        }
        study = save_design(Study(owner=teacher), actor=teacher, classrooms=[classroom], arms=arms, test=test, **design)
        for phase in Phase.values[1 : Phase.values.index(last) + 1]:
            advance(study, to=phase, actor=teacher)
            for one in study.participants.select_related("student"):
                assert one.student
                if phase == Phase.CONSENT:
                    give_consent(one, actor=one.student)
                elif phase == Phase.POST_TEST and one.post_test:
                    recording = steps.upload(one.student, Purpose.RECORDING, "test.wav", sung()).recording
                    assert recording
                    submit(add_take(one.post_test, recording, student=one.student))
