import contextlib
import csv
import io
import subprocess
import sys

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.audio.decode import Audio, decode, decode_in_pieces
from mused_engine.audio.playable import playable_copy
from mused_engine.errors import InputError
from tests import media
from tests.shared_data import DATA, needs_shared_data
from tests.synth import wav_bytes

CODECS = {"wav": "pcm_s16le", "flac": "flac", "mp3": "mp3", "mp4": "aac", "webm": "libopus", "ogg": "libopus"}


def tone(seconds, rate=16000):
    return Audio(0.5 * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate).astype(np.float32), rate)


def encoded(format, channels, *, rate=48000, **options):
    file = io.BytesIO()
    layout = {1: "mono", 2: "stereo", 8: "7.1"}[len(channels)]
    with av.open(file, "w", format=format, options=options) as container:
        stream = container.add_stream(CODECS[format], rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.stack(channels, 1).reshape(1, -1), format="flt", layout=layout)
        frame.rate, frame.pts = rate, 0
        container.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()


FILES = {format: encoded(format, [tone(3, 48000).samples]) for format in CODECS}


def read(data, max_seconds=60):
    return decode(io.BytesIO(data), max_seconds=max_seconds)


def refusal(data, max_seconds=60):
    with pytest.raises(InputError) as caught:
        read(data, max_seconds)
    return caught.value.notice


@pytest.mark.parametrize("format", CODECS)
def test_a_file_is_read_by_its_content_whatever_its_name(format, tmp_path):
    path = tmp_path / "录音 1.m3u8"
    path.write_bytes(FILES[format])
    audio = decode(path, max_seconds=60)
    assert audio.duration_s == pytest.approx(3, abs=0.05)
    assert np.abs(np.fft.rfft(audio.samples[:16000])).argmax() == 440


@pytest.mark.parametrize(("gains", "peak"), [((1, 1), 0.5), ((0, 1), 0.25), ((1,) * 8, 0.5)])
def test_channels_are_averaged(gains, peak):
    data = encoded("wav", [gain * tone(1, 48000).samples for gain in gains])
    assert read(data).samples.max() == pytest.approx(peak, abs=0.01)


def test_recordings_joined_end_to_end_may_change_their_rate():
    plain = {"write_xing": "0", "id3v2_version": "0"}
    data = b"".join(encoded("mp3", [tone(2, rate).samples], rate=rate, **plain) for rate in (44100, 32000))
    assert read(data).duration_s == pytest.approx(4, abs=0.2)


def test_a_recording_past_the_limit_is_refused_and_one_at_the_limit_is_not():
    assert read(wav_bytes(tone(2.1)), max_seconds=2).duration_s == pytest.approx(2.1)
    notice = refusal(wav_bytes(tone(3)), max_seconds=2)
    assert (notice.code, notice.params) == ("audio_too_long", {"max_seconds": 2})


@pytest.mark.parametrize(
    ("data", "code"),
    [
        pytest.param(b"", "audio_empty", id="no bytes"),
        pytest.param(wav_bytes(tone(0)), "audio_empty", id="no samples"),
        pytest.param(wav_bytes(Audio(np.zeros(16000, np.float32), 16000)), "audio_silent", id="silence"),
        pytest.param(b"\x02#!SILK_V3" + bytes(100), "audio_wechat_silk", id="silk"),
        pytest.param("姓名,学号\n".encode() * 50, "audio_unreadable", id="table"),
        pytest.param(b"%PDF-1.7\n" + bytes(range(256)) * 20, "audio_unreadable", id="pdf"),
        pytest.param(b"\x89PNG\r\n\x1a\n" + bytes(100), "audio_unreadable", id="picture"),
    ],
)
def test_a_file_without_sound_is_refused_with_the_cause(data, code):
    assert refusal(data).code == code


@pytest.mark.parametrize("format", ["wav", "flac", "mp3", "mp4", "webm"])
def test_half_a_file_is_refused_as_cut_off(format):
    assert refusal(FILES[format][: len(FILES[format]) // 2]).code == "audio_truncated"


def test_a_browser_recording_without_length_or_ending_is_read_as_far_as_it_goes():
    data = encoded("webm", [tone(3, 48000).samples], live="1")
    assert read(data[:-300]).duration_s == pytest.approx(2.95, abs=0.06)


def test_a_streamed_wav_file_is_not_taken_for_a_cut_one():
    data = bytearray(wav_bytes(tone(1)))
    data[4:8] = data[40:44] = b"\xff" * 4
    assert read(data).duration_s == 1


@pytest.mark.parametrize(
    "text",
    ["ffconcat version 1.0\nfile other.wav\n", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.wav\n"],
)
def test_a_playlist_does_not_open_the_file_that_it_names(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(wav_bytes(tone(1)))
    assert refusal(text.encode()).code == "audio_unreadable"


@given(st.sampled_from(list(CODECS)), st.dictionaries(st.integers(-800, 800), st.integers(0, 255), max_size=12))
def test_a_damaged_file_gives_sound_or_a_message(format, damage):
    data = bytearray(FILES[format])
    for position, value in damage.items():
        data[position] = value
    with contextlib.suppress(InputError):
        assert np.isfinite(read(data).samples).all()


@needs_shared_data
def test_files_from_phones_and_browsers_give_their_length():
    folder = DATA / "formats" / "audio"
    refused = {"silk_v3": "audio_wechat_silk", "": "audio_no_sound_track"}
    for row in csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines()):
        data = (folder / row["file"]).read_bytes()
        if row["codec"] in refused:
            assert refusal(data).code == refused[row["codec"]]
        else:
            assert read(data).duration_s == pytest.approx(float(row["seconds"]), abs=0.02), row["file"]


def test_the_playable_copy_states_its_length_before_its_sound():
    data = playable_copy(tone(2))
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(io.BytesIO(data)) as container:
        assert container.streams.audio[0].codec.name == "aac"
        assert container.duration / av.time_base == pytest.approx(2, abs=0.07)
    assert read(data).samples[8000:24000].std() == pytest.approx(0.5 / np.sqrt(2), abs=0.01)


def test_decoding_does_not_load_the_analysis_libraries():
    code = "import sys, mused_engine.audio.playable; print({'numba', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("rate", [1, 10**9 + 7])
def test_an_impossible_sample_rate_is_damage(rate):
    with pytest.raises(InputError, match="damaged"):
        decode(io.BytesIO(wav_bytes(Audio(np.full(50, 0.5, np.float32), rate))), max_seconds=60)


def test_a_recording_that_states_too_great_a_length_is_refused_before_it_is_decoded():
    with pytest.raises(InputError, match="limit of 2 seconds"):
        next(decode_in_pieces(io.BytesIO(wav_bytes(tone(3))), max_seconds=2))


def test_damaged_floats_become_silence():
    samples = np.array([0.5, 3e38, np.nan, -np.inf] * 100, np.float32)
    audio = decode(io.BytesIO(media.sound(samples, samples)), max_seconds=1, rate=media.RATE)
    assert audio.samples[:4].tolist() == [0.5, 0, 0, 0]
