"""One singer written as two voices in unison, so that each verse's syllables can have their own stems."""

from bisect import bisect_right
from collections import defaultdict
from operator import attrgetter

from mused_engine.score.musicxml.draft import DraftNote

_onset = attrgetter("onset")


def gather_verses(notes: list[DraftNote]) -> None:
    """Make each bar's fuller voice the first, and give it the words of its doubles, so that it has the tune."""
    voices = sorted({note.voice for note in notes})
    if len(voices) != 2 or not any(note.lyrics for note in notes) or any(n.is_cue or n.staff > 1 for n in notes):
        return
    bars: defaultdict[int, list[list[DraftNote]]] = defaultdict(lambda: [[], []])
    for note in sorted(notes, key=_onset):
        bars[note.bar][voices.index(note.voice)].append(note)
    if not all(_in_unison(one, other) and _in_unison(other, one) for one, other in bars.values()):
        return
    for pair in bars.values():
        fuller, other = sorted(pair, key=lambda voice: -sum(note.duration for note in voice))
        for voice, own in zip(voices, (fuller, other), strict=True):
            for note in own:
                note.voice = voice
        twins = {(note.onset, note.duration): note for note in fuller}
        if all(_can_take_words(twins.get((note.onset, note.duration)), note) for note in other):
            for note in other:
                twins[note.onset, note.duration].lyrics |= note.lyrics
                note.lyrics = {}


def _in_unison(voice: list[DraftNote], other: list[DraftNote]) -> bool:
    """Whether each note of `voice` starts over the same pitch, or over nothing at all. Both are in order."""
    for note in voice:
        index = bisect_right(other, note.onset, key=_onset) - 1
        if index >= 0 and other[index].end > note.onset and _pitches(other[index]) != _pitches(note):
            return False
    return True


def _pitches(note: DraftNote) -> set[float]:
    return {tone.pitch for tone in note.tones}


def _can_take_words(twin: DraftNote | None, note: DraftNote) -> bool:
    if twin is None or twin.tones != note.tones:
        return False
    return all(twin.lyrics.get(verse, syllable) == syllable for verse, syllable in note.lyrics.items())
