"""The copies of sound and picture that browsers play."""

import csv
import io
import tracemalloc

import av
import numpy as np
import pytest

from mused_engine.audio.decode import decode
from mused_engine.audio.sound_track import write_sound_track
from mused_engine.audio.video import has_picture, write_video
from mused_engine.errors import InputError
from tests.media import PLACE, RATE, film, sound, tone
from tests.shared_data import DATA, needs_shared_data


@pytest.fixture
def sound_copy(tmp_path):
    def convert(data, max_seconds=100):
        path = tmp_path / "sound"
        return path, write_sound_track(io.BytesIO(data), path, max_seconds=max_seconds, progress=lambda share: None)

    return convert


@pytest.fixture
def video_copy(tmp_path, sound_copy):
    def convert(data, progress=lambda share: None):
        with sound_copy(data)[0].open("rb") as sound_track:
            write_video(io.BytesIO(data), tmp_path / "video", sound_track=sound_track, progress=progress)
        return tmp_path / "video"

    return convert


def pictures(path):
    with av.open(path) as container:
        return [(frame.time, frame.to_ndarray(format="gray")) for frame in container.decode(video=0)]


def test_music_keeps_its_channels_its_treble_and_its_timing(sound_copy):
    left, right = tone(2, 441), tone(2, 13_001)
    path, duration_s = sound_copy(sound(left, right))
    with av.open(path) as container:
        heard = np.hstack([frame.to_ndarray() for frame in container.decode(audio=0)])
    assert duration_s == 2
    assert np.std(heard[:, : 2 * RATE] - [left, right], axis=1).max() < 0.01


@pytest.mark.parametrize("level", [0, np.nan, 40])
def test_silent_or_wild_samples_still_get_a_copy(sound_copy, level):
    assert sound_copy(sound(tone(1, level=level)))[1] == 1


def test_recording_past_the_limit_is_refused(sound_copy):
    with pytest.raises(InputError, match="longer than the limit of 2 seconds"):
        sound_copy(sound(tone(3)), max_seconds=2)


def test_sound_is_never_in_memory_whole(sound_copy):
    data = sound(tone(30))
    tracemalloc.start()
    sound_copy(data)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < len(data) / 4


@pytest.mark.parametrize("quarters", range(4))
def test_video_is_upright_and_at_most_720p(video_copy, quarters):
    _, picture = pictures(video_copy(film(seconds=0.2, size=(1920, 1080), rotation=90 * quarters)))[0]
    assert picture.shape == ((720, 1280), (1280, 720))[quarters % 2]
    assert (np.rot90(picture, -quarters)[::719, ::1279] > 128).tolist() == [[True, False], [False, False]]


def test_video_is_h264_and_aac_without_tags_or_a_second_turn(video_copy):
    original = film(size=(321, 181), rotation=90)
    path = video_copy(original)
    with av.open(path) as container:
        assert [stream.codec_context.name for stream in container.streams] == ["h264", "aac"]
        first = next(container.decode(video=0))
        assert (first.width, first.height, first.format.name, first.rotation) == (180, 320, "yuv420p", 0)
    copy = path.read_bytes()
    assert copy.index(b"moov") < copy.index(b"mdat")
    for tag in (PLACE.encode(), b"Bedroom"):
        assert tag in original
        assert tag not in copy


def test_picture_and_sound_keep_their_times(video_copy):
    shares = []
    path = video_copy(film(seconds=2, flash_s=1.5), shares.append)
    assert [time_s for time_s, picture in pictures(path) if picture.min() > 128] == pytest.approx([1.5], abs=0.002)
    assert np.std(decode(path, max_seconds=3, rate=RATE).samples[: 2 * RATE] - tone(2)) < 0.02
    assert shares == sorted(shares)
    assert shares[-1] > 0.9


@pytest.mark.parametrize(("fps", "frames"), [(60, 60), (240, 60)])
def test_slow_motion_is_thinned_to_sixty_frames_a_second(video_copy, fps, frames):
    assert len(pictures(video_copy(film(fps=fps, size=(32, 32))))) == frames


def test_unknown_picture_codec_is_named_as_the_fault(video_copy):
    with pytest.raises(InputError, match="picture of this video cannot be read"):
        video_copy(film().replace(b"mp4v", b"zzzz").replace(b"esds", b"free", 1))


def test_album_cover_is_no_film():
    file = io.BytesIO()
    with av.open(io.BytesIO(sound(tone(1), format="flac", codec="flac"))) as song, av.open(file, "w", "flac") as album:
        music = album.add_stream_from_template(song.streams.audio[0])
        cover = album.add_stream("png", width=8, height=8, pix_fmt="rgb24")
        cover.disposition = av.stream.Disposition.attached_pic.value
        album.mux(cover.encode(av.VideoFrame(8, 8, "rgb24")) + cover.encode(None))
        for packet in song.demux():
            packet.stream = music
            if packet.size:
                album.mux(packet)
    assert b"PNG" in file.getvalue()
    assert not has_picture(file)
    assert has_picture(io.BytesIO(film()))


@needs_shared_data
def test_every_readable_reference_file_gets_its_copies(sound_copy, video_copy):
    folder = DATA / "formats" / "audio"
    rows = csv.DictReader((folder / "expected.csv").read_text(encoding="utf-8").splitlines())
    for row in (row for row in rows if row["codec"] not in ("", "silk_v3")):
        duration_s = sound_copy((folder / row["file"]).read_bytes())[1]
        assert duration_s == pytest.approx(float(row["seconds"]), abs=0.1), row["file"]
    path = video_copy((folder / "iphone_x_video.mov").read_bytes())
    assert sorted(pictures(path)[0][1].shape) == [720, 1280]
    assert b"ISO6709" not in path.read_bytes()
