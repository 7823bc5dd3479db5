import msgspec

from apps.studies.experiments.selectors import eligible_classes, taking_part
from apps.studies.models.experiments import Phase, Scheme, Study
from mused_engine.stats.power import Plan, Power, power_of


class PowerEstimate(msgspec.Struct, frozen=True):
    plan: Plan
    estimate: Power


def is_by_class(study: Study) -> bool:
    return study.scheme == Scheme.CLASS or study.arms.exclude(classrooms=None).exists()


def estimate_power(study: Study, **assumptions: float) -> PowerEstimate:
    """For everyone who could take part or, once consent has closed, for those who do."""
    if study.has_reached(Phase.PRE_TEST):
        classes = list(taking_part(study).values_list("classroom", flat=True))
    else:
        classes = list(eligible_classes(study).values())
    by_class = is_by_class(study) and bool(classes)
    plan = Plan(
        units=len(set(classes)) if by_class else len(classes),
        groups=study.arms.count(),
        effect_size=study.effect_size,
        blocked=study.scheme == Scheme.BLOCKED,
        randomised=study.scheme != Scheme.EXISTING,
        class_size=len(classes) / len(set(classes)) if by_class else None,
    )
    plan = msgspec.structs.replace(plan, **assumptions)
    return PowerEstimate(plan, power_of(plan))
