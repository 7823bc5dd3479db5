"""Asking the classifiers in use about a sound."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from uuid import UUID

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Count, Q

from apps.dance.models import Classifier, Label, StoredEncoder, Suggestion, Track
from apps.dance.vocabularies.descriptions import describe_anew, description_of_track
from apps.dance.vocabularies.encoders import loaded
from apps.dance.vocabularies.selectors import classifiers_in_use, school_encoder
from apps.dance.vocabularies.services import RETAG, lock_vocabularies
from apps.jobs import services as jobs
from apps.jobs.kinds import Progress, Save
from mused_engine.audio.features import Features
from mused_engine.classify.description import Description, describe
from mused_engine.classify.model import GENRES, Model
from mused_engine.classify.results import Prediction

Answers = dict[Classifier, Prediction]

BATCH = 50
"""Tracks whose suggestions are saved together, which keeps each transaction short."""


def tags_for(features: Features) -> dict[str, list[tuple[str, float]]]:
    """For each trained vocabulary, its labels with their probabilities, best first."""
    classifiers, encoder = _in_use()
    answers = _ask(classifiers, describe(features, loaded(encoder)))
    return {
        classifier.training.vocabulary.spelt(classifier.training.name): [
            (label.spelt(guess.label), guess.probability)
            for guess in prediction.guesses
            if (label := _labels_of(classifier).get(guess.label))
        ]
        for classifier, prediction in answers.items()
    }


def describe_track(track: Track, features: Features) -> Save:
    """For the analysis job: keep the track's description, and return what saves its suggestions."""
    encoder = school_encoder()
    answers = _ask(classifiers_in_use(encoder), describe_anew(track, features, encoder))
    return lambda: _suggest({track.pk: answers})


def retag(progress: Progress) -> None:
    """Give every analysed track the suggestions that it lacks."""
    classifiers, encoder = _in_use()
    lacking = list(
        Track.objects.filter(description__isnull=False)
        .alias(answered=Count("suggestions", filter=Q(suggestions__classifier__in=classifiers)))
        .filter(answered__lt=len(classifiers))
        .values_list("pk", flat=True)
    )
    for first in range(0, len(lacking), BATCH):
        answers: dict[UUID, Answers] = {}
        for track in Track.objects.filter(pk__in=lacking[first : first + BATCH]).only("recording"):
            progress((first + len(answers)) / len(lacking))
            answers[track.pk] = _ask(classifiers, description_of_track(track, encoder))
        _suggest(answers)


def _in_use() -> tuple[list[Classifier], StoredEncoder | None]:
    """The encoder takes seconds to load, so it is left out where no classifier needs it."""
    encoder = school_encoder()
    classifiers = classifiers_in_use(encoder)
    return classifiers, encoder if any(classifier.encoder for classifier in classifiers) else None


def _ask(classifiers: Sequence[Classifier], description: Description) -> Answers:
    answers = {}
    for classifier in classifiers:
        try:
            answers[classifier] = _model(classifier.weights.name).predict(description)
        except FileNotFoundError:
            if Classifier.objects.filter(pk=classifier.pk).exists():  # Otherwise a training has just replaced it.
                raise
    return answers


@lru_cache(maxsize=32)
def _model(name: str) -> Model:
    """A stored name is never used twice, so what is remembered under it cannot be stale."""
    with default_storage.open(name) if name else GENRES.open("rb") as file:
        return Model.from_bytes(file.read())


def _labels_of(classifier: Classifier) -> dict[str, Label]:
    """By the names that it answers with, less those that have been removed since."""
    labels = {label.pk: label for label in classifier.training.vocabulary.labels.all()}
    return {name: labels[pk] for name, pk in classifier.training.label_ids.items() if pk in labels}


@transaction.atomic
def _suggest(answers: Mapping[UUID, Answers]) -> None:
    """Answers of a classifier that went out of use meanwhile are dropped, and its successor is asked."""
    lock_vocabularies()
    tracks = Track.objects.select_for_update(no_key=True).filter(pk__in=answers).values_list("pk", flat=True)
    in_use = classifiers_in_use(school_encoder())
    suggestions = [
        _suggestion(track, classifier, answers[track][classifier])
        for track in tracks
        for classifier in in_use
        if classifier in answers[track]
    ]
    Suggestion.objects.filter(track__in=list(answers)).delete()
    Suggestion.objects.bulk_create(suggestions)
    if any(each.keys() != set(in_use) for each in answers.values()):
        jobs.enqueue_unless_waiting(RETAG)


def _suggestion(track: UUID, classifier: Classifier, prediction: Prediction) -> Suggestion:
    labels, best = _labels_of(classifier), prediction.guesses[0]
    return Suggestion(
        track_id=track,
        vocabulary=classifier.training.vocabulary,
        classifier=classifier,
        label=None if prediction.unsure else labels.get(best.label),
        certainty=best.probability if best.label in labels else 0,
        guesses=[(labels[guess.label].pk, guess.probability) for guess in prediction.guesses if guess.label in labels],
    )
