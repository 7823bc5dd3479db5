import msgspec
from django.db import transaction

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.studies.experiments.score_sheet import ScoreRow, read_score_sheet
from apps.studies.experiments.selectors import enrolments_in
from apps.studies.experiments.services.locking import locked
from apps.studies.models.experiments import Consent, Outcome, Participant, Phase, Scheme, Study

OPEN_TO_SCORES = (Phase.PRE_TEST, Phase.ALLOCATION, Phase.PRACTICE, Phase.POST_TEST, Phase.SCORING)


class ScoresImported(msgspec.Struct, frozen=True):
    students: int
    not_taking_part: int  # rows of students who have not consented or have withdrawn, which are not kept


def import_scores(study: Study, data: bytes) -> ScoresImported:
    """All the rows, or none."""
    if study.outcome != Outcome.IMPORTED:
        raise ApiError("study_takes_no_import", "This study's outcome is not an imported score.", 409)
    return _store(study.pk, read_score_sheet(data))


@transaction.atomic
def _store(study_id: int, rows: list[ScoreRow]) -> ScoresImported:
    study = locked(study_id, *OPEN_TO_SCORES)
    known: dict[str, Participant | None] = dict.fromkeys(
        enrolments_in(study).values_list("student__username", flat=True)
    )
    known |= {one.student.username: one for one in study.participants.select_related("student") if one.student}
    seen: dict[str, int] = {}
    scored = []
    for row in rows:
        username = User.normalize_username(row.number)
        if username not in known:
            message = f"Row {row.row}: no student in this study's classes has the number “{row.number[:60]}”."
            raise ApiError("scores_student_unknown", message, row=row.row, number=row.number[:60])
        if seen.setdefault(username, row.row) != row.row:
            message = f"Rows {seen[username]} and {row.row} both have the student number {row.number}."
            raise ApiError("scores_student_twice", message, first=seen[username], row=row.row, number=row.number)
        if (participant := known[username]) and participant.consent == Consent.GIVEN:
            _give(study, participant, row)
            scored.append(participant)
    Participant.objects.bulk_update(scored, ["pre", "post"])
    return ScoresImported(len(scored), len(rows) - len(scored))


def _give(study: Study, participant: Participant, row: ScoreRow) -> None:
    if row.scores.get("post") is not None and not study.has_reached(Phase.POST_TEST):
        message = f"Row {row.row} has a post-test score, but the post-test has not begun."
        raise ApiError("scores_too_early", message, 409, row=row.row)
    if (
        study.scheme == Scheme.BLOCKED
        and participant.arm_id
        and row.scores.get("pre", participant.pre) != participant.pre
    ):
        message = f"Row {row.row} changes a pre-test score that the groups were drawn by."
        raise ApiError("scores_too_late", message, 409, row=row.row)
    for test, score in row.scores.items():
        setattr(participant, test, score)
