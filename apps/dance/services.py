import msgspec
from django.db import transaction

from apps.accounts.models import User
from apps.dance import selectors  # noqa: F401
from apps.dance.models import Track
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.library.models import SORT_TITLE_LENGTH
from apps.library.text_search import folded, romanised
from apps.recordings.models import Recording
from mused_engine.score.model import Score

ANALYSE_TRACK = JobKind("analyse_track", Lane.SLOW, priority=2)


def add_track(*, owner: User, title: str, source: Recording | Score, shared: bool = True) -> Track:
    """Add a track, and queue its analysis. A recording's playable copy need not be ready."""
    track = Track(owner=owner, shared=shared, **_title_fields(title))
    if isinstance(source, Recording):
        track.recording = source
    else:
        track.score_json = msgspec.json.encode(source)
    with transaction.atomic():
        track.job = jobs.enqueue(ANALYSE_TRACK, owner=owner, track_id=track.pk)
        track.save()
    return track


def _title_fields(title: str) -> dict[str, str]:
    spelt = romanised(title)
    return {"title": title, "search_text": f"{folded(title)}\n{spelt}", "sort_title": spelt[:SORT_TITLE_LENGTH]}
