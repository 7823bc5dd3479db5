from importlib import import_module

from django.apps import AppConfig


class CorpusConfig(AppConfig):
    name = "apps.humming.corpus"

    def ready(self) -> None:
        import_module("apps.humming.corpus.services")  # connects its receivers
