from importlib import import_module

from django.apps import AppConfig


class HummingConfig(AppConfig):
    name = "apps.humming"

    def ready(self) -> None:
        import_module("apps.humming.services")  # connects its receivers
