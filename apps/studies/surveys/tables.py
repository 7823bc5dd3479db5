"""A round as a spreadsheet: its results, or the answers behind them."""

from apps.core.downloads import Spreadsheet
from apps.studies.models.surveys import SurveyRound
from apps.studies.surveys.results import results_of
from mused_engine.tables.writing import Cell

_RESULT_HEADERS = {
    "en": ["Group", "Respondents", "Factor", "Total", "Mean", "Rank", "Kendall's W", "Chi-square", "df", "p"],
    "zh": ["群体", "人数", "因素", "总分", "平均分", "名次", "肯德尔和谐系数 W", "卡方", "自由度", "p"],
}
_EVERYONE = {"en": "Everyone", "zh": "全体"}
_ANSWER_HEADERS = {"en": ["Respondent", "Group"], "zh": ["序号", "群体"]}


def results_table(round_: SurveyRound, language: str) -> Spreadsheet:
    results = results_of(round_)
    rows: list[list[Cell]] = []
    for tally in [results.overall, *results.groups] if results.overall.respondents else []:
        found = tally.concordance
        agreement: list[Cell] = [found.w, found.chi_square, found.df, found.p] if found else [None] * 4
        group, count = tally.group or _EVERYONE[language], tally.respondents
        rows += [
            [group, count, name, total, round(total / count, 3), rank, *agreement]
            for name, total, rank in zip(round_.factors, tally.totals, tally.ranks, strict=True)
        ]
    return _RESULT_HEADERS[language], rows


def answers_table(round_: SurveyRound, language: str) -> Spreadsheet:
    answers = enumerate(round_.answers.all(), 1)
    rows: list[list[Cell]] = [[number, answer.group, *answer.values] for number, answer in answers]
    return [*_ANSWER_HEADERS[language], *round_.factors], rows
