"""What an app declares in its `personal_data.py`.

Every model that leads to a user, directly or through other models, needs `erases`, `erases_with` or `keeps`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model
from django.db.models.fields.files import FieldFile

from apps.accounts.models import User

Eraser = Callable[[User], object]


@dataclass(frozen=True)
class Table:
    """Becomes `name.csv`, unless it has no rows."""

    name: str
    rows: Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class Record:
    """Becomes `name.json`."""

    name: str
    content: Any


@dataclass(frozen=True)
class StoredFile:
    name: str
    file: FieldFile


Item = Table | Record | StoredFile
Exporter = Callable[[User], Iterable[Item]]

ERASERS: dict[type[Model], Eraser] = {}
"""They run from the last declared to the first, so a higher app's rows go before those that they point to."""
KEPT: dict[type[Model], str] = {}
EXPORTERS: list[Exporter] = []


def erases(model: type[Model], path_to_user: str) -> None:
    """The rows that lead to the user by this look-up, such as "work__student", are theirs."""
    ERASERS[model] = lambda user: model._base_manager.filter(**{path_to_user: user.pk}).delete()


def erases_with(model: type[Model]) -> Callable[[Eraser], Eraser]:
    return lambda eraser: ERASERS.setdefault(model, eraser)


def keeps(model: type[Model], *, because: str) -> None:
    KEPT[model] = because


def exports(exporter: Exporter) -> Exporter:
    EXPORTERS.append(exporter)
    return exporter
