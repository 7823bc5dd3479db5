"""Every operation in the OpenAPI document, called in this process by each of the demo's three people."""

import copy
import gc
import json
import re
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from rest_framework.test import APIClient

from apps.accounts.models import User
from benchmarks import ROOT
from benchmarks.timings import Cost, address
from benchmarks.timings.calls import Call, calls
from benchmarks.timings.clients import client_of
from benchmarks.timings.school import Things
from mused.demo.folder import LOGINS

RUNS = 2
ENOUGH_MS = 1000
"""A route is not called again once it has used this much."""
TABLES = ("classes", "cohorts", "studies", "survey-rounds", "tracks")


def operations() -> Iterator[tuple[str, str]]:
    for path, methods in json.loads((ROOT / "frontend/openapi.json").read_bytes())["paths"].items():
        yield from ((method.upper(), path.removeprefix("/api/")) for method in methods)


def measure(things: Things, scale: int, only: str) -> dict[str, dict[str, Cost]]:
    """For each route, what it costs for each role that it serves. A route that serves nobody is an error."""
    table = {
        (method, rule.split()[-1]): call for rule, call in calls(things, scale).items() for method in rule.split()[:-1]
    }
    clients = {user.role: client_of(user) for user in User.objects.filter(username__in=LOGINS.values())}
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume")  # They are made for an ASGI server.
    gc.freeze()  # as the server does
    costs, refused = {}, []
    for method, path in operations():
        if re.search(only, name := f"{method} {path}"):
            call = table.get((method, path), Call())
            tried = {role: _cost(client, method, path, call, things) for role, client in clients.items()}
            costs[name] = {role: cost for role, cost in tried.items() if isinstance(cost, Cost)}
            refused += [] if costs[name] else [f"{name}: {tried}"]
    if refused:
        raise LookupError("\n".join(["These routes need an entry in calls.py:", *refused]))
    return costs


def _cost(client: APIClient, method: str, path: str, call: Call, things: Things) -> Cost | str:
    """The least of the runs, or the refusal."""
    suffix = "xlsx" if path.startswith(TABLES) else "musicxml"
    url = f"/api/{address(path, things | {'file': suffix} | dict(call.ids))}?{call.query}"
    times_ms: list[float] = []
    while len(times_ms) < RUNS and sum(times_ms) < ENOUGH_MS:
        own = client_of(None)
        own.cookies = copy.deepcopy(client.cookies)  # A call may log out.
        with transaction.atomic():
            call.before()
            with connection.execute_wrapper(queries := _Counter()):
                start_s = time.process_time()
                response = getattr(own, method.lower())(url, **({} if method == "GET" else _payload(call)))
                content = b"".join(response) if response.streaming else response.content
                times_ms.append(1000 * (time.process_time() - start_s))
            transaction.set_rollback(True)
        if response.status_code >= 300:
            return f"{response.status_code} {content[:200].decode(errors='replace')}"
    return Cost(min(times_ms), queries.count, len(content) / 1000)


class _Counter:
    count = 0

    def __call__(self, execute: Callable[..., object], *query: object) -> object:
        self.count += 1
        return execute(*query)


def _payload(call: Call) -> dict[str, Any]:
    if isinstance(call.body, bytes):
        return {"data": call.body, "content_type": "application/octet-stream"}
    if call.file:
        field, name, content = call.file
        return {"data": {**(call.body or {}), field: SimpleUploadedFile(name, content)}, "format": "multipart"}
    return {"data": call.body or {}, "format": "json"}
