import csv
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

import mido
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.score.midi.reader import read_midi
from mused_engine.score.midi.writer import write_midi
from mused_engine.score.model import QUARTER, Metre, Syllable, Tempo
from mused_engine.score.playing import perform
from tests.engine.score.small_scores import heard, meta, midi, note, part, played, score
from tests.shared_data import DATA, needs_shared_data

SCALE = [(beat, 1, pitch) for beat, pitch in enumerate([67, 69, 71, 72, 74, 76, 78, 79])]


def read(*tracks, **header):
    return read_midi(midi(*tracks, **header)).score


def notes_of(piece):
    return [written for each in piece.parts for line in each.lines for written in line.notes]


def syllables(piece):
    return [syllable for written in notes_of(piece) for syllable in written.lyrics]


def test_each_channel_is_a_part_and_drums_are_unpitched():
    koto = (0, mido.Message("program_change", channel=1, program=107))
    piece = read([koto, *played(SCALE), *played([(0, 8, 55)], 1), *played([(0, 1, 36), (3, 2, 38)], 9)], type=0)
    assert [heard(piece, index) for index in range(3)] == [SCALE, [(0, 8, 55)], []]
    assert piece.parts[1].instrument == "guzheng"
    assert sum(written.unpitched for written in notes_of(piece)) == 2


def test_changes_of_metre_key_and_tempo_and_a_pickup_are_kept():
    metres = [meta(time, "time_signature", numerator=beats) for time, beats in [(0, 1), (1, 3), (4, 2)]]
    keys = [meta(0, "key_signature", key="Em"), meta(4, "key_signature", key="Bb")]
    piece = read([*metres, *keys, meta(4, "set_tempo", tempo=1_000_000)], played(SCALE))
    bars = [(bar.duration / QUARTER, bar.metre.beats, bar.fifths) for bar in piece.bars]
    assert bars == [(1, 3, 1), (3, 3, 1), (2, 2, -2), (2, 2, -2)]
    assert piece.tempos == (Tempo(0, 120), Tempo(4 * QUARTER, 60))


def test_a_default_c_major_holds_only_while_it_fits():
    default = [meta(0, "key_signature", key="C")]
    pentatonic = played([(beat, 1, pitch) for beat, pitch in enumerate([69, 72, 74, 72, 69, 67, 65, 65])])
    pieces = read(default, played(SCALE)), read(default, pentatonic), read(pentatonic)
    assert [piece.bars[0].fifths for piece in pieces] == [1, 0, -1]


@pytest.mark.parametrize("charset", ["gbk", "utf-8"])
def test_chinese_names_and_lyrics_are_decoded(charset):
    words = [meta(beat, "lyrics", text=text) for beat, text in enumerate("好一朵美丽的茉莉")]
    tune = [meta(0, "track_name", name="旋律"), *played(SCALE)]
    piece = read([meta(0, "track_name", name="茉莉花"), *words], played([(0, 8, 43)], 1), tune, charset=charset)
    assert (piece.title, piece.parts[1].name, piece.parts[1].instrument) == ("茉莉花", "旋律", "voice")
    assert "".join(each.lyrics[0].text for each in piece.parts[1].lines[0].notes) == "好一朵美丽的茉莉"


def test_karaoke_text_gives_the_title_and_the_words():
    texts = [(0, "@TTwinkle"), (0, "@TTraditional"), (0, "\\Twin"), (1, "kle "), (2, "/star")]
    piece = read([meta(time, "text", text=text) for time, text in texts], played(SCALE))
    assert (piece.title, piece.credits) == ("Twinkle", ("Traditional",))
    assert syllables(piece) == [Syllable("Twin", hyphen=True), Syllable("kle"), Syllable("star")]


def test_a_file_without_notes_is_an_empty_score():
    piece = read([meta(0, "track_name", name="untitled"), meta(0, "lyrics", text="la")])
    assert (piece.parts, piece.bars, piece.title) == ((), (), "")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"<html>", "midi_not_midi"),
        (midi(played(SCALE))[:-9], "midi_damaged"),
        (midi(played(SCALE), played(SCALE), type=2), "midi_type_2"),
        (midi(played(SCALE), ticks_per_beat=-6360), "midi_timecode"),
        (b"MThd" + bytes(2**21), "midi_too_large"),
        (midi(played([(0, 500_000, 60)])), "too_many_bars"),
        (midi(played([(0, 20_000, key) for key in range(128)])), "too_many_notes"),
        (midi(played([(0, 1, 60)] * 20)), "notes_too_dense"),
        (midi(*[played([(0, 1, 60)])] * 300), "midi_too_many_parts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unsupported_is_named(data, code):
    with pytest.raises(InputError) as caught:
        read_midi(data)
    assert caught.value.notice.code == code


@given(st.lists(st.tuples(st.integers(4, 110), st.integers(0, 255)), max_size=4))
def test_a_corrupt_file_reads_or_is_refused(damage):
    header = [meta(0, "key_signature", key="G"), meta(0, "time_signature"), meta(0, "set_tempo")]
    data = bytearray(midi([*header, meta(0, "lyrics", text="啦"), *played(SCALE)]))
    for place, value in damage:
        data[place] = value
    with suppress(InputError):
        perform(read_midi(bytes(data)).score)


def test_writing_unfolds_repeats_and_sings_the_next_verse():
    verses = (Syllable("春"), Syllable("Sum", 2, hyphen=True))
    singer = part(note(0, 2, 62, lyrics=verses), note(2, 0, 67, grace="before"), note(2, 2, 66), name="女高音")
    written = score(singer, bars=[{"repeat_times": 2, "fifths": 2, "metre": Metre(2, 2)}], title="四季")
    piece = read_midi(write_midi(written)).score
    assert (piece.title, piece.parts[0].name, piece.tempos) == ("四季", "女高音", (Tempo(0, 90),))
    assert [(bar.metre, bar.fifths) for bar in piece.bars] == [(Metre(2, 2), 2)] * 2
    assert [pitch for _, _, pitch in heard(piece)] == [62, 67, 66] * 2
    assert syllables(piece) == [Syllable("春"), Syllable("Sum", hyphen=True)]


@st.composite
def lines(draw):
    """Two bars in which each beat is divided evenly, and notes and rests last for any number of divisions."""
    divisions = draw(st.lists(st.sampled_from([1, 2, 3, 4, 5, 6, 8]), min_size=8, max_size=8))
    times = [beat + Fraction(step, division) for beat, division in enumerate(divisions) for step in range(division)]
    cuts = sorted({0, 4, 8, *draw(st.sets(st.sampled_from(times)))})
    chords = st.sets(st.integers(55, 84), min_size=1, max_size=3).map(sorted)
    # A rest shorter than a sixteenth would be taken for articulation.
    rests = [start > 0 and (4 * start) % 1 == 0 and draw(st.booleans()) for start in cuts[:-1]]
    spans = zip(pairwise(cuts), rests, strict=True)
    return [note(start, end - start, *([] if rest else draw(chords))) for (start, end), rest in spans]


@given(st.lists(lines(), min_size=1, max_size=2))
def test_a_written_file_reads_back_the_same(parts):
    written = score(*(part(*notes) for notes in parts), bars=[{}, {}])
    piece = read_midi(write_midi(written)).score
    assert [heard(piece, index) for index in range(len(parts))] == [heard(written, i) for i in range(len(parts))]


@needs_shared_data
def test_real_files_give_their_expected_notes_names_and_lyrics():
    folder = DATA / "formats" / "midi"
    for row in csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines()):
        piece = read_midi((folder / row["file"]).read_bytes()).score
        pitches = [played.pitch for each in perform(piece).parts for played in each]
        drums = sum(written.unpitched for written in notes_of(piece))
        assert (len(pitches) + drums, drums) == (int(row["notes"]), int(row["drum_notes"])), row["file"]
        assert (str(min(pitches, default="")), str(max(pitches, default=""))) == (
            row["lowest_midi"],
            row["highest_midi"],
        )
        if row["track_names"]:
            assert piece.parts[0].name == row["track_names"].split("|")[-1]
        sung = "".join(character for character in row["lyrics"].split("\\")[-1] if character not in " /")
        assert "".join(syllable.text for syllable in syllables(piece)) == sung
