import io
import json

import numpy as np
import pytest
from click.testing import CliRunner

from mused.cli import main
from mused_engine.audio.decode import Audio, decode
from mused_engine.classify import moments
from mused_engine.classify.moments import moments_of
from mused_engine.classify.results import SEGMENT_METHODS, Segment
from mused_engine.classify.saving import unpacked
from mused_engine.classify.segmenting import likelihoods_of, scorer_inputs, segment
from mused_engine.classify.training.segmenter import trained_weights
from mused_engine.networks.running import Network
from mused_engine.singing.synthetic import synthesise_voice
from tests.engine.classify.sounds import RATE, sound
from tests.shared_data import DATA, needs_shared_data
from tests.synth import wav_bytes

TUNE = synthesise_voice(
    np.arange(12) / 2, np.full(12, 0.48), np.resize([60.0, 62, 64, 67], 12), seconds=6, rng=np.random.default_rng(0)
).samples


def wav(*parts):
    return wav_bytes(Audio(np.concatenate(parts), RATE))


def segments_in(*parts, **options):
    return segment(io.BytesIO(wav(*parts)), **options).segments


def assert_segments(segments, labels, starts_s):
    assert [part.label for part in segments] == labels
    assert [part.start_s for part in segments] == pytest.approx(starts_s, abs=0.6)
    assert [part.end_s for part in segments[:-1]] == [part.start_s for part in segments[1:]]


@pytest.mark.parametrize("method", SEGMENT_METHODS)
@pytest.mark.parametrize("seconds", [0.01, 70.25])
def test_silent_recording_is_one_silence(method, seconds):
    assert segments_in(np.zeros(round(seconds * RATE)), method=method) == (Segment(0, seconds, "silence"),)


def test_empty_room_is_silence():
    assert segments_in(sound("hiss", seconds=10).samples / 100) == (Segment(0, 10, "silence"),)


@pytest.mark.parametrize("gain", [1, 0.03])
def test_long_silence_parts_the_music_and_a_breath_does_not(gain):
    found = segments_in(gain * TUNE, np.zeros(2 * RATE), gain * TUNE, np.zeros(6 * RATE), gain * TUNE)
    assert_segments(found, ["music", "silence", "music"], [0, 14, 20])


def test_envelope_and_progress_follow_the_recording():
    shares = []
    found = segment(io.BytesIO(wav(np.zeros(60 * RATE), TUNE)), progress=shares.append)
    assert (found.duration_s, len(found.envelope), max(found.envelope[:600])) == (66, 660, 0)
    assert max(found.envelope) == pytest.approx(np.abs(TUNE).max(), abs=0.02)
    assert shares == sorted(shares)
    assert (len(shares), shares[-1]) == (3, 1)


def test_reading_in_pieces_leaves_no_seams(monkeypatch):
    samples = np.concatenate([TUNE, sound("clicks", seconds=9.03).samples])
    whole = moments_of([samples])
    monkeypatch.setattr(moments, "BLOCK", 40)
    pieced = moments_of(np.array_split(samples, 17))
    for name, column in vars(whole).items():
        np.testing.assert_allclose(vars(pieced)[name], column, atol=0.01)


@needs_shared_data
def test_speech_music_and_rain_are_found_where_they_were_joined():
    files = ("audio_class/libri_911-128684-0000", "chinese/erhu_01", "audio_class/esc_1-17367-A")
    parts = [decode(DATA / "dance" / f"{file}.opus", max_seconds=60).samples[: 5 * RATE] for file in files]
    assert_segments(segments_in(*parts), ["speech", "music", "effect"], [0, 5, 10])


def test_training_learns_the_classes_of_a_lesson():
    parts = [sound(kind, seconds=4).samples for kind in ("clicks", "tone", "hiss")]
    lesson, labels = moments_of([*parts, np.zeros(4 * RATE, np.float32)]), np.arange(160) // 40
    predictors, scorer = trained_weights([(lesson, labels)], steps=8, report=lambda line: None)
    likelihoods = likelihoods_of(lesson, unpacked(predictors, object)[0])
    assert np.mean(likelihoods.argmax(axis=1) == labels) > 0.95
    assert np.mean(Network.of(scorer)(scorer_inputs(lesson, likelihoods)).argmax(axis=1) == labels) > 0.9


def test_command_reports_each_file_and_goes_on_after_a_bad_one(tmp_path):
    (tmp_path / "cut.wav").write_bytes(wav(TUNE)[:9000])
    (tmp_path / "tune.wav").write_bytes(wav(TUNE))
    result = CliRunner().invoke(main, ["segment", "--json", str(tmp_path / "cut.wav"), str(tmp_path / "tune.wav")])
    cut, tune = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, cut["error"]["code"]) == (1, "audio_truncated")
    assert (tune["status"], tune["segments"]) == ("ok", [{"start_s": 0, "end_s": 6, "label": "music"}])
    assert "0:00:06.0" in CliRunner().invoke(main, ["segment", str(tmp_path / "tune.wav")]).stdout
