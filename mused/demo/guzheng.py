"""A guzheng class: a piece with stroke signs, which is first found on the strings, then sung, then played."""

import io
from datetime import timedelta

from PIL import Image, ImageDraw

from apps.accounts.models import User
from apps.exercises.models import Assignment
from apps.exercises.music import passage_for
from apps.exercises.services.watching import mark_watched
from apps.guzheng.kinds import WATCHED
from apps.recordings.models import Purpose
from mused.demo import guzheng_players, steps
from mused.demo.cast import Cast
from mused.demo.singers import attempt
from mused.demo.steps import day
from mused_engine.guzheng.instrument import tuning_named

STRINGS = 21
DEGREES = "12356"
RUBRIC = [{"name": "音位 Finds the strings", "points": 6}, {"name": "节奏 Rhythm", "points": 4}]
SEEN = ((0.75, 0.5, 0.75, 1.0), (1.0, 0.75, 1.0, 0.75))
"""The watched indicators of those who have been marked."""


def teach(cast: Cast) -> None:
    groups = {"周二 Tuesday": cast.students[:2], "周四 Thursday": cast.students[6:9]}
    classroom, _ = cast.classroom("演示古筝班 Demo Guzheng", groups)
    version = steps.write_piece("rain-on-the-steps.jps", cast.teacher)
    terms = {"classroom": classroom, "version": version}
    strings = steps.set_work(
        cast.teacher,
        **terms,
        kind="rubric",
        title="认弦唱谱 Find the strings",
        instructions="对照图，边指弦边唱前四小节。Point to each string in the picture as you sing the first four bars.",
        last_bar=4,
        documents=[steps.upload(cast.teacher, Purpose.DOCUMENT, "demo-strings.png", _string_chart()).document],
        rubric=RUBRIC,
        opens_at=day(-19),
        due_at=day(-12),
    )
    tune = steps.set_work(
        cast.teacher, **terms, kind="singing", title="先唱后弹 Sing it first", opens_at=day(-9), due_at=day(-2)
    )
    students = [student for members in groups.values() for student in members]
    for place, student in enumerate(students):
        skill, at = 0.5 + 0.1 * place, day(-14) - timedelta(minutes=11 * place)
        work = steps.hand_in(student, strings, attempt(passage_for(strings), skill=skill, seed=place), at=at)
        if place < 3:
            steps.mark(work, cast.teacher, points=[4 + place, 3.5], at=day(-10))
        if place:  # For the first student it is overdue.
            steps.hand_in(student, tune, attempt(passage_for(tune), skill=skill, seed=place), at=at + timedelta(10))
    played = steps.set_work(
        cast.teacher, **terms, kind="guzheng", title="弹奏石阶雨 Play it through", opens_at=day(-6), due_at=day(3)
    )
    _play_round(played, cast.teacher, students[:4])


def _play_round(assignment: Assignment, teacher: User, students: list[User]) -> None:
    """The first student has a slack string and much to work on. The last two wait in the marking queue."""
    passage, tuning = passage_for(assignment), tuning_named(assignment.options["tuning"])
    for place, student in enumerate(students):
        take = guzheng_players.attempt(passage, tuning, skill=0.4 + 0.15 * place, seed=place, slack_string=not place)
        work = steps.hand_in(student, assignment, take, at=day(-3) + timedelta(minutes=9 * place))
        if place < len(SEEN):
            mark_watched(work, teacher=teacher, take=work.take_id, watched=dict(zip(WATCHED, SEEN[place], strict=True)))
            steps.mark(work, teacher, mark=72 + 9 * place, at=day(-2))


def _string_chart() -> bytes:
    """The strings as the player sees them, lowest at the top, with their bridges. Every 5 is green, as on a guzheng."""
    gap_px = 28
    picture = Image.new("RGB", (900, gap_px * (STRINGS + 2)), "#ecd9b4")
    pen = ImageDraw.Draw(picture)
    for string in range(STRINGS):
        degree, y, bridge_x = DEGREES[string % len(DEGREES)], gap_px * (string + 2), 150 + 26 * string
        pen.line([(20, y), (840, y)], "#17705f" if degree == "5" else "#6b5b45", 3)
        pen.regular_polygon((bridge_x, y, 11), 3, fill="#4a2c17")
        pen.text((868, y), degree, "black", anchor="mm", font_size=22)
    pen.text((20, gap_px), "DEMO   1 = D", "black", anchor="lm", font_size=22)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
