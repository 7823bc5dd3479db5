"""Five weeks of a choir, with every kind of gradebook cell."""

from datetime import timedelta

import numpy as np

from apps.classrooms.models import Classroom
from apps.classrooms.services.admission import archive_students
from apps.exercises.kinds import KINDS
from apps.exercises.models import Assignment, OwnPart, Work
from apps.exercises.music import passage_for
from apps.exercises.selectors import audience_of
from apps.exercises.services.marking import ask_again
from apps.singing.choir.services import find_range, place_singers
from mused.demo import steps
from mused.demo.cast import Cast
from mused.demo.singers import attempt
from mused.demo.steps import day
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE
from mused_engine.singing.choir.vocal_range import READINGS_PER_S
from mused_engine.singing.choir.voices import USUAL_RANGES, Voice
from mused_engine.singing.synthetic import sing

SKILLS = (0.3, 0.75, 0.45, 0.15, 0.5, 0.6, 0.2, 0.4, 0.1, 0.35)
SOPRANOS = 5
GAIN_PER_WEEK = 0.04
ALTOS_SAG_CENTS = 50
"""On a line of their own, so that one section has a drift to show."""
# By their place among the cast's students.
LATE, FORGETFUL, MUTED, LEAVER = 2, 3, 6, 9


def rehearse(cast: Cast) -> None:
    sections = {"女高 Sopranos": cast.students[:SOPRANOS], "女低 Altos": cast.students[SOPRANOS:]}
    classroom, (_, altos) = cast.classroom("演示合唱团 Demo Choir", sections)
    version = steps.write_piece("morning-ferry.jps", cast.teacher)

    def assign(title: str, due_in_days: int, kind: str = "singing", **terms: object) -> Assignment:
        times = {"opens_at": day(due_in_days - 8), "due_at": day(due_in_days)}
        return steps.set_work(
            cast.teacher, classroom=classroom, kind=kind, version=version, title=title, **times, **terms
        )

    first = _sing_round(cast, assign("晨渡 Ferry 1–4", -28, last_bar=4), week=0)
    second = _sing_round(cast, assign("晨渡 Ferry 5–8", -21, first_bar=5), week=1)
    for week, round_ in enumerate((first, second)):
        for place, work in round_.items():
            steps.mark(work, cast.teacher, mark=round(64 + 36 * _skill(place, week)), at=day(7 * week - 25))
    steps.comment(first[0], cast.teacher, "先在心里听到 6，再唱。Hear the 6 before you leap to it.", bar=3, at=day(-25))
    steps.comment(first[0], cast.students[0], "好的，我放慢再练。I will try it slowly.", at=day(-24))
    archive_students(classroom, [cast.students[LEAVER].pk])

    _place(cast, classroom)
    parts = _sing_round(cast, assign("二声部合唱 In two parts", -9, kind="choir"), week=3)
    steps.mark(parts[0], cast.teacher, mark=88, at=day(-3))
    steps.comment(parts[0], cast.teacher, "高音稳多了。The top note is much steadier.", bar=5, at=day(-3))
    steps.comment(
        parts[MUTED], cast.teacher, "录音里没有声音，请再录一次。There is no sound: please try again.", at=day(-3)
    )
    ask_again(parts[MUTED], teacher=cast.teacher, again=True)

    assign("女低声部 Alto part", 3, group=altos, part=1, first_bar=3, last_bar=6)

    whole = assign("齐唱全曲 All in unison", 4, instructions="每四小节换一口气。One breath for every four bars.")
    whole.model_recording = steps.record(cast.teacher, sing(passage_for(whole)))
    whole.save()
    _sing_round(cast, whole, week=5)


def _place(cast: Cast, classroom: Classroom) -> None:
    voices: dict[int, Voice] = {}
    for place, student in enumerate(cast.students[:LEAVER]):
        voices[student.pk] = "soprano" if place < SOPRANOS else "alto"
        lowest, highest = USUAL_RANGES[voices[student.pk]]
        find_range(
            student, downward=[lowest + place % 3 - 1] * READINGS_PER_S, upward=[highest - place % 4] * READINGS_PER_S
        )
    place_singers(classroom, voices)


def _skill(place: int, week: int) -> float:
    return min(SKILLS[place] + GAIN_PER_WEEK * week, 0.95)


def _sing_round(cast: Cast, assignment: Assignment, *, week: int) -> dict[int, Work]:
    """The work that was handed in, by each student's place. The first student leaves open work for the visitor."""
    audience, handed_in = set(audience_of(assignment)), {}
    still_open = assignment.due_at and assignment.due_at > day(0)
    for place, student in enumerate(cast.students):
        if student not in audience or (place == FORGETFUL and week):
            continue
        own = KINDS[assignment.kind].part_of(student, assignment)
        passage = passage_for(assignment, own=own if isinstance(own, OwnPart) else None)
        seed, at = 100 * assignment.pk + 10 * place, assignment.opens_at + timedelta(days=2, minutes=7 * place)
        for number in range(1, 2 + week // 2) if place == 0 else ():
            take = attempt(passage, skill=_skill(place, week) - 0.1 * number, seed=seed + number)
            steps.practise(student, assignment, take, at=at - timedelta(hours=9 * number))
        if still_open and place in (0, LATE, MUTED):
            continue
        sag_cents = ALTOS_SAG_CENTS if own and place >= SOPRANOS else 0
        take = attempt(passage, skill=_skill(place, week), seed=seed, sag_cents=sag_cents)
        if place == MUTED and own:
            take = Audio(np.zeros_like(take.samples), RATE)
        handed_in[place] = steps.hand_in(student, assignment, take, at=at + timedelta(days=7 * (place == LATE)))
    return handed_in
