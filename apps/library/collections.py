"""Ready-made pieces: our starter tunes, and the folk collections that music21 ships under their own terms."""

from pathlib import Path

import msgspec
from django.db import transaction

from apps.accounts.models import User
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.library.drafts import read_file
from apps.library.models import Import, InstalledCollection, Piece
from apps.library.services import add_file
from mused_engine.score import folk

STARTER = "starter"
STARTER_FOLDER = Path(__file__).parent / STARTER
ADD_COLLECTION = JobKind("add_collection", Lane.SLOW)


class Collection(msgspec.Struct):
    name: str
    title: str
    tunes: int
    terms: str
    in_library: int


class Collections(msgspec.Struct):
    results: list[Collection]


def install_starter_once() -> None:
    if InstalledCollection.objects.filter(name=STARTER).exists():
        return
    files = [read_file(path.read_bytes(), path.name) for path in sorted(STARTER_FOLDER.glob("*.jps"))]
    with transaction.atomic():
        InstalledCollection.objects.get_or_create(name=STARTER)
        for file in files:
            add_file(file, collection=STARTER)


def folk_collections() -> list[Collection]:
    return [
        Collection(
            each.name, each.title, each.tunes, folk.terms(each.name), Piece.objects.filter(collection=each.name).count()
        )
        for each in folk.COLLECTIONS
    ]


@transaction.atomic
def start_adding(name: str, *, owner: User) -> Import:
    batch = Import()
    batch.job = jobs.enqueue(ADD_COLLECTION, owner=owner, import_id=batch.pk, name=name)
    batch.save()
    return batch
