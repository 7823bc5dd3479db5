"""Things that many tests do on the way to what they check."""

from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.module_loading import autodiscover_modules

from apps.jobs.models import Lane
from apps.jobs.worker import run_waiting_jobs


def run_jobs():
    autodiscover_modules("handlers")
    for lane in reversed(Lane.values):
        run_waiting_jobs(lane, worker="test")


def upload(name, data):
    return SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)


def import_files(client, files, **form):
    """Import `{name: content}` and give the report."""
    uploads = [upload(*file) for file in files.items()]
    started = client.post("/api/imports", {"files": uploads, **form}, format="multipart")
    assert started.status_code == 202, started.content
    run_jobs()
    return client.get(f"/api/imports/{started.json()['id']}").json()["report"]


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def stored_files():
    return [path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()]
