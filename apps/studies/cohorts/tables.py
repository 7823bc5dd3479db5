"""Each of the dashboard's tables as a spreadsheet."""

from dataclasses import dataclass

import msgspec

from apps.core.downloads import Spreadsheet
from apps.studies.cohorts.behind import FallingBehind
from apps.studies.cohorts.dashboard import BAND_POINTS, CohortDashboard, CohortPart, CohortParts
from apps.studies.cohorts.indicators import CohortIndicators
from mused_engine.tables.writing import Cell

TABLES = (*CohortParts.__struct_fields__, "weeks", "bands", "behind")

HEADINGS = {
    "term": ("Term", "学期"),
    "teacher": ("Teacher", "教师"),
    "classroom": ("Class", "班级"),
    "kind": ("Kind", "练习类型"),
    "student": ("Name", "姓名"),
    "number": ("Student number", "学号"),
    "students": ("Students", "学生人数"),
    "assigned": ("With work to do", "有作业的人数"),
    "taking_part": ("Taking part", "参与人数"),
    "takes": ("Takes", "练习次数"),
    "minutes": ("Practice (minutes)", "练习时长（分钟）"),
    "done": ("Done", "已完成"),
    "late": ("Late", "迟交"),
    "missing": ("Missing", "缺交"),
    "completion": ("Completion (%)", "完成率（%）"),
    "average": ("Average grade", "平均分"),
    "searches": ("Hum searches", "哼唱搜索次数"),
    "searchers": ("Students who searched", "使用哼唱搜索的人数"),
    "week": ("Week of", "周（周一）"),
    "practising": ("Students practising", "练习人数"),
    "lowest": ("Grades from", "分数下限"),
    "highest": ("To", "分数上限"),
    "grades": ("Grades", "成绩份数"),
    "low_average": ("Average, if below the pass mark", "不及格的平均分"),
    "before": ("Earlier average, if it fell", "下滑前的平均分"),
    "lately": ("Latest average, if it fell", "下滑后的平均分"),
    "idle_days": ("No practice for at least (days)", "未练习天数（至少）"),
    "indicator": ("Indicator", "指标"),
    "watched": ("Marked by the teacher", "由教师观察评定"),
    "share": ("Mean (%)", "平均值（%）"),
    "count": ("Pieces of work", "作业份数"),
}
FIGURES = (
    *("students", "assigned", "taking_part", "takes", "minutes", "done", "late", "missing"),
    *("completion", "average", "searches", "searchers"),
)
DETAILS = {"classroom": ["term"], "student": ["number"]}


@dataclass(frozen=True)
class Wording:
    language: str
    names: dict[str, str]  # of kinds and indicators, by code

    def header(self, columns: list[str]) -> list[str]:
        return [HEADINGS[column][self.language == "zh"] for column in columns]

    def name(self, code: str) -> str:
        return self.names.get(code) or code


def dashboard_table(dashboard: CohortDashboard, name: str, wording: Wording) -> Spreadsheet:
    rows: list[list[Cell]]
    if name == "weeks":
        columns = ["week", "practising", "takes", "minutes", "searches"]
        rows = [
            [str(week.starts_on), week.practising, week.takes, _minutes(week.practice_s), week.searches]
            for week in dashboard.weeks
        ]
    elif name == "bands":
        columns = ["lowest", "highest", "grades"]
        rows = [[band.lowest, band.lowest + BAND_POINTS - 0.1, band.grades] for band in dashboard.bands]
        rows[-1][1] = 100
    elif name == "behind":
        columns = ["number", "student", "classroom", "missing", "low_average", "before", "lately", "idle_days"]
        rows = [_reasons(each) for each in dashboard.behind]
    else:
        columns = [name, *DETAILS.get(name, ()), *FIGURES]
        parts: list[CohortPart] = getattr(dashboard.parts, name)
        label = wording.name if name == "kind" else str
        rows = [[label(part.name), *([part.detail] if name in DETAILS else []), *_figures(part)] for part in parts]
    return wording.header(columns), rows


def indicators_table(indicators: CohortIndicators, wording: Wording) -> Spreadsheet:
    rows: list[list[Cell]] = [
        [wording.name(trend.name), int(trend.watched), str(monday), _percent(share), count]
        for trend in indicators.trends
        for monday, share, count in zip(indicators.weeks, trend.shares, trend.counts, strict=True)
    ]
    return wording.header(["indicator", "watched", "week", "share", "count"]), rows


def _figures(part: CohortPart) -> list[Cell]:
    tally = part.tally
    shown = {"minutes": _minutes(tally.practice_s), "completion": _percent(tally.completion)}
    figures = msgspec.structs.asdict(tally) | shown
    return [figures[name] for name in FIGURES]


def _reasons(one: FallingBehind) -> list[Cell]:
    fall = (one.fall.before, one.fall.lately) if one.fall else (None, None)
    return [one.username, one.name, one.class_name, one.missing, one.low_average, *fall, one.idle_days]


def _minutes(seconds: float) -> float:
    return round(seconds / 60, 1)


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)
