import pytest
from scipy.stats import spearmanr

from apps.accounts.models import User
from apps.exercises.models import Take, Work
from apps.recordings.models import Recording
from tests.apps.school import assign


def scored_take(assignment, student, score):
    recording = Recording.objects.create(owner=student)
    return Take.objects.create(assignment_id=assignment["id"], student=student, recording=recording, auto_score=score)


def marked(assignment, score, mark, **fields):
    student = User.objects.create(username=f"singer{User.objects.count()}")
    take = scored_take(assignment, student, score)
    return Work.objects.create(
        assignment_id=assignment["id"], student=student, take=take, marked_take=take, mark=mark, **fields
    )


def agreement(client, **query):
    return client.get("/api/work/agreement", query).json()


def test_accepted_scores_are_counted_apart(teacher, assignment):
    for score, mark in [(90, 80), (60, 76), (87.4, 87), (None, 50), (70, None)]:
        marked(assignment, score, mark)
    marked(assignment, 70, 70, rubric_points=[4, 3])
    found = agreement(teacher, assignment=assignment["id"])
    assert (found["count"], found["accepted"]) == (3, 1)
    assert found["closeness"] == {
        "mean_difference": -2,
        "mean_absolute_difference": pytest.approx(26 / 3),
        "share_within_10": pytest.approx(2 / 3),
        "rank_correlation": None,
    }


def test_mark_is_compared_with_the_take_that_it_was_given_for(teacher, assignment):
    work = marked(assignment, 40, 45)
    work.take = scored_take(assignment, work.student, 95)
    work.save()
    assert agreement(teacher)["pairs"] == [{"automatic": 40, "mark": 45, "takes": 1}]


def test_rank_correlation_allows_for_ties_and_needs_marks_that_differ(teacher, assignment):
    scores, marks = [31, 42, 42, 57, 63, 68, 74, 88, 91, 97], [50, 40, 60, 60, 60, 80, 70, 95, 80, 90]
    for pair in zip(scores, marks, strict=True):
        marked(assignment, *pair)
    assert agreement(teacher)["closeness"]["rank_correlation"] == pytest.approx(spearmanr(scores, marks).statistic)
    Work.objects.update(mark=80)
    assert agreement(teacher)["closeness"]["rank_correlation"] is None


def test_agreement_covers_only_the_work_asked_for_and_taught(teacher, other_teacher, student, classroom, assignment):
    marked(assignment, 90, 80)
    assert agreement(teacher, classroom=classroom.pk)["count"] == 1
    assert agreement(teacher, assignment=assign(teacher, classroom).json()["id"])["count"] == 0
    assert agreement(other_teacher, classroom=classroom.pk)["count"] == 0
    assert student.get("/api/work/agreement").status_code == 403
