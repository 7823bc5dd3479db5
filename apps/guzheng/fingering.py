"""A teacher's draft of a fingering: opening it, changing it, and writing it into the library."""

from collections.abc import Mapping
from typing import Any, cast
from uuid import UUID

from django.db import transaction
from msgspec.structs import replace

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.guzheng.models import FingeredVersion, FingeringDraft, SavedFingering
from apps.guzheng.note_matching import same_notes
from apps.guzheng.selectors import last_saved, model_in_use
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind, Save
from apps.jobs.models import Job, Lane, State
from apps.library import editing
from apps.library.models import Piece, Version
from mused_engine.errors import InputError
from mused_engine.fingering.finger import METHODS, finger
from mused_engine.fingering.result import Fingering, Instrument, Method, with_fingering
from mused_engine.score.model import Score
from mused_engine.score.reading import Reading

FINGER = JobKind("finger", Lane.QUICK, priority=1)
"""It takes a moment, and a teacher waits for it after every key, so it goes before takes."""


def open_draft(piece: Piece, *, owner: User, instrument: str) -> FingeringDraft:
    """The teacher's draft, brought up to the latest version. A first one starts from what was last saved."""
    version = piece.versions.get(number=piece.version)
    names = {"owner": owner, "piece": piece, "instrument": instrument}
    draft = FingeringDraft.objects.filter(**names).first()
    inherited = {} if draft and draft.version_id == version.pk else _inherited(version, instrument, draft)
    with transaction.atomic():
        Piece.objects.select_for_update().get(pk=piece.pk)  # Two tabs may open the same piece at once.
        draft = FingeringDraft.objects.select_for_update().filter(**names).first() or FingeringDraft(**names)
        return _revise(draft, inherited)


def _inherited(version: Version, instrument: str, draft: FingeringDraft | None) -> dict[str, Any]:
    fields: dict[str, Any] = {"version": version, "proposed": [], "locks": {}, "result": None}
    saved = last_saved(version.piece)
    if saved:
        fields["proposed"], locks = _carried(saved, version)
        if saved.instrument == instrument and (not draft or draft.version.number < saved.version.number):
            fields |= {"locks": locks, "key": saved.key}
    if draft:
        fields["locks"] |= _carried(draft, version)[1]
    return fields


def _carried(earlier: FingeredVersion, version: Version) -> tuple[list[str], dict[str, Any]]:
    ids = same_notes(earlier.version.score, version.score)
    locks = {ids[id_]: lock for id_, lock in earlier.locks.items() if id_ in ids}
    return [ids[id_] for id_ in earlier.proposed if id_ in ids], locks


def change_draft(draft: FingeringDraft, *, version: int, locks: Mapping[str, Any], **choices: str) -> FingeringDraft:
    """`locks` holds only the notes that change, with None for one that is unlocked."""
    if version == draft.version_id and not locks.keys() <= _note_ids(draft.version.score):
        raise InputError("no_such_note", "The score has no such note.")
    with transaction.atomic():
        draft = FingeringDraft.objects.select_for_update().get(pk=draft.pk)
        if version != draft.version_id:
            raise ApiError("fingering_moved", "This fingering has moved to a newer version. Reload the page.", 409)
        kept = {id_: lock for id_, lock in (draft.locks | locks).items() if lock is not None}
        return _revise(draft, {"locks": kept, **choices})


def _note_ids(score: Score) -> set[str]:
    lines = ((p, v, line) for p, part in enumerate(score.parts) for v, line in enumerate(part.lines))
    return {f"{p}.{v}.{n}" for p, v, line in lines for n, note in enumerate(line.notes) if note.tones}


def _revise(draft: FingeringDraft, fields: Mapping[str, Any]) -> FingeringDraft:
    for name, value in fields.items():
        setattr(draft, name, value)
    superseded = Job.objects.filter(pk=draft.job_id)
    draft.revision += 1
    draft.job = jobs.enqueue(FINGER, owner=draft.owner, draft_id=draft.pk, revision=draft.revision)
    draft.save()
    transaction.on_commit(superseded.delete)  # Not sooner: its worker locks the job and then the draft.
    return draft


def finger_draft(draft_id: UUID | str, revision: int) -> Save:
    this_revision = FingeringDraft.objects.filter(pk=draft_id, revision=revision)
    draft = this_revision.select_related("version__piece").first()
    if draft is None:
        return lambda: None
    instrument = cast(Instrument, draft.instrument)
    method = cast(Method, draft.method or METHODS[instrument][0])
    model = model_in_use(instrument) if method == "bilstm" else None
    weights = model.read_weights() if model else None
    result = finger(draft.score, instrument=instrument, key=draft.key, method=method, weights=weights)

    def save() -> None:
        this_revision.update(result=result, model_name=model.name if model else "")

    return save


def printed(score: Score, fingering: Fingering | None) -> Score:
    """The score with its signs, and with the fingered parts given to the instrument."""
    if fingering is None:
        return score
    signed = with_fingering(score, fingering)
    fingered = {int(note.id.partition(".")[0]) for note in fingering.notes}
    parts = (replace(p, instrument=fingering.instrument) if i in fingered else p for i, p in enumerate(signed.parts))
    return replace(signed, parts=tuple(parts))


def save_draft(draft: FingeringDraft, *, as_copy: bool) -> Piece:
    """Write the signs as the piece's next version, or as a private piece of the teacher's own."""
    if draft.job.state != State.DONE or draft.fingering is None:
        raise ApiError("fingering_not_ready", "The fingering is not ready yet. Try again in a moment.", 409)
    score = printed(draft.score, draft.fingering)
    reading = Reading(replace(score, title=score.title or draft.piece.title))
    proposed = {note.id for note in draft.fingering.notes if not note.given} | draft.locks.keys()
    marks = {"proposed": sorted(proposed), "locks": {id_: lock for id_, lock in draft.locks.items() if lock}}
    made_by = {name: getattr(draft, name) for name in ("instrument", "key", "result", "model_name")}
    with transaction.atomic():
        if as_copy:
            piece = editing.add_piece(reading, owner=draft.owner, shared=False)
        else:
            piece = editing.add_version(draft.piece, reading, based_on=draft.version.number, author=draft.owner)
        version = piece.versions.get(number=piece.version)
        SavedFingering.objects.update_or_create(version=version, defaults=marks | made_by)
        if not as_copy:
            FingeringDraft.objects.filter(pk=draft.pk).update(version=version, proposed=marks["proposed"])
    return piece
