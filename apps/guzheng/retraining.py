"""Tuning the fingering network to the school's corrections."""

from typing import cast

from django.core.files.base import ContentFile
from django.db import transaction

from apps.accounts.models import User
from apps.guzheng.models import Retraining
from apps.guzheng.selectors import corrected_drafts, model_in_use
from apps.jobs import services as jobs
from apps.jobs.files import claim_files, write_files
from apps.jobs.kinds import JobKind, Progress, Save
from apps.jobs.models import UNFINISHED, Lane
from mused_engine.fingering.result import Instrument

RETRAIN = JobKind("retrain_fingering", Lane.SLOW)


@transaction.atomic
def start_retraining(instrument: str, *, owner: User) -> Retraining:
    """Or give the one that is under way."""
    if started := Retraining.objects.filter(instrument=instrument, job__state__in=UNFINISHED).first():
        return started
    retraining = Retraining.objects.create(instrument=instrument)
    retraining.job = jobs.enqueue(RETRAIN, owner=owner, retraining_id=retraining.pk)
    retraining.save()
    return retraining


def use_shipped_model(instrument: str) -> None:
    Retraining.objects.filter(instrument=instrument).update(in_use=False)


def run_retraining(retraining_id: int, progress: Progress) -> Save:
    from mused_engine.fingering.retraining import Example, retrain  # Only this job pays for importing torch.

    retraining = Retraining.objects.get(pk=retraining_id)
    instrument = cast(Instrument, retraining.instrument)
    examples = [Example(draft.version.score, draft.locked, draft.key) for draft in corrected_drafts(instrument)]
    current = model_in_use(instrument)
    outcome = retrain(
        examples, current=current.read_weights() if current else None, instrument=instrument, progress=progress
    )
    stored = write_files(f"models/{instrument}", ContentFile(outcome.weights)) if outcome.better else []

    def save() -> None:
        for figure in ("corrections", "held_out", "accuracy_before", "accuracy_after"):
            setattr(retraining, figure, getattr(outcome, figure))
        if outcome.better:
            use_shipped_model(instrument)
            kept = Retraining.objects.filter(instrument=instrument).exclude(name="").count()
            retraining.name, retraining.version, retraining.in_use = f"school-{kept + 1}", outcome.version, True
            claim_files(stored)
            (retraining.weights,) = stored
        retraining.save()

    return save
