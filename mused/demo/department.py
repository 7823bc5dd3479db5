"""Other teachers' classes over two terms, so that the cohort dashboard has a department to show.

Their results come from a random generator, and their takes and searches have no sound.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from apps.accounts.models import Role, User
from apps.classrooms.models import Classroom, Enrolment, Term
from apps.exercises.kinds import KINDS
from apps.exercises.models import Assignment, Stage, Take, Work
from apps.humming.models import Search
from apps.jobs.models import Job, Lane, State
from apps.recordings.models import Recording
from mused.demo.cast import Cast
from mused.demo.steps import day

WEEK = timedelta(weeks=1)
COURSES = (("视唱 Sight-singing", "singing"), ("古筝 Guzheng", "guzheng"), ("声乐 Voice", "singing"))
STUDENTS_PER_CLASS = 12
GAIN_PER_WEEK = 0.012
SHARE_WHO_GIVE_UP, SHARE_SKIPPED, SHARE_LATE, SHARE_MARKED = 0.08, 0.05, 0.1, 0.5


def teach(cast: Cast) -> None:
    random, starts_on = Random(3), cast.term.starts_on
    last_term = Term.objects.create(
        name="上学期 Last term", starts_on=starts_on - 9 * WEEK, ends_on=starts_on - timedelta(days=1)
    )
    teachers = people(Role.TEACHER, range(401, 403))
    for number, (name, kind) in enumerate(COURSES):
        first = 501 + number * STUDENTS_PER_CLASS
        students = people(Role.STUDENT, range(first, first + STUDENTS_PER_CLASS))
        for level, term, opens_at, weeks in (("I", last_term, day(-105), 8), ("II", cast.term, day(-40), 6)):
            classroom = Classroom.objects.create(name=f"虚构·{name} {level}", term=term)
            classroom.teachers.add(teachers[number // 2])
            make_up_work(classroom, students, kind=kind, opens_at=opens_at, weeks=weeks, random=random)
        make_up_searches(students, count=30, days=100, random=random)


def people(role: Role, numbers: range) -> list[User]:
    """Nobody can log in as them."""
    word = "虚构教师 Made-up teacher" if role == Role.TEACHER else "虚构 Made-up"
    return User.objects.bulk_create(
        User(username=f"{number:06}", role=role, name=f"{word} {number}", password="!") for number in numbers
    )


def make_up_work(
    classroom: Classroom, students: Sequence[User], *, kind: str, opens_at: datetime, weeks: int, random: Random
) -> None:
    """An assignment a week, on which a student records four takes on average and hands in the last."""
    Enrolment.objects.bulk_create(Enrolment(classroom=classroom, student=student) for student in students)
    assignments = Assignment.objects.bulk_create(
        Assignment(
            classroom=classroom,
            kind=kind,
            title=f"第 {week + 1} 周 Week {week + 1}",
            opens_at=opens_at + week * WEEK,
            due_at=opens_at + (week + 1) * WEEK,
        )
        for week in range(weeks)
    )
    now, takes, work = timezone.now(), [], []
    for student in students:
        skill = Random(student.username).gauss(0.72, 0.09)  # the same in each of their classes
        stays_weeks = weeks // 2 if random.random() < SHARE_WHO_GIVE_UP else weeks
        for assignment in assignments[:stays_weeks]:
            ends_at = assignment.opens_at + WEEK * (random.uniform(0.3, 1) + 0.7 * (random.random() < SHARE_LATE))
            if ends_at > now or random.random() < SHARE_SKIPPED:
                continue
            takes += _practice(assignment, student, ends_at, random)
            work.append(_handed_in(takes[-1], skill + GAIN_PER_WEEK * ((ends_at - opens_at) / WEEK), random))
    Take.objects.bulk_create(takes)
    Work.objects.bulk_create(work)


def _practice(assignment: Assignment, student: User, ends_at: datetime, random: Random) -> list[Take]:
    return [
        Take(
            assignment=assignment,
            student_id=student.pk,
            answer={},
            answering_s=random.uniform(40, 200),
            created_at=ends_at - before * timedelta(hours=8),
        )
        for before in reversed(range(random.randint(1, 7)))
    ]


def _handed_in(take: Take, skill: float, random: Random) -> Work:
    def share(spread: float) -> float:
        return min(max(random.gauss(skill, spread), 0), 1)

    kind = KINDS[take.assignment.kind]
    take.submitted_at, take.auto_score = take.created_at, 100 * share(0.05)
    take.indicators = {name: share(0.1) for name in kind.indicators}
    work = Work(assignment_id=take.assignment_id, student_id=take.student_id, take=take, stage=Stage.TO_MARK)
    work.handed_in_at = take.submitted_at
    if random.random() < SHARE_MARKED:
        work.stage, work.marked_take, work.marked_at = Stage.MARKED, take, take.submitted_at
        work.mark, work.watched = round(100 * share(0.05)), {name: share(0.1) for name in kind.watched}
    return work


def make_up_searches(students: Sequence[User], *, count: int, days: int, random: Random) -> None:
    owners = random.choices(students, k=count)
    recordings = Recording.objects.bulk_create(Recording(owner=owner) for owner in owners)
    jobs = Job.objects.bulk_create(Job(owner=owner, lane=Lane.QUICK, priority=0, state=State.DONE) for owner in owners)
    searches = Search.objects.bulk_create(
        Search(owner=recording.owner, recording=recording, job=job)
        for recording, job in zip(recordings, jobs, strict=True)
    )
    for search in searches:
        search.created_at = timezone.now() - timedelta(days=random.uniform(0, days))
    Search.objects.bulk_update(searches, ["created_at"], batch_size=100)
