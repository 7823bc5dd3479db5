"""Tidying up after a deletion once, rather than once for each of its rows."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model
from django.db.models.signals import post_delete, pre_delete

Row = TypeVar("Row", bound=Model)


def after_deleting(model: type[Row]) -> Callable[[Callable[[list[Row]], None]], None]:
    """Decorates a function that is given all the rows of this model that one `delete()` took, cascades included.

    Django announces every row before it deletes any, and deletes all of a model's before it reports the first.
    """

    def connect(tidy: Callable[[list[Row]], None]) -> None:
        key = f"_deleted_for_{id(tidy)}"  # on the row or queryset whose `delete()` was called

        def gather(instance: Row, origin: object, **_: Any) -> None:
            vars(origin).setdefault(key, []).append(instance)

        def finish(origin: object, **_: Any) -> None:
            if rows := vars(origin).pop(key, None):
                tidy(rows)

        pre_delete.connect(gather, model, weak=False)
        post_delete.connect(finish, model, weak=False)

    return connect
