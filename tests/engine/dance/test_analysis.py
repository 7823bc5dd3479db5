import io

import mido
import numpy as np
import pytest

from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.classify.results import EMOTIONS
from mused_engine.dance.analysis import analyse, warm_up
from mused_engine.dance.played import read_as_played
from mused_engine.dance.sound import sound_of
from mused_engine.errors import InputError
from mused_engine.score.formats import read_jianpu_score, read_score

PHRASE = "1 2 3 5 | 6 5 3 2 | 3 5 6 5 | 3 2 1 - |"


def written(notes, metre="4/4", bpm=120):
    return read_jianpu_score(f"D: G\nP: {metre}\nJ: {bpm}\nQ: {notes}").score


def elements_of(score):
    return analyse(Features(sound_of(score)), score=score)


def midi(notes, channel=0):
    """From (onset_s, offset_s, pitch), at MIDI's default tempo and metre."""
    events = sorted([(on, 80, pitch) for on, _, pitch in notes] + [(off, 0, pitch) for _, off, pitch in notes])
    waits = np.diff([round(960 * event[0]) for event in events], prepend=0).tolist()
    track = [
        mido.Message("note_on", channel=channel, note=pitch, velocity=velocity, time=wait)
        for wait, (_, velocity, pitch) in zip(waits, events, strict=True)
    ]
    file = io.BytesIO()
    mido.MidiFile(ticks_per_beat=480, tracks=[mido.MidiTrack(track)]).save(file=file)
    return file.getvalue()


def strummed(start_s, beat_s):
    """Sixteen bars of four, with a chord to each."""
    chords = [(48, 64, 67), (45, 60, 64), (41, 60, 69), (43, 62, 71)] * 4
    onsets_s = start_s + beat_s * np.arange(64)
    return [
        (onset_s, onset_s + 0.9 * beat_s, pitch)
        for beat, onset_s in enumerate(onsets_s.tolist())
        for pitch in chords[beat // 4][bool(beat % 4) :]
    ]


def test_a_score_states_its_beats_melody_and_mode():
    found = elements_of(written(PHRASE * 2))
    assert (found.duration_s, found.doubt) == (16, None)
    assert (found.rhythm.tempo_bpm, found.rhythm.beats_per_bar) == (120, 4)
    assert found.rhythm.downbeats_s == (0, 2, 4, 6, 8, 10, 12, 14)
    assert [(note.onset_s, note.pitch % 12) for note in found.melody[:4]] == [(0, 7), (0.5, 9), (1, 11), (1.5, 2)]
    assert found.harmony.pentatonic.gong == 7
    assert tuple(found.emotion) == EMOTIONS


def test_a_pickup_is_no_downbeat():
    rhythm = elements_of(written("5, | 1 2 3 | 5 3 2 | 1 2 3 | 1 - |", "3/4")).rhythm
    assert (rhythm.beats_per_bar, rhythm.beats_s[:3], rhythm.downbeats_s) == (3, (0, 0.5, 1), (0.5, 2, 3.5, 5))


def test_a_bar_in_six_has_two_steps():
    rhythm = elements_of(written("1/ 2/ 3/ 5/ 3/ 2/ |" * 4, "6/8", bpm=90)).rhythm
    assert (rhythm.beats_per_bar, len(rhythm.beats_s), len(rhythm.downbeats_s)) == (6, 8, 4)


def test_a_recording_gives_the_tempo_and_tune_that_were_played():
    shares = []
    found = analyse(Features(sound_of(written(PHRASE * 2))), progress=shares.append)
    assert found.rhythm.tempo_bpm == pytest.approx(120, rel=0.02)
    assert [round(note.pitch) % 12 for note in found.melody[:6]] == [7, 9, 11, 2, 4, 2]
    assert shares == sorted(set(shares))


def test_midi_played_without_a_click_keeps_its_own_time():
    score = read_as_played(midi(strummed(1.13, 0.587)), "take.mid").score
    found = elements_of(score)
    assert found.rhythm.tempo_bpm == pytest.approx(60 / 0.587, rel=0.02)
    assert found.melody[0].onset_s == pytest.approx(1.13, abs=0.002)
    assert np.abs(np.array(found.rhythm.beats_s) - (1.13 + 40 * 0.587)).min() < 0.05


def test_midi_on_a_grid_is_not_taken_for_free_playing():
    assert len(read_as_played(midi(strummed(0, 0.5)), "song.mid").score.bars) == 16


@pytest.mark.parametrize("start_s", [0, 0.5, 1, 1.5])
def test_midi_barlines_give_way_to_the_chords(start_s):
    rhythm = elements_of(read_score(midi(strummed(start_s, 0.5)), "song.mid").score).rhythm
    assert {downbeat_s % 2 for downbeat_s in rhythm.downbeats_s} == {start_s}


def test_drums_alone_have_a_beat_and_no_melody():
    found = elements_of(read_score(midi([(k / 2, k / 2 + 0.1, 36) for k in range(16)], channel=9), "a.mid").score)
    assert (found.rhythm.tempo_bpm, found.melody, found.harmony.key) == (120, (), None)


def test_a_recording_of_a_drum_alone_is_music():
    drumming = read_score(midi([(k / 2, k / 2 + 0.1, 36) for k in range(24)], channel=9), "a.mid").score
    found = analyse(Features(sound_of(drumming)))
    assert (found.rhythm.tempo_bpm, found.doubt) == (pytest.approx(120, rel=0.02), None)


@pytest.mark.parametrize(("length", "code"), [(1, "track_too_short"), (160_000, "track_not_music")])
def test_noise_gives_only_guesses(length, code):
    noise = np.random.default_rng(0).normal(0, 0.1, length).astype(np.float32)
    assert analyse(Features(Audio(noise, 16000))).doubt.code == code


@pytest.mark.parametrize(
    ("score", "code"), [(written(PHRASE * 40, bpm=30), "score_too_long"), (written("0 0 0 0 |"), "score_silent")]
)
def test_a_score_that_cannot_be_a_track_is_refused(score, code):
    with pytest.raises(InputError) as refusal:
        sound_of(score)
    assert refusal.value.notice.code == code


def test_warming_up_needs_no_file():
    assert warm_up() is None
