from apps.jobs.kinds import Progress, Save
from apps.library.drafts import ReadFile, read_file
from apps.library.models import Import
from apps.library.services import IMPORT_FILES, add_file


@IMPORT_FILES.handler
def import_files(progress: Progress, *, import_id: str, shared: bool) -> Save:
    batch = Import.objects.get(pk=import_id)
    waiting = list(batch.files.order_by("pk"))
    files: list[ReadFile] = []
    for upload in waiting:
        progress(len(files) / len(waiting))
        with upload.file.open("rb") as opened:
            files.append(read_file(opened.read(), upload.name))

    def save() -> None:
        batch.report = [add_file(file, owner=batch.job.owner, shared=shared) for file in files]
        batch.save(update_fields=["report"])

    return save
