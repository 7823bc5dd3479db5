"""Learns a vocabulary from tagged tracks, and measures each method on groups that it has not seen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from mused_engine.arrays import Bools, Floats, Ints, Singles
from mused_engine.classify.description import Description
from mused_engine.classify.model import LEARNERS, Card, Learner, Model, without_encoder
from mused_engine.classify.readiness import learnable
from mused_engine.classify.results import METHODS, SURE_SHARE, VERSION, Choice, Method, MethodReport, Report

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Trained:
    report: Report
    models: dict[Method, Model]  # each fitted to all the tracks


def train(
    descriptions: Sequence[Description],
    labels: Sequence[str],
    groups: Sequence[str],
    *,
    method: Choice = "auto",
    progress: Callable[[float], None] = lambda share: None,
    seed: int = 0,
) -> Trained:
    """One label and one group for each track. An empty group is the track's own. `auto` trains every method.

    Labels with too little are left out, each with a notice; with under two left it raises InputError. The encoder is
    used where every description was made with the same one.
    """
    names, notices = learnable(labels, groups)
    kept = [index for index, label in enumerate(labels) if label in names]
    targets = np.array([names.index(labels[index]) for index in kept])
    numbers: dict[str | int, int] = {}
    owners = np.array([numbers.setdefault(groups[index] or index, len(numbers)) for index in kept])
    folds = folds_of(targets.tolist(), owners.tolist(), np.random.default_rng(seed))
    tracks = [descriptions[index] for index in kept]
    if len({track.encoder for track in tracks}) > 1:
        tracks = [without_encoder(track) for track in tracks]

    methods = METHODS if method == "auto" else (method,)
    fits, done = len(methods) * (int(folds.max()) + 2), 0

    def fitted() -> None:
        nonlocal done
        done += 1
        progress(done / fits)

    reports, models = [], {}
    for name in methods:
        learner, rng = LEARNERS[name], np.random.default_rng(seed)
        examples = [learner.example_of(track) for track in tracks]
        scores = _held_out_scores(learner, examples, targets, folds, rng, fitted)
        sharpness = _sharpness(scores, targets, groups=len(numbers))
        report = _measured(name, softmax(sharpness * scores, axis=1), targets, owners)
        encoder = tracks[0].encoder if name == "linear" else None
        card = Card(name, names, encoder, sharpness, report.unsure_below, VERSION)
        models[name] = Model(card, learner.fit(examples, targets, rng))
        reports.append(report)
        fitted()
    used = models["linear"].card.encoder if "linear" in models else None
    counts = len(kept), len(numbers), int(folds.max()) + 1
    return Trained(Report(names, *counts, tuple(reports), used, notices), models)


def folds_of(labels: Sequence[object], groups: Sequence[object], rng: np.random.Generator) -> Ints:
    """A fold for each track. Groups stay whole: largest first, each joins the fold that has least of its labels."""
    members = defaultdict(list)
    for index, group in enumerate(groups):
        members[group].append(index)
    totals, folds = Counter(labels), np.zeros(len(labels), np.int64)
    held: list[Counter[object]] = [Counter() for _ in range(FOLDS)]
    for indices in sorted(members.values(), key=lambda indices: (-len(indices), rng.random())):
        own = [labels[index] for index in indices]
        loads = [(sum(fold[label] / totals[label] for label in own), fold.total()) for fold in held]
        folds[indices] = lightest = loads.index(min(loads))
        held[lightest].update(own)
    return folds


def _held_out_scores(
    learner: Learner,
    examples: list[Singles],
    targets: Ints,
    folds: Ints,
    rng: np.random.Generator,
    fitted: Callable[[], None],
) -> Floats:
    scores = np.zeros((len(targets), targets.max() + 1))
    for fold in range(folds.max() + 1):
        seen = np.flatnonzero(folds != fold)
        # Groups that mix labels can take a whole label into one fold.
        known, renumbered = np.unique(targets[seen], return_inverse=True)
        weights = learner.fit([examples[index] for index in seen], renumbered, rng)
        for index in np.flatnonzero(folds == fold):
            found = learner.scores(weights, examples[index])
            scores[index] = found.min() - 1
            scores[index, known] = found
        fitted()
    return scores


def _sharpness(scores: Floats, targets: Ints, *, groups: int) -> float:
    """Temperature scaling. The truth is softened as if two more groups were guessed: a few prove no certainty."""
    doubt = 2 / (groups + 2)
    wanted = (1 - doubt) * np.eye(scores.shape[1])[targets] + doubt / scores.shape[1]
    fit = minimize_scalar(
        lambda power: -(wanted * log_softmax(np.exp(power) * scores, axis=1)).sum(), bounds=(-6, 6), method="bounded"
    )
    return float(np.exp(fit.x))


def _measured(method: Method, chances: Floats, targets: Ints, owners: Ints) -> MethodReport:
    answers, confidences = chances.argmax(axis=1), chances.max(axis=1)
    confusion = np.zeros((chances.shape[1],) * 2, int)
    np.add.at(confusion, (targets, answers), 1)
    unsure_below = _unsure_below(confidences, answers == targets, owners)
    return MethodReport(
        method,
        accuracy=float(np.mean(answers == targets)),
        balanced_accuracy=float(np.mean(confusion.diagonal() / confusion.sum(axis=1))),
        confusion=tuple(map(tuple, confusion.tolist())),
        unsure_below=unsure_below,
        sure_share=float(np.mean(confidences > unsure_below)),
    )


def _unsure_below(confidences: Floats, right: Bools, owners: Ints) -> float:
    """The lowest threshold, from even odds up, above which enough would be right even if one more group were wrong."""
    for threshold in np.arange(50, 100) / 100:
        sure = confidences > threshold
        groups = len(np.unique(owners[sure]))
        if groups and right[sure].mean() * groups >= SURE_SHARE * (groups + 1):
            return float(threshold)
    return 1.0
