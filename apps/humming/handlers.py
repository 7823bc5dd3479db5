from typing import Any

from django.dispatch import receiver

from apps.humming.identifying import identify, index_cache
from apps.humming.index_cache import up_to_date_index
from apps.humming.models import Contour, Search
from apps.humming.services import REFRESH_INDEX, SEARCH
from apps.jobs.kinds import Progress, Save
from apps.jobs.signals import worker_starting
from apps.library.models import Version
from apps.recordings.services import keep_playable_copy
from mused_engine.audio import playable
from mused_engine.search.finder import warm_up


@SEARCH.handler
def search_for_hum(progress: Progress, *, search_id: str) -> Save:
    search = Search.objects.select_related("owner", "recording").get(pk=search_id)
    with search.recording.original.open("rb") as upload:
        found = identify(upload.file, user=search.owner)
    copy = playable.playable_copy(found.audio)

    def save() -> None:
        finding = found.finding
        keep_playable_copy(
            search.recording, copy, content_type=playable.CONTENT_TYPE, duration_s=found.audio.duration_s
        )
        search.method, search.method_version, search.doubt = finding.method, finding.version, finding.doubt
        search.save(update_fields=["method", "method_version", "doubt"])
        still_there = Version.objects.only("pk").in_bulk([piece.version.pk for piece in found.pieces])
        for rank, piece in enumerate(found.pieces, 1):
            if piece.version.pk in still_there:
                match = piece.match
                search.matches.create(
                    rank=rank,
                    version=piece.version,
                    score=match.score,
                    bar=piece.bar,
                    start_s=match.start_s,
                    end_s=match.end_s,
                    contour=Contour.of(match.contour_times_s, match.contour_pitches),
                    duplicates=[duplicate.pk for duplicate in piece.duplicates],
                )

    return save


@REFRESH_INDEX.handler
def refresh_index(progress: Progress) -> Save:
    up_to_date_index()
    return lambda: None


@receiver(worker_starting)
def warm_up_search(lane: str, **_: Any) -> None:
    if lane == SEARCH.lane:
        warm_up(index_cache.visible_to(None))
