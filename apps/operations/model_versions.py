"""Which weights are in use. They are named by their digests, so none has to be loaded."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

import mused_engine
from apps.dance.models import Source, StoredEncoder, Training
from apps.guzheng.models import Retraining
from mused_engine.fingering.trained import version_of

ENGINE = Path(mused_engine.__file__).parent


class ShippedModel(msgspec.Struct, frozen=True):
    name: str
    version: str


class SchoolModel(msgspec.Struct, frozen=True):
    purpose: Literal["fingering", "vocabulary", "encoder"]
    name: str
    version: str = ""
    trained_at: datetime | None = None


@cache
def shipped_models() -> list[ShippedModel]:
    files = sorted(path for suffix in ("safetensors", "npz") for path in ENGINE.rglob(f"*.{suffix}"))
    return [ShippedModel(_name_of(file), version_of(file.read_bytes())) for file in files]


def _name_of(file: Path) -> str:
    return "/".join(part for part in file.relative_to(ENGINE).with_suffix("").parts if part != "weights")


def school_models() -> list[SchoolModel]:
    retrained = Retraining.objects.filter(in_use=True).order_by("instrument")
    trained = (
        Training.objects.exclude(source=Source.SHIPPED).order_by("pk").values_list("vocabulary__name", "created_at")
    )
    encoders = StoredEncoder.objects.filter(in_use=True)
    return [
        *(SchoolModel("fingering", f"{one.instrument}/{one.name}", one.version, one.created_at) for one in retrained),
        *(SchoolModel("vocabulary", name, trained_at=trained_at) for name, trained_at in trained),
        *(SchoolModel("encoder", one.name, one.digest[:12]) for one in encoders),
    ]
