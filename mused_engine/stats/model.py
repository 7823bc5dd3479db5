"""What the analysis of a study takes and gives. No figure is ever NaN: one that does not exist is None."""

import msgspec

from mused_engine.errors import Notice

ALPHA = 0.05


class Participant(msgspec.Struct, frozen=True):
    """Someone who was allocated and has not withdrawn. Without both scores they are counted as missing."""

    group: str
    pre: float | None
    post: float | None
    cluster: str = ""  # their class, where whole classes share a group
    block: int = 0  # from their `Seat`


class Design(msgspec.Struct, frozen=True):
    control: str
    by_class: bool = False  # Whole classes share a group, whether or not by lot.
    randomised: bool = True
    seed: int = 0  # of the Monte Carlo test


class Scores(msgspec.Struct, frozen=True):
    n: int
    mean: float | None
    sd: float | None  # None for fewer than two


class GroupSummary(msgspec.Struct, frozen=True):
    """Always over students, also where classes were allocated."""

    group: str
    allocated: int
    analysed: int
    missing: int
    classes: int | None  # that have an analysed student; None unless the design is by class
    baseline: Scores  # the pre-test of all who took it
    pre: Scores  # of the analysed
    post: Scores


class Effect(msgspec.Struct, frozen=True):
    """A group against the control. Positive means that the group scored higher."""

    group: str
    estimate: float
    se: float
    ci95: tuple[float, float]
    df: int
    p: float
    p_holm: float  # over this analysis's effects; from `analyse_secondary`, over all the outcomes too
    p_randomisation: float | None  # None, like the next two, where the groups were not randomised
    randomisation_exact: bool | None
    allocations: int | None  # how many the test listed or drew
    hedges_g: float | None  # None where the two groups' scores do not vary
    d_ppc2: float | None
    conclusion: Notice  # Its params are `group`, `control`, `estimate`, `low` and `high`.


class Analysis(msgspec.Struct, frozen=True):
    groups: list[GroupSummary]  # the control first, then in order of appearance
    adjusted_means: dict[str, float] = {}
    effects: list[Effect] = []
    reason: Notice | None = None  # why there are no effects or, if the pre-test does not vary, no adjustment
    warnings: list[Notice] = []
