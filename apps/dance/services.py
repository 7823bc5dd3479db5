from collections import defaultdict
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.dance.exercises.selectors import work_set_on
from apps.dance.exercises.services import rescore_after_correcting
from apps.dance.models import StyleTable, Track
from apps.dance.styles import Dances, best_style, school_dances
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import UNFINISHED, Job, Lane
from apps.library import services as library
from apps.library.drafts import read_file
from apps.library.editing import set_shared
from apps.library.models import SORT_TITLE_LENGTH
from apps.library.text_search import folded, romanised
from apps.recordings.models import Recording
from mused_engine.dance.corrections import Corrections
from mused_engine.dance.counts import corrected_sections
from mused_engine.dance.elements import Elements
from mused_engine.dance.hummable import hummable
from mused_engine.errors import InputError
from mused_engine.score.model import Score

ANALYSE_TRACK = JobKind("analyse_track", Lane.SLOW, priority=2)

FEWEST_MELODY_NOTES = 8
"""Hum search cannot tell a shorter line from any other."""


class ScoreFile(NamedTuple):
    """Left for the job to read, since a large score takes seconds."""

    name: str
    data: bytes


def add_track(*, owner: User, title: str, source: Recording | Score | ScoreFile, shared: bool = True) -> Track:
    """Add a track and queue its analysis. A recording's playable copy need not be ready, and it has one track."""
    track = Track(owner=owner, shared=shared, **_title_fields(title))
    if isinstance(source, ScoreFile):
        track.score_file_name, track.score_bytes = source
    elif isinstance(source, Score):
        track.score_bytes = msgspec.json.encode(source)
    with transaction.atomic():
        if isinstance(source, Recording):
            track.recording = Recording.objects.select_for_update().get(pk=source.pk)
            if earlier := Track.objects.filter(recording=source).first():
                return earlier
        track.job = jobs.enqueue(ANALYSE_TRACK, owner=owner, track_id=track.pk)
        track.save()
    return track


@transaction.atomic
def update_track(track: Track, *, title: str | None = None, shared: bool | None = None) -> None:
    fields: dict[str, Any] = {} if title is None else _title_fields(title)
    Track.objects.filter(pk=track.pk).update(**fields, **({} if shared is None else {"shared": shared}))
    if shared is not None and shared != track.shared and track.melody_piece:
        set_shared(track.melody_piece, shared=shared)


def _title_fields(title: str) -> dict[str, str]:
    spelt = romanised(title)
    return {"title": title, "search_text": f"{folded(title)}\n{spelt}", "sort_title": spelt[:SORT_TITLE_LENGTH]}


def delete_track(track: Track) -> None:
    """Its recording is cleared away with the other unused ones."""
    if work_set_on(track.pk).exists():
        raise ApiError("piece_in_use", "Work has been set on this music, so it has to stay.", 409)
    track.delete()


@receiver(post_delete, sender=Track)
def _stop_analysing(instance: Track, **_: Any) -> None:
    if instance.job_id:
        Job.objects.filter(pk=instance.job_id).delete()


@transaction.atomic
def analyse_again(track: Track, *, user: User) -> None:
    track = _locked(track)
    if track.job:
        if track.job.state in UNFINISHED:
            return
        track.job.delete()
    track.job = jobs.enqueue(ANALYSE_TRACK, owner=user, track_id=track.pk)
    track.save(update_fields=["job"])


@transaction.atomic
def keep_analysis(track: Track, elements: Elements, *, peaks: bytes) -> None:
    settled = _locked(track).settled  # as they are now, not as they were when the analysis began
    Track.objects.filter(pk=track.pk).update(analysis=elements, peaks=peaks, **_summary(elements, settled))


@transaction.atomic
def correct(track: Track, corrections: Corrections, *, based_on: int) -> None:
    track = _locked(track)
    elements = _analysed(track)
    if corrections == track.settled:
        return  # Nothing changed, or this is a retry.
    if based_on != track.revision:
        message = "This track was changed in another window, so your last change was not saved. Make it again."
        raise ApiError("track_changed", message, 409)
    changes = {"corrections": corrections, "revision": track.revision + 1}
    Track.objects.filter(pk=track.pk).update(**changes, **_summary(elements, corrections))
    rescore_after_correcting(track)


def _locked(track: Track) -> Track:
    return Track.objects.select_for_update().defer("score_bytes", "peaks").get(pk=track.pk)


def _analysed(track: Track) -> Elements:
    if (elements := track.elements) is None:
        raise ApiError("track_not_analysed", "This track has not been analysed yet.", 409)
    return elements


def _summary(elements: Elements, corrections: Corrections) -> dict[str, Any]:
    tempo_bpm = corrections.tempo_bpm or elements.rhythm.tempo_bpm
    metre = corrections.beats_per_bar or elements.rhythm.beats_per_bar
    form = [section.label for section in corrected_sections(elements, corrections)]
    return {
        "duration_s": elements.duration_s,
        "tempo_bpm": tempo_bpm,
        "beats_per_bar": metre,
        "key": corrections.key or elements.harmony.key or "",
        "form": form,
        "section_count": len(form),
        "style": corrections.style or best_style(tempo_bpm, metre, school_dances().dances),
        "style_is_guess": corrections.style is None,
    }


def add_melody_to_library(track: Track, *, user: User) -> None:
    """As it was heard, rather than fitted to bars, since that is how it will be hummed."""
    if track.melody_piece_id:
        return
    melody = hummable(_analysed(track).melody)
    if len(melody) < FEWEST_MELODY_NOTES:
        raise ApiError("track_without_melody", "Too little melody was heard in this track to search for.", 409)
    notes = [(1000 * note.onset_s, 1000 * (note.offset_s - note.onset_s), note.pitch) for note in melody]
    listed = msgspec.json.encode({"id": f"track-{track.pk}", "title": track.title, "notes": notes})
    file = read_file(listed, "melody.jsonl")
    with transaction.atomic():
        report = library.add_file(file, owner=user, shared=track.shared)
        if report.error:
            raise InputError(report.error.code, report.error.message, **report.error.params)
        Track.objects.filter(pk=track.pk, melody_piece=None).update(melody_piece=report.piece)


@transaction.atomic
def save_dances(edited: Dances) -> None:
    """Replace the table of dances, and guess again for every track whose style no teacher has settled."""
    names = [dance.name for dance in edited.dances]
    for dance in edited.dances:
        if dance.slowest_bpm > dance.fastest_bpm:
            message = f'The slowest tempo of "{dance.name}" is above its fastest.'
            raise InputError("dance_tempos_reversed", message, name=dance.name)
        if names.count(dance.name) > 1:
            raise InputError("dance_named_twice", f'Two dances are called "{dance.name}".', name=dance.name)
    StyleTable.objects.get_or_create(pk=1, defaults={"dances": edited.dances})
    unchanged = StyleTable.objects.filter(revision=edited.revision)
    if not unchanged.update(dances=edited.dances, revision=edited.revision + 1):
        raise ApiError("dances_changed", "Someone else has just changed this table. Check it, and save again.", 409)

    guessed, moving = Track.objects.filter(style_is_guess=True), defaultdict(list)
    for track, style, tempo_bpm, metre in guessed.values_list("pk", "style", "tempo_bpm", "beats_per_bar"):
        if (guess := best_style(tempo_bpm, metre, edited.dances)) != style:
            moving[guess].append(track)
    for style, tracks in moving.items():
        guessed.filter(pk__in=tracks).update(style=style)
