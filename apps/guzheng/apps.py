from django.apps import AppConfig


class GuzhengConfig(AppConfig):
    name = "apps.guzheng"

    def ready(self) -> None:
        import apps.guzheng.course
        import apps.guzheng.kinds  # noqa: F401
