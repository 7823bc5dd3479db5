"""A study's design, which is frozen from the moment that anyone is invited."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from apps.accounts.models import User
from apps.classrooms.models import Classroom
from apps.classrooms.selectors import classrooms_managed_by
from apps.classrooms.services.classes import check_open
from apps.core.errors import ApiError
from apps.exercises.kinds import KINDS
from apps.exercises.services.blind import checked_pattern
from apps.studies.experiments.planning import outcomes_of
from apps.studies.experiments.services.locking import locked
from apps.studies.models.experiments import Outcome, Phase, Scheme, Study


def save_design(
    study: Study,
    *,
    actor: User,
    classrooms: Sequence[Classroom],
    arms: Sequence[dict[str, Any]],
    test: dict[str, Any] | None = None,
    **fields: Any,
) -> Study:
    """A new design, or the whole of one in place of what was there."""
    for name, value in fields.items():
        setattr(study, name, value)
    check_classes(actor, classrooms)
    _check_arms(study, arms, classrooms)
    _check_outcome(study, test)
    pattern = checked_pattern(teacher=actor, classroom=classrooms[0], title=study.title, **test) if test else None
    with transaction.atomic():
        replaced = locked(study.pk, Phase.DESIGN).test if study.pk else None
        if pattern and test:
            pattern.save()
            pattern.documents.set(test.get("documents", ()))
        study.test = pattern
        study.save()
        if replaced:
            replaced.delete()
        study.classrooms.set(classrooms)
        study.arms.all().delete()
        for terms in arms:
            arm = study.arms.create(name=terms["name"], feedback_shown=terms["feedback_shown"])
            arm.classrooms.set(terms.get("classrooms", ()))
            arm.groups.set(terms.get("groups", ()))
    return study


@transaction.atomic
def delete_design(study: Study) -> None:
    """Later it can only be abandoned, so that a draw which displeased leaves its record."""
    study = locked(study.pk, Phase.DESIGN)
    study.delete()
    if study.test:
        study.test.delete()


def check_classes(actor: User, classrooms: Sequence[Classroom]) -> None:
    wanted = {classroom.pk for classroom in classrooms}
    if classrooms_managed_by(actor).filter(pk__in=wanted).count() < len(wanted):
        raise ApiError("study_class_not_found", "A study can include only classes that you teach.", 404)
    for classroom in classrooms:
        check_open(classroom)


def _check_arms(study: Study, arms: Sequence[dict[str, Any]], classrooms: Sequence[Classroom]) -> None:
    if len({arm["name"].casefold() for arm in arms}) < len(arms):
        raise ApiError("study_group_names", "Give each group a name of its own.")
    if study.scheme == Scheme.CLASS and len(set(classrooms)) < len(arms):
        raise ApiError("study_too_few_classes", "Allocation by class needs at least one class for each group.")
    classes, groups = ([each for arm in arms for each in arm.get(source, ())] for source in ("classrooms", "groups"))
    if study.scheme != Scheme.EXISTING:
        if classes or groups:
            raise ApiError("study_groups_are_drawn", "In a randomised study, the draw decides who is in each group.")
    elif not (
        all(arm.get("groups" if groups else "classrooms") for arm in arms)
        and len({*classes, *groups}) == len(classes) + len(groups)
        and (not classes if groups else set(classes) == set(classrooms))
        and {group.classroom_id for group in groups} <= {classroom.pk for classroom in classrooms}
    ):
        message = "Give each group its own classes, using all the study's classes, or its own groups from within them."
        raise ApiError("study_existing_groups", message)


def _check_outcome(study: Study, test: dict[str, Any] | None) -> None:
    if (study.outcome == Outcome.IMPORTED) != (test is None):
        raise ApiError("study_test_needed", "A study has either an exercise as its test, or imported scores.")
    if study.outcome != Outcome.INDICATOR:
        study.indicator = ""
    if test is None:
        return
    kind = outcomes_of(KINDS[test["kind"]])
    if study.outcome == Outcome.MARK and not kind.markable:
        raise ApiError("study_not_markable", "This kind of exercise may leave no recording to mark. Use its score.")
    if study.outcome != Outcome.MARK and not kind.automatic:
        raise ApiError("study_not_automatic", "This kind of exercise has no automatic score. Use a teacher's mark.")
    if study.outcome == Outcome.INDICATOR and study.indicator not in kind.indicators:
        raise ApiError("study_indicator_unknown", "Choose one of this kind of exercise's automatic indicators.")
    if (study.outcome, study.scheme) == (Outcome.MARK, Scheme.BLOCKED):
        message = "Blocks need pre-test scores before allocation, but blind marks are given only after the post-test."
        raise ApiError("study_blocks_need_scores", message)
