"""What teachers and administrators change. The work that it sets off is in the modules that workers import."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.dance.models import KeptDescription, Label, StoredEncoder, Suggestion, Tag, Track, Vocabulary
from apps.dance.models.vocabularies import Named
from apps.dance.vocabularies.selectors import classifiers_in_use, school_encoder
from apps.dance.vocabularies.track_tags import locked_tags
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import UNFINISHED, Job, Lane, State
from apps.library.text_search import folded
from mused_engine.classify.readiness import learnable

TRAIN = JobKind("train_vocabulary", Lane.SLOW, priority=4)  # after the analyses of the tracks that it learns from
RETAG = JobKind("retag_tracks", Lane.SLOW)
ADD_ENCODER = JobKind("add_encoder", Lane.SLOW)

MAX_LABELS = 100
"""The HMM has a model for each, and a person must be able to choose among them."""


def lock_vocabularies() -> list[Vocabulary]:
    """Names, classifiers and suggestions change one transaction at a time. The rows are few."""
    return list(Vocabulary.objects.select_for_update(no_key=True))


@transaction.atomic
def add_vocabulary(*, owner: User | None, name: str, name_zh: str = "", labels: Sequence[str] = ()) -> Vocabulary:
    vocabulary = Vocabulary(owner=owner)
    _name(vocabulary, name, name_zh, lock_vocabularies())
    for label in {folded(label): label for label in labels}.values():
        add_label(vocabulary, name=label)
    return vocabulary


@transaction.atomic
def rename_vocabulary(vocabulary: Vocabulary, *, name: str, name_zh: str) -> None:
    _name(vocabulary, name, name_zh, lock_vocabularies())


@transaction.atomic
def delete_vocabulary(vocabulary: Vocabulary) -> None:
    lock_vocabularies()
    vocabulary.delete()
    if vocabulary.job:
        vocabulary.job.delete()


@transaction.atomic
def add_label(vocabulary: Vocabulary, *, name: str, name_zh: str = "") -> Label:
    lock_vocabularies()
    others = Label.objects.filter(vocabulary=vocabulary)
    check_label_count(len(others) + 1)
    label = Label(vocabulary=vocabulary)
    _name(label, name, name_zh, others)
    return label


def check_label_count(count: int) -> None:
    if count > MAX_LABELS:
        raise ApiError("too_many_labels", f"A vocabulary may have {MAX_LABELS} labels at most.", labels=MAX_LABELS)


@transaction.atomic
def rename_label(label: Label, *, name: str, name_zh: str) -> None:
    lock_vocabularies()
    _name(label, name, name_zh, label.vocabulary.labels.all())


@transaction.atomic
def delete_label(label: Label) -> None:
    lock_vocabularies()
    label.delete()


def _name(named: Named, name: str, name_zh: str, others: Iterable[Named]) -> None:
    for other in others:
        for wanted in (name, name_zh):
            if other != named and other.answers_to(wanted):
                raise ApiError("tag_name_taken", f"There is already one named “{wanted}”.", 409, name=wanted)
    named.name, named.name_zh = name, name_zh
    named.save(update_fields=["name", "name_zh"] if named.pk else None)


def tag_track(track: Track, vocabulary: Vocabulary, label: Label | None, *, author: User) -> None:
    _check_unlocked(track, vocabulary, author)
    Tag.objects.update_or_create(track=track, vocabulary=vocabulary, defaults={"label": label, "author": author})


def untag_track(track: Track, vocabulary: Vocabulary, *, user: User) -> None:
    _check_unlocked(track, vocabulary, user)
    track.tags.filter(vocabulary=vocabulary).delete()


def _check_unlocked(track: Track, vocabulary: Vocabulary, user: User) -> None:
    if locked_tags(track, user).filter(vocabulary=vocabulary).exists():
        raise ApiError("tag_locked", "A colleague set this tag. They or the track's owner can change it.", 403)


@transaction.atomic
def start_training(vocabulary: Vocabulary, *, owner: User) -> None:
    """Unless one is under way. Too few tags are refused at once, rather than after a wait in the queue."""
    lock_vocabularies()
    row = Vocabulary.objects.filter(pk=vocabulary.pk)
    if not row.filter(job__state__in=UNFINISHED).exists():
        names = list(vocabulary.tags.exclude(label=None).values_list("label__name", flat=True))
        learnable(names, [""] * len(names))
        row.update(job=jobs.enqueue(TRAIN, owner=owner, vocabulary_id=vocabulary.pk))


@transaction.atomic
def choose_method(vocabulary: Vocabulary, method: str) -> None:
    lock_vocabularies()
    Vocabulary.objects.filter(pk=vocabulary.pk).update(method=method)
    renew_suggestions()


def renew_suggestions() -> None:
    """For the transaction that changes which classifiers are in use, so that no other's answer is ever shown."""
    Suggestion.objects.exclude(classifier__in=classifiers_in_use(school_encoder())).delete()
    if KeptDescription.objects.exclude(track=None).exists():
        jobs.enqueue_unless_waiting(RETAG)


@transaction.atomic
def start_adding_encoder(*, owner: User, source: str, is_folder: bool) -> Job:
    """It takes the place of any that is still being added."""
    _stop_adding_encoders()
    return jobs.enqueue(ADD_ENCODER, owner=owner, source=source, is_folder=is_folder)


@transaction.atomic
def use_encoder(encoder: StoredEncoder) -> None:
    lock_vocabularies()
    StoredEncoder.objects.exclude(pk=encoder.pk).delete()
    StoredEncoder.objects.filter(pk=encoder.pk).update(in_use=True)
    KeptDescription.objects.filter(track=None).exclude(encoder=encoder.digest).delete()
    renew_suggestions()


@transaction.atomic
def remove_encoder() -> None:
    _stop_adding_encoders()
    lock_vocabularies()
    StoredEncoder.objects.all().delete()
    renew_suggestions()


def _stop_adding_encoders() -> None:
    jobs.end(Job.objects.filter(kind=ADD_ENCODER.name, state__in=UNFINISHED), State.CANCELLED)
