from collections.abc import Iterator

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, exports, keeps
from apps.dance.models import Classifier, KeptDescription, Label, Suggestion, Tag, Training, Vocabulary

for model in (Vocabulary, Label, Training, Classifier):
    keeps(model, because="It is the school's, and only loses its maker's name.")
for of_a_track in (Tag, Suggestion, KeptDescription):
    keeps(of_a_track, because="It is about a track, and goes when the track does.")


@exports
def _tags(user: User) -> Iterator[Item]:
    tags = Tag.objects.filter(author=user).order_by("pk")
    yield Table("dance-tags", tags.values("track", "vocabulary__name", "label__name"))
