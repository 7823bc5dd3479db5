"""Where each participant stands, and the counts. The tracking page, the report and the export all read them here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from django.db.models import Count, Q, Sum

from apps.exercises.kinds import KINDS
from apps.exercises.models import PRACTICE_S, Take
from apps.jobs.models import UNFINISHED
from apps.studies.experiments.selectors import handed_in, taking_part
from apps.studies.models.experiments import Allocation, Consent, Outcome, Participant, Phase, Study

TestState = Literal["not_set", "awaited", "done", "unscored", "missing"]
"""`unscored`: handed in, but it could not be assessed. While the test is open, the student can send another."""

TESTS = {"pre": (Phase.PRE_TEST, Phase.ALLOCATION), "post": (Phase.POST_TEST, Phase.SCORING)}
"""The phases in which each opens and closes."""


@dataclass(frozen=True)
class Standing:
    participant: Participant  # Until the study ends, its results are today's, and not saved.
    pre: TestState
    post: TestState

    @property
    def takes_part(self) -> bool:
        return self.participant.consent == Consent.GIVEN

    @property
    def is_followed(self) -> bool:
        return self.takes_part and self.participant.arm_id is not None


class StudyCounts(msgspec.Struct, frozen=True):
    """Once the tests have closed, `allocated` is `withdrawn` + `missing` + `analysed`."""

    invited: int
    declined: int
    consented: int  # including those who withdrew later
    withdrawn_before_allocation: int
    allocated: int
    withdrawn: int  # after allocation. A student who was erased counts as having withdrawn.
    missing: int  # a test that has closed, or its score
    analysed: int


def counts_of(standings: Sequence[Standing]) -> StudyCounts:
    consents = [each.participant.consent for each in standings]
    allocated = [each for each in standings if each.participant.arm_id]
    tests = [{each.pre, each.post} for each in allocated if each.takes_part]
    withdrawn = len(allocated) - len(tests)
    return StudyCounts(
        invited=len(standings),
        declined=consents.count(Consent.DECLINED),
        consented=consents.count(Consent.GIVEN) + consents.count(Consent.WITHDRAWN),
        withdrawn_before_allocation=consents.count(Consent.WITHDRAWN) - withdrawn,
        allocated=len(allocated),
        withdrawn=withdrawn,
        missing=sum("missing" in states for states in tests),
        analysed=tests.count({"done"}),
    )


def standings_of(study: Study) -> list[Standing]:
    """In order of pseudonym, which says nothing about anyone."""
    participants = list(study.participants.select_related("student", "classroom", "arm").order_by("pseudonym", "pk"))
    handed: dict[tuple[int, str], bool] = {}
    if study.phase != Phase.ENDED:
        handed = _read_tests(study, participants)
        _read_practice(study, participants)
    return [
        Standing(each, *(_state(study, each, test, handed.get((each.pk, test))) for test in TESTS))
        for each in participants
    ]


def _state(study: Study, participant: Participant, test: str, score_to_come: bool | None) -> TestState:
    opens, closes = TESTS[test]
    if getattr(participant, test) is not None or score_to_come:
        return "done"
    if participant.consent != Consent.GIVEN or not study.has_reached(opens) or study.phase == Phase.ABANDONED:
        return "not_set"
    if study.has_reached(closes):
        return "missing"
    return "awaited" if score_to_come is None else "unscored"


def _read_tests(study: Study, participants: list[Participant]) -> dict[tuple[int, str], bool]:
    """Fills in the scores. For each test that was handed in, says whether a marker or a job has yet to score it."""
    owners = {getattr(each, f"{test}_test_id"): (each, test) for each in participants for test in TESTS}
    columns = ("assignment", "mark", "take__auto_score", "take__indicators", "take__job__state")
    score_to_come = {}
    for assignment, mark, score, indicators, job in handed_in(taking_part(study)).values_list(*columns):
        if assignment not in owners:  # set since the participants were read
            continue
        participant, test = owners[assignment]
        outcomes: dict[str, Any] = {Outcome.MARK: mark, Outcome.SCORE: score}
        if study.indicator in indicators:
            outcomes[Outcome.INDICATOR] = percent(indicators[study.indicator])
        setattr(participant, test, outcomes.get(study.outcome))
        setattr(participant, f"{test}_indicators", indicators)
        score_to_come[participant.pk, test] = study.outcome == Outcome.MARK or job in UNFINISHED
    return score_to_come


def percent(share: float) -> float:
    return round(100 * share, 6)


def _read_practice(study: Study, participants: list[Participant]) -> None:
    """In the study's subject and in any class, since the condition holds there too."""
    allocation = Allocation.objects.filter(study=study).first()
    if allocation is None:
        return
    kinds = [kind.name for kind in KINDS.values() if kind.subject == study.subject]
    takes = Take.objects.filter(student__in=taking_part(study).values("student"), assignment__kind__in=kinds)
    practice = Q(created_at__gte=allocation.drawn_at, assignment__blind=False)
    shown = Q(shown_at__gte=allocation.drawn_at)
    if closed_at := study.tests_closed_at or study.ended_at:
        practice, shown = practice & Q(created_at__lt=closed_at), shown & Q(shown_at__lt=closed_at)
    rows = takes.values("student").annotate(
        count=Count("pk", filter=practice),
        seconds=Sum(PRACTICE_S, filter=practice, default=0),
        shown=Count("pk", filter=shown),
    )
    totals: dict[int | None, tuple[int, float, int]] = {
        row["student"]: (row["count"], row["seconds"], row["shown"]) for row in rows
    }
    for each in participants:
        each.takes, each.practice_s, each.results_shown = totals.get(each.student_id, (0, 0, 0))
