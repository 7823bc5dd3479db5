"""The page can say in Chinese whatever the server can say in English."""

import ast
import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAKERS = {"InputError", "ApiError", "Notice", "fault"}
# The readers' `error` and `warn` methods, by their folder, with the parameters that they add.
PLACES = {"jianpu": {"line", "bar", "offset"}, "abc": {"line"}}


@pytest.fixture
def browser_path():
    """These tests need no browser."""


def calls_that_make_notices():
    """As (path, call). The command line's own notices never reach a page."""
    for path in (*ROOT.glob("apps/**/*.py"), *ROOT.glob("mused_engine/**/*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name(maker) | ast.Attribute(attr=maker)) if maker in MAKERS:
                    yield path, node
                case ast.Call(func=ast.Attribute(attr="error" | "warn")) if path.parent.name in PLACES:
                    yield path, node


def notices_in_source():
    """Each notice that is made from a literal code, as (code, the names of its parameters)."""
    for path, call in calls_that_make_notices():
        match call.args:
            case [ast.Constant(code), *_]:
                place = PLACES[path.parent.name] if isinstance(call.func, ast.Attribute) else set()
                yield code, params_of(call) | place


def params_of(call):
    """The names of a call's parameters, with None for those that are not written out."""
    match call:
        case ast.Call(func=ast.Name("Notice"), args=[_, _, params]):
            return {key and key.value for key in params.keys} if isinstance(params, ast.Dict) else {None}
    return {keyword.arg for keyword in call.keywords}


def chinese():
    files = (ROOT / "frontend/src/i18n/notices").glob("*.zh.json")
    return {code: text for file in files for code, text in json.loads(file.read_bytes()).items()}


def test_every_code_has_a_translation():
    assert {code for code, _ in notices_in_source()} - chinese().keys() == set()


def test_translations_use_only_the_parameters_that_are_sent():
    wanted = {code: set(re.findall(r"{{(\w+)", text)) for code, text in chinese().items()}
    sent = [(code, params) for code, params in notices_in_source() if code in wanted and None not in params]
    assert [code for code, params in sent if wanted[code] - params] == []


def test_a_code_is_written_out_unless_it_is_only_passed_on():
    """One that is computed, or given by keyword, would escape the tests above."""

    def is_seen(call):
        return call.args and (
            isinstance(call.args[0], ast.Constant) or re.search(r"\bcode\b", ast.unparse(call.args[0]))
        )

    assert [f"{path.name}:{call.lineno}" for path, call in calls_that_make_notices() if not is_seen(call)] == []
