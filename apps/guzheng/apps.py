from django.apps import AppConfig


class GuzhengConfig(AppConfig):
    name = "apps.guzheng"
