"""The demo school as the fuzzer needs it: one of everything, its ids, and a way in that leaves no trace."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import product
from random import Random
from typing import Any
from unittest.mock import patch

import httpx
from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.cache import cache
from django.core.signals import request_finished, request_started
from django.db import IntegrityError, close_old_connections, connection, transaction
from django.test import Client
from django.utils.module_loading import autodiscover_modules

from apps.accounts.models import User
from apps.jobs.models import Job, State
from apps.jobs.running import run_job
from benchmarks.api_fuzz import samples, things
from benchmarks.api_fuzz.requests import PEOPLE, Request
from mused.asgi import application
from mused.data_folder import DEMO_PASSWORD_FILE
from mused.demo.building import build
from mused.demo.folder import LOGINS

CSRF_TOKEN = "a" * 32
MOST_PATHS = 30
QUICK_HASHER = "django.contrib.auth.hashers.MD5PasswordHasher"


class School:
    def __init__(self) -> None:
        settings.PASSWORD_HASHERS = [QUICK_HASHER, *settings.PASSWORD_HASHERS]
        for signal in (request_started, request_finished):  # It would close the connection inside our transaction.
            signal.disconnect(close_old_connections)
        autodiscover_modules("handlers")
        if not User.objects.exists():
            (settings.DATA_DIR / DEMO_PASSWORD_FILE).write_text(things.PASSWORD)
            build()
            things.add_what_the_demo_lacks()
        self._sessions = dict.fromkeys(PEOPLE, "")
        for user in User.objects.filter(username__in=LOGINS.values()):
            client = Client()
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
            self._sessions[user.role] = client.cookies["sessionid"].value
        self._ids, self._samples = things.ids(), samples.samples()

    def samples(self, label: str) -> list[Request]:
        return self._samples.get(label.replace(" /api/", " "), [])

    def paths(self, operation: Any) -> list[dict[str, Any]]:
        """Real values for its path parameters. Each is known by the word before it."""
        words = operation.path.split("/")
        choices = {
            each.name: each.definition["schema"].get("enum")
            or self._ids.get(words[words.index(f"{{{each.name}}}") - 1])
            or [1]
            for each in operation.path_parameters
        }
        return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())][:MOST_PATHS]

    def with_real_ids(self, request: Request, random: Random) -> Request:
        def real(name: str, value: Any) -> Any:
            if isinstance(value, dict):
                return {inner: real(inner, each) for inner, each in value.items()}
            if isinstance(value, list):
                return [real(name, each) for each in value]
            known = self._ids.get(things.ID_FIELDS.get(name, ""))
            return random.choice(known) if known and value is not None else value

        return replace(request, query=real("", request.query), body=real("", request.body))

    def send(self, label: str, request: Request) -> httpx.Response:
        method, template = label.split()
        media_type, content = request.content()
        cookie = f"csrftoken={CSRF_TOKEN}; sessionid={self._sessions[request.person]}"
        headers = {"Content-Type": media_type, "Cookie": cookie, "X-CSRFToken": CSRF_TOKEN}

        async def exchange() -> httpx.Response:
            transport = httpx.ASGITransport(application, raise_app_exceptions=False)
            async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
                return await client.request(method, request.url(template), headers=headers, content=content)

        cache.clear()  # the throttles' counts
        return async_to_sync(exchange)()  # which runs the view in this thread, and so in its transaction

    @contextmanager
    def undone(self) -> Iterator[None]:
        with transaction.atomic():
            yield
            if connection.vendor == "postgresql" and not connection.needs_rollback:
                try:
                    connection.check_constraints()
                except IntegrityError:
                    logging.exception("The commit would have failed.")
            transaction.set_rollback(True)

    def queued_jobs(self) -> list[Job]:
        """One of each kind."""
        queued = [] if connection.needs_rollback else Job.objects.filter(state=State.QUEUED)
        return list({job.kind: job for job in queued}.values())

    def run(self, job: Job) -> str:
        with patch("apps.jobs.running.PULSE", timedelta(days=1)):  # Its thread would wait for our transaction.
            run_job(job.pk, worker="fuzz")
        job.refresh_from_db()
        return "crashed" if job.error and job.error["code"] == "job_crashed" else job.state
