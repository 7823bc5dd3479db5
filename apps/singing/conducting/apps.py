from importlib import import_module

from django.apps import AppConfig


class ConductingConfig(AppConfig):
    name = "apps.singing.conducting"

    def ready(self) -> None:
        import_module("apps.singing.conducting.kinds")
