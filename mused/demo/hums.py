"""A history of searches for the demo's student and teacher."""

from uuid import uuid4

from django.core.files.base import ContentFile

from apps.humming.models import Search
from apps.humming.services import start_search
from apps.library.models import Version
from mused.demo.cast import Cast
from mused.demo.singers import attempt
from mused.demo.steps import day
from mused_engine.audio.playable import playable_copy
from mused_engine.score.passage import passage_of


def hum(cast: Cast) -> None:
    student = cast.students[0]
    for owner, slug, bars, days_ago in (
        (student, "jasmine-flower", (9, 14), 12),
        (student, "ode-to-joy", (1, 4), 5),
        (student, "kangding-love-song", (1, 6), 1),
        (cast.teacher, "farewell", (1, 4), 2),
    ):
        audio = attempt(passage_of(Version.objects.get(piece__slug=slug).score, bars=bars), skill=0.85, seed=days_ago)
        search = uuid4()
        start_search(ContentFile(playable_copy(audio)), owner=owner, search_id=search)
        Search.objects.filter(pk=search).update(created_at=day(-days_ago))
