import pytest

from benchmarks.scores import disagreements, expected_rows, notes_of
from mused_engine.score.formats import read_score
from mused_engine.score.model import QUARTER, Mark, Metre, Syllable, Tempo, Tone, Tuplet
from mused_engine.score.playing import play_order
from tests.engine.score.small_musicxml import attributes, backup, direction, document, note, read, words
from tests.engine.score.small_scores import heard
from tests.shared_data import DATA, needs_shared_data

TIE_START, TIE_STOP = '<tie type="start"/>', '<tie type="stop"/>'
REPEAT = '<barline><repeat direction="backward"/></barline>'
TENOR = attributes(
    "<clef><sign>G</sign><line>2</line><clef-octave-change>-1</clef-octave-change></clef>"
    "<transpose><chromatic>0</chromatic><octave-change>-1</octave-change></transpose>"
)


def pitches_by_line(reading):
    lines = reading.score.parts[0].lines
    return [(line.staff, [tone.pitch for each in line.notes for tone in each.tones]) for line in lines]


def codes(reading):
    return [warning.code for warning in reading.warnings]


def ending(number, kind):
    location = "left" if kind == "start" else "right"
    return f'<barline location="{location}"><ending number="{number}" type="{kind}"/></barline>'


def test_voices_stay_apart_and_chords_together():
    reading = read(note("G4") + note("E4", before="<chord/>") + backup(4) + note("C4", voice=2))
    assert pitches_by_line(reading) == [(1, [64, 67]), (1, [60])]


def test_a_voice_crosses_staves_but_a_reused_voice_number_is_two_hands():
    assert pitches_by_line(read(note("C5", 2) + note("G4", 1) + note("C3", 1, staff=2))) == [(1, [72, 67, 48])]
    assert pitches_by_line(read(note("C5") + backup(4) + note("C3", staff=2))) == [(1, [72]), (2, [48])]


def test_a_tie_into_another_voice_is_one_sound():
    first = note("C4", 4, TIE_START) + note("E4", before="<chord/>")
    reading = read(first, note("G4") + backup(4) + note("C4", 4, TIE_STOP, voice=2))
    assert heard(reading.score) == [(0, 4, 64), (0, 8, 60), (4, 4, 67)]


def test_rounded_triplets_are_exact():
    ratio = "<actual-notes>3</actual-notes><normal-notes>2</normal-notes>"
    triplets = note("C4", 85, f"<type>eighth</type><time-modification>{ratio}</time-modification>") * 6
    piece = read(attributes("<divisions>256</divisions>") + triplets + note("D4", 512)).score
    assert [each.onset for each in notes_of(piece)] == [third * QUARTER // 3 for third in range(7)]
    assert [each.tuplet for each in notes_of(piece)][2:4] == [Tuplet(3, 2), Tuplet(3, 2, first=True)]
    assert piece.bars[0].duration == 4 * QUARTER


def test_grace_notes_share_the_onset_of_their_main_note():
    grace = note("D4", None, before="<grace/>")
    piece = read(note("C4", 2) + grace + note("E4", 2) + grace).score
    placed = [(each.onset // QUARTER, each.grace) for each in notes_of(piece)]
    assert placed == [(0, None), (2, "before"), (2, None), (2, "after")]


def test_cue_notes_are_kept_out_of_the_voice_with_a_warning():
    reading = read(note("G5", before="<cue/>"), note("C4"))
    assert (pitches_by_line(reading), codes(reading)) == ([(1, [60]), (1, [79])], ["cue_notes_kept"])


def test_pickup_and_changes_of_metre_key_and_tempo():
    change = attributes("<key><fifths>-2</fifths></key><time><beats>3+3</beats><beat-type>8</beat-type></time>")
    dotted = direction(
        "<metronome><beat-unit>quarter</beat-unit><beat-unit-dot/><per-minute>c. 60</per-minute></metronome>"
    )
    piece = read('<sound tempo="72"/>' + note("C4", 1), change + dotted + note("C4", 3)).score
    assert [(bar.duration // QUARTER, bar.metre, bar.fifths) for bar in piece.bars] == [
        (1, Metre(), 0),
        (3, Metre(6, 8), -2),
    ]
    assert piece.tempos == (Tempo(0, 72), Tempo(QUARTER, 90))


def test_a_clarinet_is_read_at_sounding_pitch_key_and_spelling():
    in_b_flat = "<key><fifths>0</fifths></key><transpose><diatonic>-1</diatonic><chromatic>-2</chromatic></transpose>"
    piece = read(attributes(in_b_flat) + note("C5")).score
    assert (notes_of(piece)[0].tones, piece.bars[0].fifths) == ((Tone(70, -1),), -2)


@pytest.mark.parametrize(
    ("name", "written", "sounding", "warnings"),
    [("男高音", "C5", 60, []), ("Tenor", "C4", 60, ["tenor_octave_corrected"]), ("Guitar", "C4", 48, [])],
)
def test_an_octave_clef_with_a_transposition_lowers_once(name, written, sounding, warnings):
    reading = read(TENOR + note(written), name=name)
    assert (pitches_by_line(reading), codes(reading)) == ([(1, [sounding])], warnings)


@pytest.mark.parametrize(
    ("signs", "order"),
    [
        (["", words("Fine"), "", words("D.C. al Fine")], [1, 2, 3, 4, 1, 2]),
        ([direction("<segno/>"), words("to coda"), words("D. S. al Coda"), direction("<coda/>")], [1, 2, 3, 1, 2, 4]),
        (['<sound segno="s" tocoda="c"/>', '<sound dalsegno="s"/>', '<sound coda="c"/>'], [1, 2, 1, 3]),
        (["", direction("<coda/>"), words("Da Capo"), direction("<coda/>")], [1, 2, 3, 1, 4]),
        (["", ending("1, 2", "start") + REPEAT, ending(3, "start") + ending(3, "stop"), ""], [1, 2, 1, 2, 1, 3, 4]),
        ([words("sempre legato al fine"), '<sound dacapo="no"/>'], [1, 2]),
    ],
)
def test_the_road_map_is_read_from_sounds_words_or_signs(signs, order):
    assert list(play_order(read(*(sign + note() for sign in signs)).score).positions) == order


def test_lyrics_fingers_marks_and_words_reach_their_note():
    lyrics = '<lyric number="part1verse2"><text>花</text></lyric>'
    lyrics += "<lyric><syllabic>begin</syllabic><text>&lt;b&gt;</text></lyric>"
    signs = "<notations><fermata/><technical><fingering>3</fingering><fingering>托</fingering></technical></notations>"
    first = direction("<dynamics><p/></dynamics>") + words("dolce") + note("C4", 2, signs + lyrics)
    late = backup(2) + direction("<dynamics><sfz/></dynamics>")
    one, other = notes_of(read(first + note("D4", 2) + late).score)
    assert one.lyrics == (Syllable("<b>", 1, hyphen=True), Syllable("花", 2))
    assert (set(one.marks), one.tones[0].finger, one.text) == ({Mark.P, Mark.FERMATA, Mark.TUO}, 3, "dolce")
    assert other.marks == (Mark.SF,)


def test_a_rest_whose_bars_are_missing_is_reported():
    rest = attributes("<measure-style><multiple-rest>3</multiple-rest></measure-style>") + note(None)
    assert codes(read(rest, note(None), note(None))) == []
    assert codes(read(rest, note())) == ["rest_bars_missing"]


@pytest.mark.parametrize(("extra", "quarters", "warnings"), [(None, 4, []), ("D4", 8, ["parts_differ_in_bar"])])
def test_only_notes_lengthen_a_bar_that_another_part_fills(extra, quarters, warnings):
    parts = "".join(f"<part><measure>{notes}</measure></part>" for notes in (note(), note() + note(extra)))
    reading = read_score(f"<score-partwise>{parts}</score-partwise>".encode(), "song.xml")
    assert (reading.score.bars[0].duration, codes(reading)) == (quarters * QUARTER, warnings)


def test_timewise_reads_as_partwise():
    bars = "".join(f'<measure><part id="P1">{note(pitch)}</part></measure>' for pitch in ("C4", "D4"))
    timewise = read_score(f"<score-timewise>{bars}</score-timewise>".encode(), "song.xml")
    assert timewise == read(note("C4"), note("D4"), name="")


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("UTF-16", "utf-16"),
        ("GB2312", "gbk"),
        ("GBK", "utf-8"),
        ("UTF-8", "gbk"),
        ("Big5", "big5"),
        ("no-such-encoding", "utf-8"),
        ("UTF-8", "utf-8-sig"),
    ],
)
def test_any_encoding_gives_the_same_title(declared, saved):
    text = document(
        note(), name="古筝" if saved != "big5" else "古箏", heading="<movement-title>茉莉花</movement-title>"
    )
    piece = read_score(f'<?xml version="1.0" encoding="{declared}"?>{text}'.encode(saved), "song.xml").score
    assert (piece.title, piece.parts[0].instrument) == ("茉莉花", "guzheng")


def sung(pitch, duration, text, voice):
    return note(pitch, duration, f"<lyric><text>{text}</text></lyric>", voice=voice)


def test_a_voice_that_only_gives_the_words_their_own_stems_hands_them_to_the_first():
    doubled = note("C4", 2) + backup(2) + sung("C4", 2, "好", 2) + sung("D4", 2, "一", 2)
    divided = note("E4", 2) + backup(2) + sung("E4", 1, "朵", 2) + sung("E4", 3, "花", 2)
    first, second = read(doubled, divided).score.parts[0].lines
    assert [each.lyrics[0].text for each in first.notes] == list("好一朵花")
    assert [each.tones[0].pitch for each in second.notes if each.tones] == [60, 64]


def test_two_singers_who_meet_in_unison_stay_two():
    bars = (sung(upper, 4, "啊", 1) + backup(4) + note("C4", voice=2) for upper in ("C4", "E4"))
    assert [len(line.notes) for line in read(*bars).score.parts[0].lines] == [2, 2]


def test_the_composer_is_credited_before_the_arranger():
    creators = '<creator type="arranger">乙</creator><creator type="composer">甲</creator>'
    assert read(note(), heading=f"<identification>{creators}</identification>").score.credits == ("甲", "乙")


@needs_shared_data
def test_real_files_give_their_expected_parts_range_and_order():
    for row in expected_rows():
        reading = read_score((DATA / "formats" / "musicxml" / row["file"]).read_bytes(), row["file"])
        assert disagreements(reading.score, row) == [], row["file"]


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "span"),
    [
        ("satb_brahms_magdalena.mxl", (55, 67)),
        ("imitation_satb_tenor_clef_and_transpose.musicxml", (52, 64)),
        ("imitation_satb_tenor_shifted_twice.musicxml", (52, 64)),
    ],
)
def test_real_tenors_sound_in_their_octave(name, span):
    piece = read_score((DATA / "formats" / "musicxml" / name).read_bytes(), name).score
    pitches = [pitch for _, _, pitch in heard(piece, 2)]
    assert (min(pitches), max(pitches)) == span


@needs_shared_data
def test_every_guzheng_folk_tune_is_read_whole():
    paths = sorted((DATA / "guzheng" / "folk").iterdir())
    assert len(paths) == 40
    for path in paths:
        written = notes_of(read_score(path.read_bytes(), path.name).score)
        assert sum(len(each.tones) for each in written) == path.read_bytes().count(b"<pitch>")


@pytest.mark.parametrize("tie", ['<tie type="{}"/>', '<notations><tied type="{}"/></notations>'])
def test_a_tied_drum_note_is_struck_once(tie):
    def stroke(*ends, chord=""):
        return f"<note>{chord}<unpitched/><duration>2</duration>{''.join(map(tie.format, ends))}</note>"

    beside_a_new_stroke = stroke("stop") + stroke(chord="<chord/>")
    (line,) = read(stroke("start") + stroke("stop", "start"), beside_a_new_stroke + stroke()).score.parts[0].lines
    assert [written.unpitched for written in line.notes] == [True, False, True, True]
