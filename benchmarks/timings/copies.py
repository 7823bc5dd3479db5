"""Growing a school quickly, by copying a row with all that hangs on it. Copies share their files."""

import copy
from collections import defaultdict
from itertools import count
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import CASCADE, ForeignObjectRel, Max, Model, OneToOneField

NUMBERED = ("username", "slug", "title", "sort_title", "pseudonym")
"""Fields that tell copies apart."""


def family_of(rows: tuple[Model, ...]) -> list[Model]:
    """These rows, those that would be deleted with them, and those that each has to itself, such as its job."""
    family = list(rows)
    for row in family:
        for field in row._meta.get_fields(include_hidden=True):
            relatives: Any = []
            if isinstance(field, ForeignObjectRel) and field.on_delete is CASCADE:
                relatives = field.field.model._default_manager.filter(**{field.field.name: row})
            elif isinstance(field, OneToOneField) and getattr(row, field.attname):
                relatives = [getattr(row, field.name)]
            family += [relative for relative in relatives if relative not in family]
    return family


@transaction.atomic  # Foreign keys are checked only at its end, so the order of rows is free.
def multiply(*rows: Model, times: int) -> None:
    family = family_of(rows)
    copies: dict[type[Model], list[Model]] = defaultdict(list)
    free_keys = {
        model: count(1 + model._default_manager.aggregate(last=Max("pk"))["last"])
        for model in {type(row) for row in family if isinstance(row.pk, int)}
    }
    for number in range(times):
        keys = {
            (type(row), row.pk): next(free_keys[type(row)]) if type(row) in free_keys else uuid4() for row in family
        }
        for row in family:
            twin = copy.copy(row)
            twin.pk = keys[type(row), row.pk]
            for field in row._meta.concrete_fields:
                value = getattr(row, field.attname)
                if field.related_model:
                    setattr(twin, field.attname, keys.get((field.related_model, value), value))
                elif field.name in NUMBERED:
                    setattr(twin, field.name, f"{value}-{number}")
                elif isinstance(value, UUID) and not field.primary_key:
                    setattr(twin, field.name, uuid4())
            copies[type(row)].append(twin)
    for model, twins in copies.items():
        model._default_manager.bulk_create(twins)
