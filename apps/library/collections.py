"""Ready-made pieces."""

from pathlib import Path

from django.db import transaction

from apps.library.drafts import read_file
from apps.library.models import InstalledCollection
from apps.library.services import add_file

STARTER = "starter"
STARTER_FOLDER = Path(__file__).parent / STARTER


def install_starter_once() -> None:
    if InstalledCollection.objects.filter(name=STARTER).exists():
        return
    files = [read_file(path.read_bytes(), path.name) for path in sorted(STARTER_FOLDER.glob("*.jps"))]
    with transaction.atomic():
        InstalledCollection.objects.get_or_create(name=STARTER)
        for file in files:
            add_file(file, collection=STARTER)
