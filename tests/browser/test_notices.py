"""The page can say in Chinese whatever the server can say in English."""

import ast
import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAKERS = {"InputError", "ApiError", "Notice", "error", "warn"}


@pytest.fixture
def browser_path():
    """These tests need no browser."""


def notices_in_source():
    """Each call that makes a notice from a literal code, as (code, call)."""
    for path in (*ROOT.glob("apps/**/*.py"), *ROOT.glob("mused_engine/**/*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name(maker) | ast.Attribute(attr=maker), args=[ast.Constant(code), _, *_]):
                    if maker in MAKERS and re.fullmatch(r"[a-z0-9_]+", code):
                        yield code, node


def params_of(call):
    """The names of a call's parameters, or None where they are not all written out."""
    names = {keyword.arg for keyword in call.keywords}
    match call:
        case ast.Call(func=ast.Name("Notice"), args=[_, _, params]):
            names = {key and key.value for key in params.keys} if isinstance(params, ast.Dict) else {None}
        case ast.Call(func=ast.Attribute()):
            names |= {"line", "bar"}  # The jianpu reader adds the place.
    return None if None in names else names


def chinese():
    files = (ROOT / "frontend/src/i18n/notices").glob("*.zh.json")
    return {code: text for file in files for code, text in json.loads(file.read_bytes()).items()}


def test_every_code_has_a_translation():
    assert {code for code, _ in notices_in_source()} - chinese().keys() == set()


def test_translations_use_only_the_parameters_that_are_sent():
    wanted = {code: set(re.findall(r"{{(\w+)", text)) for code, text in chinese().items()}
    sent = [(code, params_of(call)) for code, call in notices_in_source() if code in wanted]
    assert [code for code, params in sent if params is not None and wanted[code] - params] == []
