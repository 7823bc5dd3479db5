"""A tune that is in no library, sung by the demo's student and teacher and written down."""

from uuid import uuid4

from django.core.files.base import ContentFile

from apps.singing.transcribing.services import start_transcript
from mused.demo.cast import Cast
from mused_engine.audio.playable import playable_copy
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing

TUNE = "D: D\nP: 4/4\nJ: 100\nQ: 1 - 3 5 | 6 - 5 3 | 2. 4/ 3 7, | 1 - - - ||"


def sing_own_tune(cast: Cast) -> None:
    recording = playable_copy(sing(passage_of(read_jianpu_score(TUNE).score)))
    for owner in (cast.students[0], cast.teacher):
        start_transcript(ContentFile(recording), owner=owner, transcript_id=uuid4(), title="放学路上 On the way home")
