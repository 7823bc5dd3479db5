"""An ended study for a statistician: a table that names nobody, its codebook, the counts and the design."""

import io
import zipfile

import msgspec

from apps.core.downloads import Spreadsheet
from apps.studies.experiments.report import check_ended, indicator_scores, indicators_among
from apps.studies.experiments.standings import Standing, StudyCounts, standings_of
from apps.studies.experiments.tracking import flow_of
from apps.studies.models.experiments import Study
from mused_engine.tables.writing import Cell, write_csv

COLUMNS = {
    "participant": ("A random pseudonym. Those who withdrew have no row.", "随机化名。退出者不在表中。"),
    "group": ("The group that they were allocated to.", "被分配到的组。"),
    "feedback": ("1 if that group was given automatic feedback, otherwise 0.", "该组有自动反馈为 1，否则为 0。"),
    "class": ("A code for their class. A student in several counts in one.", "班级代号。跨班学生只计入一个班。"),
    "block": ("The block that they were allocated within; 0 without blocks.", "分组时所在的区组；未分区组为 0。"),
    "pre": ("The primary outcome before. Empty if missing.", "主要结果的前测值，缺失则留空。"),
    "post": ("The primary outcome after. Empty if missing.", "主要结果的后测值，缺失则留空。"),
    "analysed": ("1 if they have both scores, otherwise 0.", "前后测都有成绩为 1，否则为 0。"),
    "takes": (
        "Takes in the subject, from allocation until the post-test closed.",
        "从分组到后测截止的本科目练习次数。",
    ),
    "practice_s": ("The length of those takes, in seconds.", "上述练习的总时长（秒）。"),
    "results_shown": (
        "Takes whose automatic result was first sent to them in that time.",
        "同期首次向其显示自动结果的练习数。",
    ),
}
INDICATOR_COLUMNS = {
    "pre": ("The indicator {} before, in percent. Empty if not measured.", "指标 {} 的前测值（%），未测到则留空。"),
    "post": ("The indicator {} after, in percent. Empty if not measured.", "指标 {} 的后测值（%），未测到则留空。"),
}


def tables_of(study: Study) -> dict[str, Spreadsheet]:
    check_ended(study)
    standings = standings_of(study)
    followed = [each for each in standings if each.is_followed]
    indicators = indicators_among([each.participant for each in followed])
    columns = COLUMNS | {
        f"{name}_{test}": (english.format(name), chinese.format(name))
        for name in indicators
        for test, (english, chinese) in INDICATOR_COLUMNS.items()
    }
    classes = dict.fromkeys(each.participant.classroom_id for each in followed)
    codes = {classroom: f"C{number}" for number, classroom in enumerate(classes, 1)}
    flow = flow_of(study, standings)
    counts = [(None, flow.counts), *((arm.name, arm.counts) for arm in flow.arms)]
    return {
        "participants": (list(columns), [_row(each, codes, indicators) for each in followed]),
        "codebook": (["column", "meaning", "含义"], [[name, *meanings] for name, meanings in columns.items()]),
        "counts": (
            ["group", *StudyCounts.__struct_fields__],
            [[group, *msgspec.structs.astuple(each)] for group, each in counts],
        ),
        "design": (["item", "value"], [[item, value] for item, value in _design(study, flow.arms[0].name).items()]),
    }


def zipped(tables: dict[str, Spreadsheet]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in tables.items():
            archive.writestr(f"{name}.csv", write_csv(*table))
    return file.getvalue()


def _row(standing: Standing, class_codes: dict[int | None, str], indicators: list[str]) -> list[Cell]:
    one = standing.participant
    assert one.arm
    return [
        *(one.pseudonym, one.arm.name, int(one.arm.feedback_shown), class_codes[one.classroom_id], one.block),
        *(one.pre, one.post, int(standing.pre == standing.post == "done")),
        *(one.takes, round(one.practice_s), one.results_shown),
        *(score for name in indicators for score in indicator_scores(one, name)),
    ]


def _design(study: Study, control: str) -> dict[str, Cell]:
    allocation = study.allocation
    return {
        "title": study.title,
        "made_up": int(study.made_up),
        "subject": study.subject,
        "outcome": study.outcome,
        "indicator": study.indicator,
        "exercise": study.test.kind if study.test else None,
        "scored_by": study.scored_by,
        "control": control,
        "allocation": study.scheme,
        "randomised": int(allocation.seed is not None),
        "analyse_class_means": int(allocation.by_class),
        "seed": allocation.seed,
        "allocated_on": allocation.drawn_at.date().isoformat(),
    }
