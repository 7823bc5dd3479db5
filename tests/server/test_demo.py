import io
import subprocess
import zipfile
from contextlib import contextmanager

from tests.live_server import MUSED, Client, environment, serving


@contextmanager
def logged_in(server, username):
    with Client(server.url) as client:
        assert client.get("/api/session").json()["demo"]
        client.post("/api/session", json={"username": username, "password": server.demo_password}).raise_for_status()
        yield client


def choir_gradebook(server):
    with logged_in(server, "demo-teacher") as teacher:
        return teacher.get("/api/classes/1/gradebook").json()


def test_the_demo_has_every_kind_of_cell_and_stays_in_its_own_folder(demo):
    cells = [cell for row in choir_gradebook(demo)["students"] for cell in row["cells"] if cell]
    assert {cell["status"] for cell in cells} == {"pending", "missing", "to_mark", "marked", "again"}
    assert any(cell["late"] for cell in cells)
    assert len({cell["grade"] for cell in cells if cell["automatic"]}) > 5
    assert [path.name for path in demo.data.iterdir()] == ["demo"]


def test_a_students_download_streams_from_the_real_server(demo):
    with logged_in(demo, "demo-student") as student:
        response = student.get("/api/me/data")
    assert response.headers["Transfer-Encoding"] == "chunked"
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        assert archive.testzip() is None
        assert "茉莉花" in archive.read("hum-matches.csv").decode()
        assert sum(name.endswith(".m4a") for name in archive.namelist()) > 10


def test_a_second_start_finds_the_same_school(demo, tmp_path):
    with serving(tmp_path, "--demo", "--no-workers", MUSED_DATA=str(demo.data)) as again:
        assert again.demo_password == demo.demo_password
        assert choir_gradebook(again) == choir_gradebook(demo)


def test_a_folder_called_demo_that_holds_something_else_is_left_alone(tmp_path):
    (tmp_path / "demo").mkdir()
    (tmp_path / "demo" / "mused.sqlite3").touch()
    run = subprocess.run([*MUSED, "serve", "--demo"], env=environment(tmp_path), capture_output=True, text=True)
    assert (run.returncode, "something other than the demo" in run.stderr) == (1, True)
    assert len(list((tmp_path / "demo").iterdir())) == 1
