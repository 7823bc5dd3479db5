"""A class with one sung assignment, whose students make the requests that the page makes, and retry as it does."""

import io
import random
import time
import uuid
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import av
import httpx
import msgspec
import numpy as np

from benchmarks.singing_data import SightSinging, ssvd
from mused_engine.audio.decode import decode
from mused_engine.audio.limits import MAX_TAKE_S
from tests.live_server import Client

BROWSER_RATE, BROWSER_BIT_RATE = 48_000, 128_000
FIRST_CHUNK_BYTES = 2**21
FIRST_PAUSE_S, LONGEST_PAUSE_S = 1, 30


class RefusedError(Exception):
    """An answer that the page shows to the student, and does not retry."""


@dataclass
class Tally:
    """What all the clients met."""

    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    troubles: list[str] = field(default_factory=list)

    def counted_troubles(self) -> str:
        return ", ".join(f"{count} {name}" for name, count in Counter(self.troubles).most_common()) or "none"


class Person:
    def __init__(self, url: str, username: str, role: str, tally: Tally) -> None:
        """Logged in without a password, whose hashing would take longer than the benchmark."""
        from django.test import Client as DjangoClient

        from apps.accounts.models import User

        self.user, self.tally = User.objects.create(username=username, name=username, role=role), tally
        login = DjangoClient()
        login.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        self.client = Client(url)
        for name, value in {"sessionid": login.cookies["sessionid"].value, "csrftoken": "a" * 32}.items():
            self.client.cookies.set(name, value, self.client.base_url.host)

    def ask(self, method: str, path: str, *, timed_as: str = "", **request: Any) -> Any:
        """Repeats the request until the server accepts or refuses it."""
        pause_s = FIRST_PAUSE_S
        while True:
            started_s = time.monotonic()
            try:
                response = self.client.request(method, f"/api/{path}", **request)
            except httpx.TransportError:
                self.tally.troubles.append("no answer")
            else:
                if response.is_success:
                    self.tally.seconds[timed_as].append(time.monotonic() - started_s)
                    return response.json() if "json" in response.headers.get("Content-Type", "") else response.content
                self.tally.troubles.append(code := _code_of(response))
                if not response.is_server_error:
                    raise RefusedError(code)
            time.sleep(pause_s * random.uniform(0.5, 1))
            pause_s = min(2 * pause_s, LONGEST_PAUSE_S)

    def upload(self, upload_id: uuid.UUID, data: bytes, chunk_bytes: int = FIRST_CHUNK_BYTES) -> None:
        declared, offset = {"purpose": "recording", "name": "take", "size_bytes": len(data)}, 0
        while offset is not None:
            chunk, query = data[offset : offset + chunk_bytes], {**declared, "offset": offset}
            offset = self.ask("PUT", f"uploads/{upload_id}", params=query, content=chunk, timed_as="upload")[
                "received_bytes"
            ]

    def add_take(self, assignment: int, upload_id: uuid.UUID) -> Any:
        body = {"assignment": assignment, "recording": str(upload_id)}
        return self.ask("POST", "takes", json=body, timed_as="page")

    def finished(self, path: str) -> Any:
        while not (found := self.ask("GET", path, params={"wait": True}))["job"]["ended_at"]:
            pass
        return found


def _code_of(response: httpx.Response) -> str:
    is_ours = "json" in response.headers.get("Content-Type", "")
    return str(response.json()["error"]["code"]) if is_ours else f"status {response.status_code}"


@dataclass(frozen=True)
class Homework:
    """One exercise of SSVD, sung over and over to fill the time."""

    melody_list: bytes
    recordings: list[bytes]


def homework(seconds: float, singers: int = 4) -> Homework:
    takes = [take for take in ssvd("train") if take.is_well_paired]
    target = Counter(take.target for take in takes).most_common(1)[0][0]
    takes = [take for take in takes if take.target == target][:singers]
    sounds = [decode(Path(take.row["file"]), max_seconds=MAX_TAKE_S, rate=BROWSER_RATE).samples for take in takes]
    notes = _notes_within(takes[0], len(sounds[0]) / BROWSER_RATE, seconds)
    recordings = [_as_chrome_records(np.resize(sound, round(seconds * BROWSER_RATE))) for sound in sounds]
    return Homework(msgspec.json.encode({"id": "homework", "notes": notes}), recordings)


def _notes_within(take: SightSinging, take_s: float, seconds: float) -> list[tuple[float, float, float]]:
    rounds = np.arange(np.ceil(seconds / take_s))
    count = int(np.sum(take.onsets_s + take_s * rounds[:, None] < seconds))
    durations_ms, pitches = 1000 * np.resize(take.passage.durations_s, count), np.resize(take.passage.pitches, count)
    return list(
        zip((durations_ms.cumsum() - durations_ms).tolist(), durations_ms.tolist(), pitches.tolist(), strict=True)
    )


def _as_chrome_records(samples: np.ndarray) -> bytes:
    """Opus in WebM that states no duration."""
    file, frame = io.BytesIO(), av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.rate, frame.pts = BROWSER_RATE, 0
    with av.open(file, "w", format="webm", options={"live": "1"}) as container:
        stream = container.add_stream("libopus", BROWSER_RATE, {"frame_duration": "60"}, layout="mono")
        stream.bit_rate = BROWSER_BIT_RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def add_to_library(name: str, data: bytes) -> None:
    from apps.library.drafts import read_upload
    from apps.library.services import add_file

    for _, file in read_upload(data, name):
        assert add_file(file).status == "ok"


def assign(work: Homework, teacher: Person, students: list[Person]) -> int:
    from apps.classrooms.models import Classroom
    from apps.library.models import Version

    classroom = Classroom.objects.create(name="Sight-singing")
    classroom.teachers.add(teacher.user)
    for student in students:
        classroom.enrolments.create(student=student.user)
    add_to_library("homework.jsonl", work.melody_list)
    version = Version.objects.get(piece__slug="homework").pk
    terms = {"classroom": classroom.pk, "kind": "singing", "title": "Homework", "version": version}
    return int(teacher.ask("POST", "assignments", json=terms)["id"])
