"""Schemathesis and edge values against every API operation: `python -m benchmarks.api_fuzz`.

The ASGI application runs in this process and holds the demo school, on SQLite or in the empty database that
DATABASE_URL names. Each request is undone, after the jobs that it queued have run, so the ids that it sends stay real.
A fault is a 5xx, an answer that departs from the OpenAPI document, or a job that crashes.
"""

import argparse
import logging
import os
import re
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import httpx
import hypothesis
import schemathesis
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from benchmarks.api_fuzz.requests import PEOPLE, Request, edge_cases, overlaid, with_every_field

if TYPE_CHECKING:
    from benchmarks.api_fuzz.school import School

CHECKS: list[Any] = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
JOBS_PER_EXAMPLE = {"quick": 10, "slow": 2}
"""For each operation. Analyses take a hundred times as long as requests, so not all that are queued can be run."""
NEVER_RUN = ("add_encoder", "add_collection")
"""One would ask the model hub for made-up names, and the other takes minutes and no input."""


class Fuzzer(logging.Handler):
    """As a log handler, it learns where each exception was raised."""

    def __init__(self, school: "School", operations: list[Any], *, examples: int, seed: int) -> None:
        super().__init__(logging.ERROR)
        self.school, self.examples, self.seed = school, examples, seed
        self.statuses, self.jobs = Counter[int](), Counter[str]()
        self.faults: set[tuple[str, str]] = set()
        self._reads = [operation for operation in operations if operation.method == "get"]
        self._found: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (error := record.exc_info[1]):
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "site-pack" not in frame.filename]
            place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else "a library"
            self._found.append(f"{type(error).__name__} in {place}: {error!s:.60}")

    def fuzz(self, operation: Any) -> bool:
        """Whether any request was accepted."""
        random, paths, reached = Random(f"{self.seed} {operation.label}"), self.school.paths(operation), False
        self._operation, self._random = operation, random
        valid, invalid = (self._generated(mode) for mode in schemathesis.GenerationMode)
        samples = self.school.samples(operation.label) or [self.school.with_real_ids(valid[0], random)]
        full = with_every_field(operation.schema.raw_schema, operation.path, operation.method)
        for sample in samples:
            self._jobs_left = dict.fromkeys(JOBS_PER_EXAMPLE, 1)
            accepted = list(self._accepted(sample))
            reached |= bool(accepted)
            accepted = accepted or [replace(sample, path=paths[0])]
            self._jobs_left = {lane: self.examples * count for lane, count in JOBS_PER_EXAMPLE.items()}
            for request in edge_cases(accepted, full if sample is samples[0] else Request(), random, 2 * self.examples):
                self._send(request)
            self._jobs_left = dict.fromkeys(JOBS_PER_EXAMPLE, self.examples)
            for case in (*valid, *invalid) if sample is samples[0] else ():
                whole = replace(self.school.with_real_ids(case, random), path=random.choice(accepted).path)
                reached |= self._send(replace(whole, person=random.choice(PEOPLE))).is_success
                reached |= self._send(overlaid(random.choice(accepted), whole, random)).is_success
        return reached

    def _accepted(self, sample: Request) -> Iterator[Request]:
        """Everybody tries the sample on the things that its path can name."""
        paths = self.school.paths(self._operation)
        for person in PEOPLE:
            wanted = self.examples
            for path in self._random.sample(paths, len(paths)):
                response = self._send(request := replace(sample, person=person, path=path))
                if response.is_success:
                    wanted -= 1
                    yield request
                if not wanted or response.status_code in (401, 403):
                    break

    def _generated(self, mode: schemathesis.GenerationMode) -> list[Request]:
        """The simplest comes first."""
        cases, operation = [], self._operation
        if not (operation.body or operation.query):
            return [Request()]

        @hypothesis.seed(self.seed)
        @hypothesis.settings(
            max_examples=self.examples, database=None, suppress_health_check=list(hypothesis.HealthCheck)
        )
        @hypothesis.given(operation.as_strategy(mode, path_parameters=self.school.paths(operation)[0]))
        def collect(case: Any) -> None:
            body = case.body if case.media_type else None
            cases.append(Request(query=dict(case.query or {}), body=body, media_type=case.media_type))

        collect()
        return cases

    def _send(self, request: Request) -> httpx.Response:
        """What an accepted change has stored must also get through its jobs, and be read again."""
        with self.school.undone():
            response = self._exchange(self._operation, request)
            if response.is_success and self._operation.method != "get":
                self._run_jobs()
                about = self._operation.path.split("/")[:4]
                related = [each for each in self._reads if each.path.split("/")[: len(about)] == about]
                for read in self._random.sample(related, min(1, len(related))):
                    path = self._random.choice(self.school.paths(read)) | request.path
                    self._exchange(read, Request(request.person, path))
        while self._found:
            if (fault := (self._operation.label, self._found.pop())) not in self.faults:
                self.faults.add(fault)
                print(*fault, f"    {request!a:.500}", sep="\n", flush=True)
        return response

    def _run_jobs(self) -> None:
        for job in self.school.queued_jobs():
            if job.kind not in NEVER_RUN and self._jobs_left[job.lane]:
                self._jobs_left[job.lane] -= 1
                self.jobs[self.school.run(job)] += 1

    def _exchange(self, operation: Any, request: Request) -> httpx.Response:
        response = self.school.send(operation.label, request)
        self.statuses[response.status_code // 100] += 1
        if response.is_server_error and operation.path != "/api/health":  # It has no workers here.
            self._found = self._found or [f"{response.status_code} from {operation.label}"]
            return response
        try:
            operation.Case(path_parameters=request.path).validate_response(response, checks=CHECKS)
        except FailureGroup as failures:
            self._found += [f"{operation.label}: {' '.join(str(each).split()):.200}" for each in failures.exceptions]
        return response


def main(folder: Path, *, only: str, examples: int, seed: int) -> None:
    os.environ.update(MUSED_DATA=str(folder), DJANGO_SETTINGS_MODULE="mused.settings", HF_HUB_OFFLINE="1")
    from mused.startup import prepare

    prepare()
    from benchmarks.api_fuzz.school import School

    school = School()
    config = schemathesis.Config.from_dict({"generation": {"allow-extra-parameters": False}})
    schema = schemathesis.openapi.from_dict(school.send("GET /api/schema", Request()).json(), config=config)
    operations = [found.ok() for found in schema.get_all_operations()]  # type: ignore[union-attr]
    fuzzer = Fuzzer(school, operations, examples=examples, seed=seed)
    logging.root.handlers, sys.excepthook = [fuzzer], sys.__excepthook__
    chosen = [operation for operation in operations if re.search(only, operation.label)]
    unreached = [operation.label for operation in chosen if not fuzzer.fuzz(operation)]
    print(f"{len(chosen) - len(unreached)} of {len(chosen)} operations answered 2xx. The others: {unreached}")
    print(f"{fuzzer.statuses.total()} requests:", *(f"{n} {group}xx" for group, n in sorted(fuzzer.statuses.items())))
    print(f"{fuzzer.jobs.total()} jobs: {dict(fuzzer.jobs)}\n{len(fuzzer.faults)} faults")
    sys.exit(bool(fuzzer.faults))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--examples", type=int, default=10, help="the size: valid cases an operation; 9 or more sends every edge"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a regular expression, such as 'POST /api/takes'")
    parser.add_argument("--folder", type=Path, help="keeps the school for the next run")
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        main(options.pop("folder") or Path(scratch), **options)
