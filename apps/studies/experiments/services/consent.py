"""Joining a study and leaving it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.audit import log
from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.exercises.services.blind import close_tests, unseal
from apps.exercises.services.policies import lift_conditions
from apps.studies.experiments import selectors
from apps.studies.experiments.services.design import check_classes
from apps.studies.experiments.services.locking import locked
from apps.studies.models.experiments import RESULTS, Arm, Consent, Participant, Phase, Study, new_pseudonym


def invite(study: Study, actor: User) -> None:
    """Everyone in its classes who has not been invited yet."""
    check_classes(actor, list(study.classrooms.all()))
    newcomers = (
        Participant(study=study, student_id=student, classroom_id=classroom, minor=study.minors)
        for student, classroom in selectors.eligible_classes(study).items()
    )
    Participant.objects.bulk_create(newcomers, ignore_conflicts=True)


@transaction.atomic
def invite_latecomers(study: Study, *, actor: User) -> None:
    invite(locked(study.pk, Phase.CONSENT), actor)


@transaction.atomic
def set_minor(participant: Participant, *, minor: bool) -> None:
    """A minor's own consent does not count, so they are invited afresh."""
    locked(participant.study_id, Phase.CONSENT)
    row = Participant.objects.filter(pk=participant.pk)
    if minor:
        row.filter(consent=Consent.GIVEN, guardian="").update(consent=Consent.INVITED, consented_at=None)
    row.update(minor=minor)


@transaction.atomic
def give_consent(participant: Participant, *, actor: User, guardian: str = "") -> None:
    """By the student, or by a teacher who records the named guardian's."""
    # Two studies that want one student at once queue here. Erasure too locks the student before any study.
    student = User.objects.select_for_update().get(pk=participant.student_id or 0)
    study = locked(participant.study_id, Phase.CONSENT)
    participant.refresh_from_db()
    if participant.consent == Consent.GIVEN:
        return
    if actor != student and participant.consent != Consent.INVITED and participant.recorded_by == student:
        raise ApiError("study_student_refused", "The student has said no, and nobody can say yes for them.", 409)
    if participant.minor and not guardian:
        if participant.consent == Consent.INVITED or participant.recorded_by != student:
            raise ApiError("study_guardian_needed", "A guardian has to consent, and a teacher records it.", 409)
        # A minor takes back their own refusal, which lets their guardian decide.
        Participant.objects.filter(pk=participant.pk).update(consent=Consent.INVITED, consented_at=None, left_at=None)
        return
    _check_no_conflict(study, student)
    participant.consent, participant.guardian, participant.recorded_by = Consent.GIVEN, guardian, actor
    participant.consented_at, participant.left_at = timezone.now(), None
    participant.save()
    log("study_consented", actor=actor, subject=student, study=study.pk, guardian=guardian)


def _check_no_conflict(study: Study, student: User) -> None:
    """Judged on every group that they could be drawn into. To refuse after the draw would bias it."""
    others = selectors.in_other_studies_of_its_subject(study).filter(student=student).values("study")
    conditions = set(Arm.objects.filter(study__in=others).values_list("feedback_shown", flat=True))
    if conditions and len(conditions | {arm.feedback_shown for arm in study.arms.all()}) > 1:
        message = f"{student.display_name} is in another study in this subject, whose conditions could conflict."
        raise ApiError("study_conflict", message, 409, name=student.display_name)


@transaction.atomic
def withdraw(participant: Participant, *, actor: User | None) -> None:
    """Declines or withdraws, at any time, even after the end. The study keeps only which group they were in."""
    study = locked(participant.study_id)
    participant.refresh_from_db()
    if participant.consent == Consent.INVITED:
        participant.consent = Consent.DECLINED
    elif participant.consent == Consent.GIVEN:
        release(study, Participant.objects.filter(pk=participant.pk))
        participant.consent = Consent.WITHDRAWN
    else:
        return
    for name in RESULTS:
        setattr(participant, name, Participant._meta.get_field(name).get_default())  # type: ignore[union-attr]
    participant.recorded_by, participant.left_at = actor, timezone.now()
    participant.save(update_fields=[*RESULTS, "consent", "recorded_by", "left_at"])
    if participant.student:
        log("study_left", actor=actor, subject=participant.student, study=study.pk)


def forget(participant: Participant) -> None:
    """For a student who is being erased."""
    if participant.consent == Consent.GIVEN:
        withdraw(participant, actor=None)
    times, links = ("consented_at", "left_at"), ("student", "classroom", "recorded_by", "pre_test", "post_test")
    blank = dict.fromkeys([*times, *links]) | {"guardian": "", "minor": False, "block": 0}
    Participant.objects.filter(pk=participant.pk).update(**blank, pseudonym=new_pseudonym())


def release(study: Study, participants: QuerySet[Participant]) -> None:
    """Gives them all their feedback, unless another study holds them to the same condition."""
    tests = selectors.tests_of(participants)
    unseal(tests)
    close_tests(tests)
    held = selectors.in_other_studies_of_its_subject(study).exclude(arm=None).values("student")
    freed = list(participants.exclude(student__in=held).values_list("student", flat=True))
    lift_conditions(study.subject, freed)
