"""The table that compares tracks: choosing its rows, and writing them for a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet

from apps.dance.models import Track
from apps.dance.styles import school_dances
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
    "en": ("Title", "Style", "Style is", "Metre", "Tempo (beats a minute)", "Key", "Sections", "Form", "Duration (s)"),
    "zh": ("曲名", "舞种", "舞种来源", "拍号", "速度（拍/分）", "调性", "段数", "曲式", "时长（秒）"),
}
SOURCES = {"en": ("confirmed", "a guess"), "zh": ("教师确认", "推测")}
METRES = {2: "2/4", 3: "3/4", 4: "4/4", 6: "6/8"}


def chosen(tracks: QuerySet[Track], *, q: str, order: str, **filters: Any) -> QuerySet[Track]:
    """Without what the table does not show, which is nearly all of a track's bytes."""
    for word in folded(q).split():
        tracks = tracks.filter(search_text__contains=word)
    column = F(ORDERS[order.removeprefix("-")])
    return (
        tracks.filter(**{FILTERS[name]: value for name, value in filters.items()})
        .defer("score_bytes", "analysis", "peaks", "corrections")
        .order_by((column.desc if order.startswith("-") else column.asc)(nulls_last=True), "sort_title", "pk")
    )


def table_of(tracks: Sequence[Track], language: str) -> tuple[list[str], list[list[Cell]]]:
    names = {dance.name: dance.name_zh for dance in school_dances().dances} if language == "zh" else {}
    rows: list[list[Cell]] = [
        [
            track.title,
            names.get(track.style) or track.style,
            SOURCES[language][track.style_is_guess] if track.style else None,
            METRES.get(track.beats_per_bar or 0),
            track.tempo_bpm and round(track.tempo_bpm, 1),
            track.key,
            track.section_count,
            " ".join(track.form),
            track.duration_s and round(track.duration_s),
        ]
        for track in tracks
    ]
    return list(HEADERS[language]), rows
