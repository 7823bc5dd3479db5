"""Reading a track's tags, in which a teacher's word always wins over a suggestion."""

from typing import cast

import msgspec
import numpy as np
from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery, prefetch_related_objects

from apps.accounts.models import User
from apps.dance.models import KeptDescription, Label, Source, Suggestion, Tag, Track, Vocabulary
from apps.dance.selectors import tracks_editable_by, tracks_visible_to
from mused_engine.classify.results import Method


class ShownTag(msgspec.Struct, frozen=True):
    vocabulary: int
    label: int
    name: str
    name_zh: str
    confirmed: bool  # by a teacher; otherwise it is a suggestion that the classifier is sure of


class TeachersTag(msgspec.Struct, frozen=True):
    vocabulary: int
    label: int | None  # With none, no label fits.
    locked: bool  # to this user


class LabelChance(msgspec.Struct, frozen=True):
    label: int
    probability: float


class SuggestedTag(msgspec.Struct, frozen=True):
    vocabulary: int
    label: int | None  # With none, the classifier is unsure.
    guesses: list[LabelChance]  # best first
    method: Method


class TrackTags(msgspec.Struct, frozen=True):
    tags: list[TeachersTag]
    suggestions: list[SuggestedTag]


def tags_of(track: Track, user: User) -> TrackTags:
    locked = set(locked_tags(track, user))
    suggestions = track.suggestions.values_list("vocabulary", "label", "guesses", "classifier__method")
    return TrackTags(
        [TeachersTag(tag.vocabulary_id, tag.label_id, tag in locked) for tag in track.tags.order_by("vocabulary")],
        [
            SuggestedTag(vocabulary, label, [LabelChance(*guess) for guess in guesses], cast(Method, method))
            for vocabulary, label, guesses, method in suggestions.order_by("vocabulary")
        ],
    )


def shown_suggestions() -> QuerySet[Suggestion]:
    """The shipped example would call a dizi solo rock, so its guesses are only for those who ask `tags_of`."""
    return Suggestion.objects.exclude(classifier__training__source=Source.SHIPPED)


TAGS = (
    Prefetch("tags", Tag.objects.select_related("label")),
    Prefetch("suggestions", shown_suggestions().select_related("label").defer("guesses")),
)


def with_tags(tracks: QuerySet[Track]) -> QuerySet[Track]:
    """For `shown_tags`, in two more queries however many the tracks."""
    return tracks.prefetch_related(*TAGS)


def shown_tags(track: Track) -> list[ShownTag]:
    prefetch_related_objects([track], *TAGS)
    labels: dict[int, tuple[Label | None, bool]] = {
        **{suggestion.vocabulary_id: (suggestion.label, False) for suggestion in track.suggestions.all()},
        **{tag.vocabulary_id: (tag.label, True) for tag in track.tags.all()},
    }
    return [
        ShownTag(vocabulary, label.pk, label.name, label.name_zh, confirmed)
        for vocabulary, (label, confirmed) in sorted(labels.items())
        if label
    ]


def showing(label_id: int) -> Q:
    """A filter for the tracks among whose `shown_tags` this label is."""
    overruled = Tag.objects.filter(track=OuterRef("track"), vocabulary=OuterRef("vocabulary"))
    suggested = shown_suggestions().filter(~Exists(overruled), label=label_id)
    return Q(pk__in=Tag.objects.filter(label=label_id).values("track")) | Q(pk__in=suggested.values("track"))


def locked_tags(track: Track, user: User) -> QuerySet[Tag]:
    """Any teacher who hears a track may tag it. Only those who may edit the track overrule a colleague."""
    if tracks_editable_by(user).filter(pk=track.pk).exists():
        return Tag.objects.none()
    return track.tags.exclude(author=user).exclude(author=None)


def tracks_to_tag(vocabulary: Vocabulary, user: User) -> QuerySet[Track]:
    """Those with no teacher's tag, least certain first, since the classifier learns most from them."""
    suggestion = Suggestion.objects.filter(track=OuterRef("pk"), vocabulary=vocabulary)
    return (
        tracks_visible_to(user)
        .filter(description__isnull=False)
        .exclude(tags__vocabulary=vocabulary)
        .alias(certainty=Subquery(suggestion.values("certainty")))
        .order_by(F("certainty").asc(nulls_last=True), "created_at", "pk")
    )


def similar_tracks(track: Track, among: QuerySet[Track], *, top: int = 10) -> list[Track]:
    """Those that sound most like it, best first. None before its analysis is done."""
    if not (own := KeptDescription.objects.filter(track=track).values_list("version", "likeness").first()):
        return []
    version, likeness = own[0], np.frombuffer(own[1], np.float32)
    others = KeptDescription.objects.filter(track__in=among.values("pk"), version=version).exclude(track=track)
    rows = list(others.values_list("track", "likeness"))
    likenesses = np.frombuffer(b"".join(row[1] for row in rows), np.float32).reshape(-1, len(likeness))
    nearest = [rows[index][0] for index in np.argsort(-likenesses @ likeness)[:top]]
    return sorted(among.filter(pk__in=nearest), key=lambda other: nearest.index(other.pk))
