from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from mused_engine.score.formats import read_score, write_score
from mused_engine.score.model import Line, Mark, Part, Syllable, Tone, Tuplet
from mused_engine.score.musicxml.writer import write_musicxml
from tests.engine.score.small_scores import note, part, score
from tests.engine.score.strategies import essence, scores


def texts(piece, path):
    return [element.text for element in fromstring(write_musicxml(piece)).iterfind(f".//{path}")]


def kept(piece):
    """A grace note after a note that is written as several has the onset of the last of them."""
    sounds = essence(piece)
    for sound in (sound for each in sounds["lines"] for _, line in each for sound in line):
        if sound["grace"] == "after":
            del sound["onset"], sound["end"]
    slurs = [
        sum(one.slurs_opened + one.slurs_closed for one in line.notes) for each in piece.parts for line in each.lines
    ]
    heading = replace(piece, bars=(), tempos=(), parts=tuple(replace(each, lines=()) for each in piece.parts))
    return sounds, slurs, heading


@settings(max_examples=100, derandomize=True, deadline=None)
@given(scores())
def test_a_round_trip_keeps_pitches_rhythm_lyrics_and_marks(piece):
    assert kept(read_score(write_musicxml(piece), "song.musicxml").score) == kept(piece)


@pytest.mark.parametrize("suffix", [".musicxml", ".xml", ".mxl"])
def test_a_written_file_is_known_by_its_content(suffix):
    piece = score(part(note(0, 4, 60)), title="茉莉花")
    assert read_score(write_score(piece, suffix), "download.txt").score == piece


def test_each_line_is_the_voice_of_its_number_with_its_own_stems():
    lines = (Line((note(0, 4, 72),)), Line((note(0, 4, 64),)), Line((note(0, 4, 48),), staff=2))
    piece = score(Part(lines, instrument="piano"))
    assert texts(piece, "note/voice") == ["1", "2", "3"]
    assert (texts(piece, "stem"), texts(piece, "clef/sign")) == (["up", "down"], ["G", "F"])


@pytest.mark.parametrize(("pitch", "clef"), [(67, ["G", "2"]), (57, ["G", "2", "-1"]), (48, ["F", "4"])])
def test_a_voice_gets_the_clef_of_its_range(pitch, clef):
    assert texts(score(part(note(0, 4, pitch))), "clef/*") == clef


def test_beams_follow_the_beat():
    piece = score(part(note(0, 0.75, 60), note(0.75, 0.25, 60), note(1, 0.5, 60), note(1.5, 0.5, 60), note(2, 0.5, 60)))
    assert texts(piece, "beam") == ["begin", "end", "backward hook", "begin", "end"]


def test_an_accidental_holds_to_the_end_of_its_bar():
    sharps = [replace(note(beat, 1), tones=(Tone(66, 1),)) for beat in (0, 1)]
    piece = score(part(*sharps, note(2, 2, 65), note(4, 4, 65)), bars=({}, {"fifths": 1}))
    assert texts(piece, "accidental") == ["sharp", "natural", "natural"]


def test_a_tuplet_is_bracketed_from_its_first_note_to_its_last():
    thirds = [note(index / 3, 1 / 3, 60, tuplet=Tuplet(3, 2, index % 3 == 0)) for index in range(6)]
    tuplets = fromstring(write_musicxml(score(part(*thirds)))).iterfind(".//tuplet")
    assert [each.get("type") for each in tuplets] == ["start", "stop"] * 2


def test_guzheng_signs_are_printed_by_name():
    assert texts(score(part(note(0, 4, 62, marks=(Mark.DACUO, Mark.SLIDE_UP)))), "fingering") == ["大撮", "上滑音"]


def test_markup_and_control_characters_stay_out_of_the_xml():
    sung = note(0, 4, 60, lyrics=(Syllable("</text><x>\x00"),))
    assert texts(score(part(sung)), "text") == ["</text><x>"]
