"""A real `mused serve` process, and clients that use it as a script would."""

import itertools
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]
MUSED = [sys.executable, "-m", "mused"]
PASSWORD = "pentatonic-scale-5"


def environment(data, **extra):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return {
        **inherited,
        "DATABASE_URL": "",
        "MUSED_DATA": str(data),
        "MUSED_QUICK_WORKERS": "1",
        "PYTHONPATH": str(ROOT),
        "PYTHONUTF8": "1",
        **extra,
    }


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} did not come true"
        time.sleep(0.05)
    return value


class Client(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, headers={"Origin": url}, timeout=60, trust_env=False, verify=False)

    def build_request(self, *args, **kwargs):
        self.headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        return super().build_request(*args, **kwargs)

    def finished(self, url):
        """What is at `url` once its job has ended."""

        def ended():
            found = self.get(url, params={"wait": True}).raise_for_status().json()
            return found["job"]["ended_at"] and found

        return wait_until(ended)

    def search(self, recording):
        started = self.post("/api/searches", files={"file": ("hum", recording)}).raise_for_status().json()
        return self.finished(f"/api/searches/{started['id']}")


class Server:
    def __init__(self, process, url, data, log):
        self.process, self.url, self.data, self.log = process, url, data, log
        self._numbers = itertools.count(1)

    @property
    def setup_link(self):
        return re.search(r"http\S+/link/\S+", self.log.read_text(encoding="utf-8"))[0]

    @property
    def demo_password(self):
        return re.search(r"Password 密码: (\S+)", self.log.read_text(encoding="utf-8"))[1]

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text(encoding="utf-8")
        try:
            with Client(self.url) as client:
                return client.get("/api/health").status_code == 200
        except httpx.TransportError:
            return False

    def set_up(self):
        with Client(self.url) as client:
            client.get("/api/session")
            link = "/api/links/" + self.setup_link.rpartition("/")[2]
            client.post(link, json={"username": "head", "password": PASSWORD}).raise_for_status()
            self._administrator_cookies = client.cookies

    def account(self, role):
        """A new user's username and password."""
        username = f"{role}{next(self._numbers)}"
        with Client(self.url) as client:
            client.cookies = self._administrator_cookies
            client.post(
                "/api/users", json={"username": username, "role": role, "password": PASSWORD}
            ).raise_for_status()
        return username, PASSWORD

    @contextmanager
    def client(self, role):
        username, password = self.account(role)
        with Client(self.url) as client:
            client.get("/api/session")
            client.post("/api/session", json={"username": username, "password": password}).raise_for_status()
            yield client


@contextmanager
def serving(folder, *options, scheme="http", **variables):
    port, data, log = free_port(), folder / "data", folder / "serve.log"
    command = [*MUSED, "serve", "--port", str(port), *options]
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=environment(data, **variables), stdout=output, stderr=output) as process,
    ):
        try:
            server = Server(process, f"{scheme}://localhost:{port}", data, log)
            wait_until(server.is_ready)
            yield server
        finally:
            process.terminate()
