from importlib import import_module

from django.apps import AppConfig


class DanceConfig(AppConfig):
    name = "apps.dance"

    def ready(self) -> None:
        import_module("apps.dance.services")  # connects its receivers, and adds its selectors' grants
