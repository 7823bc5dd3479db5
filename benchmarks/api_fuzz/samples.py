"""A request that works, wherever chance would find none."""

from typing import Any
from uuid import UUID

from apps.accounts.models import User
from apps.dance.models import Label, Lesson
from apps.exercises.models import Assignment
from apps.exercises.selectors import current_homework
from apps.library.models import Piece
from apps.recordings.models import Recording
from benchmarks.api_fuzz.requests import FORM, File, Request
from benchmarks.api_fuzz.things import ARMS, PASSWORD, people
from tests.apps.school import RUBRIC, TUNE, sung


def samples() -> dict[str, list[Request]]:
    teacher, student = people()
    homework = {each.kind: each for each in current_homework(student).filter(blind=False).order_by("pk")}
    homework["conducting"] = Assignment.objects.filter(kind="conducting", classroom__teachers=teacher).latest("pk")
    choir, piece = homework["choir"], Piece.objects.get(slug="study")
    classroom, version = choir.classroom_id, piece.versions.get().pk
    work = student.work.exclude(take=None).filter(assignment__blind=False).latest("assignment")
    own, teachers, lesson = _spare(student), _spare(teacher), Lesson.objects.get().recording_id
    jianpu, names, chosen = {"jianpu": TUNE}, {"name": "Props", "name_zh": "道具"}, {"students": [student.pk]}
    term = {"name": "Spring", "starts_on": "2030-01-01", "ends_on": "2030-06-01"}
    test = {"kind": "singing", "version": version, "rubric": RUBRIC}
    study: dict[str, Any] = {
        "title": "Trial",
        "information": "Read me",
        "subject": "singing",
        "classrooms": [classroom],
        "arms": ARMS,
    }
    study |= {"scheme": "student", "outcome": "score", "test": test}
    rubric = {"mark": 80, "rubric_points": [1.0] * len(work.assignment.rubric)}
    answers: dict[str, Any] = {
        "rhythm": {"start_s": 1.0, "delay_s": 0.1, "taps_s": [1.0, 1.5, 2.0, 3.0]},
        "conducting": {"beats_s": [0.5, 1.0, 1.5, 2.0, 2.5, 3.0]},
        "listening": {"choices": {"metre": "2"}, "boundaries_s": [4.0]},
    }
    corrections = {
        "tempo_bpm": 100,
        "tap_s": 1.0,
        "beats_per_bar": 3,
        "bars_s": [2.0],
        "ones_s": [4.0],
        "style": "Tango",
    }
    corrections |= {"sections": [{"start_s": 0, "label": "A"}, {"start_s": 8.0, "label": "B"}]}
    dance = {"name": "Tango", "name_zh": "探戈", "metres": [2], "slowest_bpm": 100, "fastest_bpm": 130}
    bodies: dict[str, Any] = {
        "POST assignments": [{"classroom": classroom, "title": "Study", "documents": [], **test}],
        "PATCH assignments/{id}": [
            {"title": "Study"},
            *({"options": each.options} for each in homework.values()),
        ],
        "POST assignments/{id}/copy": {"classroom": classroom},
        "PUT blind-work/{id}/mark": {"mark": 80, "rubric_points": [5, 3]},
        "PATCH classes/{id}": {"name": "Choir", "teachers": [teacher.pk]},
        "POST classes/{id}/groups": {"name": "Soloists", **chosen},
        "POST classes/{id}/rounds": {"title": "Sing", "conducting_title": "Beat", "conductors": 2, "version": version},
        "POST classes/{id}/slips": {"replace_own": True, **chosen},
        "POST classes/{id}/students": {"number": "000777", "name": "Made Up", "email": "made-up@example.com"},
        "POST classes/{id}/students/archive": chosen,
        "POST classes/{id}/students/move": {"to": classroom, **chosen},
        "POST classes/{id}/students/restore": chosen,
        "POST classes/{id}/voices": {"singers": [{"student": student.pk, "voice": "bass"}]},
        "PUT dances": {"revision": 0, "dances": [dance]},
        "POST fingerings": {"piece": piece.pk},
        "POST fingerings/{id}/changes": {"version": version, "locks": {"0.0.1": {"stroke": "gou", "fingers": [3]}}},
        "PUT groups/{id}": {"name": "Soloists", **chosen},
        "POST join/{code}/account": {"username": "newcomer", "name": "Made Up", "password": PASSWORD},
        "PUT labels/{id}": names,
        "POST lessons": {"title": "Monday", "recording": lesson},
        "POST lessons/{id}/cuts": {"title": "Warm-up", "start_s": 1.0, "end_s": 5.0},
        "POST links/{token}": {"password": PASSWORD},
        "POST me/own-password": {"password": f"new-{PASSWORD}"},
        "POST me/password": {"current": PASSWORD, "new": f"new-{PASSWORD}"},
        "PUT me/range": {"downward": [41.2] * 30, "upward": [61.8] * 30},
        "POST note-searches": {"notes": "5 5 6 5 1' 7"},
        "POST pieces": jianpu,
        "POST pieces/{id}/versions": {"based_on": 1, **jianpu},
        **dict.fromkeys(["POST previews/file/{suffix}", "POST previews/playback", "POST previews/sheet"], jianpu),
        "POST previews/split": {"jianpu": "Q: <1 3> <2 4> | <3 5> - ||", "part": 0},
        "PUT questionnaires/{survey_token}/answer": {"respondent": str(UUID(int=1)), "values": [1, 0]},
        "PUT school": {"time_zone": "Europe/Paris"},
        "PUT searches/{id}/confirmation": {"piece": piece.pk},
        "POST session": {"username": teacher.username, "password": PASSWORD},
        **dict.fromkeys(["POST studies", "PUT studies/{id}"], study),
        "POST studies/{id}/advance": [{"to": phase} for phase in ("consent", "pre_test", "scoring")],
        "POST surveys": {"title": "Factors", "factors": ["A", "B"], "groups": ["Experts"]},
        "POST surveys/{id}/rounds": {"kind": "weighting"},
        "POST takes": [
            {"assignment": choir.pk, "recording": own},
            {"assignment": choir.pk, "recording": teachers, "student": student.pk},
            *({"assignment": homework[kind].pk, "answer": answer} for kind, answer in answers.items()),
        ],
        **dict.fromkeys(["POST terms", "PUT terms/{id}"], term),
        "POST tracks": [{"title": "Waltz", "piece": piece.pk}, {"title": "Waltz", "recording": teachers}],
        "PUT tracks/{id}/corrections": {"based_on": 0, "corrections": corrections},
        "PUT tracks/{track}/tags/{vocabulary}": {"label": Label.objects.latest("pk").pk},
        "POST transcriptions/{id}/changes": [
            {"corrections": {"key": 1, "tempo_bpm": 90, "metre": {"beats": 3, "unit": 4}, "pickup_beats": 1}},
            {"edited": TUNE},
        ],
        "POST users": {"username": "newcomer", "role": "teacher", "password": PASSWORD},
        "POST users/{id}/erase": {"username": student.username},
        "POST vocabularies": {"name": "Props", "labels": ["Fan", "Drum"]},
        **dict.fromkeys(["PUT vocabularies/{id}", "POST vocabularies/{id}/labels"], names),
        "POST work": {"assignment": choir.pk, "student": student.pk},
        "POST work/{id}/comments": {"text": "Breathe here", "bar": 2, "time_s": 1.5},
        "PUT work/{id}/mark": {"take": work.take_id, **rubric},
        "PUT work/{id}/watched": {"take": work.take_id, "watched": {}},
    }
    hum, score = File("hum.wav", sung()), File("tune.jps", TUNE.replace("Study", "Another").encode())
    roster = File("class.csv", "学号,姓名\n000777,虚构".encode())
    forms: dict[str, dict[str, Any]] = {
        "POST classes/{id}/roster": {"file": roster},
        "POST classes/{id}/roster/preview": {"file": roster},
        "POST searches": {"file": hum},
        "POST transcriptions": {"file": hum},
        "POST imports": {"files": [score]},
        "POST studies/{id}/scores": {"file": File("scores.csv", f"student number,pre\n{student.username},50".encode())},
        "POST tracks/scores": {"title": "Waltz", "file": score},
    }
    declared = {"purpose": "recording", "name": "take.wav", "size_bytes": len(hum.data)}
    return {
        **{
            label: [Request(body=one) for one in (each if isinstance(each, list) else [each])]
            for label, each in bodies.items()
        },
        **{label: [Request(body=form, media_type=FORM)] for label, form in forms.items()},
        "PUT uploads/{id}": [Request(query=declared, body=hum.data, media_type="application/octet-stream")],
    }


def _spare(owner: User) -> UUID:
    return Recording.objects.filter(owner=owner, lesson=None).latest("created_at").pk
