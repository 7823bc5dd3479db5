"""The tables of printed fingering that the shipped models learn from. docs/formats.md gives their columns."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from mused_engine.errors import InputError
from mused_engine.fingering.attacks import Attack, Moment, beat_strength
from mused_engine.fingering.chain import Chain
from mused_engine.fingering.finger import hands_of
from mused_engine.fingering.result import Hand, Instrument
from mused_engine.guzheng.instrument import TUNINGS
from mused_engine.score.model import QUARTER, Bar, Mark, Metre
from mused_engine.tables.reading import read_tables

Row = dict[str, str]

_MAX_BEATS = 10**6
"""Days of music, and still far from overflowing an array of ticks."""


@dataclass(frozen=True, eq=False)
class PrintedPiece:
    name: str
    rows: list[Row]
    chains: list[Chain]  # one for each hand


def read_corpus(folder: Path, instrument: Instrument) -> list[PrintedPiece]:
    tables = folder / f"{instrument}_fingering"
    pieces = [_piece(path, instrument) for path in sorted(tables.glob("*.csv"))]
    if not any(chain.marked.any() for piece in pieces for chain in piece.chains):
        raise InputError("fingering_tables_missing", f"There are no fingered tables in {tables}.", folder=str(tables))
    return pieces


def ticks_of(beats: str) -> int:
    if abs(exact := Fraction(beats)) > _MAX_BEATS:
        raise ValueError(beats)
    return round(exact * QUARTER)


def _piece(path: Path, instrument: Instrument) -> PrintedPiece:
    try:
        header, *body = read_tables(path.read_bytes())[0].rows
        rows = [{name.lower(): row.at(column) for column, name in enumerate(header.cells)} for row in body]
        moments = _guzheng_moments(rows) if instrument == "guzheng" else _piano_moments(rows)
    except (InputError, LookupError, TypeError, ValueError, ZeroDivisionError) as error:
        message = f"{path.name} does not have the columns and values of a fingering table."
        raise InputError("fingering_table_unreadable", message, file=path.name) from error
    hands = hands_of([moments], TUNINGS["D"] if instrument == "guzheng" else None)
    return PrintedPiece(path.stem, rows, [hand.chain for hand in hands])


def _guzheng_moments(rows: list[Row]) -> list[Moment]:
    moments = []
    for _, in_bar in groupby(rows, lambda row: int(row["bar"])):
        first, *_ = bar_rows = list(in_bar)
        metre = Metre(*map(int, first["metre"].split("/")))
        bar = Bar(ticks_of(first["onset_beats"]), metre.ticks, metre)
        for row in bar_rows:
            onset = ticks_of(row["onset_beats"])
            end, strength = onset + ticks_of(row["dur_beats"]), beat_strength(onset, bar, is_first=False)
            marks = (Mark(row["stroke"].lower()),) if row["stroke"] else ()
            pitches = sorted(map(int, row["midi"].split("+")))
            moments.append(
                [Attack([], pitch, onset, end, "right", strength=strength, marks=marks) for pitch in pitches]
            )
    return moments


def _piano_moments(rows: list[Row]) -> list[Moment]:
    moments: dict[tuple[int, int], Moment] = defaultdict(list)
    hands: dict[str, Hand] = {"R": "right", "L": "left"}
    for row in rows:
        onset, grace = ticks_of(row["onset_beats"]), ticks_of(row["grace_offset"])
        end = onset + (0 if grace else ticks_of(row["dur_beats"]))
        finger = int(row["finger"]) if row["finger"] else None
        moments[onset, grace].append(Attack([], int(row["midi"]), onset, end, hands[row["hand"]], finger=finger))
    return [sorted(moments[when], key=lambda attack: attack.pitch) for when in sorted(moments)]
