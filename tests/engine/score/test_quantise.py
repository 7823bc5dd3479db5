from itertools import accumulate, pairwise
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.score.melody import NOTE, Melody
from mused_engine.score.model import QUARTER, Tempo, Tuplet
from mused_engine.score.playing import perform
from mused_engine.score.quantise import notate, score_of
from mused_engine.score.quantise.timed import TimedNote, TimedPart, TimedPiece
from tests.engine.score.small_scores import heard

RHYTHM = [1, 0.5, 0.5, 1.5, 0.5, 0.25, 0.25, 0.5, 1, 2, 0.75, 0.25, 1, 1, 1, 4] * 2
TUNE = [(onset, length, 60 + onset % 5 // 1) for onset, length in zip(accumulate([0, *RHYTHM]), RHYTHM, strict=False)]


def written(notes, **fields):
    timed = [TimedNote(round(at * QUARTER), round((at + length) * QUARTER), pitch) for at, length, pitch in notes]
    return notate(TimedPiece([TimedPart(sorted(timed), **fields)], (Tempo(0, 120),), QUARTER // 480))


def shown(piece):
    return [(note.duration / QUARTER, len(note.tones), note.tuplet) for note in piece.parts[0].lines[0].notes]


@pytest.mark.parametrize("gate", [0.8, 0.9, 0.99, 1.04])
def test_articulation_makes_neither_rests_nor_second_voices(gate):
    short = [note for note in TUNE if note[0] < 6]
    piece = written([(onset, length * gate, pitch) for onset, length, pitch in short])
    assert heard(piece) == short
    assert len(piece.parts[0].lines) == 1


def test_written_rests_chords_and_ties_across_the_barline():
    piece = written([(0, 0.75, 60), (1, 1, 60), (1, 1, 64), (3, 2, 67)])
    assert [entry[:2] for entry in shown(piece)] == [(0.75, 1), (0.25, 0), (1, 2), (1, 0), (1, 1), (1, 1), (3, 0)]
    assert heard(piece)[-1] == (3, 2, 67)


def test_triplets_get_brackets_that_start_and_end_on_beats():
    piece = written([(0, 4 / 3, 60), (4 / 3, 2 / 3, 62), *((2 + step * 2 / 3, 2 / 3, 64) for step in range(3))])
    first, later = Tuplet(3, 2, first=True), Tuplet(3, 2)
    values = [(1, None), (1 / 3, first), (2 / 3, later), (2 / 3, first), (2 / 3, later), (2 / 3, later)]
    assert [(length, tuplet) for length, _, tuplet in shown(piece)] == values


def test_a_piano_track_is_shared_between_two_hands():
    notes = [(beat, 1, pitch) for beat in range(4) for pitch in (43, 50, 67 + beat, 74)]
    lines = written(notes, two_hands=True).parts[0].lines
    assert [(line.staff, [tone.pitch for tone in line.notes[0].tones]) for line in lines] == [
        (1, [67, 74]),
        (2, [43, 50]),
    ]


@pytest.mark.parametrize("stretch", [1, 1.13, 1.37], ids=["to the click", "a little slower", "much slower"])
def test_a_played_rhythm_is_recovered_whatever_the_click(stretch):
    random = Random(1)
    notes = [(abs(at * stretch + random.gauss(0, 0.025)), length * stretch * 0.93, pitch) for at, length, pitch in TUNE]
    piece = written(notes)
    assert [onset for onset, _, _ in heard(piece)] == [onset for onset, _, _ in TUNE]
    assert piece.tempos[0].bpm == pytest.approx(120 / stretch, abs=1)


def test_a_listed_waltz_gets_its_tempo_metre_pickup_and_key():
    lengths = [1, *[2, 1, 1.5, 0.5, 1, 2, 1, 2, 1] * 2, 3]
    pitches = [57, *[62, 64, 66, 67, 69, 71, 69, 66, 61] * 2, 62]
    notes = zip(5 + 0.6 * np.cumsum([0, *lengths[:-1]]), 0.6 * np.array(lengths), pitches, strict=True)
    piece = score_of(Melody(np.array(list(notes), NOTE)))
    assert (piece.tempos, piece.bars[0].duration, piece.bars[0].metre.beats) == ((Tempo(0, 100),), QUARTER, 3)
    assert piece.bars[0].fifths == 2
    assert [entry[1:] for entry in heard(piece)] == list(zip(lengths, pitches, strict=True))


def test_melodies_of_no_notes_and_of_one_can_be_shown():
    assert score_of(Melody(np.empty(0, NOTE))).parts == ()
    assert heard(score_of(Melody(np.array([(3, 2, 60.5)], NOTE)))) == [(0, 3, 60.5)]


@given(st.lists(st.tuples(st.floats(0, 12), st.floats(0, 6), st.integers(40, 80)), min_size=1, max_size=14))
def test_any_notes_become_valid_notation_with_none_lost(notes):
    piece = written(notes, two_hands=True)
    assert sorted(note.pitch for note in perform(piece).parts[0]) == sorted(pitch for _, _, pitch in notes)
    for line in piece.parts[0].lines:
        assert all(one.onset + one.duration <= other.onset for one, other in pairwise(line.notes))
        for note in line.notes:
            assert any(bar.onset <= note.onset < note.onset + note.duration <= bar.end for bar in piece.bars)
            actual, normal = (note.tuplet.actual, note.tuplet.normal) if note.tuplet else (1, 1)
            assert note.duration * actual % (normal * QUARTER // 128) == 0
