"""Finding rows that nothing uses, by asking the models, so that a new use needs no rule of its own."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, ManyToOneRel, Model, OuterRef, Q


def referred_to(model: type[Model], *, ignoring: Collection[type[Model]] = ()) -> Q:
    """Holds for a row of `model` that a row of any app points to."""
    fields: list[Any] = [
        relation.field
        for relation in model._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel) and relation.field.model not in ignoring
    ]
    uses = (Exists(field.model._base_manager.filter(**{field.name: OuterRef("pk")})) for field in fields)
    return Q(*uses, _connector=Q.OR)
