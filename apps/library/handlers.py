from apps.jobs.kinds import Progress, Save
from apps.library.collections import ADD_COLLECTION
from apps.library.drafts import ReadFile, read_upload, score_draft
from apps.library.models import Import
from apps.library.services import IMPORT_FILES, add_file
from mused_engine.errors import InputError
from mused_engine.score import folk


@IMPORT_FILES.handler
def import_files(progress: Progress, *, import_id: str, shared: bool) -> Save:
    batch = Import.objects.get(pk=import_id)
    if not (waiting := list(batch.files.order_by("pk"))):
        raise InputError("import_files_gone", "The files of this import are no longer kept. Import them again.")
    files: list[ReadFile] = []
    for done, upload in enumerate(waiting):
        with upload.file.open("rb") as opened:
            for share, file in read_upload(opened.read(), upload.name):
                files.append(file)
                progress((done + share) / len(waiting))

    def save() -> None:
        batch.report = [add_file(file, owner=batch.job.owner, shared=shared) for file in files]
        batch.save(update_fields=["report"])

    return save


@ADD_COLLECTION.handler
def add_collection(progress: Progress, *, import_id: str, name: str) -> Save:
    drafts = tuple(score_draft(reading, slug=slug) for slug, reading in folk.read_collection(name, progress))

    def save() -> None:
        Import.objects.filter(pk=import_id).update(report=[add_file(ReadFile(name, drafts), collection=name)])

    return save
