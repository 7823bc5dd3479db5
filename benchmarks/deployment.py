"""A school of our own to strain and to break: real processes on loopback, in either mode. It needs Linux."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from tests.live_server import MUSED, Client, environment, free_port, wait_until

MODES = ("embedded", "server")


class Deployment:
    """In server mode the processes are those of docker-compose.yml. In embedded mode, `serve` starts the rest."""

    def __init__(self, mode: str, folder: Path, data: Path, quick_workers: int) -> None:
        self.mode, self.folder, self.data, self.log = mode, folder, data, folder / "log"
        port, postgres_port, redis_port = (str(free_port()) for _ in range(3))
        self.url, self.quick_workers = f"http://127.0.0.1:{port}", quick_workers
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.variables = environment(data, REDIS_URL="", MUSED_URL=self.url, MUSED_S3_BUCKET="")
        self.services: dict[str, list[str]] = {}
        self.commands = {"web": [*MUSED, "serve", "--port", port, "--quick-workers", str(quick_workers)]}
        if mode == "server":
            self.variables["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{postgres_port}/postgres"
            self.variables["REDIS_URL"] = f"redis://127.0.0.1:{redis_port}"
            self.services = {
                "postgres": [_postgres("postgres"), "-D", "postgres", "-p", postgres_port, "-k", ""],
                "redis": ["redis-server", "--bind", "127.0.0.1", "--port", redis_port, "--save", ""],
            }
            self.commands = {
                "web": [*MUSED, "serve", "--port", port, "--no-workers"],
                "sweeper": [*MUSED, "sweeper"],
                "slow": [*MUSED, "worker", "slow"],
                **{f"quick {number + 1}": [*MUSED, "worker", "quick"] for number in range(quick_workers)},
            }

    def start(self, name: str) -> None:
        command = (self.services | self.commands)[name]
        user = _postgres_user() if name == "postgres" else None
        with self.log.open("a") as log:
            self.processes[name] = subprocess.Popen(
                command, env=self.variables, cwd=self.folder, stdout=log, stderr=log, user=user
            )

    def revive(self) -> None:
        """As a restart policy would."""
        for name in self.commands:
            if name not in self.processes or self.processes[name].poll() is not None:
                self.start(name)

    def open_doors(self) -> None:
        from apps.jobs.models import UNFINISHED, Job, Worker

        self.wait_until_ready()
        wait_until(lambda: Worker.objects.count() > self.quick_workers)
        wait_until(lambda: not Job.objects.filter(state__in=UNFINISHED).exists())

    def wait_until_ready(self) -> None:
        wait_until(self._is_ready, seconds=300)

    def _is_ready(self) -> bool:
        time.sleep(0.2)  # Asking costs the server time that it needs to start.
        self.revive()
        try:
            with Client(self.url) as client:
                return bool(client.get("/api/health").is_success)
        except httpx.TransportError:
            return False

    def pids(self) -> dict[str, int]:
        """Of the processes that we started and, in embedded mode, of the workers that they did."""
        pids = {name: process.pid for name, process in self.processes.items() if process.poll() is None}
        if self.mode == "embedded" and "web" in pids:
            workers = [pid for pid, command in children_of(pids["web"]).items() if "spawn_main" in command]
            slow = [pid for pid in workers if _lane_of(pid) == "slow"]
            quick = [pid for pid in workers if _lane_of(pid) == "quick"]
            pids |= dict(zip(["slow"], slow, strict=False)) | {
                f"quick {number + 1}": pid for number, pid in enumerate(quick)
            }
        return pids

    def stop(self) -> None:
        for name, process in reversed(self.processes.items()):
            process.send_signal(signal.SIGQUIT if name == "postgres" else signal.SIGKILL)
            process.wait()


@contextmanager
def deployment(mode: str, *, quick_workers: int = 1, disk: Path | None = None) -> Iterator[Deployment]:
    """With its services running, and Django set up in this process too. `open_doors` starts MusEd itself."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        data = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=disk)))
        school = Deployment(mode, folder, data, quick_workers)
        stack.callback(school.stop)
        if school.services:
            _start_services(school)
        os.environ.update(school.variables)
        from mused.startup import prepare

        prepare()
        try:
            yield school
        except (Exception, KeyboardInterrupt):
            print(school.log.read_text(errors="replace")[-5000:])
            raise


def _start_services(school: Deployment) -> None:
    if user := _postgres_user():
        shutil.chown(school.folder, user)
    options = ["--auth", "trust", "--username", "postgres", "--encoding", "UTF8", "--locale", "C.UTF-8", "--no-sync"]
    initdb = [_postgres("initdb"), "-D", "postgres", *options]
    subprocess.run(initdb, user=user, cwd=school.folder, check=True, capture_output=True)
    for name in school.services:
        school.start(name)
    ask = [_postgres("pg_isready"), "--quiet", "--dbname", school.variables["DATABASE_URL"]]
    wait_until(lambda: subprocess.run(ask, check=False).returncode == 0)


def _postgres(program: str) -> str:
    """Debian keeps the server's programs off the PATH."""
    return max(map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{program}")), default=program)


def _postgres_user() -> str | None:
    """It refuses to run as root."""
    return None if os.geteuid() else "postgres"


def children_of(pid: int) -> dict[int, str]:
    listing = subprocess.run(["ps", "-ww", "--ppid", str(pid), "-o", "pid=,args="], capture_output=True, check=False)
    return {int(line.split()[0]): line for line in listing.stdout.decode().splitlines()}


def _lane_of(pid: int) -> str | None:
    """A worker's priority gives its lane away."""
    from mused.server.workers import NICENESS

    with suppress(ProcessLookupError):
        return {value: lane for lane, value in NICENESS.items()}.get(os.getpriority(os.PRIO_PROCESS, pid) - os.nice(0))
    return None


def cpu_s(pid: int) -> float:
    """With that of its children that have ended."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def peak_memory_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
