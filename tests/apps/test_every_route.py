"""Every route, tried by everybody, on one student's things. A route with no rule here fails the test."""

import copy
import re
import uuid

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import URLPattern, get_resolver
from rest_framework.test import APIClient

from apps.accounts.services import make_link
from apps.classrooms.models import Term
from apps.dance.models import Track
from apps.library.collections import install_starter_once
from apps.recordings.models import Document, Recording
from apps.singing.choir.models import Mix
from tests.apps.school import TUNE, assign, classroom_of, standing, submit, sung, uploaded
from tests.apps.steps import run_jobs, upload
from tests.apps.study_steps import waiting_for_marks
from tests.live_server import PASSWORD
from tests.tunes import hummed

OWNER, TEACHER, ADMINISTRATOR = {"student"}, {"teacher"}, {"administrator"}
STUDENTS = OWNER | {"classmate"}
MANAGERS = TEACHER | ADMINISTRATOR
STAFF = MANAGERS | {"other_teacher"}
CLASS = STUDENTS | TEACHER
USERS = STAFF | STUDENTS
ANYONE = USERS | {"stranger"}

# Who is let in. Everyone else must get 401, 403 or 404.
RULES = {
    "GET health": ANYONE,
    "GET schema": ANYONE,
    "GET POST DELETE session": ANYONE,
    "GET POST links/{token}": ANYONE,
    "PATCH me": USERS,
    "GET me/data": USERS,
    "POST me/password": USERS,
    "POST me/own-password": USERS,
    "GET me/storage": USERS,
    "GET me/storage/takes": USERS,
    "GET PUT school": ADMINISTRATOR,
    "GET school/removal": ADMINISTRATOR,
    "GET status": ADMINISTRATOR,
    "POST status/retry": ADMINISTRATOR,
    "GET POST users": ADMINISTRATOR,
    "PATCH users/{pk}": ADMINISTRATOR,
    "POST users/{pk}/link": ADMINISTRATOR,
    "POST users/{pk}/erase": ADMINISTRATOR,
    "GET jobs/{pk}": OWNER,
    "POST jobs/{pk}/cancel": OWNER,
    # Files
    "GET PUT DELETE uploads/{id}": OWNER,
    "GET recordings/{pk}": OWNER | TEACHER,
    "GET recordings/{pk}/audio": OWNER | TEACHER,
    "GET recordings/{pk}/video": OWNER | TEACHER,
    "POST recordings/{pk}/convert": OWNER | TEACHER,
    "GET documents/{pk}/file": CLASS,
    # Classes
    "GET colleagues": STAFF,
    "GET POST terms": STAFF,
    "PUT DELETE terms/{pk}": MANAGERS,
    "GET classes": USERS,
    "POST classes": STAFF,
    "GET classes/{pk}": CLASS | ADMINISTRATOR,
    "PATCH DELETE classes/{pk}": MANAGERS,
    "GET PUT DELETE classes/{pk}/code": MANAGERS,
    "GET POST classes/{pk}/groups": MANAGERS,
    "GET classes/{pk}/invitations": MANAGERS,
    "GET classes/{pk}/log": MANAGERS,
    "POST classes/{pk}/roster": MANAGERS,
    "POST classes/{pk}/roster/preview": MANAGERS,
    "GET classes/{pk}/roster/file/{suffix}": MANAGERS,
    "POST classes/{pk}/slips": MANAGERS,
    "GET POST classes/{pk}/students": MANAGERS,
    "POST classes/{pk}/students/archive": MANAGERS,
    "POST classes/{pk}/students/move": MANAGERS,
    "POST classes/{pk}/students/restore": MANAGERS,
    "PUT DELETE groups/{pk}": MANAGERS,
    "GET invitations": USERS,
    "DELETE invitations/{pk}": OWNER | MANAGERS,
    "POST invitations/{pk}/accept": OWNER | ADMINISTRATOR,
    "GET join/{code}": ANYONE,
    "POST join/{code}": STUDENTS,
    "POST join/{code}/account": ANYONE,
    # The library. The piece is the teacher's private one, set as work.
    "GET pieces": USERS,
    "POST pieces": STAFF,
    "GET pieces/filters": USERS,
    "GET DELETE pieces/{pk}": TEACHER,
    "PUT pieces/{pk}/sharing": TEACHER,
    "POST pieces/{pk}/versions": TEACHER,
    "GET versions/{pk}/sheet": CLASS,
    "GET versions/{pk}/playback": CLASS,
    "GET versions/{pk}/file/{suffix}": CLASS,
    "POST previews/sheet": USERS,
    "POST previews/playback": USERS,
    "POST previews/split": USERS,
    "POST previews/file/{suffix}": USERS,
    "GET POST collections": STAFF,
    "DELETE collections/{name}": STAFF,
    "POST imports": STAFF,
    "GET imports/{pk}": TEACHER,
    # Exercises
    "GET assignments": STAFF,
    "POST assignments": TEACHER,
    "GET assignments/parts": TEACHER,
    "GET PATCH DELETE assignments/{pk}": TEACHER,
    "POST assignments/{pk}/copy": TEACHER,
    "GET assignments/{pk}/heat-map": TEACHER,
    "GET assignments/{pk}/students": TEACHER,
    "GET assignments/{pk}/passage": CLASS,
    "GET homework": USERS,
    "GET homework/{pk}": STUDENTS,
    "GET takes": USERS,
    "POST takes": OWNER,
    "GET DELETE takes/{pk}": OWNER | TEACHER,
    "POST takes/{pk}/submit": OWNER,
    "GET work": STAFF,
    "POST work": TEACHER,
    "GET work/agreement": STAFF,
    "GET work/{pk}": OWNER | TEACHER,
    "POST work/{pk}/comments": OWNER | TEACHER,
    "PUT work/{pk}/again": TEACHER,
    "PUT work/{pk}/mark": TEACHER,
    "PUT work/{pk}/watched": TEACHER,
    "GET work/{pk}/log": TEACHER,
    "DELETE comments/{pk}": OWNER,
    "GET me/feedback": USERS,
    "GET feedback-policies": STAFF,
    "PUT feedback-policies/{pk}": TEACHER,
    "GET inbox": USERS,
    "GET inbox/unread": USERS,
    "POST inbox/read": USERS,
    "GET progress": USERS,
    "GET classes/{pk}/gradebook": TEACHER,
    "GET classes/{pk}/gradebook/file/{suffix}": TEACHER,
    "GET classes/{pk}/students/{student}/progress": TEACHER,
    # Choir
    "GET PUT me/range": USERS,
    "GET POST classes/{pk}/voices": TEACHER,
    "GET versions/{pk}/voices": TEACHER,
    "GET choir-work/{pk}/words": CLASS,
    "GET choir-work/{pk}/sections": TEACHER,
    "GET POST choir-work/{pk}/mix": TEACHER,
    "GET stems/{pk}/audio": TEACHER,
    # Guzheng practice
    "GET rhythm/pattern": USERS,
    "GET guzheng/drill": USERS,
    "GET guzheng/strings": USERS,
    # Fingering
    "POST fingerings": TEACHER,
    "GET fingerings/{pk}": TEACHER,
    "POST fingerings/{pk}/changes": TEACHER,
    "POST fingerings/{pk}/save": TEACHER,
    "GET fingerings/{pk}/file/{suffix}": TEACHER,
    "GET versions/{pk}/strings": CLASS,
    "GET fingering-models/{instrument}": STAFF,
    "POST fingering-models/{instrument}/retrain": STAFF,
    "POST fingering-models/{instrument}/revert": STAFF,
    # Studies
    "GET POST studies": STAFF,
    "GET studies/outcomes": STAFF,
    "GET studies/power": STAFF,
    "GET PUT DELETE studies/{pk}": MANAGERS,
    "GET studies/{pk}/power": MANAGERS,
    "POST studies/{pk}/advance": MANAGERS,
    "POST studies/{pk}/abandon": MANAGERS,
    "POST studies/{pk}/invite": MANAGERS,
    "POST studies/{pk}/scores": MANAGERS,
    "GET studies/{pk}/tracking": MANAGERS,
    "PUT studies/{pk}/students/{student}/minor": MANAGERS,
    "POST studies/{pk}/students/{student}/consent": MANAGERS,
    "POST studies/{pk}/students/{student}/withdraw": MANAGERS,
    "GET studies/{pk}/report": MANAGERS,
    "GET studies/{pk}/file/{suffix}": MANAGERS,
    "GET participations": USERS,
    "GET participations/{pk}": OWNER,
    "POST participations/{pk}/consent": OWNER,
    "POST participations/{pk}/withdraw": OWNER,
    "GET blind-work": STAFF,
    "GET blind-work/{pk}": TEACHER,
    "GET blind-work/{pk}/audio": TEACHER,
    "GET blind-work/{pk}/video": TEACHER,
    "PUT blind-work/{pk}/mark": TEACHER,
    # Cohorts
    "GET cohorts/choices": STAFF,
    "GET cohorts/dashboard": STAFF,
    "GET cohorts/dashboard/file/{suffix}": STAFF,
    "GET cohorts/indicators": STAFF,
    "GET cohorts/indicators/file/{suffix}": STAFF,
    # Surveys
    "GET POST surveys": STAFF,
    "GET surveys/rubrics": STAFF,
    "GET surveys/template": STAFF,
    "GET PATCH DELETE surveys/{pk}": MANAGERS,
    "POST surveys/{pk}/rounds": MANAGERS,
    "PUT DELETE survey-rounds/{pk}": MANAGERS,
    "GET survey-rounds/{pk}/file/{suffix}": MANAGERS,
    "GET questionnaires/{survey_token}": ANYONE,
    "PUT questionnaires/{survey_token}/answer": ANYONE,
    # Dance tracks. The track is the teacher's, and shared.
    "GET POST tracks": STAFF,
    "POST tracks/scores": STAFF,
    "GET tracks/filters": STAFF,
    "GET tracks/file/{suffix}": STAFF,
    "GET tracks/{pk}": STAFF,
    "GET tracks/{pk}/waveform": STAFF,
    "GET tracks/{track}/questions": STAFF,
    "GET listening/{assignment}": CLASS,
    "PATCH DELETE tracks/{pk}": MANAGERS,
    "PUT tracks/{pk}/corrections": MANAGERS,
    "POST tracks/{pk}/analyse": MANAGERS,
    "POST tracks/{pk}/melody": MANAGERS,
    "GET PUT dances": STAFF,
    # Vocabularies and lessons. The teacher made the vocabulary, and the track is shared.
    "GET POST vocabularies": STAFF,
    "GET PUT vocabularies/{pk}": STAFF,
    "DELETE vocabularies/{pk}": MANAGERS,
    "POST vocabularies/{pk}/labels": STAFF,
    "POST vocabularies/{pk}/train": STAFF,
    "PUT vocabularies/{pk}/method": STAFF,
    "GET vocabularies/{pk}/queue": STAFF,
    "PUT DELETE labels/{pk}": STAFF,
    "GET tracks/{track}/tags": STAFF,
    "PUT DELETE tracks/{track}/tags/{vocabulary}": STAFF,
    "GET PUT DELETE encoder": ADMINISTRATOR,
    "GET POST lessons": STAFF,
    "GET PUT DELETE lessons/{pk}": TEACHER,
    "POST lessons/{pk}/segment": TEACHER,
    "POST lessons/{pk}/cuts": TEACHER,
    # Conducting
    "GET assignments/{pk}/beats": CLASS,
    "GET POST classes/{pk}/rounds": TEACHER,
    "DELETE classes/{pk}/rounds/{number}": TEACHER,
    # Hum to score
    "GET POST transcriptions": USERS,
    "GET DELETE transcriptions/{pk}": OWNER,
    "POST transcriptions/{pk}/changes": OWNER,
    "GET transcriptions/{pk}/file/{suffix}": OWNER,
    # Humming
    "GET PUT me/search-training": USERS,
    "GET DELETE pieces/{pk}/search-training": TEACHER,
    "GET POST searches": USERS,
    "POST note-searches": USERS,
    "GET DELETE searches/{pk}": OWNER,
    "PUT searches/{pk}/confirmation": OWNER,
    "GET searches/{pk}/matches/{rank}/location": OWNER,
}
ALLOWED = {(method, rule.split()[-1]): people for rule, people in RULES.items() for method in rule.split()[:-1]}
PRIVATE_NAME = "A Name To Keep Private"


def routes(patterns, prefix=""):
    """Each (method, path) that Django serves under /api, whether or not the OpenAPI document lists it."""
    for pattern in patterns:
        written = str(pattern.pattern).strip("^$")
        path = prefix + re.sub(r"\(\?P<(\w+)>.*?\)|<\w+:(\w+)>", lambda name: f"{{{name[1] or name[2]}}}", written)
        if not isinstance(pattern, URLPattern):
            yield from routes(pattern.url_patterns, path)
        elif path.startswith("api/"):
            view = pattern.callback
            for method in ("get", "post", "put", "patch", "delete"):
                if method in view.actions if hasattr(view, "actions") else hasattr(view.cls, method):
                    yield method.upper(), path.removeprefix("api/")


def test_every_route_has_a_rule():
    assert set(routes(get_resolver().url_patterns)) == ALLOWED.keys()


@pytest.fixture
def things(student, classmate, teacher, other_teacher, classroom):
    """An id for each kind of thing, and a request body that gets past validation wherever the body names one."""
    install_starter_once()
    student.patch("/api/me", {"name": PRIVATE_NAME})
    classroom_of(other_teacher, name="Another class")
    classroom.term = Term.objects.create(name="Term", starts_on="2030-01-01", ends_on="2030-06-01")
    classroom.save()
    document = Document(owner=teacher.user, name="page.pdf", content_type="application/pdf")
    document.file.save("page", ContentFile(b"%PDF"))
    assignment = assign(teacher, classroom, documents=[document.pk]).json()
    take = submit(student, assignment).json()
    trial = waiting_for_marks(teacher, classroom, student, classmate)
    Recording.objects.update(video=document.file.name)
    work = standing(student, assignment)["work"]["id"]
    search = student.post("/api/searches", {"file": upload("hum", hummed("jingle-bells"))}, format="multipart").json()
    batch = teacher.post("/api/imports", {"files": [upload("a.jps", TUNE)]}, format="multipart").json()
    transcript = student.post("/api/transcriptions", {"file": upload("hum", sung())}, format="multipart").json()
    fingering = teacher.post("/api/fingerings", {"piece": assignment["version"]["piece"]}).json()
    run_jobs()
    vocabulary = teacher.post("/api/vocabularies", {"name": "Props", "labels": ["Fan"]}).json()
    lesson = {"recording": Recording.objects.create(owner=teacher.user).pk, "title": "Monday"}
    unfinished = uuid.uuid4()
    declaration = "purpose=recording&name=take&size_bytes=999999"
    student.put(f"/api/uploads/{unfinished}?{declaration}", b"", content_type="application/octet-stream")
    survey = teacher.post("/api/surveys", {"title": "Factors", "factors": ["A", "B"]}).json()["id"]
    survey_round = teacher.post(f"/api/surveys/{survey}/rounds", {"kind": "selection"}).json()
    heard = {"track": str(Track.objects.create(owner=teacher.user, title="Set").pk), "questions": []}
    choir_work = assign(teacher, classroom, kind="choir").json()["id"]
    ids = {
        "assignment": classroom.assignments.create(kind="listening", title="Quiz", options=heard).pk,
        "assignments": assignment["id"],
        "blind-work": teacher.get("/api/blind-work").json()["results"][0]["id"],
        "choir-work": choir_work,
        "classes": classroom.pk,
        "code": teacher.put(f"/api/classes/{classroom.pk}/code", {"hours": 1}).json()["open"]["code"],
        "comments": student.post(f"/api/work/{work}/comments", {"text": "Hello"}).json()["comments"][0]["id"],
        "documents": document.pk,
        "fingerings": fingering["id"],
        "groups": classroom.groups.create(name="Altos").pk,
        "homework": assignment["id"],
        "id": unfinished,
        "imports": batch["id"],
        "instrument": "guzheng",
        "invitations": classroom_of(teacher).enrolments.create(student=student.user, standing="invited").pk,
        "jobs": take["recording"]["job"]["id"],
        "labels": vocabulary["labels"][0]["id"],
        "lessons": teacher.post("/api/lessons", lesson).json()["id"],
        "name": "starter",
        "number": classroom.conducting_rounds.create(number=1).number,
        "participations": trial.participation(student)["id"],
        "pieces": assignment["version"]["piece"],
        "rank": 1,
        "recordings": take["recording"]["id"],
        "searches": search["id"],
        "stems": Mix.objects.create(assignment_id=choir_work).stems.create(file=document.file.name).pk,
        "studies": trial.id,
        "surveys": survey,
        "survey-rounds": survey_round["id"],
        "survey_token": survey_round["address"]["url"].rpartition("/")[2],
        "takes": take["id"],
        "terms": classroom.term.pk,
        "token": make_link(student.user).rpartition("/")[2],
        **dict.fromkeys(["tracks", "track"], Track.objects.create(owner=teacher.user, title="Shared").pk),
        "transcriptions": transcript["id"],
        "versions": assignment["version"]["id"],
        "work": work,
        **dict.fromkeys(["vocabularies", "vocabulary"], vocabulary["id"]),
        **dict.fromkeys(["users", "student", "feedback-policies"], student.user.pk),
    }
    bodies = {
        "assignments": {"classroom": classroom.pk, "kind": "rubric", "title": "Another"},
        "assignments/parts": {"version": ids["versions"]},
        "fingerings": {"piece": ids["pieces"]},
        "takes": {"assignment": assignment["id"], "recording": uploaded(student)},
        "work": {"assignment": assignment["id"], "student": student.user.pk},
        "searches/{pk}/confirmation": {"piece": None},
        "pieces/{pk}/versions": {"jianpu": TUNE, "based_on": 1},
        "links/{token}": {"password": PASSWORD},
    }
    indicators = dict.fromkeys(["cohorts/indicators", "cohorts/indicators/file/{suffix}"], "kind=singing")
    return ids, bodies, {"uploads/{id}": declaration, **indicators}


def attempt(person, method, path, things):
    """The response, with whatever the request changed undone. It is sent by a copy of the client `person`."""
    ids, bodies, queries = things
    resource, client = path.split("/")[0], APIClient()
    client.cookies = copy.deepcopy(person.cookies)
    url = path.format(
        **ids,
        pk=ids.get(resource),
        suffix="csv" if resource in ("classes", "cohorts", "studies", "survey-rounds", "tracks") else "jps",
    )
    url = f"/api/{url}?{queries.get(path, '')}"
    if method == "GET":
        return client.get(url, bodies.get(path) if path == "assignments/parts" else None)
    with transaction.atomic():
        response = getattr(client, method.lower())(url, bodies.get(path))
        transaction.set_rollback(True)
    return response


def test_each_route_lets_in_whom_its_rule_names(request, things):
    clients = {name: request.getfixturevalue(name) for name in ANYONE}
    admitted, failures, leaks = {}, [], []
    for method, path in ALLOWED:
        responses = {name: attempt(client, method, path, things) for name, client in clients.items()}
        refusals = (401, 403, 404, 409) if (method, path) == ("PUT", "uploads/{id}") else (401, 403, 404)
        admitted[method, path] = {name for name, response in responses.items() if response.status_code not in refusals}
        failures += [(method, path) for response in responses.values() if response.status_code == 500]
        outsiders = [responses[name] for name in ("stranger", "classmate", "other_teacher")]
        if path != "links/{token}" and any(
            PRIVATE_NAME.encode() in getattr(each, "content", b"") for each in outsiders
        ):
            leaks.append((method, path))
    wrong = {route: people for route, people in admitted.items() if people != ALLOWED[route]}
    assert not wrong, str(wrong)
    assert failures == leaks == []
