from pathlib import Path

import click

from mused.cli.files import read_at_most
from mused.cli.output import Result, each, hinting, json_option, report, say, table

HINT = "Use --name-column (or --family-name-column and --given-name-column), --number-column and --email-column."


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--number-column", "number", metavar="COLUMN", help="The student numbers.")
@click.option("--name-column", "name", metavar="COLUMN", help="The whole names.")
@click.option("--family-name-column", "family_name", metavar="COLUMN", help="The family names.")
@click.option("--given-name-column", "given_name", metavar="COLUMN", help="The given names.")
@click.option("--email-column", "email", metavar="COLUMN", help="The e-mail addresses.")
@click.option("--header-row", type=click.IntRange(min=0), metavar="N", help="The header's row, or 0 if there is none.")
@click.option("--sheet", metavar="NAME", help="Read this sheet alone.")
@json_option
def roster(
    files: tuple[str, ...], header_row: int | None, sheet: str | None, as_json: bool, **columns: str | None
) -> None:
    """Preview the students in class lists: CSV, TSV, XLSX, XLS or OneRoster. Nothing is saved.

    Usual Chinese and English headers are recognised. For others, give a COLUMN as its header or its capital letter.
    """
    from apps.classrooms.roster.headers import Field
    from apps.classrooms.roster.layout import Choice
    from apps.classrooms.roster.reading import read_roster
    from mused_engine.tables.limits import MAX_TABLE_BYTES

    choice = Choice(sheet, header_row, {Field(field): label for field, label in columns.items() if label is not None})

    def process(path: Path) -> Result:
        with hinting({"roster_columns_unknown": HINT}):
            read = read_roster(read_at_most(path, MAX_TABLE_BYTES), choice)
        students = [{"number": one.number, "name": one.name, "email": one.email} for one in read.students]
        return {"students": students, "warnings": read.warnings}

    report(each(files, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    count = len(result["students"])
    say(f"{result['file']}: {count} student{'' if count == 1 else 's'}")
    table(["Number", "Name", "E-mail"], (list(student.values()) for student in result["students"]))
