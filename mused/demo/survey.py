"""A finished survey, whose answers are drawn at random."""

from uuid import uuid4

import numpy as np

from apps.studies.models.surveys import RoundKind, Survey
from apps.studies.surveys.services import answer, set_open, start_round
from apps.studies.surveys.template import DANCE_TEMPLATE
from mused.demo.cast import Cast

EXPERTS, RESPONDENTS_IN_A_GROUP = 10, 6
LIKING = dict(zip(DANCE_TEMPLATE.factors, (1, 0.9, 0.75, 0.8, 0.65, 0.3, 0.4, 0.3, 0.7, 0.6, 0.2), strict=True))


def ask(cast: Cast) -> None:
    rng = np.random.default_rng(0)
    survey = Survey.objects.create(
        owner=cast.teacher,
        title="Dance factors (made-up answers) | 舞蹈要素（虚构答卷）",
        factors=DANCE_TEMPLATE.factors,
        groups=DANCE_TEMPLATE.groups,
        shared=True,
    )
    selection = start_round(survey, kind=RoundKind.SELECTION, dropped=[])
    for _ in range(EXPERTS):
        answer(selection, respondent=uuid4(), group="", values=[int(rng.random() < odds) for odds in LIKING.values()])
    weighting = start_round(survey, kind=RoundKind.WEIGHTING, dropped=[])
    for group in survey.groups * RESPONDENTS_IN_A_GROUP:
        weights = [1 + int(rng.binomial(4, 0.9 * LIKING[name])) for name in weighting.factors]
        answer(weighting, respondent=uuid4(), group=group, values=weights)
    set_open(weighting, is_open=False)
