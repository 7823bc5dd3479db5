import pytest

from apps.guzheng.note_matching import same_notes
from apps.jobs.models import Job
from mused_engine.score.formats import read_jianpu_score
from tests.apps.steps import refusal, run_jobs, stored_files

TUNE = "B: Study\nD: D\nP: 4/4\nQ: 5, 5 3 5 | 3 2 1 6,&zhai | 5 4 3 - ||"
DA = {"stroke": "da"}


class Editor:
    """What the page does."""

    def __init__(self, client, piece, **form):
        self.client = client
        self.url = f"/api/fingerings/{client.post('/api/fingerings', {'piece': piece['id'], **form}).json()['id']}"
        self.load()

    def load(self):
        run_jobs()
        self.draft = self.client.get(self.url).json()
        self.view = self.draft["view"]
        self.notes = {note["id"]: note for note in (self.view["fingering"] or {}).get("notes", ())}
        return self

    def send(self, **change):
        return self.client.post(f"{self.url}/changes", {"version": self.draft["version"], **change})

    def change(self, **change):
        assert self.send(**change).status_code == 202
        return self.load()

    def save(self, **form):
        return self.client.post(f"{self.url}/save", form)

    @property
    def strokes(self):
        return [note["tones"][0]["stroke"] for note in self.notes.values()]

    @property
    def given(self):
        return {id_ for id_, note in self.notes.items() if note["given"]}


def write(client, jianpu=TUNE, **form):
    return client.post("/api/pieces", {"jianpu": jianpu, **form}).json()


def text_of(client, piece):
    return client.get(f"/api/versions/{piece['versions'][0]['id']}/file/jps").content.decode("utf-8-sig")


@pytest.fixture
def piece(teacher):
    return write(teacher, shared=True)


@pytest.fixture
def editor(teacher, piece):
    return Editor(teacher, piece)


def test_opening_proposes_signs_in_the_inferred_tuning(editor):
    assert editor.view["fingering"]["tuning"] == "D"
    assert editor.strokes[:2] == ["gou", "tuo"]
    assert editor.view["sheet"]["bars"][0]["rows"][0][0]["marks"] == ["gou"]
    assert editor.given == {"0.0.7"}
    assert editor.change(key="G", method="hmm").view["stringing"]["tonic_pitch"] == 67
    assert editor.view["fingering"]["method"] == "hmm"


def test_a_lock_is_kept_until_it_is_lifted(teacher, piece, editor):
    proposed = editor.strokes
    editor.change(locks={"0.0.0": DA})
    again = Editor(teacher, piece)
    assert (again.strokes[0], again.view["locks"]) == ("da", {"0.0.0": DA})
    assert again.change(locks={"0.0.0": None}).strokes == proposed
    assert again.change(locks={"0.0.7": {}}).given == set()


def test_quick_changes_leave_one_job_and_wait_for_it_before_saving(editor):
    for id_ in ("0.0.0", "0.0.1"):
        editor.send(locks={id_: DA})
    assert refusal(editor.save()) == (409, "fingering_not_ready")
    assert editor.load().strokes[:2] == ["da", "da"]
    assert Job.objects.filter(kind="finger").count() == 1


def test_a_saved_version_still_tells_marks_from_proposals(teacher, other_teacher, editor):
    saved = editor.change(locks={"0.0.0": DA}).save().json()

    assert (saved["version"], saved["scoring"]) == (2, "guzheng")
    assert editor.save().json()["version"] == 2
    for client in (teacher, other_teacher):
        again = Editor(client, saved)
        assert (again.view["locks"], again.given, again.view["unsaved"]) == ({"0.0.0": DA}, {"0.0.0", "0.0.7"}, False)
    assert again.change(locks={"0.0.0": None}).strokes[0] == "gou"


def test_marks_follow_their_notes_through_an_edit(teacher, editor):
    saved = editor.change(locks={"0.0.0": DA}).save().json()
    editor.load().change(locks={"0.0.1": DA})
    longer = text_of(teacher, saved).replace("Q: ", "Q: 6 6 - - | ", 1)
    teacher.post(f"/api/pieces/{saved['id']}/versions", {"jianpu": longer, "based_on": 2})
    assert refusal(editor.save()) == (409, "piece_changed")

    again = Editor(teacher, saved)

    assert again.view["locks"] == {"0.0.2": DA, "0.0.3": DA}
    assert again.given == {"0.0.2", "0.0.3", "0.0.9"}
    assert refusal(editor.send(locks={"0.0.0": DA})) == (409, "fingering_moved")


def test_an_edited_note_is_not_matched_but_its_neighbours_are():
    old, new = (read_jianpu_score(f"Q: {bars} ||").score for bars in ("1 2 3 5 | 6 - - -", "1 6/ 6/ 3 5 | 6 - - -"))
    assert same_notes(old, new) == {"0.0.0": "0.0.0", "0.0.2": "0.0.3", "0.0.3": "0.0.4", "0.0.4": "0.0.5"}


def test_a_colleagues_piece_is_saved_as_a_private_copy(teacher, other_teacher, piece):
    editor = Editor(other_teacher, piece).change(locks={"0.0.0": DA})
    assert editor.save().status_code == 403

    copy = editor.save(as_copy=True).json()

    assert (copy["mine"], copy["shared"]) == (True, False)
    assert Editor(other_teacher, copy).given == {"0.0.0", "0.0.7"}
    assert Editor(teacher, piece).view["locks"] == {}


def test_a_draft_is_out_of_reach_once_its_piece_is_private(teacher, other_teacher, piece):
    editor = Editor(other_teacher, piece)
    teacher.put(f"/api/pieces/{piece['id']}/sharing", {"shared": False})
    assert other_teacher.get(editor.url).status_code == editor.save(as_copy=True).status_code == 404


def test_a_note_beyond_the_strings_is_explained(teacher):
    editor = Editor(teacher, write(teacher, "D: D\nQ: 1 2 3 5 | 1,,, - - - ||"))
    (notice,) = editor.view["fingering"]["notices"]
    assert (notice["code"], notice["params"]["bar"], editor.strokes[-1]) == ("note_below_guzheng", 2, None)


def test_piano_fingers_are_locked_tone_by_tone(teacher):
    editor = Editor(teacher, write(teacher, "Q: 1 2 3 4 | [1 3 5] - - - ||"), instrument="piano")
    editor.change(locks={"0.0.4": {"fingers": [None, 2, None]}})
    low, middle, high = (tone["finger"] for tone in editor.notes["0.0.4"]["tones"])
    assert (low, middle, high > 2) == (1, 2, True)
    assert b"<fingering" in teacher.get(f"{editor.url}/file/musicxml").content
    assert editor.save().json()["scoring"] == "piano"


@pytest.mark.parametrize(
    "change",
    [
        {"locks": {"0.0.99": DA}},
        {"locks": {"0.0.0": {"stroke": "fermata"}}},
        {"locks": {"0.0.0": {"fingers": [6]}}},
        {"key": "H"},
    ],
)
def test_a_bad_change_is_refused(editor, change):
    assert editor.send(**change).status_code in (400, 422)
    assert editor.load().view["locks"] == {}


def test_students_see_the_strings_in_the_tuning_that_was_saved(student, piece, editor):
    saved = editor.change(key="G", locks={"0.0.0": DA}).save().json()
    after, before = (student.get(f"/api/versions/{each['id']}/strings").json() for each in saved["versions"])
    assert (before["stringing"]["tuning"], after["stringing"]["tuning"]) == ("D", "G")
    assert after["notes"][0]["tones"][0]["finger"] == 4
    retuned = student.get(f"/api/versions/{saved['versions'][0]['id']}/strings", {"key": "C"}).json()
    assert retuned["stringing"]["tuning"] == "C"


MODEL = "/api/fingering-models/guzheng"


def retrain(client):
    client.post(f"{MODEL}/retrain")
    run_jobs()
    return client.get(MODEL).json()


def test_retraining_says_when_there_is_too_little_to_learn_from(teacher, editor):
    editor.change(locks={"0.0.0": DA})
    model = retrain(teacher)
    assert (model["corrections"], model["corrections_needed"]) == (1, 30)
    assert model["latest"]["job"]["error"]["code"] == "too_few_corrections"


def test_a_model_is_kept_only_while_it_does_better(teacher):
    drill = write(teacher, "D: D\nP: 4/4\nQ: " + "5, 5 3 5 | " * 36)
    editor = Editor(teacher, drill).change(locks={f"0.0.{4 * bar}": DA for bar in range(36)})

    kept = retrain(teacher)["in_use"]
    assert (kept["name"], kept["accuracy_before"], kept["accuracy_after"]) == ("school-1", 0, 1)
    second = retrain(teacher)
    assert (second["in_use"], second["latest"]["name"], len(stored_files())) == (kept, "", 1)

    editor.change(locks={"0.0.8": None})
    assert (editor.draft["model_name"], editor.view["fingering"]["version"]) == ("school-1", kept["version"])
    assert editor.strokes[8] == "da"

    assert teacher.post(f"{MODEL}/revert").json()["in_use"] is None
    assert (editor.change().draft["model_name"], editor.strokes[8]) == ("", "gou")
