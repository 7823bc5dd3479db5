"""The statistics of studies: `python -m benchmarks.studies [DATA]`.

Simulates studies with no effect, compares with statsmodels and, given the reference data, recomputes published values.
"""

import csv
import json
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy.stats import permutation_test

from mused_engine.stats.allocation import allocate
from mused_engine.stats.analysis import analyse
from mused_engine.stats.effect_sizes import d_ppc2
from mused_engine.stats.model import ALPHA, Design, Participant, Scores

STUDIES = 2000
MAX_FALSE_POSITIVES, MIN_COVERAGE = 0.065, 0.935
CORRELATION, ICC = 0.6, 0.2
GROUPS = ["control", "treated"]


@dataclass(frozen=True)
class Scheme:
    units: int
    class_size: int = 1
    blocked: bool = False
    missing: float = 0  # the share with no post-test
    ceiling: float = np.inf  # in standard deviations


SCHEMES = {
    "4 against 4": Scheme(8),
    "30 against 30": Scheme(60),
    "blocked, 12 against 12": Scheme(24, blocked=True),
    "6 classes of 25": Scheme(6, class_size=25),
    "8 against 8, 15% missing, a ceiling": Scheme(16, missing=0.15, ceiling=0.7),
}


def null_study(scheme: Scheme, seed: int) -> list[Participant]:
    rng, between = np.random.default_rng(seed), ICC if scheme.class_size > 1 else 0
    shared, own = rng.normal(size=(2, scheme.units, 1)), rng.normal(size=(2, scheme.units, scheme.class_size))
    pre, noise = between**0.5 * shared + (1 - between) ** 0.5 * own
    post = np.minimum(CORRELATION * pre + (1 - CORRELATION**2) ** 0.5 * noise, scheme.ceiling)
    scores = {str(unit): float(mean) for unit, mean in enumerate(pre.mean(axis=1))}
    seats = allocate(list(scores), GROUPS, seed=seed, block_on=scores if scheme.blocked else None)
    return [
        Participant(seat.group, before, None if rng.random() < scheme.missing else after, unit, seat.block)
        for unit, seat in seats.items()
        for before, after in zip(pre[int(unit)].tolist(), post[int(unit)].tolist(), strict=True)
    ]


def error_rates(name: str, scheme: Scheme) -> bool:
    design = Design("control", by_class=scheme.class_size > 1)
    effects = [effect for seed in range(STUDIES) for effect in analyse(null_study(scheme, seed), design).effects]
    ancova, randomisation, claimed, covered = np.mean(
        [
            (
                effect.p <= ALPHA,
                (effect.p_randomisation or 1) <= ALPHA,
                effect.conclusion.code in ("conclusion_higher", "conclusion_lower"),
                effect.ci95[0] <= 0 <= effect.ci95[1],
            )
            for effect in effects
        ],
        axis=0,
    )
    print(
        f"{name} ({len(effects)} studies): false positives {ancova:.2%} by ANCOVA, {randomisation:.2%} by "
        f"randomisation, {claimed:.2%} in the conclusion; intervals cover {covered:.2%}"
    )
    return bool(max(ancova, randomisation) <= MAX_FALSE_POSITIVES and covered >= MIN_COVERAGE)


def peer(people: list[Participant], *, draws: int) -> Any:
    """statsmodels' fit, and SciPy's vectorised permutation test of the simpler difference in residuals."""
    frame = pd.DataFrame([(one.group, one.pre, one.post) for one in people], columns=["group", "pre", "post"])
    residuals = smf.ols("post ~ pre", frame).fit().resid.to_numpy()
    samples = [residuals[frame.group == group] for group in GROUPS]
    permutation_test(samples, lambda a, b, axis: a.mean(axis) - b.mean(axis), n_resamples=draws, batch=1000)
    return smf.ols("post ~ pre + group", frame).fit()


def least_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def against_peer(students: int) -> None:
    people = null_study(Scheme(students), seed=0)
    (effect,) = analyse(people, Design("control")).effects
    draws, term = effect.allocations or 0, "group[T.treated]"
    fit = peer(people, draws=draws)
    theirs = [fit.params[term], fit.bse[term], fit.pvalues[term], *fit.conf_int().loc[term]]
    gap = np.abs(np.subtract(theirs, [effect.estimate, effect.se, effect.p, *effect.ci95])).max()
    own_ms, peer_ms = least_ms(lambda: analyse(people, Design("control"))), least_ms(lambda: peer(people, draws=draws))
    print(f"{students} students, {draws} allocations: {own_ms:.1f} ms, peer {peer_ms:.1f} ms; they differ by {gap:.0e}")


def recomputed(folder: Path) -> Iterator[tuple[str, float]]:
    """Each value under its name in published.json."""

    def rows(name: str) -> list[dict[str, str]]:
        return list(csv.DictReader((folder / name).read_text(encoding="utf-8").splitlines()))

    def people(rows: list[dict[str, str]]) -> list[Participant]:
        return [Participant(row["group"], float(row["pre"]), float(row["post"])) for row in rows]

    fourth_grade = [row for row in rows("electric_company.csv") if row["grade"] == "4"]
    (effect,) = analyse(people(fourth_grade), Design("control")).effects
    yield from {"grade 4 ANCOVA effect": effect.estimate, "grade 4 ANCOVA SE": effect.se}.items()
    for effect in analyse(people(rows("anorexia.csv")), Design("CBT")).effects:
        for name, value in {"effect": effect.estimate, "SE": effect.se, "p": effect.p}.items():
            yield f"{effect.group} minus CBT, adjusted: {name}", value
    scores = {
        (row["study"], row["group"], test): Scores(int(row["n"]), float(row[f"m_{test}"]), float(row[f"sd_{test}"]))
        for row in rows("morris2008_summaries.csv")
        for test in ("pre", "post")
    }
    for study in "12345":
        a, b, c, d = (scores[study, group, test] for group in ("treatment", "control") for test in ("pre", "post"))
        yield f"study {study} d_ppc2", d_ppc2(pre=a, post=b, control_pre=c, control_post=d) or 0


def matches_published(folder: Path) -> bool:
    sources = json.loads((folder / "published.json").read_bytes(), parse_float=str).values()
    printed = {name: text for source in sources for name, text in source["values"].items()}
    same = [
        round(value, len(printed[name].partition(".")[2])) == float(printed[name]) for name, value in recomputed(folder)
    ]
    print(f"{sum(same)} of {len(same)} published values are reproduced to their printed precision")
    return all(same)


def main() -> None:
    passed = [matches_published(Path(data, "formats", "stats")) for data in sys.argv[1:]]
    for students in (8, 60, 2000, 20_000):
        against_peer(students)
    passed += [error_rates(name, scheme) for name, scheme in SCHEMES.items()]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
