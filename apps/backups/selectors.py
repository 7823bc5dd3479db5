from apps.backups.models import Backup


def last_backup(*, with_files: bool = False) -> Backup | None:
    backups = Backup.objects.filter(before_upgrade=False) if with_files else Backup.objects.all()
    return backups.order_by("made_at", "pk").last()
