"""Moving a study on."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.studies.experiments.selectors import awaiting_marks, taking_part
from apps.studies.experiments.services import testing
from apps.studies.experiments.services.allocating import draw_groups
from apps.studies.experiments.services.consent import invite, release
from apps.studies.experiments.services.locking import locked
from apps.studies.experiments.standings import standings_of
from apps.studies.models.experiments import OVER, RESULTS, Outcome, Participant, Phase, Scheme, Study


def advance(study: Study, *, to: str, actor: User) -> None:
    """Naming the phase means that a request sent twice takes one step."""
    before = Phase.values[Phase.values.index(to) - 1]
    if to == Phase.ENDED or (to, study.scheme) == (Phase.PRACTICE, Scheme.BLOCKED):
        testing.rescore_if_mixed(study.pk, before)  # on its own, so that the refusal to go on does not undo it
    with transaction.atomic():
        study = locked(study.pk, before)
        if to == Phase.ENDED:
            _store_results(study)
        study.phase = to
        STEPS[to](study, actor)
        study.save()


@transaction.atomic
def abandon(study: Study, *, actor: User) -> None:
    study = locked(study.pk, *(phase for phase in Phase.values if phase not in OVER))
    study.phase = Phase.ABANDONED
    _finish(study, actor)
    study.save()


def _close_tests(study: Study, actor: User) -> None:
    testing.close_test(study, actor)
    testing.rescore_if_mixed(study.pk, Phase.POST_TEST)
    study.refresh_from_db(fields=["rescored"])
    study.tests_closed_at = timezone.now()


def _store_results(study: Study) -> None:
    testing.check_scored(study)
    if unmarked := awaiting_marks(study):
        raise ApiError("study_unmarked", f"Tests still to be marked: {unmarked}.", 409, tests=unmarked)
    if study.outcome == Outcome.IMPORTED and not taking_part(study).exclude(pre=None).exclude(post=None).exists():
        raise ApiError("study_no_scores", "Import the scores of both tests first.", 409)
    Participant.objects.bulk_update([each.participant for each in standings_of(study) if each.takes_part], RESULTS)
    study.scored_by = ", ".join(map(" ".join, testing.versions_of(study)))


def _finish(study: Study, actor: User) -> None:
    release(study, taking_part(study))
    study.ended_at = timezone.now()


STEPS: dict[str, Callable[[Study, User], None]] = {
    Phase.CONSENT: invite,
    Phase.PRE_TEST: testing.open_test,
    Phase.ALLOCATION: testing.close_test,
    Phase.PRACTICE: draw_groups,
    Phase.POST_TEST: testing.open_test,
    Phase.SCORING: _close_tests,
    Phase.ENDED: _finish,
}
"""What entering each phase does."""
