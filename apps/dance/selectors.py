from django.db.models import Q, QuerySet

from apps.accounts.models import User
from apps.core.grants import Grants
from apps.dance.models import Track
from apps.recordings.selectors import recording_grants


def _of_teachers(user: User) -> Q:
    return Q(shared=True) | Q(owner=user) if user.teaches else Q(pk__in=[])


track_grants = Grants(_of_teachers)
"""A student reaches a track only through a rule that is added here."""


def tracks_visible_to(user: User) -> QuerySet[Track]:
    return Track.objects.filter(track_grants.to(user))


def tracks_editable_by(user: User) -> QuerySet[Track]:
    """As in the library: a teacher's own and the school's, and for an administrator all that they see."""
    if not user.teaches:
        return Track.objects.none()
    tracks = tracks_visible_to(user)
    return tracks if user.is_administrator else tracks.filter(Q(owner=user) | Q(owner=None))


@recording_grants.add
def _sound_of_tracks(user: User) -> Q:
    return Q(pk__in=Track.objects.filter(_of_teachers(user)).values("recording"))
