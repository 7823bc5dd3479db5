"""A dance teacher's tracks, made from tunes in the library, and a class that listens to one and dances another."""

from uuid import uuid4

import numpy as np

from apps.classrooms.models import Classroom
from apps.dance.exercises.questions import key_of
from apps.dance.handlers import analyse_track
from apps.dance.models import Track
from apps.dance.services import add_track, correct
from apps.exercises.services.marking import open_work
from apps.exercises.services.takes import add_answer
from apps.library.models import Version
from mused.demo import steps
from mused.demo.cast import Cast
from mused.demo.steps import day
from mused_engine.dance.corrections import Corrections, MovementNote, Scale, SectionStart
from mused_engine.dance.listening import CHOICES, SECTIONS
from mused_engine.score.model import QUARTER, Score
from mused_engine.score.playing import perform

MOVEMENTS = (
    ("双脚 Feet", "十字步 Cross step", "两横排 Two rows"),
    ("手腕 Wrists", "里挽花 Twirl the kerchief inwards", "两横排 Two rows"),
    ("全身 Whole body", "踢步转身 Kick step and turn", "走成圆圈 Into a circle"),
)
CRITERIA = ("动作准确 Sequence", "节奏 Timing", "风格 Style")
HEARD_RIGHTLY = 0.7


def choreograph(cast: Cast) -> None:
    classroom, _ = cast.classroom("演示舞蹈班 Demo Dance", {"民间舞 Folk dance": cast.students[:6]})
    add_track(owner=cast.teacher, title="玛祖卡练习 Mazurka practice", source=_score("dear-augustin"))
    _set_listening(cast, classroom, _analysed(cast, "身韵组合 Slow combination", _score("kangding-love-song")))
    score = _score("fengyang-flower-drum")
    track, seconds = _analysed(cast, "秧歌组合 Yangge combination", score), perform(score).seconds
    notes = [MovementNote(float(seconds((8 * eight + 2) * QUARTER)), *words) for eight, words in enumerate(MOVEMENTS)]
    correct(track, Corrections(style="Yangge", notes=tuple(notes)), based_on=0)
    _set_dance(cast, classroom, track)


def _score(slug: str) -> Score:
    return Version.objects.get(piece__slug=slug).score


def _analysed(cast: Cast, title: str, score: Score) -> Track:
    """Now rather than by its job, since only an analysed track can be set as work."""
    track = add_track(owner=cast.teacher, title=title, source=score)
    analyse_track(lambda _: None, track_id=track.pk)()
    assert track.job
    track.job.delete()
    return Track.objects.get(pk=track.pk)


def _set_listening(cast: Cast, classroom: Classroom, track: Track) -> None:
    """The first student leaves it for the visitor."""
    heard = track.elements
    assert heard
    scale = heard.harmony.pentatonic
    confirmed = Corrections(
        beats_per_bar=heard.rhythm.beats_per_bar,
        pentatonic=Scale(scale.gong, scale.mode) if scale else "none",
        emotion="tenderness",
        sections=tuple(SectionStart(section.start_s, section.label) for section in heard.sections),
    )
    correct(track, confirmed, based_on=0)
    key, rng = key_of(Track.objects.get(pk=track.pk)), np.random.default_rng(6)
    options = {"track": track.pk, "questions": list(filter(key.answers, [*CHOICES, SECTIONS]))}
    terms = {"title": "听辨一 Listening 1", "opens_at": day(-3), "due_at": day(5)}
    quiz = steps.set_work(cast.teacher, classroom=classroom, kind="listening", options=options, **terms)
    for student in cast.students[1:6]:
        choices = {
            question: right if rng.random() < HEARD_RIGHTLY else str(rng.choice(CHOICES[question]))
            for question, right in key.choices.items()
        }
        taps_s = [round(at_s + rng.uniform(0, 1.3 * key.window_s), 1) for at_s in key.boundaries_s]
        answer = {"choices": choices, "boundaries_s": taps_s}
        add_answer(quiz, answer, student=student, take_id=uuid4(), answering_s=rng.uniform(90, 240))


def _set_dance(cast: Cast, classroom: Classroom, track: Track) -> None:
    """Nobody in the demo can be filmed, so two students were marked in class."""
    dance = steps.set_work(
        cast.teacher,
        classroom=classroom,
        kind="dance",
        title=track.title,
        instructions="先放慢练前三个八拍，再按原速拍摄。Learn the first three eights slowly, then film them.",
        options={"track": track.pk},
        rubric=[{"name": name, "points": 5} for name in CRITERIA],
        opens_at=day(-2),
        due_at=day(6),
    )
    for student, points in zip(cast.students[1:3], ((5, 4, 4), (3, 4, 3)), strict=True):
        steps.mark(open_work(dance, student), cast.teacher, points=points, at=day(-1))
