from collections.abc import Iterator

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, erases, exports, keeps
from apps.dance.lessons.selectors import lessons_visible_to
from apps.dance.models import Cut, Lesson

erases(Lesson, "recording__owner")
keeps(Cut, because="It is about a track, and goes when the track does.")


@exports
def _lessons(user: User) -> Iterator[Item]:
    yield Table("dance-lessons", lessons_visible_to(user).order_by("created_at").values("title", "recording"))
