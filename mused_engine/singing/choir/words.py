"""The words of one line in the order in which they are sung, for a karaoke view."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from mused_engine.score.lines import count_syllables
from mused_engine.score.model import QUARTER, Part, Score
from mused_engine.score.passage import Passage
from mused_engine.score.playing import perform
from mused_engine.singing.choir.casting import Place, lines_of


class SungSyllable(msgspec.Struct, frozen=True):
    text: str
    hyphen: bool  # the word goes on
    onset_beats: float  # from the passage's first note


def words_of(score: Score, place: Place, passage: Passage) -> list[SungSyllable]:
    """A repeat takes the next verse. A line with no words of its own has those of the line with the most."""
    line = lines_of(score.parts[place.part])[place.line or 0]
    if not count_syllables(line):
        line = max((line for part in score.parts for line in part.lines), key=count_syllables)
    start, end = passage.onsets_beats[0], (passage.onsets_beats + passage.durations_beats).max()
    passes, words = Counter[int](), []
    for played in perform(replace(score, parts=(Part((line,)),))).parts[0]:
        note = line.notes[played.id.note]
        if not note.lyrics or played.pitch != note.tones[-1].pitch:
            continue
        passes[played.id.note] += 1
        syllable = next((each for each in note.lyrics if each.verse == passes[played.id.note]), note.lyrics[0])
        if start <= played.onset / QUARTER < end:
            words.append(SungSyllable(syllable.text, syllable.hyphen, float(played.onset / QUARTER - start)))
    return words
