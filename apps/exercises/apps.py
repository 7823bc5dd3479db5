from importlib import import_module

from django.apps import AppConfig


class ExercisesConfig(AppConfig):
    name = "apps.exercises"

    def ready(self) -> None:
        import_module("apps.exercises.services.takes")  # connects its receivers, and the grants in selectors
