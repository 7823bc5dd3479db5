"""Vocabularies, and which of each one's classifiers answers for it."""

from django.db.models import Count, Prefetch, QuerySet

from apps.accounts.models import User
from apps.dance.models import Classifier, Label, StoredEncoder, Training, Vocabulary
from mused_engine.classify.results import VERSION


def vocabularies() -> QuerySet[Vocabulary]:
    """With their trainings, and with labels that say how many `tracks` teachers have given them to."""
    labels = Prefetch("labels", Label.objects.annotate(tracks=Count("tags")).order_by("pk"))
    return Vocabulary.objects.select_related("training", "job").prefetch_related(labels, "training__classifiers")


def may_delete(user: User, vocabulary: Vocabulary) -> bool:
    """Any teacher may improve one, but deleting it takes everybody's tags along."""
    return not vocabulary.ready_made and (user.is_administrator or vocabulary.owner_id == user.pk)


def school_encoder() -> StoredEncoder | None:
    return StoredEncoder.objects.filter(in_use=True).first()


def digest_of(encoder: StoredEncoder | None) -> str:
    return encoder.digest if encoder else ""


def training_of(vocabulary: Vocabulary) -> Training | None:
    return getattr(vocabulary, "training", None)


def usable_classifiers(vocabulary: Vocabulary, encoder: StoredEncoder | None) -> list[Classifier]:
    """Best first. One that learnt from another encoder or other descriptions would answer nonsense."""
    if not (training := training_of(vocabulary)):
        return []
    ranking: list[str] = [each.method for each in training.report.best_first()]
    usable = (
        classifier
        for classifier in training.classifiers.all()
        if classifier.version in (None, VERSION) and classifier.encoder in ("", digest_of(encoder))
    )
    return sorted(usable, key=lambda classifier: ranking.index(classifier.method))


def classifier_of(vocabulary: Vocabulary, encoder: StoredEncoder | None) -> Classifier | None:
    """The teachers' choice if it can be used, and otherwise the best that can."""
    usable = usable_classifiers(vocabulary, encoder)
    return min(usable, key=lambda classifier: classifier.method != vocabulary.method, default=None)


def classifiers_in_use(encoder: StoredEncoder | None) -> list[Classifier]:
    every = Vocabulary.objects.select_related("training").prefetch_related("labels", "training__classifiers")
    return [classifier for vocabulary in every if (classifier := classifier_of(vocabulary, encoder))]
