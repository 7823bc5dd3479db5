"""Find a tune by a chosen method, from a hum or from typed notes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from mused_engine.arrays import Floats, Ints
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import PitchTrack, track_pitch
from mused_engine.errors import Notice
from mused_engine.notes import MelodyNote
from mused_engine.search import confidence
from mused_engine.search.corpus import Corpus
from mused_engine.search.finder import Finding, Match
from mused_engine.search.hum import hum_of
from mused_engine.search.index import MelodyIndex
from mused_engine.search.methods import dtw, edit, ngram, oscm, plain_hmm
from mused_engine.search.methods.intervals import Fits, Intervals, Matcher, Tunes, intervals_of, tunes_of
from mused_engine.search.methods.names import LEAST_NOTES, MOST_NOTES, HumMethod, NoteMethod
from mused_engine.search.methods.typed import TypedNotes
from mused_engine.search.ranking import rank
from mused_engine.singing.transcription.transcribing import transcribe

MATCHERS: dict[NoteMethod, Matcher] = {"dtw": dtw.match, "ngram": ngram.match, "oscm": oscm.match, "edit": edit.match}
# Raise it when the same query and library could give another result.
VERSION = "1"

NOTES_NOT_FOUND = Notice("notes_not_found", "No tune has these notes. Check them, or try another part of the tune.")
NOTES_FIT_SEVERAL = Notice("notes_fit_several", "These notes fit several tunes. Add a few more to tell them apart.")

# The best match is confident if it scores this much, and falls short of 1 by under this share of what the next does.
CONFIDENT_SCORE, CONFIDENT_SHARE = 0.7, 0.7
# Typed octaves count for this share of a score: enough to break a tie, and less than a wrong note.
OCTAVE_SHARE = 0.02
# Ranking folds copies whose costs are close. At this scale, that is scores within about 0.1.
COST_OF_NO_FIT = 20
# A few notes fit thousands of tunes equally, which are not all worth comparing.
COPIES_WEIGHED = 50

Place = Callable[[int], Match]
"""The match that a melody's best passage makes, still without its score and its copies."""


def find_hum(
    index: MelodyIndex, audio: Audio, *, method: HumMethod, top: int = 10, corpus: Corpus | None = None
) -> Finding:
    if method == "contour-hmm":
        return (corpus or Corpus()).find(index, track_pitch(audio), top=top)
    if method == "hmm":
        return find_frames(index, track_pitch(audio), top=top)
    # The three-stage matcher was published with the cepstral recogniser as its ear.
    sung = transcribe(audio, method="cepstral" if method == "ngram" else "neural")
    if sung.doubt:
        return Finding((), confidence.NO_SINGING, method, VERSION)
    return find_sung_notes(index, sung.notes, method=method, top=top)


def find_typed(index: MelodyIndex, typed: TypedNotes, *, method: NoteMethod, top: int = 10) -> Finding:
    """People leave octave marks out, or some of them, so the match is blind to octaves but for breaking ties."""
    pitches = np.array(typed.pitches, np.float64)
    tunes, query = tunes_of(index, folded=True), intervals_of(pitches, folded=True)
    fits = MATCHERS[method](tunes, query, index.allowed)
    if typed.has_octaves:
        exact = MATCHERS[method](tunes_of(index), intervals_of(pitches), index.allowed)
        fits = Fits(fits.scores * (1 - OCTAVE_SHARE * (1 - exact.scores)), fits.ends)

    def place(melody: int) -> Match:
        return _match(index, melody, _path(tunes, query, melody, fits)[1])

    return _finding(index, fits, place, method, top, poor=NOTES_NOT_FOUND, close=NOTES_FIT_SEVERAL)


def find_sung_notes(index: MelodyIndex, notes: Sequence[MelodyNote], *, method: NoteMethod, top: int = 10) -> Finding:
    if len(notes) < LEAST_NOTES:
        return Finding((), confidence.TOO_SHORT, method, VERSION)
    pitches = np.array([note.pitch for note in notes[:MOST_NOTES]])
    tunes, query = tunes_of(index), intervals_of(pitches)
    fits = MATCHERS[method](tunes, query, index.allowed)

    def place(melody: int) -> Match:
        sung, rows = _path(tunes, query, melody, fits)
        written = index.notes[rows]
        times_s = np.column_stack([written["onset_s"], written["onset_s"] + written["duration_s"]]).ravel()
        line = np.repeat(pitches[sung] - np.median(pitches[sung] - written["pitch"]), 2)
        return _match(index, melody, rows, (times_s, line))

    return _finding(index, fits, place, method, top)


def find_frames(index: MelodyIndex, track: PitchTrack, *, top: int = 10) -> Finding:
    """By the plain HMM, which needs no notes."""
    hum = hum_of(track)
    if hum is None or not index.allowed.any():
        return Finding((), confidence.NO_SINGING if index.allowed.any() else confidence.EMPTY_LIBRARY, "hmm", VERSION)
    pitches = hum.pitch[hum.voiced][:: plain_hmm.STRIDE].astype(np.float32)
    model = plain_hmm.model_of(index)
    fits = plain_hmm.match(model, index.bounds, pitches, index.allowed)

    def place(melody: int) -> Match:
        states = plain_hmm.best_path(model, pitches, int(fits.ends[melody]))
        passed, entered = np.unique(states, return_index=True)
        match = partial(_match, index, melody, np.array([model.rows[states[0]], model.rows[states[-1] + 1] - 1]))
        onsets_s = np.append(index.notes[model.rows[passed]]["onset_s"], match().end_s)
        times_s = np.interp(np.arange(len(states)), np.append(entered, len(states)), onsets_s)
        return match((times_s, pitches - np.mean(pitches - model.means[states], dtype=np.float64)))

    finding = _finding(index, fits, place, "hmm", top)
    too_short = len(np.unique(pitches.round())) < confidence.LEAST_CHANGES
    return replace(finding, doubt=confidence.TOO_SHORT) if too_short else finding


def _path(tunes: Tunes, query: Intervals, melody: int, fits: Fits) -> tuple[Ints, Ints]:
    """Whichever matcher found a passage, DTW pairs the query's notes with its rows."""
    stop = fits.ends[melody] + 1
    first = max(stop - 2 * len(query.single), tunes.bounds[melody])
    notes, places = dtw.best_path(Intervals(*(each[first:stop] for each in tunes.intervals)), query)
    return notes, first + places


def _match(index: MelodyIndex, melody: int, rows: Ints, contour: tuple[Floats, Floats] | None = None) -> Match:
    first, last = index.notes[rows[[0, -1]]]
    times_s, pitches = contour or (np.empty(0), np.empty(0))
    end_s = float(last["onset_s"] + last["duration_s"])
    return Match(int(index.keys[melody]), 0, float(first["onset_s"]), end_s, (), times_s, pitches)


def _finding(
    index: MelodyIndex,
    fits: Fits,
    place: Place,
    method: HumMethod,
    top: int,
    *,
    poor: Notice = confidence.NO_CONFIDENT_MATCH,
    close: Notice = confidence.NO_CONFIDENT_MATCH,
) -> Finding:
    best_first = np.argsort(-fits.scores, kind="stable")[: top + COPIES_WEIGHED]
    found = np.sort(best_first[fits.scores[best_first] > 0])
    if not len(found):
        return Finding((), poor if index.allowed.any() else confidence.EMPTY_LIBRARY, method, VERSION)
    tunes = rank(index, index.bounds[found], COST_OF_NO_FIT * (1 - fits.scores[found]), max(top, 2))
    scores = [float(fits.scores[tune.melody]) for tune in tunes]
    matches = (
        replace(place(tune.melody), score=score, duplicates=tuple(index.keys[tune.copies].tolist()))
        for tune, score in zip(tunes[:top], scores, strict=False)
    )
    best, rival = [*scores, 0][:2]
    doubt = poor if best < CONFIDENT_SCORE else None if 1 - best < CONFIDENT_SHARE * (1 - rival) else close
    return Finding(tuple(matches), doubt, method, VERSION)
