from collections.abc import Iterator

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Record, erases, exports, keeps
from apps.guzheng.models import FingeringDraft, Retraining, SavedFingering

erases(FingeringDraft, "owner")
keeps(SavedFingering, because="It names nobody, and goes with its version.")
keeps(Retraining, because="The model is the school's. The job, which says who asked for it, is erased.")


@exports
def _fingerings(user: User) -> Iterator[Item]:
    drafts = FingeringDraft.objects.filter(owner=user).order_by("updated_at")
    if marks := list(drafts.values("piece__title", "version__number", "instrument", "key", "locks")):
        yield Record("fingerings", marks)
