"""How long the table of a large school's dance tracks takes, from request to JSON: `python -m benchmarks.dance_tracks`.

The tracks are synthetic, on SQLite. Each has an analysis and a waveform of a three-minute track's size, and a tag.
"""

import os
import statistics
import tempfile
import time
from typing import Any

import numpy as np

from mused_engine.dance.elements import Elements, Harmony, Rhythm, Span
from mused_engine.notes import MelodyNote

TRACKS, DURATION_S, RUNS = 5000, 180, 5


def fill_school() -> Any:
    from apps.accounts.models import User
    from apps.dance.models import KeptDescription, Label, Tag, Track, Vocabulary
    from apps.dance.waveform import PEAKS_PER_S

    rng, beats = np.random.default_rng(0), tuple(beat / 2 + 0.013 for beat in range(2 * DURATION_S))
    melody = tuple(MelodyNote(beat, beat + 0.4, 60.25) for beat in beats)
    harmony = Harmony("C major", tuple(Span(bar, bar + 2, "C:maj") for bar in beats[::4]), None, None)
    rhythm = Rhythm(beats, beats[::4], 120, 4, ())
    analysis = Elements(DURATION_S, rhythm, melody, harmony, (Span(0, DURATION_S, "A"),), {}, {})
    same = {"analysis": analysis, "peaks": bytes(DURATION_S * PEAKS_PER_S), "duration_s": DURATION_S, "style": "Tango"}
    teacher = User.objects.create(username="teacher", role="teacher")
    tracks = Track.objects.bulk_create(
        (
            Track(owner=teacher, title=name, search_text=name, tempo_bpm=rng.uniform(50, 200), **same)
            for name in names()
        ),
        batch_size=100,
    )
    label = Label.objects.create(vocabulary=Vocabulary.objects.create(name="Made up"), name="Made up")
    Tag.objects.bulk_create(Tag(track=track, vocabulary=label.vocabulary, label=label) for track in tracks)
    KeptDescription.objects.bulk_create(
        KeptDescription(track=track, version=1, likeness=rng.random(32, np.float32).tobytes()) for track in tracks
    )
    return teacher


def names() -> list[str]:
    return [f"track {number}" for number in range(TRACKS)]


def main() -> None:
    from mused.startup import prepare

    prepare()
    from django.test import Client

    client = Client(SERVER_NAME="localhost")
    client.force_login(fill_school(), "django.contrib.auth.backends.ModelBackend")
    track = client.get("/api/tracks").json()["results"][0]["id"]
    print(f"{TRACKS} tracks; median CPU time of {RUNS}")
    for name, url in {
        "first page": "",
        "filtered": "?q=track&slowest_bpm=100&order=-tempo&page=20",
        "like this": f"?like={track}",
        "one track": f"/{track}",
        "CSV": "/file/csv",
        "XLSX": "/file/xlsx",
    }.items():
        times_ms = []
        for _ in range(RUNS):
            start_s = time.process_time()
            assert client.get(f"/api/tracks{url}").status_code == 200
            times_ms.append(1000 * (time.process_time() - start_s))
        print(f"{name:12}{statistics.median(times_ms):6.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MUSED_DATA=folder, DATABASE_URL="", REDIS_URL="")
        main()
