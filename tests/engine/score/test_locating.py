import numpy as np

from mused_engine.score.locating import locate
from mused_engine.score.melody import NOTE, Melody
from mused_engine.score.model import QUARTER, Tempo
from mused_engine.score.quantise import score_of
from mused_engine.score.tune import melody_of
from tests.engine.score.small_scores import note, part, score

SCALE = [60, 62, 64, 65, 67, 69, 71, 72]


def tune(**fields):
    return part(*(note(beat, 1, SCALE[beat % 7]) for beat in range(20)), **fields)


def located(piece, melody, first, last):
    notes = melody.notes
    return locate(piece, melody, notes["onset_s"][first], notes["onset_s"][last] + notes["duration_s"][last])


def ranges(location):
    return [(bars.first, bars.last) for bars in location.bars]


def test_stretch_across_a_repeat_gives_its_bars_in_the_order_heard():
    piece = score(tune(), bars=({}, {}, {}, {"repeat_times": 2}, {}), tempos=(Tempo(0, 77), Tempo(6 * QUARTER, 131)))
    location = located(piece, melody_of(piece), 14, 23)
    assert (location.bar, ranges(location)) == (4, [(4, 4), (1, 2)])
    assert [each.beats for each in location.notes[:-1]] == list(range(14, 24))


def test_bars_that_are_heard_twice_are_shown_once():
    piece = score(tune(), bars=({}, {"repeat_times": 2}, {}, {}, {}))
    assert ranges(located(piece, melody_of(piece), 4, 17)) == [(1, 3)]


def test_part_with_the_tune_is_named():
    drone = part(*(note(4 * bar, 4, 43) for bar in range(5)), name="Bass")
    piece = score(drone, tune(name="Melody"), bars=({},) * 5)
    assert located(piece, melody_of(piece), 4, 11).part == 1


def test_listed_melody_is_followed_by_note_through_a_late_start_and_a_drifting_tempo():
    lengths = np.linspace(0.5, 0.6, 32)
    melody = Melody(np.array(list(zip(30 + lengths.cumsum() - lengths, lengths, SCALE * 4, strict=True)), NOTE))
    piece = score_of(melody)
    location = located(piece, melody, 20, 27)
    written = [each for each in piece.parts[0].lines[0].notes if each.tones]
    assert [each.beats * QUARTER for each in location.notes[:-1]] == [each.onset for each in written[20:28]]
    bar = piece.bars[location.bar - 1]
    assert bar.onset <= written[20].onset < bar.end
