from collections.abc import Callable

from django.db import transaction
from django.utils.module_loading import autodiscover_modules

from apps.jobs.models import Lane
from apps.jobs.worker import run_waiting_jobs
from mused.demo import choir, conducting, dance, department, guzheng, hums, rhythm, study, survey, transcripts
from mused.demo.cast import Cast, found_school
from mused.demo.folder import demo_password

SCENES: list[Callable[[Cast], None]] = [
    choir.rehearse,
    guzheng.teach,
    dance.choreograph,
    study.run,
    hums.hum,
    survey.ask,
    department.teach,
    rhythm.clap,
    conducting.rotate,
    transcripts.sing_own_tune,
]


def build() -> None:
    """One transaction, so that an interrupted build leaves nothing. Jobs that it leaves undone fall to the workers."""
    with transaction.atomic():
        cast = found_school(demo_password())
        for scene in SCENES:
            scene(cast)
    autodiscover_modules("handlers")
    for lane in (Lane.SLOW, Lane.QUICK):  # the search index first
        run_waiting_jobs(lane, worker="demo")
