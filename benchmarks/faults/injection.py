"""The faults. Each is done only to a process, or a disk, that belongs to the benchmark."""

import os
import signal
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from benchmarks.deployment import Deployment
from benchmarks.pupils import Person
from tests.live_server import wait_until

OUTAGE_S = 3
AIMING_S = 5
"""How long a kill waits for a file to appear."""


class Faults:
    def __init__(self, school: Deployment, administrator: Person, *, fills_disk: bool) -> None:
        self.school, self.administrator = school, administrator
        self.done: Counter[str] = Counter()
        self.round: list[Callable[[], str]] = [self.kill_worker, self.kill_web, self.fill_quota]
        if school.mode == "server":
            self.round += [self.restart_redis, self.crash_postgres, self.kill_sweeper]
        if fills_disk:
            self.round.append(self.fill_disk)

    def inject(self, fault: Callable[[], str]) -> None:
        """Then wait until the school is on its feet, so that the next fault finds something to break."""
        self.done[fault()] += 1
        self.school.wait_until_ready()

    def kill_worker(self) -> str:
        pid = wait_until(lambda: self.school.pids().get("quick 1"))
        moment = self._aim_at_new_file(lambda name: "playable" in name)
        if "quick 1" in self.school.processes:
            self._end("quick 1", signal.SIGKILL)
        else:
            os.kill(pid, signal.SIGKILL)  # The web process started it, and starts the next.
        return f"kill -9 of the quick worker{moment}"

    def kill_web(self) -> str:
        moment = self._aim_at_new_file(lambda name: "playable" not in name)
        self._end("web", signal.SIGKILL)
        return f"kill -9 of the web process{moment}"

    def kill_sweeper(self) -> str:
        self._end("sweeper", signal.SIGKILL)
        return "kill -9 of the sweeper"

    def restart_redis(self) -> str:
        self._restart("redis", signal.SIGKILL)
        return "restart of Redis, which forgets its queue"

    def crash_postgres(self) -> str:
        self._restart("postgres", signal.SIGQUIT)  # Its immediate shutdown: it must recover from its log.
        return "crash and restart of PostgreSQL"

    def fill_quota(self) -> str:
        self.administrator.ask("PUT", "school", json={"student_quota_bytes": 1})
        time.sleep(OUTAGE_S)
        self.administrator.ask("PUT", "school", json={"student_quota_bytes": None})
        return "full quota"

    def fill_disk(self) -> str:
        filler, until_s = self.school.data / "filler", time.monotonic() + OUTAGE_S
        with filler.open("wb", buffering=0) as file:
            while time.monotonic() < until_s:  # Again and again, to take whatever room is freed.
                with suppress(OSError):
                    while file.write(bytes(2**20)):
                        pass
                time.sleep(0.05)
        filler.unlink()
        return "full disk"

    def _end(self, name: str, how: signal.Signals) -> None:
        self.school.processes[name].send_signal(how)
        self.school.processes[name].wait()

    def _restart(self, name: str, how: signal.Signals) -> None:
        self._end(name, how)
        time.sleep(OUTAGE_S)
        self.school.start(name)

    def _aim_at_new_file(self, is_wanted: Callable[[str], bool]) -> str:
        """The worst moment is between a file's first byte and its row's commit, which chance would seldom hit."""
        folder, until_s = self.school.data / "files" / "recordings", time.monotonic() + AIMING_S
        known = {path.name for path in folder.iterdir()}
        while time.monotonic() < until_s:
            if any(is_wanted(name) for name in set(os.listdir(folder)) - known):  # noqa: PTH208 (many times quicker)
                return ", as a file was being stored"
            time.sleep(0.001)
        return ""
