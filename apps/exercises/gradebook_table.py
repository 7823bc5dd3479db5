"""The gradebook as a spreadsheet: a block of grades that can be summed, then a block that says what each one is."""

from apps.core.downloads import Spreadsheet
from apps.exercises.gradebook import Cell, Gradebook
from mused_engine.tables import writing

ENGLISH = {
    "number": "Student number",
    "name": "Name",
    "standing": "Standing",
    "average": "Average of grades given",
    "missing_count": "Missing assignments",
    "notes": "{} (notes)",
    "present": "In the class",
    "past": "Has left",
    "not_assigned": "Not assigned",
    "pending": "Not due yet",
    "missing": "Missing",
    "to_mark": "To mark",
    "marked": "Marked",
    "again": "Asked to play again",
    "automatic": "Automatic score",
    "by_teacher": "Teacher's mark",
    "late": "Late",
    "separator": "; ",
}
CHINESE = {
    "number": "学号",
    "name": "姓名",
    "standing": "状态",
    "average": "已有成绩的平均分",
    "missing_count": "缺交次数",
    "notes": "{}（备注）",
    "present": "在班",
    "past": "已离班",
    "not_assigned": "未布置",
    "pending": "未到期",
    "missing": "缺交",
    "to_mark": "待批改",
    "marked": "已批改",
    "again": "请重录",
    "automatic": "自动评分",
    "by_teacher": "教师评分",
    "late": "迟交",
    "separator": "；",
}
WORDS = {"en": ENGLISH, "zh": CHINESE}


def table_of(book: Gradebook, language: str) -> Spreadsheet:
    """The header and the rows, the last of which holds each assignment's average."""
    words, titles = WORDS[language], [assignment.title for assignment in book.assignments]
    header = [words[name] for name in ("number", "name", "standing", "average", "missing_count")]
    rows: list[list[writing.Cell]] = [
        [
            *(student.username, student.name, words["past" if student.past else "present"]),
            *(student.average, student.missing),
            *(_grade(cell, words) for cell in student.cells),
            *(_notes(cell, words) for cell in student.cells),
        ]
        for student in book.students
    ]
    averages = [assignment.average for assignment in book.assignments]
    rows.append([None, words["average"], None, None, None, *averages, *[None] * len(titles)])
    return [*header, *titles, *map(words["notes"].format, titles)], rows


def _grade(cell: Cell | None, words: dict[str, str]) -> float | str:
    """A word where there is no grade: a spreadsheet's AVERAGE skips it, as ours does."""
    if cell is None:
        return words["not_assigned"]
    return words[cell.status] if cell.grade is None else cell.grade


def _notes(cell: Cell | None, words: dict[str, str]) -> str | None:
    if cell is None:
        return None
    notes = []
    if cell.grade is not None:
        notes.append("automatic" if cell.automatic else "by_teacher")
        if cell.status != "marked":
            notes.append(cell.status)
    if cell.late:
        notes.append("late")
    return words["separator"].join(words[note] for note in notes) or None
