"""The pre-test and the post-test: setting them, and having them all scored alike."""

from django.db import transaction

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.exercises.services.blind import close_tests, set_tests
from apps.exercises.services.takes import assess
from apps.jobs.models import UNFINISHED
from apps.studies.experiments import selectors
from apps.studies.experiments.services.locking import locked
from apps.studies.models.experiments import Participant, Phase, Study

TITLES = {"pre_test": "前测 Pre-test", "post_test": "后测 Post-test"}


def open_test(study: Study, actor: User) -> None:
    """The one that its phase is named for. A student who has moved to another of its classes sits it there."""
    people = {one.student_id or 0: one for one in selectors.taking_part(study)}
    if study.phase == Phase.PRE_TEST and len(people) < study.arms.count():
        raise ApiError("study_too_few_consents", "Fewer students have consented than there are groups.", 409)
    if study.test is None:
        return
    present = selectors.enrolments_in(study).order_by("-pk").values_list("student", "classroom")
    classes = {student: classroom for student, classroom in present if student in people}
    for student, test in set_tests(study.test, classes, title=f"{study.test} · {TITLES[study.phase]}").items():
        setattr(people[student], study.phase, test)
    Participant.objects.bulk_update(people.values(), [study.phase])


def close_test(study: Study, actor: User) -> None:
    close_tests(selectors.tests_of(study.participants.all()))


def versions_of(study: Study) -> list[tuple[str, str]]:
    assessed = selectors.counted_takes(study).filter(assessment__isnull=False)
    pairs = assessed.values_list("assessment__method", "assessment__method_version")
    return sorted({(str(method), str(version)) for method, version in pairs})


@transaction.atomic
def rescore_if_mixed(study_id: int, phase: str) -> None:
    """Only workers know the present model, so all the tests go back to them."""
    study = locked(study_id, phase)
    versions = versions_of(study)
    # Methods that still differ after that belong to the takes, as tapping and clapping do, and not to an upgrade.
    allowed = len(dict(versions)) if study.rescored and phase != Phase.POST_TEST else 1
    if len(versions) > allowed:
        for take in selectors.counted_takes(study).select_related("assignment").defer("assessment"):
            assess(take)
        Study.objects.filter(pk=study.pk).update(rescored=True)


def check_scored(study: Study) -> None:
    if waiting := selectors.counted_takes(study).filter(job__state__in=UNFINISHED).count():
        message = f"Tests still being scored: {waiting}. Try again in a moment."
        raise ApiError("study_still_scoring", message, 409, tests=waiting)
