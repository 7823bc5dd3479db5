"""Searching with corpus training: each song counts as the better of its written model and its re-estimated one.

The finder is used only through its results, and the library's index is never changed.
"""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from mused_engine.audio.pitch import PitchTrack
from mused_engine.score.melody import NOTE, Melody
from mused_engine.search.confidence import TUNES_WEIGHED
from mused_engine.search.finder import Finding, Match, find_tracked_tune
from mused_engine.search.index import MelodyIndex
from mused_engine.search.reestimation import SungModel

# Neighbouring notes' errors are not independent, so the variances' log-likelihood ratio counts for this much.
VARIANCE_WEIGHT = 0.6
# Added to the method's version when a search used re-estimated models.
VERSION_SUFFIX = "+corpus1"


class Corpus:
    """The re-estimated models of a library's songs."""

    def __init__(self, models: Iterable[SungModel] = ()) -> None:
        self._models = {model.written.key: model for model in models}
        # A melody's key is never negative, so its complement names the sung model and no other melody.
        self._index = MelodyIndex()
        self._index.add({~key: model.sung for key, model in self._models.items()})

    def find(self, index: MelodyIndex, track: PitchTrack, *, top: int = 10) -> Finding:
        return self.refined(find_tracked_tune(index, track, top=max(top, TUNES_WEIGHED)), index, track, top=top)

    def refined(self, finding: Finding, index: MelodyIndex, track: PitchTrack, *, top: int = 10) -> Finding:
        """Search once more, among the written melodies that were found and the sung ones that `index` allows."""
        sung = self._index.keys[np.isin(~self._index.keys, index.keys[index.allowed])]
        if not (finding.matches and len(sung)):
            return replace(finding, matches=finding.matches[:top])
        found = _melodies(index, [key for match in finding.matches for key in (match.key, *match.duplicates)])
        pool = copy.copy(self._index)
        pool.add(found)
        # A song may take two places, one for each model.
        again = find_tracked_tune(pool, track, top=2 * top, among=[*found, *sung])
        matches = self._once_each(again.matches)
        # The variances only order guesses, so a song that nobody has trained keeps a confident first place.
        matches = self._by_variances(matches) if again.doubt else matches
        return replace(again, matches=tuple(matches[:top]), version=again.version + VERSION_SUFFIX)

    def _once_each(self, matches: Iterable[Match]) -> list[Match]:
        """Under their written keys, with a song's two models, and the copies of either, as one match."""
        places: dict[int, int] = {}
        kept: list[Match] = []
        for match in matches:
            keys = [max(key, ~key) for key in (match.key, *match.duplicates)]
            place = min(places.get(key, len(kept)) for key in keys)
            if place == len(kept):
                kept.append(match if match.key == keys[0] else self._models[keys[0]].as_written(match))
            for key in keys:
                places.setdefault(key, place)
        groups = ([key for key in places if places[key] == place] for place in range(len(kept)))
        return [
            replace(match, key=key, duplicates=tuple(rest)) for match, (key, *rest) in zip(kept, groups, strict=True)
        ]

    def _by_variances(self, matches: Sequence[Match]) -> list[Match]:
        """A song gains where the hum is steady in the notes that its singers agree on. No song is marked down."""
        ratios = [model.log_likelihood_ratio(each) if (model := self._models.get(each.key)) else 0 for each in matches]
        log_odds = logit([each.score for each in matches]) + VARIANCE_WEIGHT * np.maximum(ratios, 0)
        # The best score stays what it was, since the best is still a guess.
        scores = expit(log_odds - log_odds.max() + logit(matches[0].score))
        return [replace(matches[place], score=float(scores[place])) for place in np.argsort(-log_odds, kind="stable")]


def _melodies(index: MelodyIndex, keys: list[int]) -> Mapping[int, Melody]:
    """As the index holds them, in its order."""
    places = np.flatnonzero(np.isin(index.keys, keys))
    rows = (index.notes[index.bounds[place] : index.bounds[place + 1]] for place in places)
    melodies = (Melody(notes[list(NOTE.fields or ())].astype(NOTE)) for notes in rows)
    return dict(zip(index.keys[places].tolist(), melodies, strict=True))
