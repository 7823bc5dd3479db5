"""Corpus training: a song's model, re-estimated from hums of it and searched beside the written one.

A state of the model is a note. Its mean is a pitch, and its transitions follow from how long singers stay in it, so a
re-estimated model is itself a melody: the song as people sing it. The finder is used only through its results.
"""

import copy
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.audio.pitch import PitchTrack
from mused_engine.score.melody import NOTE, Melody
from mused_engine.search.confidence import TUNES_WEIGHED
from mused_engine.search.finder import Finding, Match, find_tracked_tune
from mused_engine.search.hum import Floats
from mused_engine.search.index import MelodyIndex
from mused_engine.search.packing import SHORTEST_S
from mused_engine.search.votes import LEAST_SINGERS, Votes

# A hum counts if it scores this much against its song alone, over this many notes.
LEAST_SCORE, LEAST_NOTES = 0.5, 8
# A singer's key and tempo at a note are the medians over this many notes on each side.
NEIGHBOURS = 4
# No vote counts for more than a minor third, or than a length doubled or halved and a little more.
MOST_SEMITONES, MOST_LOG_STRETCH = 3.0, 0.9
# How far singers stray from one another, and how far a song as sung strays from the page, as standard deviations.
SINGER_SEMITONES, SINGER_LOG_STRETCH = 0.5, 0.2
SONG_SEMITONES, SONG_LOG_STRETCH = 0.5, 0.2
# Added to the method's version when a search used re-estimated models.
VERSION_SUFFIX = "+corpus1"


@dataclass(frozen=True, eq=False)
class SungModel:
    written: Melody
    sung: Melody  # note for note

    def as_written(self, match: Match) -> Match:
        """A match of the sung melody, moved to the written one's time."""
        sung_s, written_s = _edges_s(self.sung), _edges_s(self.written)
        first, last = np.searchsorted((sung_s[:-1] + sung_s[1:]) / 2, [match.start_s, match.end_s])
        return replace(
            match,
            start_s=float(written_s[first]),
            end_s=float(written_s[last - 1] + self.written.notes["duration_s"][last - 1]),
            contour_times_s=np.interp(match.contour_times_s, sung_s, written_s),
        )


def votes_of(track: PitchTrack, melody: Melody) -> Votes | None:
    """Align a hum with the song that it is said to be. None if it does not fit."""
    index = MelodyIndex()
    index.add({melody.key: melody})
    matches = find_tracked_tune(index, track, top=1).matches
    if not matches or matches[0].score < LEAST_SCORE:
        return None
    times_s, pitches, edges_s = matches[0].contour_times_s, matches[0].contour_pitches, _edges_s(melody)
    # The last note is left out, since the recording may end in the middle of it.
    first, last = np.searchsorted(edges_s[:-1], times_s[[0, -1]], side="right") - 1
    if last - first < LEAST_NOTES:
        return None
    frames = np.interp(edges_s[first : last + 1], times_s, np.arange(len(times_s)))
    sung = [each[~np.isnan(each)] for each in np.split(pitches, np.ceil(frames).astype(int))[1:-1]]
    heard = np.array([np.median(each) if len(each) else np.nan for each in sung])
    semitones = np.nan_to_num(heard - melody.notes["pitch"][first:last])
    log_stretches = np.log(np.maximum(np.diff(frames), 1) / _lengths_s(melody)[first:last])
    octave_blind = (semitones + 6) % 12 - 6
    return Votes(int(first), _against_neighbours(octave_blind), _against_neighbours(log_stretches))


def reestimated(melody: Melody, singers: Collection[Sequence[Votes]]) -> SungModel | None:
    """From each singer's hums of a melody. None while no note has had enough singers."""
    ballots = np.array([_ballot(len(melody.notes), hums) for hums in singers]).reshape(-1, 2, len(melody.notes))
    trained = np.isfinite(ballots[:, 0]).sum(axis=0) >= LEAST_SINGERS
    if not trained.any():
        return None
    semitones, log_stretches = ballots[:, :, trained].swapaxes(0, 1)
    notes, lengths_s = melody.notes.copy(), _lengths_s(melody)
    notes["pitch"][trained] += _shift(semitones, MOST_SEMITONES, SINGER_SEMITONES, SONG_SEMITONES)
    lengths_s[trained] *= np.exp(_shift(log_stretches, MOST_LOG_STRETCH, SINGER_LOG_STRETCH, SONG_LOG_STRETCH))
    notes["onset_s"], notes["duration_s"] = np.cumsum(lengths_s) - lengths_s, lengths_s
    return SungModel(melody, Melody(notes))


class Corpus:
    """The re-estimated models of a library's songs."""

    def __init__(self, models: Iterable[SungModel] = ()) -> None:
        self._models = {model.sung.key: model for model in models}
        self._written_keys = {key: model.written.key for key, model in self._models.items()}
        self._index = MelodyIndex()
        self._index.add({key: model.sung for key, model in self._models.items()})

    def find(self, index: MelodyIndex, track: PitchTrack, *, top: int = 10) -> Finding:
        """`find_tracked_tune`, with each song as good as the better of its written and its sung model."""
        return self.refined(find_tracked_tune(index, track, top=max(top, TUNES_WEIGHED)), index, track, top=top)

    def refined(self, finding: Finding, index: MelodyIndex, track: PitchTrack, *, top: int = 10) -> Finding:
        """Search once more, among the written melodies that were found and the sung ones that `index` allows."""
        allowed = np.isin(list(self._written_keys.values()), index.keys[index.allowed])
        if not (finding.matches and allowed.any()):
            return replace(finding, matches=finding.matches[:top])
        found = _melodies(index, [key for match in finding.matches for key in (match.key, *match.duplicates)])
        pool = copy.copy(self._index)
        pool.add(found)
        # A song may take two places, one for each model.
        again = find_tracked_tune(pool, track, top=2 * top, among=[*found, *self._index.keys[allowed]])
        return replace(again, matches=self._once_each(again.matches)[:top], version=again.version + VERSION_SUFFIX)

    def _once_each(self, matches: Iterable[Match]) -> tuple[Match, ...]:
        listed: set[int] = set()
        kept = []
        for match in matches:
            key, *copies = dict.fromkeys(self._written_keys.get(each, each) for each in (match.key, *match.duplicates))
            if key not in listed:
                placed = self._models[match.key].as_written(match) if match.key in self._models else match
                kept.append(replace(placed, key=key, duplicates=tuple(each for each in copies if each not in listed)))
                listed |= {key, *copies}
        return tuple(kept)


def _ballot(notes: int, hums: Sequence[Votes]) -> Floats:
    """One singer's vote on each note's pitch and length, however often they hummed it. NaN where they never did."""
    sums, counts = np.zeros((2, notes)), np.zeros(notes)
    for votes in hums:
        sung = slice(votes.first_note, votes.first_note + len(votes.semitones))
        sums[:, sung] += votes.semitones, votes.log_stretches
        counts[sung] += 1
    return sums / np.where(counts, counts, np.nan)


def _shift(votes: Floats, most: float, singer_spread: float, song_spread: float) -> Floats:
    """How far each note moves from the page, given a row of votes for each singer.

    It is the posterior mean under a Gaussian prior at the written note: the fewer the singers and the greater their
    variance, the less it moves. Medians stand in for the means, so that no one singer can carry either estimate.
    """
    votes = votes.clip(-most, most)
    singers, centre = np.isfinite(votes).sum(axis=0), np.nanmedian(votes, axis=0)
    spread = 1.48 * np.nanmedian(np.abs(votes - centre), axis=0)  # The factor makes it a Gaussian's deviation.
    variance = (singers * spread**2 + LEAST_SINGERS * singer_spread**2) / (singers + LEAST_SINGERS)
    return np.asarray(centre * song_spread**2 / (song_spread**2 + variance / singers))


def _against_neighbours(values: Floats) -> list[float]:
    around = sliding_window_view(np.pad(values, NEIGHBOURS, mode="reflect"), 2 * NEIGHBOURS + 1)
    return [round(value, 2) for value in (values - np.median(around, axis=1)).tolist()]


def _edges_s(melody: Melody) -> Floats:
    """Each note's onset, then the end of the last."""
    notes = melody.notes
    return np.append(notes["onset_s"], notes["onset_s"][-1] + notes["duration_s"][-1]).astype(float)


def _lengths_s(melody: Melody) -> Floats:
    return np.maximum(np.diff(_edges_s(melody)), SHORTEST_S)


def _melodies(index: MelodyIndex, keys: list[int]) -> Mapping[int, Melody]:
    """As the index holds them, in its order."""
    places = np.flatnonzero(np.isin(index.keys, keys))
    rows = (index.notes[index.bounds[place] : index.bounds[place + 1]] for place in places)
    melodies = (Melody(notes[list(NOTE.fields or ())].astype(NOTE)) for notes in rows)
    return dict(zip(index.keys[places].tolist(), melodies, strict=True))
