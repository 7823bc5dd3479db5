from importlib import import_module

from django.apps import AppConfig


class ChoirConfig(AppConfig):
    name = "apps.singing.choir"

    def ready(self) -> None:
        import_module("apps.singing.choir.kinds")
