from importlib import import_module

from django.apps import AppConfig


class SingingConfig(AppConfig):
    name = "apps.singing"

    def ready(self) -> None:
        import_module("apps.singing.kinds")
        import_module("apps.singing.rhythm.kinds")
