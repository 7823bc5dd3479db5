"""Taking a study through its phases, by the API."""

from apps.exercises.models import Take
from apps.studies.models.experiments import Phase
from tests.apps.school import RUBRIC, TUNE, uploaded
from tests.apps.steps import upload

ARMS = [{"name": "Control", "feedback_shown": False}, {"name": "Feedback", "feedback_shown": True}]
BY_MARK = {"outcome": "mark", "test": {"kind": "rubric", "rubric": RUBRIC}}


def design(teacher, *classrooms, **terms):
    """The response to designing a study, by default with imported scores."""
    classes = [classroom.pk for classroom in classrooms]
    defaults = {"title": "Trial", "information": "Read me", "subject": "singing", "classrooms": classes, "arms": ARMS}
    return teacher.post("/api/studies", defaults | {"scheme": "student", "outcome": "imported"} | terms)


def by_score(teacher):
    version = teacher.post("/api/pieces", {"jianpu": TUNE}).json()["versions"][0]["id"]
    return {"outcome": "score", "test": {"kind": "singing", "version": version}}


class Trial:
    """A study that is open for consent."""

    def __init__(self, teacher, *classrooms, **terms):
        designed = design(teacher, *classrooms, **terms)
        assert designed.status_code == 201, designed.content
        self.teacher, self.id, self.title = teacher, designed.json()["id"], designed.json()["title"]
        self.url = f"/api/studies/{self.id}"
        assert self.advance("consent").status_code == 200

    def get(self, path=""):
        return self.teacher.get(self.url + path).json()

    def advance(self, to):
        return self.teacher.post(f"{self.url}/advance", {"to": to})

    def reach(self, phase):
        for to in Phase.values[Phase.values.index(self.get()["phase"]) + 1 : Phase.values.index(phase) + 1]:
            moved = self.advance(to)
            assert moved.status_code == 200, moved.content
        return self

    def participation(self, student):
        return next(each for each in student.get("/api/participations").json() if each["title"] == self.title)

    def answer(self, student, answer):
        return student.post(f"/api/participations/{self.participation(student)['id']}/{answer}")

    def join(self, *students):
        for student in students:
            assert self.answer(student, "consent").json()["consent"] == "given"
        return self

    def sit(self, student, test):
        """Hands in a take, whose job is left waiting."""
        form = {"assignment": self.participation(student)[test], "recording": uploaded(student)}
        take = student.post("/api/takes", form).json()["id"]
        assert student.post(f"/api/takes/{take}/submit").status_code == 200
        return Take.objects.get(pk=take)

    def import_scores(self, table):
        return self.teacher.post(f"{self.url}/scores", {"file": upload("scores.csv", table)}, format="multipart")

    def tracked(self, student):
        return next(each for each in self.get("/tracking")["students"] if each["student"] == student.user.pk)


def waiting_for_marks(teacher, classroom, *students):
    """Both groups get feedback, so that the draw changes nothing else that a student can do."""
    trial = Trial(teacher, classroom, arms=[arm | {"feedback_shown": True} for arm in ARMS], **BY_MARK).join(*students)
    for test in ("pre_test", "post_test"):
        trial.reach(test)
        for student in students:
            trial.sit(student, test)
    return trial.reach("scoring")
