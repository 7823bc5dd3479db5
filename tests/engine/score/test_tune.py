import numpy as np
import pytest

from mused_engine.score.formats import read_score
from mused_engine.score.melody_list import read_melody_list
from mused_engine.score.model import Line, Part, Syllable, Tempo
from mused_engine.score.tune import melody_of
from tests.engine.score.small_scores import midi, note, part, played, score
from tests.shared_data import DATA, needs_shared_data

TUNE = [72, 72, 79, 79, 81, 81, 79, 79, 77, 77, 76, 76, 74, 74, 72, 72]
ALBERTI = [(step / 2, 0.5, (48, 55, 52, 55)[step % 4]) for step in range(32)]
CHORDS = [(beat, 2, pitch) for beat in range(0, 16, 2) for pitch in (48, 52, 55)]


def line(shift=0, **fields):
    return [note(beat, 1, pitch + shift, **fields) for beat, pitch in enumerate(TUNE)]


def found(*parts):
    return melody_of(score(*parts, bars=[{}] * 4)).notes["pitch"].tolist()


def test_the_tune_is_found_under_bells_and_over_figuration():
    bells = part(note(0, 4, 91), note(8, 4, 88))
    ostinato = part(*(note(step / 4, 0.25, (72, 84, 79, 88)[step % 4]) for step in range(64)))
    assert found(part(*(note(*each) for each in ALBERTI)), bells, ostinato, part(*line())) == TUNE


def test_a_choir_gives_its_soprano():
    assert found(part(*line(-24)), Part((Line(tuple(line(-4))), Line(tuple(line())))), part(*line(-12))) == TUNE


@pytest.mark.parametrize("singer", [part(*line(-24, lyrics=(Syllable("la"),))), part(*line(-24), name="主旋律")])
def test_words_or_a_name_outweigh_register(singer):
    assert found(part(*line(-5)), singer) == [pitch - 24 for pitch in TUNE]


@pytest.mark.parametrize("accompaniment", [ALBERTI, CHORDS, [(beat, 1, pitch - 4) for beat, pitch in enumerate(TUNE)]])
def test_the_tune_is_followed_through_one_piano_track(accompaniment):
    data = midi(played([(beat, 1, pitch) for beat, pitch in enumerate(TUNE)] + accompaniment))
    assert melody_of(read_score(data, "a.mid").score).notes["pitch"].tolist() == TUNE


def test_the_melody_is_in_seconds_with_bars_as_played():
    notes = note(0, 0, 74, grace="before"), note(0, 2, 60), note(4, 4, 62)
    melody = melody_of(score(part(*notes), bars=[{"repeat_times": 2}, {}], tempos=(Tempo(0, 120),)))
    assert melody.notes.tolist() == [(0, 1, 60), (2, 1, 60), (4, 2, 62)]
    assert melody.bars.tolist() == [(0, 1), (2, 1), (4, 2)]


def test_drums_alone_have_no_melody():
    assert found(part(note(0, 4, unpitched=True))) == []


@needs_shared_data
def test_real_midi_files_give_their_listed_melodies():
    for entry in read_melody_list((DATA / "singing" / "melodies" / "mirqbsh.jsonl.gz").read_bytes()):
        notes = melody_of(read_score((DATA / "singing" / "midi" / f"{entry.id}.mid").read_bytes(), "a.mid").score).notes
        assert notes["pitch"].tolist() == entry.melody.notes["pitch"].tolist()
        assert np.abs(np.log2(np.diff(notes["onset_s"]) / np.diff(entry.melody.notes["onset_s"]))).mean() < 0.06
