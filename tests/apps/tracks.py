"""Dance tracks whose analysis is given."""

from apps.dance import services
from apps.recordings.models import Recording
from mused_engine.dance.elements import Elements, Harmony, Rhythm, Span
from mused_engine.notes import MelodyNote
from tests.apps.school import uploaded

NOTE = {"at_s": 5.0, "body_part": "手臂", "form": "=云手", "formation": "Circle"}


def heard(tempo_bpm=120, metre=4, duration_s=16):
    beats = tuple(60 * beat / tempo_bpm for beat in range(duration_s * tempo_bpm // 60))
    melody = tuple(MelodyNote(second, second + 0.9, 60 + second % 5) for second in range(duration_s))
    sections = (Span(0, 8, "A"), Span(8, duration_s, "B"))
    rhythm, harmony = Rhythm(beats, beats[::metre], tempo_bpm, metre, ()), Harmony("C major", (), None, None)
    return Elements(duration_s, rhythm, melody, harmony, sections, {"power": 0.5}, {})


def analysed(client, title="Track", *, shared=True, **music):
    """The address of a track whose analysis is given, not computed."""
    recording = Recording.objects.get(pk=uploaded(client, b"sound"))
    track = services.add_track(owner=client.user, title=title, source=recording, shared=shared)
    track.job.delete()
    services.keep_analysis(track, heard(**music), peaks=b"")
    return f"/api/tracks/{track.pk}"


def correct(client, url, based_on=0, **corrections):
    return client.put(f"{url}/corrections", {"based_on": based_on, "corrections": corrections})
