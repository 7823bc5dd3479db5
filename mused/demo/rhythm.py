"""A rhythm class that claps a generated pattern, each student with a habit of their own."""

from datetime import timedelta

import numpy as np

from apps.exercises.music import passage_for
from apps.library.editing import create_piece
from mused.demo import steps
from mused.demo.cast import Cast
from mused.demo.steps import day
from mused_engine.singing.rhythm.patterns import write_pattern
from mused_engine.singing.rhythm.synthetic import Room, perform_in

RESTS, SYNCOPATION = 3, 6
# How unsteady in seconds, how much each second gains on the one before, and the notes left out.
HABITS: list[tuple[float, float, list[int]]] = [(0.04, 0.01, [5]), (0.015, 0, []), (0.03, -0.008, []), (0.06, 0, [2])]


def clap(cast: Cast) -> None:
    students = cast.students[: len(HABITS)]
    classroom, _ = cast.classroom("演示节奏班 Demo Rhythm", {"周三 Wednesday": students})
    terms = {"classroom": classroom, "kind": "rhythm"}
    read, echoed = (
        create_piece(pattern, owner=cast.teacher, shared=False).versions.get()
        for pattern in (write_pattern(RESTS, seed=5), write_pattern(SYNCOPATION, bars=2))
    )
    rests = steps.set_work(
        cast.teacher, **terms, version=read, title="数好休止 Count the rests", opens_at=day(-5), due_at=day(5)
    )
    steps.set_work(
        cast.teacher,
        **terms,
        version=echoed,
        title="节奏模仿 Echo the rhythm",
        options={"task": "echo"},
        opens_at=day(-1),
        due_at=day(6),
    )
    written_s = passage_for(rests).onsets_s
    for place, (student, (unsteady_s, gain, left_out)) in enumerate(zip(students, HABITS, strict=True)):
        rng = np.random.default_rng(place)
        onsets_s = 1 + written_s - gain * written_s**2 + rng.normal(0, unsteady_s, len(written_s))
        take = perform_in(Room(), np.delete(onsets_s, left_out), rng=rng)
        steps.hand_in(student, rests, take, at=day(-2) + timedelta(minutes=8 * place))
