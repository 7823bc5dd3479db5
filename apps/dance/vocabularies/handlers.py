from pathlib import Path

from apps.dance.vocabularies import services
from apps.dance.vocabularies.encoders import store_encoder
from apps.dance.vocabularies.tagging import retag
from apps.dance.vocabularies.training import train_on_tracks
from apps.jobs.kinds import Progress, Save


@services.TRAIN.handler
def train_vocabulary(progress: Progress, *, vocabulary_id: int) -> Save:
    return train_on_tracks(vocabulary_id, progress)


@services.RETAG.handler
def retag_tracks(progress: Progress) -> Save:
    retag(progress)  # It saves as it goes, and a second run does only what is left.
    return lambda: None


@services.ADD_ENCODER.handler
def add_encoder(progress: Progress, *, source: str, is_folder: bool) -> Save:
    encoder = store_encoder(Path(source) if is_folder else source, progress)
    return lambda: services.use_encoder(encoder)
