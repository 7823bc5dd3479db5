from apps.backups.models import Backup


def last_backup() -> Backup | None:
    return Backup.objects.order_by("made_at", "pk").last()
