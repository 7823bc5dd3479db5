from importlib import import_module

from django.apps import AppConfig


class DanceConfig(AppConfig):
    name = "apps.dance"

    def ready(self) -> None:
        import_module("apps.dance.selectors")  # adds its grants
        import_module("apps.dance.services")  # connects its receivers
        import_module("apps.dance.lessons.services")
        for part in ("kinds", "access", "services"):
            import_module(f"apps.dance.exercises.{part}")
        for part in ("vocabularies", "lessons"):
            import_module(f"apps.dance.{part}.personal_data")
