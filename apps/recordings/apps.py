from importlib import import_module

from django.apps import AppConfig


class RecordingsConfig(AppConfig):
    name = "apps.recordings"

    def ready(self) -> None:
        import_module("apps.recordings.chores")  # connects its receiver
