"""Whether tagged tracks are enough to learn from. The web process asks this before it queues a job."""

from collections import defaultdict
from collections.abc import Sequence

from mused_engine.classify.results import MIN_GROUPS, MIN_TRACKS
from mused_engine.errors import InputError, Notice


def learnable(labels: Sequence[str], groups: Sequence[str]) -> tuple[tuple[str, ...], tuple[Notice, ...]]:
    """The labels that can be learnt, sorted, and what to add for each other. Raises InputError with under two."""
    owners: defaultdict[str, list[str | int]] = defaultdict(list)
    for index, (label, group) in enumerate(zip(labels, groups, strict=True)):
        owners[label].append(group or index)
    if len(owners) < 2:
        raise InputError(
            "tags_one_label",
            f"Training needs two labels or more. Tag at least {MIN_TRACKS} tracks with each.",
            min_tracks=MIN_TRACKS,
        )
    lacks = {label: lack for label in sorted(owners) if (lack := _lack(label, owners[label]))}
    names = tuple(sorted(owners.keys() - lacks.keys()))
    if len(names) < 2:
        raise lacks[max(lacks, key=lambda label: len(owners[label]))]
    return names, tuple(lack.notice for lack in lacks.values())


def _lack(label: str, owners: list[str | int]) -> InputError | None:
    if (missing := MIN_TRACKS - len(owners)) > 0:
        return InputError(
            "tags_too_few_tracks",
            f"“{label}” has too few tracks to be learnt. Tag at least {missing} more with it.",
            label=label,
            missing=missing,
        )
    if len(set(owners)) < MIN_GROUPS:
        return InputError(
            "tags_single_group",
            f"“{label}” cannot be learnt and tested, because all its tracks are in the group “{owners[0]}”. "
            "Add one from another group, such as another performer or album.",
            label=label,
            group=owners[0],
        )
    return None
