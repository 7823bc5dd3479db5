"""What each API route needs in order to succeed. One that is not here needs only the ids in its address."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from uuid import uuid4

from django.db.models.functions import Now

from apps.accounts.models import User
from apps.classrooms.models import Enrolment, Term
from apps.exercises.models import Take, Work
from apps.jobs.models import Lane, Worker
from apps.recordings.models import Recording, Upload
from apps.singing.choir.models import Mix
from apps.studies.models.experiments import Participant
from apps.studies.models.surveys import SurveyRound
from benchmarks.timings import inputs
from benchmarks.timings.school import Things
from mused.demo.folder import demo_password
from mused_engine.singing.choir.vocal_range import READINGS_PER_S

PASSWORD = "pentatonic-scale-5"


@dataclass(frozen=True)
class Call:
    body: Mapping[str, object] | bytes | None = None
    query: str = ""
    file: tuple[str, str, bytes] | None = None  # its field, name and content
    ids: Mapping[str, object] = field(default_factory=dict)  # in place of the school's usual things
    before: Callable[[], object] = lambda: None  # not timed, and undone with the call


def calls(things: Things, scale: int) -> dict[str, Call]:
    """By method and path. Several methods may share an entry."""
    return _of_people(things, scale) | _of_music(things, scale) | _of_work(things) | _of_studies(things)


def _of_people(things: Things, scale: int) -> dict[str, Call]:
    student, other_class = User.objects.filter(pk=things["users"]), things["other-class"]
    enrolled = Enrolment.objects.filter(classroom=things["classes"], standing="active")
    members = {"students": list(enrolled.values_list("student", flat=True))}
    term = {"name": "Next", "starts_on": "2040-01-01", "ends_on": "2040-06-01"}
    roster = Call(file=("file", "roster.csv", inputs.roster(scale)))
    spare, newcomer = 10**6, {"username": "newcomer", "name": "Newcomer", "password": PASSWORD}
    return {
        "GET health": Call(
            before=lambda: [Worker.objects.create(name=lane, lane=lane, seen_at=Now()) for lane in Lane]
        ),
        "POST session": Call({"username": "demo-student", "password": demo_password()}),
        "POST links/{token}": Call({"password": PASSWORD}),
        "POST me/password": Call({"current": demo_password(), "new": PASSWORD}),
        "POST me/own-password": Call({"password": PASSWORD}, before=lambda: student.update(must_change_password=True)),
        "PUT me/range": Call({"downward": [55] * READINGS_PER_S, "upward": [72] * READINGS_PER_S}),
        "PUT me/search-training": Call({"agreed": True}),
        "GET school/removal": Call(query="days=30"),
        "POST users": Call(newcomer | {"role": "teacher"}),
        "POST users/{id}/erase": Call({"username": "demo-student"}),
        "POST terms": Call(term),
        "PUT terms/{id}": Call(term),
        "DELETE terms/{id}": Call(ids={"terms": spare}, before=lambda: Term.objects.create(pk=spare, **term)),
        "POST classes": Call({"name": "New"}),
        "DELETE classes/{id}": Call(
            ids={"classes": other_class},
            before=lambda: Enrolment.objects.filter(classroom=other_class).delete(),
        ),
        "PUT classes/{id}/code": Call({"hours": 1}),
        "POST classes/{id}/groups": Call(members | {"name": "All"}),
        "PUT groups/{id}": Call(members | {"name": "All"}),
        "POST classes/{id}/roster": roster,
        "POST classes/{id}/roster/preview": roster,
        "POST classes/{id}/slips": Call(members),
        "POST classes/{id}/students": Call({"number": "900001"}),
        "POST classes/{id}/students/archive": Call(members),
        "POST classes/{id}/students/move": Call(members | {"to": other_class}),
        "POST classes/{id}/students/restore": Call(members, before=lambda: enrolled.update(standing="archived")),
        "POST classes/{id}/voices": Call(
            {"singers": [{"student": one, "voice": "alto"} for one in members["students"]]}
        ),
        "POST join/{code}/account": Call(newcomer),
    }


def _of_music(things: Things, scale: int) -> dict[str, Call]:
    song, other = inputs.song(inputs.LINES * scale), inputs.song(inputs.LINES * scale, "Another")
    hum, named = inputs.hum(scale), {"name": "Another"}
    declared = {"purpose": "recording", "name": "take.wav", "size_bytes": len(hum)}
    unfinished = Call(before=lambda: Upload.objects.create(pk=things["uploads"], owner_id=things["users"], **declared))
    film = Recording.objects.filter(pk=things["recordings"])
    dance = {"name": "Waltz", "name_zh": "华尔兹", "metres": [3], "slowest_bpm": 80, "fastest_bpm": 100}
    return {
        "PUT uploads/{id}": Call(hum, "&".join(f"{name}={value}" for name, value in declared.items())),
        "GET DELETE uploads/{id}": unfinished,
        "GET recordings/{id}/video": Call(before=lambda: film.update(video=film.get().playable)),
        "POST pieces": Call({"jianpu": other}),
        "PUT pieces/{id}/sharing": Call({"shared": False}),
        "POST pieces/{id}/versions": Call({"jianpu": other, "based_on": 1}),
        **{f"POST previews/{what}": Call({"jianpu": song}) for what in ("sheet", "playback", "file/{suffix}")},
        "POST previews/split": Call({"jianpu": song, "part": 0}),
        "POST collections": Call({"name": "ryans", "accept_terms": True}),
        "POST imports": Call(file=("files", "another.jps", other.encode())),
        "POST searches": Call(file=("file", "hum.wav", hum)),
        "POST note-searches": Call({"notes": "1 1 5 5 6 5 " * scale}),
        "PUT searches/{id}/confirmation": Call({"piece": things["pieces"]}),
        "POST transcriptions": Call(file=("file", "hum.wav", hum)),
        "POST fingerings": Call({"piece": things["pieces"]}),
        "POST fingerings/{id}/changes": Call({"version": things["versions"], "key": "D"}),
        "POST tracks": Call({"title": "New", "piece": things["pieces"]}),
        "POST tracks/scores": Call({"title": "New"}, file=("file", "song.jps", song.encode())),
        "PUT tracks/{id}/corrections": Call({"based_on": 0, "corrections": {"tempo_bpm": 100}}),
        "PUT tracks/{track}/tags/{vocabulary}": Call({"label": things["labels"]}),
        "PUT dances": Call({"revision": 0, "dances": [dance]}),
        "PUT encoder": Call({"source": "made-up/encoder"}),
        "POST vocabularies": Call(named | {"labels": ["One", "Two"]}),
        "PUT vocabularies/{id}": Call(named),
        "POST vocabularies/{id}/labels": Call(named),
        "PUT vocabularies/{id}/method": Call({"method": "linear"}),
        "PUT labels/{id}": Call(named),
        "POST lessons": Call({"title": "Tuesday", "recording": things["next-lesson"]}),
        "PUT lessons/{id}": Call({"title": "Tuesday"}),
        "POST lessons/{id}/cuts": Call({"title": "Cut", "start_s": 0, "end_s": 20}),
    }


def _of_work(things: Things) -> dict[str, Call]:
    assignment = {"title": "New", "version": things["versions"]}
    take, set_as = {"take": things["takes"]}, {"assignment": things["homework"]}
    played = Work.objects.get(assignment=things["guzheng"], student=things["users"])
    practice = Take.objects.filter(assignment=things["homework"], student=things["users"], submitted_at=None)
    conducting = {"classes": things["conducting-class"]}
    return {
        "POST assignments": Call(assignment | {"classroom": things["classes"], "kind": "singing"}),
        "GET assignments/parts": Call(query=f"version={things['versions']}"),
        "DELETE assignments/{id}": Call(query="with_work=true"),
        "GET assignments/{id}/beats": Call(ids={"assignments": things["conducting"]}),
        "POST assignments/{id}/copy": Call({"classroom": things["classes"]}),
        "POST choir-work/{id}/mix": Call(before=Mix.objects.all().delete),
        "GET classes/{id}/rounds": Call(ids=conducting),
        "POST classes/{id}/rounds": Call(assignment | {"conductors": 4, "conducting_title": "Conduct"}, ids=conducting),
        "DELETE classes/{id}/rounds/{number}": Call(ids=conducting),
        "POST takes": Call(set_as | {"recording": things["student-recording"]}),
        "DELETE takes/{id}": Call(ids={"takes": practice.earliest("pk").pk}),
        "POST takes/{id}/submit": Call(ids={"takes": practice.earliest("pk").pk}),
        "POST work": Call(set_as | {"student": things["users"]}),
        "PUT work/{id}/again": Call({"again": True}),
        "POST work/{id}/comments": Call({"text": "Well done"}),
        "PUT work/{id}/mark": Call(take | {"mark": 80}),
        "PUT work/{id}/watched": Call({"take": played.take_id, "watched": played.watched}, ids={"work": played.pk}),
        "PUT blind-work/{id}/mark": Call({"rubric_points": [4]}),
        "PUT feedback-policies/{id}": Call({"withheld": True, "subjects": ["singing"]}),
        "GET cohorts/indicators": Call(query="kind=singing"),
        "GET cohorts/indicators/file/{suffix}": Call(query="kind=singing"),
    }


def _of_studies(things: Things) -> dict[str, Call]:
    designing, consenting, importing = ({"studies": things[name]} for name in ("designing", "consenting", "importing"))
    design = {"title": "New", "information": "Read me", "subject": "dance", "scheme": "student", "outcome": "imported"}
    terms = {"classrooms": [things["classes"]], "arms": [{"name": name, "feedback_shown": True} for name in "AB"]}
    numbers = Participant.objects.filter(study=things["importing"]).values_list("student__username", flat=True)
    own, rounds = Participant.objects.filter(pk=things["participations"]), SurveyRound.objects.all()
    answered = rounds.get(pk=things["survey-rounds"]).answers.earliest("pk")
    answer = {"respondent": uuid4(), "group": answered.group, "values": answered.values}
    return {
        "POST studies": Call(design | terms),
        "PUT studies/{id}": Call(design | terms, ids=designing),
        "DELETE studies/{id}": Call(ids=designing),
        "GET studies/power": Call(query=f"classrooms={things['classes']}"),
        "POST studies/{id}/abandon": Call(ids=importing),
        "POST studies/{id}/advance": Call({"to": "pre_test"}, ids=consenting),
        "POST studies/{id}/invite": Call(ids=consenting),
        "POST studies/{id}/scores": Call(file=("file", "scores.csv", inputs.results(list(numbers))), ids=importing),
        "POST studies/{id}/students/{student}/consent": Call(
            {"guardian": "A guardian"}, ids=consenting, before=lambda: own.update(minor=True)
        ),
        "PUT studies/{id}/students/{student}/minor": Call({"minor": True}, ids=consenting),
        "POST studies/{id}/students/{student}/withdraw": Call(ids=importing),
        "POST surveys": Call({"title": "New", "factors": ["One", "Two"]}),
        "POST surveys/{id}/rounds": Call({"kind": "weighting"}, before=rounds.filter(kind="weighting").delete),
        "PUT survey-rounds/{id}": Call({"open": True}),
        "PUT questionnaires/{survey_token}/answer": Call(answer, before=lambda: rounds.update(open=True)),
    }
