from apps.core.errors import ApiError
from apps.studies.models.experiments import Study


def locked(study_id: int, *phases: str) -> Study:
    """Every change to a study queues here, and then sees the phase that the one before it left."""
    study = Study.objects.select_for_update().get(pk=study_id)
    if phases and study.phase not in phases:
        raise ApiError("study_wrong_phase", "This cannot be done at the study's present step. Reload the page.", 409)
    return study
