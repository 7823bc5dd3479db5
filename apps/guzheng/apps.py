from importlib import import_module

from django.apps import AppConfig


class GuzhengConfig(AppConfig):
    name = "apps.guzheng"

    def ready(self) -> None:
        import_module("apps.guzheng.course")  # adds its starter collection
        import_module("apps.guzheng.kinds")
