"""The analysis of a pre-test and post-test study, by allocated group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from mused_engine.errors import InputError, Notice
from mused_engine.stats.ancova import Fit, fit_ancova
from mused_engine.stats.conclusions import conclude, holm
from mused_engine.stats.effect_sizes import d_ppc2, hedges_g
from mused_engine.stats.model import Analysis, Design, Effect, GroupSummary, Participant, Scores
from mused_engine.stats.randomisation import randomisation_test

MIN_UNITS = 2
"""With one student or class, a group's condition cannot be told from that student or class."""
MANY_MISSING = 0.2
"""The share of a group beyond which trials usually count their losses as a threat to the result."""
FEW_CLASSES = 8
"""Three against three can be allocated in 20 ways, so no randomisation p is under 0.1. Four against four reach .029."""


@dataclass(frozen=True)
class _Units:
    """What was allocated: students, or classes with the means of their analysed students. NaN marks no score."""

    group: np.ndarray  # an index into the summaries
    pre: np.ndarray
    post: np.ndarray
    block: np.ndarray


def analyse(participants: Sequence[Participant], design: Design) -> Analysis:
    """Never raises: data that supports no test gives the groups' descriptions and a `reason`.

    Pass everyone who was allocated and has not withdrawn, with or without scores.
    """
    members: dict[str, list[Participant]] = {design.control: []}
    for one in participants:
        members.setdefault(one.group, []).append(one)
    groups = [_summary(name, people, design) for name, people in members.items()]
    warnings = [_missing(group) for group in groups if group.missing]
    try:
        tested = _testable(groups)
        units = _units([members[group.group] for group in tested], design)
        scored = ~np.isnan(units.post)
        fit = fit_ancova(units.group[scored], units.pre[scored], units.post[scored])
    except InputError as error:
        return Analysis(groups, reason=error.notice, warnings=warnings)

    warnings += [_too_small(group).notice for group in groups if group not in tested]
    if design.by_class and (classes := int(scored.sum())) < FEW_CLASSES:
        message = f"The test compares the means of only {classes} classes, so only a very large effect can show."
        warnings.append(Notice("study_few_classes", message, {"classes": classes}))
    unadjusted = Notice("study_pre_constant", "The pre-test scores do not vary, so the post-tests alone are compared.")
    means = {group.group: mean for group, mean in zip(tested, fit.adjusted_means.tolist(), strict=True)}
    return Analysis(groups, means, _effects(tested, units, fit, design), None if fit.adjusted else unadjusted, warnings)


def analyse_secondary(outcomes: Mapping[str, Sequence[Participant]], design: Design) -> dict[str, Analysis]:
    """Each outcome's analysis, with `p_holm` and the conclusion corrected for all the comparisons together."""
    analyses = {name: analyse(participants, design) for name, participants in outcomes.items()}
    corrected = iter(holm([effect.p for analysis in analyses.values() for effect in analysis.effects]))

    def correct(effect: Effect, p_holm: float) -> Effect:
        said = conclude(
            effect.group, design.control, ci95=effect.ci95, p_holm=p_holm, p_randomisation=effect.p_randomisation
        )
        return replace(effect, p_holm=p_holm, conclusion=said)

    return {
        name: replace(analysis, effects=[correct(effect, next(corrected)) for effect in analysis.effects])
        for name, analysis in analyses.items()
    }


def describe(values: Sequence[float | None]) -> Scores:
    scores = np.array([value for value in values if value is not None])
    count = len(scores)
    return Scores(count, float(scores.mean()) if count else None, float(scores.std(ddof=1)) if count > 1 else None)


def _analysed(people: list[Participant]) -> list[Participant]:
    return [one for one in people if one.pre is not None and one.post is not None]


def _summary(name: str, people: list[Participant], design: Design) -> GroupSummary:
    analysed = _analysed(people)
    return GroupSummary(
        group=name,
        allocated=len(people),
        analysed=len(analysed),
        missing=len(people) - len(analysed),
        classes=len({one.cluster for one in analysed}) if design.by_class else None,
        baseline=describe([one.pre for one in people]),
        pre=describe([one.pre for one in analysed]),
        post=describe([one.post for one in analysed]),
    )


def _missing(group: GroupSummary) -> Notice:
    notice = Notice(
        "study_missing",
        f"Left out of {group.group} for a missing score: {group.missing} of {group.allocated}.",
        {"group": group.group, "missing": group.missing, "allocated": group.allocated},
    )
    if group.missing <= MANY_MISSING * group.allocated:
        return notice
    return Notice("study_many_missing", f"{notice.message} So many can bias the result.", notice.params)


def _testable(groups: list[GroupSummary]) -> list[GroupSummary]:
    if sum(group.allocated > 0 for group in groups) < 2:
        raise InputError("study_one_group", "A comparison needs students in at least two groups.")
    large = [group for group in groups if (group.classes or group.analysed) >= MIN_UNITS]
    if groups[0] not in large or len(large) < 2:
        raise _too_small(next(group for group in groups if group not in large))
    return large


def _too_small(group: GroupSummary) -> InputError:
    if group.classes:
        message = f"{group.group} is one class, whose own ways cannot be told from the condition. It is only described."
        return InputError("study_one_class", message, group=group.group)
    message = f"{group.group} has fewer than two students with both scores, which is too few to test."
    return InputError("study_too_few", message, group=group.group)


def _units(groups: list[list[Participant]], design: Design) -> _Units:
    rows = []
    for index, people in enumerate(groups):
        together: dict[str | int, list[Participant]] = {}
        for place, one in enumerate(people):
            together.setdefault(one.cluster if design.by_class else place, []).append(one)
        for unit in together.values():
            analysed = _analysed(unit)
            count = len(analysed) or np.nan
            pre, post = sum(one.pre or 0 for one in analysed), sum(one.post or 0 for one in analysed)
            rows.append((index, pre / count, post / count, unit[0].block))
    columns = [np.array(column) for column in zip(*rows, strict=True)]
    order = np.lexsort(columns)  # so that sorting a table does not change a Monte Carlo p
    return _Units(*(column[order] for column in columns))


def _effects(groups: list[GroupSummary], units: _Units, fit: Fit, design: Design) -> list[Effect]:
    control, effects = groups[0], []
    p_holm = holm(fit.p.tolist())
    for index, group in enumerate(groups[1:]):
        treated = units.group == index + 1
        pair = treated | (units.group == 0)
        test = None
        if design.randomised:
            test = randomisation_test(treated[pair], units.pre[pair], units.post[pair], units.block[pair], design.seed)
        estimate, margin = float(fit.estimates[index]), float(fit.margins[index])
        ci95, p_randomisation = (estimate - margin, estimate + margin), test.p if test else None
        effects.append(
            Effect(
                group=group.group,
                estimate=estimate,
                se=float(fit.errors[index]),
                ci95=ci95,
                df=fit.df,
                p=float(fit.p[index]),
                p_holm=p_holm[index],
                p_randomisation=p_randomisation,
                randomisation_exact=test.exact if test else None,
                allocations=test.allocations if test else None,
                hedges_g=hedges_g(estimate, group.post, control.post),
                d_ppc2=d_ppc2(pre=group.pre, post=group.post, control_pre=control.pre, control_post=control.post),
                conclusion=conclude(
                    group.group, control.group, ci95=ci95, p_holm=p_holm[index], p_randomisation=p_randomisation
                ),
            )
        )
    return effects
