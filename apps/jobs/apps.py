from django.apps import AppConfig, apps
from django.db.models.signals import pre_delete


class JobsConfig(AppConfig):
    name = "apps.jobs"

    def ready(self) -> None:
        from apps.jobs.files import file_fields, release_files_of

        for model in filter(file_fields, apps.get_models()):
            pre_delete.connect(release_files_of, sender=model)
