from collections.abc import Iterator

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Record, Table, erases, exports
from apps.exercises.feedback import sees_automatic_feedback
from apps.singing.transcribing.models import Transcript

erases(Transcript, "owner")


@exports
def _transcripts(user: User) -> Iterator[Item]:
    transcripts = Transcript.objects.filter(owner=user).order_by("created_at")
    yield Table("transcriptions", transcripts.values("id", "created_at", "recording", "title", "method"))
    if sees_automatic_feedback(user, "singing"):
        for row in transcripts.values("id", "heard", "corrections", "edited").iterator():
            yield Record(f"transcriptions/{row['id']}", row)
