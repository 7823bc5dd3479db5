"""A real browser can play and seek in the copies that the server makes."""

from uuid import uuid4

import pytest

from tests import media
from tests.live_server import wait_until

PLAY_FROM = """async ([url, timeS]) => {
  const player = Object.assign(document.createElement("video"), { src: url, muted: true, currentTime: timeS });
  await player.play();
  return { durationS: player.duration, timeS: player.currentTime, size: [player.videoWidth, player.videoHeight] };
}"""


@pytest.mark.parametrize(
    ("make", "field", "duration_s", "size"),
    [
        (lambda: media.chrome_recording(25.5), "url", 25.5, [0, 0]),
        (lambda: media.safari_recording(4), "url", 4, [0, 0]),
        (lambda: media.film(seconds=4, rotation=-90), "video_url", 4, [180, 320]),
    ],
    ids=["webm without a duration", "mp4 named webm", "upright film"],
)
def test_copy_has_a_finite_duration_and_can_seek(page, server, make, field, duration_s, size):
    data, upload_id = make(), uuid4()
    with server.client("student") as client:
        declared = {"purpose": "recording", "name": "recording.webm", "size_bytes": len(data)}
        client.put(f"/api/uploads/{upload_id}", params=declared, content=data).raise_for_status()
        url = wait_until(lambda: client.get(f"/api/recordings/{upload_id}").json()[field])
        page.context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"], "url": server.url}])
    page.goto(f"{server.url}/account")
    played = page.evaluate(PLAY_FROM, [url, duration_s - 2])
    assert played == {
        "durationS": pytest.approx(duration_s, abs=0.1),
        "timeS": pytest.approx(duration_s - 2, abs=0.5),
        "size": size,
    }
