"""What helps to design a study: its power, and the outcomes that it can have."""

from collections.abc import Collection

import msgspec

from apps.accounts.models import User
from apps.classrooms.selectors import classrooms_managed_by
from apps.exercises.kinds import KINDS, ExerciseKind, Subject
from apps.studies.experiments.selectors import eligible_among, eligible_classes, taking_part
from apps.studies.models.experiments import Phase, Scheme, Study
from mused_engine.stats.power import Plan, Power, power_of


class PowerEstimate(msgspec.Struct, frozen=True):
    plan: Plan
    estimate: Power


class KindOutcomes(msgspec.Struct, frozen=True):
    """What a kind of exercise can measure."""

    subject: Subject | None
    automatic: bool
    markable: bool  # Every take is a recording. Taps and choices give a blind marker nothing to judge.
    indicators: list[str]


class Outcomes(msgspec.Struct, frozen=True):
    kinds: dict[str, KindOutcomes]


def outcomes_of(kind: ExerciseKind) -> KindOutcomes:
    heard = [name for name in kind.indicators if name not in kind.watched]
    return KindOutcomes(kind.subject, automatic=bool(kind.assess), markable=kind.answer is None, indicators=heard)


def outcomes() -> Outcomes:
    return Outcomes({name: outcomes_of(kind) for name, kind in KINDS.items()})


def is_by_class(study: Study) -> bool:
    return study.scheme == Scheme.CLASS or study.arms.exclude(classrooms=None).exists()


def estimate_power(study: Study, **assumptions: float) -> PowerEstimate:
    """For everyone who could take part or, once consent has closed, for those who do."""
    if study.has_reached(Phase.PRE_TEST):
        classes = list(taking_part(study).values_list("classroom", flat=True))
    else:
        classes = list(eligible_classes(study).values())
    assumptions = {"effect_size": study.effect_size} | assumptions
    return _estimate(classes, study.arms.count(), study.scheme, is_by_class(study), assumptions)


def estimate_draft_power(
    actor: User,
    *,
    classrooms: Collection[int],
    groups: Collection[int],
    arms: int,
    scheme: str,
    **assumptions: float,
) -> PowerEstimate:
    """For a design that is still being typed."""
    classes = eligible_among(classrooms_managed_by(actor).filter(pk__in=classrooms), groups).values()
    by_class = scheme == Scheme.CLASS or (scheme == Scheme.EXISTING and not groups)
    return _estimate(classes, arms, scheme, by_class, assumptions)


def _estimate(
    classes: Collection[int | None], arms: int, scheme: str, by_class: bool, assumptions: dict[str, float]
) -> PowerEstimate:
    """`classes` holds each student's."""
    by_class = by_class and bool(classes)
    plan = Plan(
        units=len(set(classes)) if by_class else len(classes),
        groups=arms,
        blocked=scheme == Scheme.BLOCKED,
        randomised=scheme != Scheme.EXISTING,
        class_size=len(classes) / len(set(classes)) if by_class else None,
    )
    plan = msgspec.structs.replace(plan, **assumptions)
    return PowerEstimate(plan, power_of(plan))
