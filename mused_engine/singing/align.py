"""Which sounds are which notes: a beam search through the take, from one cut between sounds to the next.

Each path carries its own estimate of the key and the tempo, so neither need be known or stay the same. A path can
sing the next note, leave notes out, add one, step aside for talk, or jump to another place. The beam has a fixed
width, so time and memory grow only with the length of the take.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Bools, Floats, Ints
from mused_engine.singing.spans import MOST_SOUNDS, Spans, within_octave

BEAM_PATHS = 160
BEAM_COST = 24.0
MOST_SKIPPED = 3
"""More notes than this are left out by a jump."""
JUMP_NOTES = 48
"""How far a jump can go in either direction, unless it is to the beginning."""
PAUSE_S = 0.04
"""A jump needs at least a breath before it."""
SILENT_SHARE = 0.7
"""A silence this long, as a share of some notes' time, is those notes left out."""
FULL_WEIGHT = 8.0
"""Steady frames that make a sound as telling as any note."""
SLOTS = 13
"""Paths at one note compete only if they are in the same one of twelve keys, or have both stepped aside."""
ASIDE = 12


class Costs(NamedTuple):
    """Roughly negative log odds against a note that is sung as written."""

    wrong_note: float = 2.8
    half_wrong_semitones: float = 0.9
    far_semitone: float = 0.1  # a near miss is likelier than a wild one
    octave: float = 1.0
    new_key: float = 7.5
    key_gain: float = 0.2  # how quickly a path's key follows the singer
    rhythm: float = 0.7
    rhythm_spread: float = 0.22  # the log ratio of lengths that is an ordinary slip
    wait_slip: float = 0.6  # the log ratio by which any wait, however long, overruns a note
    tempo_gain: float = 0.15
    fleeting: float = 4.0  # a note without a steady frame
    skip: float = 5.0
    silent_skip: float = 2.0  # a note left out where its time is silent
    extra: float = 4.7
    step_aside: float = 5.0
    aside: float = 2.8  # for each held sound; the fleeting ones of talk cost little
    jump: float = 10.0
    unsung: float = 2.0  # each note after the last that is sung
    stop: float = 14.0  # the most for all of them


class Tune(NamedTuple):
    """One note at a time. `onsets_s` has one more entry, the end of the last note."""

    pitches: Floats
    onsets_s: Floats
    openings: Ints  # the notes at which a take may begin


class Alignment(NamedTuple):
    """A row for each time that a note was sung, or an extra one (-1), in order of time."""

    notes: Ints
    firsts: Ints  # sounds
    lasts: Ints
    jumped: Bools  # the singer came here from another place
    new_key: Bools
    cost: float


PATH = np.dtype(
    [
        ("cost", "f4"),
        ("key", "f4"),  # semitones above the written pitch
        ("tempo", "f4"),  # log of sung over written time
        ("sung", "i4"),  # notes so far, from which the key and tempo were learnt
        ("next", "i4"),
        ("note", "i4"),  # what the last span was: a note, EXTRA or TALK
        ("cut", "i4"),  # where that span began,
        ("parent", "i4"),  # and the path there that this one continues
        ("jumped", "?"),
        ("new_key", "?"),
    ],
    align=True,
)
EXTRA, TALK = -1, -2
Paths = NDArray[np.void]
Path = Any  # one record of PATH


class Pool(NamedTuple):
    """The paths that reach one cut, before they are pruned."""

    paths: Paths  # by slot; the cost is infinite in an empty one
    used: Ints  # the slots that hold a path,
    filled: Ints  # and how many they are
    limit: Floats  # one number: a dearer path would be pruned


class Span(NamedTuple):
    cut: int
    pitch: float
    cost: float
    weight: float  # 0 to 1
    slot_s: float  # until the next sound
    sounding_s: float


def align(spans: Spans, tune: Tune, costs: Costs, *, tempo: float) -> Alignment:
    """`tempo` is a first guess at the log of sung over written time."""
    beams, sizes = _search(spans, tune, costs, tempo)
    ends = beams[-1, : sizes[-1]]
    totals = ends["cost"] + np.minimum(costs.unsung * (len(tune.pitches) - ends["next"]), costs.stop)
    cut, place, rows = len(sizes) - 1, totals.argmin(), []
    while cut:
        path = beams[cut, place]
        if path["note"] != TALK:
            rows.append((path["note"], path["cut"], cut - 1, path["jumped"], path["new_key"]))
        cut, place = path["cut"], path["parent"]
    notes, firsts, lasts, jumped, new_key = np.array(rows[::-1], np.int64).reshape(-1, 5).T
    return Alignment(notes, firsts, lasts, jumped > 0, new_key > 0, float(totals.min()))


@numba.njit(cache=True)
def _search(spans: Spans, tune: Tune, costs: Costs, tempo: float) -> tuple[Paths, Ints]:
    cuts, room = len(spans.starts_s), SLOTS * (len(tune.pitches) + 1)
    beams, sizes = np.zeros((cuts, BEAM_PATHS), PATH), np.ones(cuts, np.int64)
    beams[0, 0]["tempo"], beams[0, 0]["note"] = tempo, TALK
    pool = Pool(np.zeros(room, PATH), np.zeros(room, np.int64), np.zeros(1, np.int64), np.zeros(1))
    pool.paths["cost"][:] = np.inf
    for end in range(1, cuts):
        pool.limit[0] = np.inf
        for cut in range(end - 1, max(end - MOST_SOUNDS, 0) - 1, -1):
            if spans.costs[cut, end - cut - 1] < np.inf:
                _extend(pool, beams[cut, : sizes[cut]], cut, end, spans, tune, costs)
        sizes[end] = _drain(pool, beams[end])
    return beams, sizes


@numba.njit(cache=True)
def _drain(pool: Pool, beam: Paths) -> int:
    """Move the cheapest paths to the beam, in order, and give their number."""
    slots = pool.used[: pool.filled[0]]
    kept = slots[np.argsort(pool.paths["cost"][slots])[: len(beam)]]
    for place, slot in enumerate(kept):
        beam[place] = pool.paths[slot]
    for slot in slots:
        pool.paths[slot]["cost"] = np.inf
    pool.filled[0] = 0
    return len(kept)


@numba.njit(cache=True)
def _extend(pool: Pool, paths: Paths, cut: int, end: int, spans: Spans, tune: Tune, costs: Costs) -> None:
    """Offer every way in which these paths, the best first, could account for the sounds from `cut` to `end`."""
    count, at, start_s = len(tune.pitches), (cut, end - cut - 1), spans.starts_s[cut]
    weight = min(spans.weights[at] / FULL_WEIGHT, 1.0)
    slot_s, sounding_s = spans.starts_s[end] - start_s, spans.ends_s[end - 1] - start_s
    span = Span(cut, spans.pitches[at], spans.costs[at], weight, slot_s, sounding_s)
    for parent in range(len(paths)):
        path = paths[parent]
        if path["cost"] + (span.cost if end > cut + 1 else 0) > pool.limit[0]:
            break
        if path["next"] < count:
            _sing(pool, path, parent, path["next"], 0.0, span, tune, costs)
        if path["note"] != TALK:
            cost = path["cost"] + span.cost + costs.extra * weight
            _offer(pool, path, parent, cut, EXTRA, path["next"], cost, path["key"])
        if end == cut + 1:
            cost = path["cost"] + costs.aside * weight**2 + (0 if path["note"] == TALK else costs.step_aside)
            _offer(pool, path, parent, cut, TALK, path["next"], cost, path["key"])
    if cut and start_s - spans.ends_s[cut - 1] < PAUSE_S:
        return
    best = paths[0]
    for note in range(max(best["next"] - JUMP_NOTES, 0), min(best["next"] + JUMP_NOTES, count)):
        toll = _toll(note - best["next"], costs)
        _sing(pool, best, 0, note, toll if best["sung"] else min(costs.skip * note, toll), span, tune, costs)
    for note in tune.openings[: 1 if best["sung"] else len(tune.openings)]:
        _sing(pool, best, 0, note, _toll(note - best["next"], costs), span, tune, costs)


@numba.njit(cache=True)
def _toll(notes_ahead: int, costs: Costs) -> float:
    """A jump to the end must not be a cheap way to stop, and of two like places the nearer is likelier."""
    return float(costs.jump + min(max(notes_ahead, 0) / 2, costs.stop - costs.jump) + np.log1p(abs(notes_ahead)) / 10)


@numba.njit(cache=True)
def _sing(pool: Pool, path: Path, parent: int, note: int, toll: float, span: Span, tune: Tune, costs: Costs) -> None:
    """Offer the span as this note, in the path's key or in a new one, with or without notes left out after it."""
    sung, jumped, offset = path["sung"], note != path["next"], span.pitch - tune.pitches[note]
    key = path["key"] if sung else offset
    error = within_octave(offset - key)
    doubt = error**2 / (error**2 + costs.half_wrong_semitones**2)
    pitch_cost = costs.wrong_note * doubt + costs.far_semitone * abs(error) + costs.octave * (abs(offset - key) > 6)
    key += max(1 / (sung + 1), costs.key_gain) * error * (1 - doubt)
    # A wrong first note, or a fresh start, says little about the key of what follows.
    key_cost = costs.new_key * (0.6 if sung == 1 or jumped else 1.0)
    base = path["cost"] + toll + span.cost + costs.fleeting * (1 - span.weight) ** 2

    for after in range(note + 1, min(note + 1 + MOST_SKIPPED, len(tune.pitches)) + 1):
        skipped, skipped_s = after - note - 1, tune.onsets_s[after] - tune.onsets_s[note + 1]
        # The singer may have waited through the notes left out, or hurried past them.
        waited = skipped and span.slot_s - span.sounding_s > SILENT_SHARE * skipped_s * np.exp(path["tempo"])
        cost = base + skipped * (costs.silent_skip if waited else costs.skip)
        if cost + min(pitch_cost, key_cost) > pool.limit[0]:
            break
        slip = _slip(span, tune.onsets_s[after if waited else note + 1] - tune.onsets_s[note], path["tempo"], costs)
        cost += costs.rhythm * np.log1p((slip / costs.rhythm_spread) ** 2)
        tempo = path["tempo"] + max(1 / (sung + 2), costs.tempo_gain) * min(max(slip, -0.7), 0.7)
        for new_key in range(2 if doubt > 0.4 else 1):
            total, its_key = (cost + key_cost, offset) if new_key else (cost + pitch_cost, key)
            slot = _offer(pool, path, parent, span.cut, note, after, total, its_key)
            if slot >= 0:
                child = pool.paths[slot]
                child["tempo"], child["sung"], child["jumped"], child["new_key"] = tempo, sung + 1, jumped, new_key


@numba.njit(cache=True)
def _slip(span: Span, written_s: float, tempo: float, costs: Costs) -> float:
    """The log ratio of a span's time to the time expected. Waiting in silence after it is a small slip at most."""
    slip = np.log(span.slot_s / written_s) - tempo
    return float(slip if slip <= costs.wait_slip else max(np.log(span.sounding_s / written_s) - tempo, costs.wait_slip))


@numba.njit(cache=True)
def _offer(pool: Pool, path: Path, parent: int, cut: int, note: int, after: int, cost: float, key: float) -> int:
    """Continue a path, unless a rival is cheaper. Gives its slot in the pool, or -1."""
    slot = SLOTS * after + (ASIDE if note == TALK else int(np.rint(key)) % 12)
    child = pool.paths[slot]
    if cost > pool.limit[0] or cost >= child["cost"]:
        return -1
    if child["cost"] == np.inf:
        pool.used[pool.filled[0]] = slot
        pool.filled[0] += 1
    pool.limit[0] = min(pool.limit[0], cost + BEAM_COST)
    child["cost"], child["key"], child["tempo"], child["sung"] = cost, key, path["tempo"], path["sung"]
    child["next"], child["note"], child["cut"], child["parent"] = after, note, cut, parent
    child["jumped"] = child["new_key"] = False
    return slot
