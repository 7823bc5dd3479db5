"""The table that compares tracks: choosing its rows, and writing them for a spreadsheet."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Case, Exists, F, OuterRef, QuerySet, When
from django.shortcuts import get_object_or_404

from apps.core.downloads import Spreadsheet
from apps.dance.models import Label, Tag, Track
from apps.dance.styles import school_dances
from apps.dance.vocabularies.track_tags import (
    ShownTag,
    showing,
    shown_suggestions,
    shown_tags,
    similar_tracks,
    with_tags,
)
from apps.library.text_search import folded
from mused_engine.tables.writing import Cell

ORDERS = {
    "title": "sort_title",
    "added": "created_at",
    "style": "style",
    "metre": "beats_per_bar",
    "tempo": "tempo_bpm",
    "sections": "section_count",
    "duration": "duration_s",
}
FILTERS = {
    "style": "style",
    "metre": "beats_per_bar",
    "sections": "section_count",
    "slowest_bpm": "tempo_bpm__gte",
    "fastest_bpm": "tempo_bpm__lte",
    "shortest_s": "duration_s__gte",
    "longest_s": "duration_s__lte",
}
HEADERS = {
    "en": ("Title", "Style", "Style is", "Metre", "Tempo (BPM)", "Key", "Sections", "Form", "Duration (s)", "Tags"),
    "zh": ("曲名", "舞种", "舞种来源", "拍号", "速度（拍/分）", "调性", "段数", "曲式", "时长（秒）", "标签"),
}
SOURCES = {"en": ("confirmed", "a guess"), "zh": ("教师确认", "推测")}
ALIKE = 10
METRES = {2: "2/4", 3: "3/4", 4: "4/4", 6: "6/8"}


class TagInUse(msgspec.Struct, frozen=True):
    label: int
    name: str
    name_zh: str


class TrackFilters(msgspec.Struct, frozen=True):
    styles: list[str]
    tags: list[TagInUse]


def chosen(
    visible: QuerySet[Track], *, q: str, order: str, tag: int | None = None, like: UUID | None = None, **filters: Any
) -> QuerySet[Track]:
    """Without what the table does not show, which is nearly all of a track's bytes."""
    tracks = visible.defer("score_bytes", "analysis", "peaks", "corrections")
    tracks = tracks.filter(*([showing(tag)] if tag else []), **{FILTERS[name]: filters[name] for name in filters})
    for word in folded(q).split():
        tracks = tracks.filter(search_text__contains=word)
    if like:
        model = get_object_or_404(visible.only("pk"), pk=like)
        alike = [model.pk, *(track.pk for track in similar_tracks(model, tracks.only("pk"), top=ALIKE))]
        ranks = Case(*(When(pk=pk, then=rank) for rank, pk in enumerate(alike)))
        return with_tags(tracks.filter(pk__in=alike).order_by(ranks))
    column = F(ORDERS[order.removeprefix("-")])
    first = (column.desc if order.startswith("-") else column.asc)(nulls_last=True)
    return with_tags(tracks.order_by(first, "sort_title", "pk"))


def filters_for(tracks: QuerySet[Track]) -> TrackFilters:
    styles = tracks.exclude(style="").order_by("style").values_list("style", flat=True).distinct()
    given, suggested = (
        rows.filter(label=OuterRef("pk"), track__in=tracks.values("pk")) for rows in (Tag.objects, shown_suggestions())
    )
    labels = Label.objects.filter(Exists(given) | Exists(suggested)).order_by("vocabulary", "pk")
    return TrackFilters(list(styles), [TagInUse(*label) for label in labels.values_list("pk", "name", "name_zh")])


def table_of(tracks: Iterable[Track], language: str) -> Spreadsheet:
    names = {dance.name: dance.name_zh for dance in school_dances().dances} if language == "zh" else {}
    rows: list[list[Cell]] = [
        [
            track.title,
            names.get(track.style) or track.style,
            SOURCES[language][track.style_is_guess] if track.style else None,
            METRES.get(track.beats_per_bar or 0),
            track.tempo_bpm and round(track.tempo_bpm, 1),
            _in_chinese(track.key) if language == "zh" else track.key,
            track.section_count,
            " ".join(track.form),
            track.duration_s and round(track.duration_s),
            "; ".join(_spelt(tag, language) for tag in shown_tags(track)),
        ]
        for track in tracks
    ]
    return list(HEADERS[language]), rows


def _spelt(tag: ShownTag, language: str) -> str:
    """As on the page, a question mark tells a suggestion from a teacher's word."""
    return ((language == "zh" and tag.name_zh) or tag.name) + ("" if tag.confirmed else "?")


def _in_chinese(key: str) -> str:
    return key.replace("major", "大调").replace("minor", "小调")
