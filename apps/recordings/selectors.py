from django.db.models import Q, QuerySet

from apps.accounts.models import User
from apps.core.grants import Grants
from apps.recordings.models import Document, Recording

recording_grants = Grants(lambda user: Q(owner=user))
document_grants = Grants(lambda user: Q(owner=user))


def uploads_of(user: User) -> QuerySet[Recording]:
    """The recordings that this user may hand in or attach. A hum or a lesson is not among them."""
    return Recording.objects.filter(owner=user, job__isnull=False)


def documents_visible_to(user: User) -> QuerySet[Document]:
    return Document.objects.filter(document_grants.to(user))
