from functools import partial
from typing import Any

from django.dispatch import receiver

from apps.humming.identifying import Identification, identify, identify_notes, index_cache
from apps.humming.index_cache import up_to_date_index
from apps.humming.models import Contour, Search
from apps.humming.services import NOTE_SEARCH, REFRESH_INDEX, SEARCH
from apps.jobs.kinds import Progress, Save
from apps.jobs.signals import worker_starting
from apps.library.models import Version
from apps.recordings.models import Recording
from apps.recordings.services import keep_playable_copy
from mused_engine.audio import playable
from mused_engine.search.finder import warm_up
from mused_engine.search.methods.names import HUM_METHODS, HumMethod, NoteMethod


@SEARCH.handler
def search_for_hum(progress: Progress, *, search_id: str, method: HumMethod = HUM_METHODS[0]) -> Save:
    recording = Recording.objects.select_related("search__owner").get(search__pk=search_id)
    search = recording.search
    with recording.open_original() as upload:
        found = identify(upload.file, user=search.owner, method=method)
    copy = playable.playable_copy(found.audio)
    keep_playable_copy(recording, copy, content_type=playable.CONTENT_TYPE, duration_s=found.audio.duration_s)
    return partial(_keep, search, found)


@NOTE_SEARCH.handler
def search_for_notes(progress: Progress, *, search_id: str, method: NoteMethod) -> Save:
    search = Search.objects.select_related("owner").get(pk=search_id)
    return partial(_keep, search, identify_notes(search.notes, user=search.owner, method=method))


def _keep(search: Search, found: Identification) -> None:
    finding = found.finding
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


@REFRESH_INDEX.handler
def refresh_index(progress: Progress) -> Save:
    up_to_date_index()
    return lambda: None


@receiver(worker_starting)
def warm_up_search(lane: str, **_: Any) -> None:
    if lane == SEARCH.lane:
        warm_up(index_cache.visible_to(None))
