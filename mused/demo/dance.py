"""A dance teacher's tracks, made from tunes in the library, one of them with the start of a cue sheet."""

from apps.dance.models import Track
from apps.dance.services import add_track
from apps.library.models import Version
from mused.demo.cast import Cast
from mused_engine.dance.corrections import Corrections, MovementNote
from mused_engine.score.model import QUARTER
from mused_engine.score.playing import perform

MOVEMENTS = (
    ("双脚 Feet", "十字步 Cross step", "两横排 Two rows"),
    ("手腕 Wrists", "里挽花 Twirl the kerchief inwards", "两横排 Two rows"),
    ("全身 Whole body", "踢步转身 Kick step and turn", "走成圆圈 Into a circle"),
)


def choreograph(cast: Cast) -> None:
    for slug, title in (
        ("dear-augustin", "玛祖卡练习 Mazurka practice"),
        ("kangding-love-song", "身韵组合 Slow combination"),
        ("fengyang-flower-drum", "秧歌组合 Yangge combination"),
    ):
        score = Version.objects.get(piece__slug=slug).score
        track = add_track(owner=cast.teacher, title=title, source=score)
    seconds = perform(score).seconds
    notes = [MovementNote(float(seconds((8 * eight + 2) * QUARTER)), *words) for eight, words in enumerate(MOVEMENTS)]
    Track.objects.filter(pk=track.pk).update(corrections=Corrections(style="Yangge", notes=tuple(notes)), revision=1)
