"""An ended study's report, from the scores that were stored when it ended."""

from collections.abc import Callable
from statistics import fmean

import msgspec

from apps.core.errors import ApiError
from apps.studies.experiments.standings import percent, standings_of
from apps.studies.experiments.tracking import Flow, flow_of
from apps.studies.models.experiments import Arm, Participant, Phase, Study
from mused_engine.stats import model
from mused_engine.stats.analysis import analyse, analyse_secondary
from mused_engine.stats.weak_indicators import GroupIndicators, WeakIndicators, group_indicators, weak_indicators


class ParticipantLine(msgspec.Struct, frozen=True):
    pseudonym: str
    pre: float
    post: float
    weak: WeakIndicators | None


class ArmReport(msgspec.Struct, frozen=True):
    name: str
    # Means over those who did not withdraw; None if there are none.
    takes: float | None
    practice_s: float | None
    results_shown: float | None
    lines: list[ParticipantLine]  # of the analysed
    weak: GroupIndicators | None


class StudyReport(msgspec.Struct, frozen=True):
    flow: Flow
    primary: model.Analysis  # Its `groups` are the baseline table, and each effect has its conclusion.
    secondary: dict[str, model.Analysis]  # by indicator, in percentage points, with Holm's correction over them all
    arms: list[ArmReport]  # the control first


def check_ended(study: Study) -> None:
    """Whoever could watch the difference grow could stop when it suited them."""
    if study.phase != Phase.ENDED:
        raise ApiError("study_not_ended", "Scores are shown only once the study has ended.", 409)


def report_of(study: Study) -> StudyReport:
    check_ended(study)
    standings, arms, allocation = standings_of(study), list(study.arms.all()), study.allocation
    followed = [each.participant for each in standings if each.is_followed]
    members = {arm: [one for one in followed if one.arm == arm] for arm in arms}
    design = model.Design(arms[0].name, allocation.by_class, allocation.seed is not None, allocation.seed or 0)

    def scored(scores: Callable[[Participant], tuple[float | None, float | None]]) -> list[model.Participant]:
        return [
            model.Participant(arm.name, *scores(one), cluster=str(one.classroom_id), block=one.block)
            for arm in arms
            for one in members[arm]
        ]

    def scored_on(indicator: str) -> list[model.Participant]:
        return scored(lambda one: indicator_scores(one, indicator))

    secondary = {name: scored_on(name) for name in indicators_among(followed) if name != study.indicator}
    return StudyReport(
        flow=flow_of(study, standings),
        primary=analyse(scored(lambda one: (one.pre, one.post)), design),
        secondary=analyse_secondary(secondary, design),
        arms=[_arm_report(arm, members[arm]) for arm in arms],
    )


def indicators_among(participants: list[Participant]) -> list[str]:
    return sorted({name for one in participants for name in one.pre_indicators.keys() & one.post_indicators.keys()})


def indicator_scores(one: Participant, name: str) -> tuple[float | None, float | None]:
    pre, post = (
        percent(shares[name]) if name in shares else None for shares in (one.pre_indicators, one.post_indicators)
    )
    return pre, post


def _arm_report(arm: Arm, members: list[Participant]) -> ArmReport:
    def mean(field: str) -> float | None:
        return fmean(getattr(one, field) for one in members) if members else None

    lines = [
        ParticipantLine(one.pseudonym, one.pre, one.post, weak_indicators(one.pre_indicators, one.post_indicators))
        for one in members
        if one.pre is not None and one.post is not None
    ]
    weak = group_indicators([line.weak for line in lines if line.weak])
    return ArmReport(arm.name, mean("takes"), mean("practice_s"), mean("results_shown"), lines, weak)
