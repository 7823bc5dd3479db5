"""Training a vocabulary on the tracks that teachers have tagged, and keeping what any training has learnt."""

import io
from collections.abc import Mapping, Sequence
from typing import TypeVar

import msgspec
import numpy as np

from apps.dance.models import Classifier, Cut, KeptDescription, Source, Track, Training, Vocabulary
from apps.dance.models.vocabularies import Named
from apps.dance.vocabularies.descriptions import description_of_track
from apps.dance.vocabularies.selectors import school_encoder
from apps.dance.vocabularies.services import add_label, add_vocabulary, lock_vocabularies, renew_suggestions
from apps.jobs.files import claim_files, new_files, write_files
from apps.jobs.kinds import Progress, Save
from mused_engine.classify.copies import copies_among, leaders_of, sharing
from mused_engine.classify.description import Description
from mused_engine.classify.learning import Trained, train
from mused_engine.errors import InputError, Notice

SomeNamed = TypeVar("SomeNamed", bound=Named)

READING_SHARE = 0.2
"""Of the progress bar."""

WEIGHTS = "models/tags"


def train_on_tracks(vocabulary_id: int, progress: Progress) -> Save:
    vocabulary, encoder = Vocabulary.objects.get(pk=vocabulary_id), school_encoder()
    tagged = vocabulary.tags.filter(label__isnull=False, track__description__isnull=False).select_related("label")
    labels = {tag.track_id: tag.label for tag in tagged if tag.label}
    tracks = list(Track.objects.filter(pk__in=list(labels)).only("recording").order_by("created_at", "pk"))
    descriptions: list[Description] = []
    for track in tracks:
        progress(READING_SHARE * len(descriptions) / len(tracks))
        descriptions.append(description_of_track(track, encoder))
    try:
        trained = train(
            descriptions,
            [labels[track.pk].name for track in tracks],
            _groups_of(tracks, descriptions),
            progress=lambda share: progress(READING_SHARE + (1 - READING_SHARE) * share),
        )
    except InputError as error:
        notice = _about_tracks(error.notice)
        raise InputError(notice.code, notice.message, **notice.params) from error
    report = msgspec.structs.replace(trained.report, notices=tuple(map(_about_tracks, trained.report.notices)))
    label_ids = {label.name: label.pk for label in labels.values()}
    files = write_files(WEIGHTS, *_weights_of(trained))

    def save() -> None:
        claim_files(files)
        kept = Trained(report, trained.models)
        _keep_training(vocabulary, kept, files, name=vocabulary.name, label_ids=label_ids, source=Source.TRACKS)

    return save


def keep_indexed_training(name: str, trained: Trained, *, method: str) -> None:
    """The vocabulary and its labels are made where the school does not have them yet."""
    with new_files(WEIGHTS, *_weights_of(trained)) as files:
        vocabulary = _named(name, lock_vocabularies()) or add_vocabulary(owner=None, name=name)
        labels = list(vocabulary.labels.all())
        ids = {each: (_named(each, labels) or add_label(vocabulary, name=each)).pk for each in trained.report.labels}
        Vocabulary.objects.filter(pk=vocabulary.pk).update(method=method)
        _keep_training(vocabulary, trained, files, name=name, label_ids=ids, source=Source.INDEX)


def _weights_of(trained: Trained) -> list[io.BytesIO]:
    return [io.BytesIO(model.to_bytes()) for model in trained.models.values()]


def _named(name: str, candidates: Sequence[SomeNamed]) -> SomeNamed | None:
    return next((candidate for candidate in candidates if candidate.answers_to(name)), None)


def _keep_training(
    vocabulary: Vocabulary,
    trained: Trained,
    files: list[str],
    *,
    name: str,
    label_ids: Mapping[str, int],
    source: Source,
) -> None:
    """In place of the one before."""
    lock_vocabularies()
    Training.objects.filter(vocabulary=vocabulary).delete()
    training = Training.objects.create(
        vocabulary=vocabulary, name=name, source=source, measured=trained.report, label_ids=dict(label_ids)
    )
    for (method, model), file in zip(trained.models.items(), files, strict=True):
        version, encoder = model.card.version, model.card.encoder or ""
        Classifier.objects.create(training=training, method=method, version=version, encoder=encoder, weights=file)
    renew_suggestions()


def _groups_of(tracks: Sequence[Track], descriptions: Sequence[Description]) -> list[str]:
    """Cuts from one lesson share a room and a loudspeaker, and copies share everything: either would flatter a test."""
    origins = dict(Cut.objects.values_list("track", "origin"))
    kept = dict(KeptDescription.objects.filter(track__in=tracks).values_list("track", "fingerprint"))
    fingerprints = [bytes(kept.get(track.pk, b"")) for track in tracks]
    copies = copies_among(fingerprints, np.array([description.likeness for description in descriptions]))
    lessons = sharing([origins.get(track.pk) for track in tracks])
    return [str(leader) for leader in leaders_of(len(tracks), [*copies, *lessons])]


def _about_tracks(notice: Notice) -> Notice:
    """A teacher has named no groups, and is told what they are made of instead."""
    if notice.code != "tags_single_group":
        return notice
    label = notice.params["label"]
    message = f"All tracks tagged “{label}” come from one lesson or recording. Tag one from somewhere else with it."
    return Notice("tags_single_source", message, {"label": label})
