"""Ready-made pieces: our starter tunes, and the folk collections that music21 ships under their own terms."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, TextField, When
from django.db.models.functions import Lower

from apps.accounts.models import Language, User
from apps.jobs import services as jobs
from apps.jobs.kinds import JobKind
from apps.jobs.models import Lane
from apps.library.drafts import read_file
from apps.library.models import Import, InstalledCollection, Piece
from apps.library.services import add_file
from mused_engine.score import folk

STARTER = "starter"
ADD_COLLECTION = JobKind("add_collection", Lane.SLOW)


@dataclass(frozen=True)
class Starter:
    """A folder of jianpu files that every school is given once."""

    folder: Path
    hummable: bool = True


STARTERS = {STARTER: Starter(Path(__file__).parent / STARTER)}
"""By the name of the collection. Other apps add theirs as they load."""


class Collection(msgspec.Struct):
    name: str
    title: str
    tunes: int
    terms: str
    in_library: int


def install_starter_once(name: str = STARTER) -> None:
    if InstalledCollection.objects.filter(name=name).exists():
        return
    files = [read_file(path.read_bytes(), path.name) for path in sorted(STARTERS[name].folder.glob("*.jps"))]
    with transaction.atomic():
        InstalledCollection.objects.get_or_create(name=name)
        for file in files:
            add_file(file, collection=name)


def hummable_pieces() -> QuerySet[Piece]:
    return Piece.objects.exclude(collection__in=[name for name, each in STARTERS.items() if not each.hummable])


def title_order(language: str) -> Case | F:
    """A starter tune's subtitle is its English name, which is the one that English pages show first."""
    if language != Language.ENGLISH:
        return F("sort_title")
    is_bilingual = Q(collection__in=STARTERS) & ~Q(subtitle="")
    return Case(When(is_bilingual, then=Lower("subtitle")), default="sort_title", output_field=TextField())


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
