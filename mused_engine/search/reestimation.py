"""A song's model, re-estimated from hums of it.

A state of the model is a note. Its mean is a pitch, and its transitions follow from how long singers stay in it, so the
means and transitions together are again a melody: the song as people sing it. The variances are kept beside that.
Arrays here have a row for pitch, in semitones, and a row for the logarithm of length, with a column for each note.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Floats
from mused_engine.audio.pitch import PitchTrack
from mused_engine.score.melody import Melody
from mused_engine.search.finder import Match, find_tracked_tune
from mused_engine.search.index import MelodyIndex
from mused_engine.search.packing import SHORTEST_S
from mused_engine.search.votes import LEAST_SINGERS, Votes

# A hum counts if it scores this much against its song alone, over this many notes. Among the training hums, that lets
# in 94% of right confirmations and 1% of wrong ones.
LEAST_SCORE, LEAST_NOTES = 0.2, 8
# A singer's key and tempo at a note are the medians over this many notes on each side.
NEIGHBOURS = 8
# No vote counts for more than a minor third, or than a length doubled or halved and a little more.
MOST_VOTE = np.array([[3.0], [0.9]])
# The priors: how far a song as sung strays from the page, as a standard deviation, and how far singers stray from one
# another, as a mean distance. The second weighs as much as LEAST_SINGERS singers, and is at most halved or doubled.
SONG_SPREAD = np.array([[1.5], [0.6]])
SINGER_SPREAD = np.array([[0.6], [0.25]])


@dataclass(frozen=True, eq=False)
class SungModel:
    written: Melody
    sung: Melody  # note for note
    means: Floats  # against the written notes
    spreads: Floats  # the scale of a Laplace density around each mean

    def as_written(self, match: Match) -> Match:
        """A match of the sung melody, moved to the written one's time."""
        sung_s, written_s = _edges_s(self.sung), _edges_s(self.written)
        first, stop = np.searchsorted((sung_s[:-1] + sung_s[1:]) / 2, [match.start_s, match.end_s])
        return replace(
            match,
            start_s=float(written_s[first]),
            end_s=float(written_s[stop - 1] + self.written.notes["duration_s"][stop - 1]),
            contour_times_s=np.interp(match.contour_times_s, sung_s, written_s),
        )

    def log_likelihood_ratio(self, match: Match) -> float:
        """How much better the learned variances explain a match, in written time, than the prior's do."""
        votes = _votes_in(match, self.written)
        if votes is None:
            return 0
        means, spreads = self.means[:, votes.notes], self.spreads[:, votes.notes]
        errors = np.minimum(np.abs([votes.semitones, votes.log_stretches] - means), MOST_VOTE)
        return float(np.sum(np.log(SINGER_SPREAD / spreads) - errors / spreads + errors / SINGER_SPREAD))


def votes_of(track: PitchTrack, melody: Melody) -> Votes | None:
    """Align a hum with the song that it is said to be. None if it does not fit."""
    index = MelodyIndex.of([melody])
    matches = find_tracked_tune(index, track, top=1).matches
    votes = _votes_in(matches[0], melody) if matches and matches[0].score >= LEAST_SCORE else None
    return votes if votes and len(votes.semitones) >= LEAST_NOTES else None


def reestimated(melody: Melody, singers: Collection[Sequence[Votes]]) -> SungModel | None:
    """From each singer's hums of a melody. None while no note has had enough singers."""
    size = len(melody.notes)
    ballots = np.array([_ballot(size, hums) for hums in singers]).reshape(-1, 2, size).clip(-MOST_VOTE, MOST_VOTE)
    voters = np.isfinite(ballots[:, 0]).sum(axis=0)
    trained = voters >= LEAST_SINGERS
    if not trained.any():
        return None
    means, spreads = np.zeros((2, size)), SINGER_SPREAD.repeat(size, axis=1)
    means[:, trained], spreads[:, trained] = _estimates(ballots[:, :, trained], voters[trained])

    notes, lengths_s = melody.notes.copy(), _lengths_s(melody) * np.exp(means[1])
    notes["pitch"] += means[0]
    notes["onset_s"], notes["duration_s"] = np.cumsum(lengths_s) - lengths_s, lengths_s
    return SungModel(melody, Melody(notes), means, spreads)


def _estimates(ballots: Floats, voters: Floats) -> tuple[Floats, Floats]:
    """Means and spreads. The fewer a note's singers and the more they differ, the nearer it stays to the page."""
    centres = np.nanmedian(ballots, axis=0)  # which no one singer can carry past the others
    distances = np.nansum(np.abs(ballots - centres), axis=0)
    spreads = (distances + LEAST_SINGERS * SINGER_SPREAD) / (voters + LEAST_SINGERS)
    trust = SONG_SPREAD**2 / (SONG_SPREAD**2 + 2 * spreads**2 / voters)
    return centres * trust, spreads.clip(SINGER_SPREAD / 2, SINGER_SPREAD * 2)


def _ballot(size: int, hums: Sequence[Votes]) -> Floats:
    """One singer's vote on each note, however often they hummed it. NaN where they never did."""
    sums, counts = np.zeros((2, size)), np.zeros(size)
    for votes in hums:
        sums[:, votes.notes] += votes.semitones, votes.log_stretches
        counts[votes.notes] += 1
    return sums / np.where(counts, counts, np.nan)


def _votes_in(match: Match, melody: Melody) -> Votes | None:
    """Read off the match's contour, which has a point for every few frames of the hum."""
    times_s, edges_s = match.contour_times_s, _edges_s(melody)
    # The last note is left out, since the recording may end in the middle of it.
    first, stop = np.searchsorted(edges_s[:-1], times_s[[0, -1]], side="right") - 1
    if stop <= first:
        return None
    points = np.interp(edges_s[first : stop + 1], times_s, np.arange(len(times_s)))
    sung = (each[~np.isnan(each)] for each in np.split(match.contour_pitches, np.ceil(points).astype(int))[1:-1])
    pitches = np.array([np.median(each) if len(each) else np.nan for each in sung])
    semitones = np.nan_to_num(pitches - melody.notes["pitch"][first:stop])
    log_stretches = np.log(np.maximum(np.diff(points), 1) / _lengths_s(melody)[first:stop])
    octave_blind = (semitones + 6) % 12 - 6
    return Votes(int(first), _against_neighbours(octave_blind), _against_neighbours(log_stretches))


def _against_neighbours(values: Floats) -> list[float]:
    around = sliding_window_view(np.pad(values, NEIGHBOURS, mode="reflect"), 2 * NEIGHBOURS + 1)
    return [round(value, 2) for value in (values - np.median(around, axis=1)).tolist()]


def _edges_s(melody: Melody) -> Floats:
    """Each note's onset, then the end of the last."""
    notes = melody.notes
    return np.append(notes["onset_s"], notes["onset_s"][-1] + notes["duration_s"][-1]).astype(float)


def _lengths_s(melody: Melody) -> Floats:
    return np.maximum(np.diff(_edges_s(melody)), SHORTEST_S)
