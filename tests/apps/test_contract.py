"""What must stay in step with the code."""

import json

from django.core.management import call_command

from tests.live_server import ROOT


def test_frontend_is_generated_from_todays_api(stranger, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")
    committed = json.loads((ROOT / "frontend" / "openapi.json").read_text(encoding="utf-8"))
    assert stranger.get("/api/schema").json() == committed, "see docs/architecture.md for how to generate it again"


def test_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")


def test_the_document_allows_the_blank_that_a_choice_may_hold(student):
    committed = json.loads((ROOT / "frontend" / "openapi.json").read_text(encoding="utf-8"))
    language = student.get("/api/session").json()["user"]["language"]
    assert language == ""
    assert language in committed["components"]["schemas"]["User"]["properties"]["language"]["enum"]
