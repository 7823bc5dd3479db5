"""Finding the tune among its accompaniment: first the part that carries it, then its notes within that part."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Floats
from mused_engine.score.melody import BAR, NOTE, Melody
from mused_engine.score.model import QUARTER, Part, Score
from mused_engine.score.playing import Performance, PlayedNote, perform
from mused_engine.score.top_line import top_line
from mused_engine.score.tune.leading_voice import Texture, leading_voice, uncovered

PART_WEIGHTS = {
    "repeated_phrases": 8.16,
    "flowing": 4.84,
    "skips": -1.96,
    "single": 1.8,
    "height": 2.73,
    "very_high": -0.9,
    "absent": -1.17,
    "steps": 0.98,
    "leaps": -1.03,
    "spread": -1.27,
}
"""Log odds that a part has the tune. `python -m benchmarks.melody_finding --tune` fits them."""
_SUNG_WEIGHT, _NAME_WEIGHT = 24.0, 14.0
_BASS_WEIGHT = 6.0
"""The lowest part is the bass or the left hand, whose figures repeat and flow much as a tune does."""
_PHRASE_NOTES = 6
_FLOWING_BEATS = (0.25, 1)
_HIGHEST_SUNG = 76
"""Above this mean pitch descants and bells vie with the tune, so height is weighed apart."""
_TUNE_NAME = re.compile(
    r"melod|\blead\b|vocal|voice|\bvox\b|solo|sopran|tune|(?<!副)旋律|主音|人声|独唱|领唱|女高", re.I
)
_BACKING_NAME = re.compile(
    r"acc(omp|\b)|back|bass|chord|counter|descant|harmony|\bpad\b|伴|和弦|和声|低音|贝|副旋律", re.I
)
_ONE_LINE_SHARE = 0.85
"""A part with this share of its notes on top is one line, whose few overlaps are no accompaniment."""
_SUNG_SHARE = 0.3
"""A part is sung if this share of its top notes have words. Melismas and untexted verses account for the rest."""
_FULL_PRESENCE = 0.5
"""A tune may rest through introductions and interludes, but sounds for about this share of a piece."""


@dataclass(frozen=True)
class Candidate:
    """A part, with the notes that lie on top of it."""

    part: Part
    everything: Texture
    top: Texture
    sung: bool


def melody_of(score: Score) -> Melody:
    """What a listener would hum, with its bars. It has no notes if the score has no pitched ones."""
    performance = perform(score)
    bars = np.empty(len(performance.bars), BAR)
    bars["onset_s"] = performance.seconds([bar.onset for bar in performance.bars])
    bars["position"] = [bar.position for bar in performance.bars]
    candidates = candidates_of(score, performance)
    if not candidates:
        return Melody(np.empty(0, NOTE), bars)
    merits = part_features(candidates) @ list(PART_WEIGHTS.values()) + [_claim(each) for each in candidates]
    merits[np.argmin([each.everything.pitches.mean() for each in candidates])] -= _BASS_WEIGHT
    onsets, ends, pitches = _tune_within(candidates[merits.argmax()])
    onsets_s, ends_s = performance.seconds(onsets * QUARTER), performance.seconds(ends * QUARTER)
    return Melody(top_line(onsets_s, ends_s - onsets_s, pitches), bars)


def texture_of(notes: tuple[PlayedNote, ...]) -> Texture:
    """The notes, without grace notes."""
    table = np.array([note[:3] for note in notes if note.duration], np.float64)
    onsets, durations, pitches = table[np.lexsort((table[:, 2], table[:, 0]))].T
    return Texture(onsets / QUARTER, (onsets + durations) / QUARTER, pitches)


def candidates_of(score: Score, performance: Performance) -> list[Candidate]:
    parts = zip(score.parts, performance.parts, strict=True)
    return [_candidate(part, notes) for part, notes in parts if any(note.duration for note in notes)]


def _candidate(part: Part, notes: tuple[PlayedNote, ...]) -> Candidate:
    everything = texture_of(notes)
    top = everything.only(np.flatnonzero(uncovered(everything)))
    worded = {note.onset for note in notes if part.lines[note.id.line].notes[note.id.note].lyrics}
    return Candidate(part, everything, top, sung=len(worded) >= _SUNG_SHARE * len(top.onsets))


def _sounding_time(line: Texture) -> float:
    """A note counts until the next, short rests included, but for two beats at most: a drone is not much of a tune."""
    return float(np.minimum(np.diff(line.onsets, append=line.ends[-1]), 2).sum())


def part_features(candidates: list[Candidate]) -> Floats:
    """A row for each part, in the order of `PART_WEIGHTS`."""
    longest = max(_sounding_time(candidate.top) for candidate in candidates)
    rows = []
    for candidate in candidates:
        onsets, _, pitches = candidate.top
        intervals = np.abs(np.diff(pitches, append=pitches[-1]))
        sounding = _sounding_time(candidate.top)
        waits = np.diff(onsets, append=onsets[-1] + 1)
        features = {
            "repeated_phrases": _repetition(pitches),
            "flowing": np.mean((waits >= _FLOWING_BEATS[0]) & (waits <= _FLOWING_BEATS[1])),
            "skips": np.mean(intervals > 4),
            "single": len(onsets) / len(candidate.everything.onsets),
            "height": min(pitches.mean(), _HIGHEST_SUNG) / 12,
            "very_high": max(pitches.mean() - _HIGHEST_SUNG, 0) / 12,
            "absent": -np.log2(min(sounding / longest / _FULL_PRESENCE, 1)),
            "steps": np.mean((intervals > 0) & (intervals <= 2)),
            "leaps": np.mean(intervals > 7),
            "spread": pitches.std() / 6,
        }
        rows.append([features[name] for name in PART_WEIGHTS])
    return np.array(rows)


def _repetition(pitches: Floats) -> float:
    """The share of phrases that were heard before. One without a step does not count: broken chords repeat too."""
    if len(pitches) < _PHRASE_NOTES:
        return 0
    phrases = sliding_window_view(pitches, _PHRASE_NOTES)
    intervals = np.abs(np.diff(phrases))
    tuneful = phrases[((intervals > 0) & (intervals <= 2)).any(1)]
    return (len(tuneful) - len(np.unique(tuneful, axis=0))) / len(phrases)


def _claim(candidate: Candidate) -> float:
    """What its words and name say for a part. They outweigh anything but a plain misfit of the notes."""
    name = candidate.part.name
    named = -1 if _BACKING_NAME.search(name) else bool(_TUNE_NAME.search(name))
    return _SUNG_WEIGHT * candidate.sung + _NAME_WEIGHT * named


def _tune_within(candidate: Candidate) -> Texture:
    everything = candidate.everything
    if len(candidate.top.onsets) >= _ONE_LINE_SHARE * len(everything.onsets):
        return everything
    if candidate.part.instrument == "voice" and all(line.staff == 1 for line in candidate.part.lines):
        return candidate.top
    return everything.only(leading_voice(everything))
