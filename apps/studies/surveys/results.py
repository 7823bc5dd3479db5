"""What a round's answers add up to."""

import msgspec
import numpy as np

from apps.studies.models.surveys import RoundKind, SurveyAnswer, SurveyRound
from mused_engine.stats.concordance import Concordance, kendalls_w

RUBRIC_POINTS = 100


class SurveyTally(msgspec.Struct, frozen=True):
    """The lists follow the round's factors."""

    group: str | None  # None for everyone together
    respondents: int
    totals: list[int]
    ranks: list[int]  # 1 is the highest total, and equal totals share a rank
    concordance: Concordance | None


class WeightedFactor(msgspec.Struct, frozen=True):
    name: str
    points: int


class RoundResults(msgspec.Struct, frozen=True):
    overall: SurveyTally
    groups: list[SurveyTally]  # those from which someone has answered
    kept: list[str]  # in selection, the factors that more than half chose
    rubric: list[WeightedFactor]  # in weighting, the heaviest first


def results_of(round_: SurveyRound) -> RoundResults:
    answers, factors = list(round_.answers.all()), round_.factors
    overall = _tally(None, answers, len(factors))
    if round_.kind == RoundKind.SELECTION:
        kept = [name for name, total in zip(factors, overall.totals, strict=True) if 2 * total > len(answers)]
        return RoundResults(overall, [], kept, [])
    members = {group: [answer for answer in answers if answer.group == group] for group in round_.groups}
    groups = [_tally(group, theirs, len(factors)) for group, theirs in members.items() if theirs]
    return RoundResults(overall, groups, [], _rubric(factors, overall.totals) if answers else [])


def _tally(group: str | None, answers: list[SurveyAnswer], factors: int) -> SurveyTally:
    ratings = np.array([answer.values for answer in answers], dtype=int).reshape(-1, factors)
    totals = ratings.sum(axis=0)
    ranks = 1 + (totals[None, :] > totals[:, None]).sum(axis=1)
    return SurveyTally(group, len(answers), totals.tolist(), ranks.tolist(), kendalls_w(ratings))


def _rubric(factors: list[str], totals: list[int]) -> list[WeightedFactor]:
    """Whole points in proportion to the totals. Equal totals get equal points, so the sum may be a little off 100."""
    heaviest_first = sorted(zip(factors, totals, strict=True), key=lambda pair: -pair[1])
    return [WeightedFactor(name, round(RUBRIC_POINTS * total / sum(totals))) for name, total in heaviest_first]
