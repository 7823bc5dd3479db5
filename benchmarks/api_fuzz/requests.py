"""Requests, and how an accepted one is spoiled one value at a time."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any
from urllib.parse import quote, urlencode

PEOPLE = ("teacher", "student", "administrator", "stranger")
JSON, FORM = "application/json", "multipart/form-data"

# The likeliest to do harm come first, since a small run sends only those.
NUMBERS = [10**30, "nan", 2**31, 0, -1, 1e308, 1e-320, 2**15, 2**63 - 1, 2**63, 10**400, "inf", math.nan, "²", True]
TEXTS = ["a\0b", "𝄞" * 3000, "\x0b\uffff\n=%s{0}\"'[/", "\ud800", "㍿" * 60, "", "²", "x" * 150]
DATES = ["0001-01-01", "9999-12-31", "1980-01-01", "2999-12-31"]
MOMENTS = [f"{day}T{time}" for day in DATES for time in ("00:00+23:59", "23:59")]
FILES = [b"", b"\0" * 64, b"PK\3\4", b"RIFF\xff\xff\xff\xffWAVE", "学号,姓名,pre\n1\0,\0,1e999".encode()]
SHAPES: list[Any] = [None, [[]], {"\0": {}}]
CHARSETS = ["hex", "utf-16", "idna", "\0"]


@dataclass(frozen=True)
class Request:
    person: str = "teacher"
    path: dict[str, Any] = field(default_factory=dict)
    query: dict[str, Any] = field(default_factory=dict)
    body: Any = None
    media_type: str | None = JSON
    charset: str = ""

    def url(self, template: str) -> str:
        path = template.format(**{name: quote(_bytes(value), safe="") for name, value in self.path.items()})
        return f"{path}?{urlencode([(name, _bytes(value)) for name, value in _pairs(self.query)])}"

    def content(self) -> tuple[str, bytes]:
        """Its type and its bytes. No client library would write the worst of them."""
        media_type = f"{self.media_type}; charset={self.charset}" if self.charset else str(self.media_type)
        if self.media_type == FORM and isinstance(self.body, dict):
            parts = b"".join(_part(name, value) for name, value in _pairs(self.body))
            return f"{media_type}; boundary=BOUNDARY", parts + b"--BOUNDARY--\r\n"
        if self.body is None or isinstance(self.body, bytes):
            return media_type, self.body or b""
        return media_type, json.dumps(self.body, default=str).encode()


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)


def _pairs(fields: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    return ((name, one) for name, value in fields.items() for one in (value if isinstance(value, list) else [value]))


def _bytes(value: Any) -> bytes:
    return str(value).encode(errors="surrogatepass")


def _part(name: str, value: Any) -> bytes:
    head = b'--BOUNDARY\r\nContent-Disposition: form-data; name="%b"' % _bytes(name)
    if isinstance(value, File):
        return b"%b; filename*=utf-8''%b\r\n\r\n%b\r\n" % (head, quote(_bytes(value.name)).encode(), value.data)
    return b"%b\r\n\r\n%b\r\n" % (head, _bytes(value))


def overlaid(accepted: Request, generated: Request, random: Random) -> Request:
    """With some of the generated fields, since a wholly random request seldom gets past the rules between fields."""

    def mixed(kept: Any, new: Any) -> Any:
        if not (isinstance(kept, dict) and isinstance(new, dict)):
            return new
        return kept | {name: new[name] for name in random.sample(list(new), min(len(new), random.randint(1, 3)))}

    return replace(accepted, query=mixed(accepted.query, generated.query), body=mixed(accepted.body, generated.body))


def with_every_field(document: dict[str, Any], path: str, method: str) -> Request:
    """Each value has the type that the OpenAPI document gives it, and no more sense than that."""

    def example(schema: dict[str, Any]) -> Any:
        if "$ref" in schema:
            return example(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        if choices := schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf"):
            return example(next(choice for choice in choices if choice.get("type") != "null"))
        if "properties" in schema:
            return {name: example(inner) for name, inner in schema["properties"].items()}
        kind = schema.get("type", "string")
        kind = kind if isinstance(kind, str) else kind[0]
        if kind == "array":
            return [example(schema.get("items") or {})]
        return schema.get("enum", [{"string": "a", "boolean": True, "object": {}}.get(kind, 1)])[0]

    operation = document["paths"][path][method]
    query = {each["name"]: example(each["schema"]) for each in operation.get("parameters", ()) if each["in"] == "query"}
    bodies = [example(each["schema"]) for each in operation.get("requestBody", {}).get("content", {}).values()]
    return Request(query=query, body=next(iter(bodies), None))


def edge_cases(accepted: Sequence[Request], full: Request, random: Random, most: int) -> Iterator[Request]:
    """Each field of an accepted request, and each that only `full` has, with edges of its type."""
    for charset in CHARSETS[:most] if accepted[0].body else ():
        yield replace(accepted[0], charset=charset)
    for where in ("path", "query", "body"):
        if not isinstance(own := getattr(accepted[0], where), dict):
            continue
        for name, value in (own | (getattr(full, where) or {}) | own).items():
            for edge in _edges(name, value, most):
                base = random.choice(accepted)
                yield replace(base, **{where: getattr(base, where) | {name: edge}})


def _edges(name: str, value: Any, most: int) -> Iterator[Any]:
    if isinstance(value, dict):
        yield from (value | {inner: edge} for inner in value for edge in _edges(inner, value[inner], most))
    elif isinstance(value, list):
        yield from ([*value[:-1], edge] for edge in _edges(name, value[-1] if value else 1, most))
    yield from [*_of_its_type(name, value), *SHAPES][:most]


def _of_its_type(name: str, value: Any) -> Sequence[Any]:
    if isinstance(value, list):
        return [[], value * 2]
    if isinstance(value, File):
        renamed = [File(text + value.name, value.data) for text in TEXTS]
        damaged = [File(value.name, data) for data in (value.data[: len(value.data) // 2], *FILES)]
        return [*renamed[:2], *damaged, *renamed[2:]]
    if name.endswith(("_at", "_on")):
        return MOMENTS if name.endswith("_at") else DATES
    if isinstance(value, str):
        return [*TEXTS, f"{value}\0"]
    return () if isinstance(value, bool | dict) else NUMBERS
