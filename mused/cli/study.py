from pathlib import Path

import click
import msgspec

from mused.cli.files import read_at_most
from mused.cli.output import Result, each, hinting, json_option, report, say, status_of, table

HINTS = {
    "results_column_missing": "Name other headers with --group, --pre and --post.",
    "results_column_twice": "Rename one, or name the right one with --group, --pre or --post.",
    "results_several_sheets": "Choose one with --sheet.",
}


@click.command()
@click.argument("tables", nargs=-1, required=True)
@click.option("--control", required=True, metavar="GROUP", help="The group that the others are compared with.")
@click.option("--cluster", metavar="COLUMN", help="The classes, if they were allocated whole.")
@click.option("--block", metavar="COLUMN", help="The blocks or pairs, if lots were drawn within them.")
@click.option("--not-randomised", is_flag=True, help="The groups were not drawn by lot.")
@click.option("--group", metavar="COLUMN", help="The groups, if their header is unusual.")
@click.option("--pre", metavar="COLUMN", help="The pre-test scores, likewise.")
@click.option("--post", metavar="COLUMN", help="The post-test scores, likewise.")
@click.option("--sheet", metavar="NAME", help="Read this sheet alone.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="For a randomisation test that has to sample.")
@json_option
def study(
    tables: tuple[str, ...],
    control: str,
    not_randomised: bool,
    sheet: str | None,
    seed: int,
    as_json: bool,
    **columns: str | None,
) -> None:
    """Analyse a pre-test and post-test study: CSV, TSV, XLSX or XLS, with the columns group, pre and post.

    Gives the ANCOVA difference of each group from the control, a randomisation test and effect sizes.
    """
    from mused_engine.stats.analysis import analyse
    from mused_engine.stats.model import Design
    from mused_engine.stats.results_table import read_results
    from mused_engine.tables.limits import MAX_TABLE_BYTES

    headers = {role: header for role, header in columns.items() if header is not None}

    def process(path: Path) -> Result:
        with hinting(HINTS):
            read = read_results(read_at_most(path, MAX_TABLE_BYTES), control=control, headers=headers, sheet=sheet)
        analysis = analyse(read.participants, Design(read.control, "cluster" in headers, not not_randomised, seed))
        result: Result = msgspec.structs.asdict(analysis) | {"warnings": [*read.warnings, *analysis.warnings]}
        doubt = result.pop("reason")
        return {**status_of(doubt), **result}

    report(each(tables, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    say(result["file"])
    table(
        ["Group", "Analysed", "Missing", "Pre (SD)", "Post (SD)", "Adjusted"],
        (
            [
                group.group,
                f"{group.analysed} in {group.classes} cl." if group.classes else group.analysed,
                group.missing,
                *(f"{_figure(scores.mean)} ({_figure(scores.sd)})" for scores in (group.pre, group.post)),
                _figure(result["adjusted_means"].get(group.group)),
            ]
            for group in result["groups"]
        ),
    )
    if effects := result["effects"]:
        table(
            ["Group", "Effect", "SE", "95% interval", "p", "Rand. p", "Hedges' g"],
            (
                [
                    effect.group,
                    _figure(effect.estimate),
                    _figure(effect.se),
                    " to ".join(map(_figure, effect.ci95)),
                    _p(effect.p),
                    _p(effect.p_randomisation),
                    _figure(effect.hedges_g),
                ]
                for effect in effects
            ),
        )
    for effect in effects:
        say(f"  {effect.conclusion.message}")
    if "reason" in result:
        say(f"  {result['reason']}", colour="yellow")


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}" if abs(value) >= 0.1 else f"{value:.2g}"


def _p(value: float | None) -> str:
    return "-" if value is None else "<.001" if value < 0.001 else f"{value:.3f}".removeprefix("0")
