from collections.abc import Iterator

from apps.accounts.models import Role, User
from apps.accounts.privacy.registry import Item, Record, Table, erases_with, exports
from apps.dance.exercises.selectors import track_ids
from apps.dance.models import Track
from apps.exercises.models import Assignment
from apps.recordings.models import Recording


@erases_with(Track)
def _erase_private_tracks(user: User) -> None:
    """As in the library, a track that was shared with the school, or set as work for others, stays with no owner."""
    Track.objects.filter(owner=user, shared=False).exclude(pk__in=track_ids(Assignment.objects.all())).delete()
    # A recording needs an owner, and would take its track with it.
    if keeper := User.objects.filter(role=Role.ADMINISTRATOR).order_by("pk").first():
        Recording.objects.filter(owner=user, track__isnull=False).update(owner=keeper)


@exports
def _tracks(user: User) -> Iterator[Item]:
    tracks = Track.objects.filter(owner=user).order_by("created_at")
    yield Table("dance-tracks", tracks.values("id", "title", "shared", "created_at", "recording"))
    for track, corrections in tracks.filter(revision__gt=0).values_list("pk", "corrections"):
        yield Record(f"dance-tracks/{track}", corrections)
