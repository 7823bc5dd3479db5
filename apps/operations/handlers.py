from apps.accounts.selectors import school
from apps.jobs.kinds import Progress, Save
from apps.operations.retention import REMOVE_OLD_RECORDINGS, remove_some


@REMOVE_OLD_RECORDINGS.handler
def remove_old_recordings(progress: Progress) -> Save:
    """It saves as it goes, and reads the setting before each batch, so that switching retention off stops it."""
    while (days := school().retention_days) and remove_some(days):
        progress(0)
    return lambda: None
