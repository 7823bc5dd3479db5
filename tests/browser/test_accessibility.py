"""Every page of the router passes axe with the demo's contents, for a role that uses it."""

import re
import uuid
from contextlib import ExitStack

import pytest

from tests.browser.auditing import AXE, faults_of
from tests.browser.routes import OPEN, ROUTES
from tests.browser.steps import answer
from tests.live_server import Client
from tests.sounds import played
from tests.synth import wav_bytes

# What stands in braces is one of `things`, or a tab.
PAGES = {
    "stranger": "/ /join/{code} /survey/{questionnaire} /link/{link}",
    "student": """
        / /searches/notes /searches/{search} /transcriptions /transcriptions/{tune} /transcriptions/{tune}/edit
        /homework /homework/{choir}/{learn} /homework/{choir}/{record} /homework/{choir}/{teacher}
        /guzheng /guzheng/drills /guzheng/signs /guzheng/tuner /library /library/{piece}
        /voice /progress /inbox /account /account/storage /{nowhere}""",
    "teacher": """
        /classes /classes/{class} /classes/{class}/students /classes/{class}/students/{singer} /classes/{class}/voices
        /classes/{conductors}/rounds /classes/{class}/roster /classes/{class}/gradebook /classes/{class}/settings
        /classes/{class}/code /classes/{class}/assignments/new /assignments/new /assignments/{choir}
        /assignments/{choir}/edit /assignments/{choir}/upload /marking /marking/blind
        /library/import /library/new /library/{piece}/edit /library/{piece}/fingering
        /dance /dance/styles /dance/vocabularies /dance/lessons /dance/tracks/{track} /dance/lessons/{lesson}
        /dance/vocabularies/{vocabulary} /dance/vocabularies/{vocabulary}/tagging
        /studies/experiments /studies/experiments/new /studies/experiments/{study} /studies/experiments/{draft}/design
        /studies/surveys /studies/surveys/{survey}""",
    "admin": "/studies /users /school /status",
}
WORDS = {word: word for word in ("learn", "record", "teacher", "nowhere")}
LOOKS = {
    "small-light-english": {"viewport": {"width": 320, "height": 640}, "locale": "en", "color_scheme": "light"},
    "wide-dark-chinese": {"viewport": {"width": 1280, "height": 800}, "locale": "zh", "color_scheme": "dark"},
}
# CI has time for the second look on a few pages only.
TOURS = [
    *((role, "small-light-english") for role in ("stranger", "student", "teacher")),
    ("admin", "wide-dark-chinese"),
]


def first(client, path, **wanted):
    listed = answer(client.get(path, params={"page_size": 200}))
    return next(item for item in listed["results"] if wanted.items() <= item.items())


@pytest.fixture(scope="module")
def clients(demo):
    with ExitStack() as stack:
        clients = {role: stack.enter_context(Client(demo.url)) for role in PAGES}
        for role, client in clients.items():
            client.get("/api/session")
            if role != "stranger":
                answer(client.post("/api/session", json={"username": f"demo-{role}", "password": demo.demo_password}))
        yield clients


@pytest.fixture(scope="module")
def things(clients):
    """Ids from the demo. What it lacks is made here, and removed before other tests meet it."""
    student, teacher, admin = clients["student"], clients["teacher"], clients["admin"]
    choir = first(student, "/api/homework", kind="choir")
    classroom = choir["classroom"]["id"]
    survey = answer(teacher.get(f"/api/surveys/{first(teacher, '/api/surveys')['id']}"))
    last_round = survey["rounds"][-1]
    absentee = first(admin, "/api/users", username="000108")["id"]
    with ExitStack() as tidying:

        def make(path, **body):
            made = answer(teacher.post(path, json=body))["id"]
            tidying.callback(lambda: teacher.delete(f"{path}/{made}").raise_for_status())
            return made

        round_path = f"/api/survey-rounds/{last_round['id']}"
        teacher.put(round_path, json={"open": True}).raise_for_status()
        tidying.callback(teacher.put, round_path, json={"open": last_round["open"]})
        sound = wav_bytes(played("bass", 0))
        declared = {"purpose": "lesson", "name": "Monday", "size_bytes": len(sound)}
        upload = answer(teacher.put(f"/api/uploads/{uuid.uuid4()}", params=declared, content=sound))
        arms = [{"name": name, "feedback_shown": True} for name in "AB"]
        design = {"subject": "dance", "scheme": "student", "outcome": "imported", "arms": arms, "information": "None"}
        yield {
            "lesson": make("/api/lessons", title="Monday", recording=upload["recording"]["id"]),
            "vocabulary": make("/api/vocabularies", name="Props", labels=["Fan", "Ribbon"]),
            "draft": make("/api/studies", title="Draft", classrooms=[classroom], **design),
            "choir": choir["id"],
            "class": classroom,
            "code": answer(teacher.put(f"/api/classes/{classroom}/code", json={"hours": 1}))["open"]["code"],
            "conductors": first(student, "/api/homework", kind="conducting")["classroom"]["id"],
            "link": answer(admin.post(f"/api/users/{absentee}/link"))["url"].rpartition("/")[2],
            "piece": first(student, "/api/homework", kind="guzheng")["version"]["piece"],
            "questionnaire": last_round["address"]["url"].rpartition("/")[2],
            "search": first(student, "/api/searches", doubt=None)["id"],
            "singer": answer(student.get("/api/session"))["user"]["id"],
            "study": first(teacher, "/api/studies", phase="ended")["id"],
            "survey": survey["id"],
            "track": first(teacher, "/api/tracks")["id"],
            "tune": first(student, "/api/transcriptions")["id"],
        }


def test_every_route_has_a_page_in_the_list(page, demo):
    page.goto(demo.url)
    page.locator("h1").wait_for()
    listed = {re.sub(r"{\w+}", "*", path) for paths in PAGES.values() for path in paths.split()}
    assert {re.sub(r":[^/]+", "*", route) for route in page.evaluate(ROUTES)} == listed


@pytest.mark.parametrize(("role", "look"), TOURS)
def test_pages_pass_axe_fit_the_screen_and_announce_themselves(new_page, demo, clients, things, role, look):
    page = new_page(**LOOKS[look], reduced_motion="reduce")
    page.context.add_cookies(
        [{"name": name, "value": value, "url": demo.url} for name, value in clients[role].cookies.items()]
    )
    page.add_init_script(path=AXE)
    faults = []
    page.on("response", lambda response: response.status >= 400 and faults.append(f"{response.url} was refused"))
    page.goto(f"{demo.url}/nowhere")
    page.locator("h1").wait_for()
    for path in PAGES[role].format(**things, **WORDS).split():
        page.evaluate(OPEN, path)
        faults += faults_of(page)
        assert page.url.startswith(demo.url + path)
        assert page.title().startswith("There is nothing here") == (path == "/nowhere"), path
        assert page.title() == f"{page.locator('h1').first.text_content()} · MusEd"
    assert not faults, "\n".join(faults)
