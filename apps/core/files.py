"""Tying stored files to the rows that own them."""

from functools import partial
from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete


def delete_files_with_rows(model: type[models.Model]) -> None:
    post_delete.connect(_delete_files, sender=model)


def _delete_files(instance: models.Model, **_: Any) -> None:
    for field in instance._meta.fields:
        if isinstance(field, models.FileField) and (name := getattr(instance, field.name).name):
            transaction.on_commit(partial(field.storage.delete, name), robust=True)
