import gzip
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.score import melody_list
from mused_engine.score.melody_list import is_melody_list, read_melody_list

JASMINE = '{"id": "a", "title": "茉莉花", "notes": [[0, 500, 64], [500, 250, 67.5]]}'
TEXT = f'{JASMINE}\n{{"id": 7, "notes": [[0, 1000, 60]]}}\n'


def refusal(data):
    with pytest.raises(InputError) as caught:
        read_melody_list(data)
    return caught.value.notice


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("gbk"),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "\n\ufeff").encode(),
        gzip.compress(TEXT.encode(), mtime=0),
    ],
    ids=["plain", "bom", "utf-16", "gbk", "blank lines", "cr", "joined", "gzip"],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    first, second = read_melody_list(data)
    assert (first.id, first.title, second.id, second.title) == ("a", "茉莉花", "7", "")
    assert first.melody.notes.tolist() == [(0, 0.5, 64), (0.5, 0.25, 67.5)]


def test_a_chinese_title_far_down_a_list_is_read():
    padding = json.dumps({"id": "long", "notes": [[time, 1, 60] for time in range(30_000)]})
    assert read_melody_list(f"{padding}\n{JASMINE}".encode("gbk"))[1].title == "茉莉花"


def test_unsorted_and_overlapping_notes_become_one_line():
    [entry] = read_melody_list(b'{"id": 1, "notes": [[500, 500, 62], [0, 900, 55], [0, 900, 60], [250, 0, 70]]}')
    assert entry.melody.notes.tolist() == [(0, 0.5, 60), (0.5, 0.5, 62)]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('{"id": "b", "notes": [[0, 1, 60]', "melody_list_bad_line"),
        ('{"notes": [[0, 1, 60]]}', "melody_list_bad_line"),
        ('{"id": " ", "notes": [[0, 1, 60]]}', "melody_list_bad_line"),
        ('{"id": "b", "notes": [[0, 1, NaN]]}', "melody_list_bad_line"),
        ('{"id": "b", "other": ' + "[" * 100_000, "melody_list_bad_line"),
        ('{"id": "b", "notes": [[0, 1, "nan"]]}', "melody_list_bad_note"),
        ('{"id": "b", "notes": [[0, 1, 440]]}', "melody_list_bad_note"),
        ('{"id": "b", "notes": [[1e30, 1, 60]]}', "melody_list_bad_note"),
        ('{"id": "b", "notes": [[0, 60]]}', "melody_list_bad_note"),
        ('{"id": "b", "notes": []}', "melody_list_no_notes"),
    ],
    ids=lambda value: value[:40],
)
def test_an_error_names_its_line(line, code):
    notice = refusal(f"{JASMINE}\n\n{line}".encode())
    assert (notice.code, notice.params["line"]) == (code, 3)


def test_empty_damaged_and_oversized_lists_are_refused(monkeypatch):
    monkeypatch.setattr(melody_list, "MAX_LIST_BYTES", 2**20)
    assert refusal(b"\n").code == "melody_list_empty"
    assert refusal(gzip.compress(TEXT.encode())[:-12]).code == "melody_list_damaged"
    assert refusal(gzip.compress(bytes(2**21))).params == {"limit_mb": 1}
    assert refusal(b"\n" * 2**19).code == "melody_list_too_long"


def test_lists_are_known_by_name():
    assert [is_melody_list(name) for name in ("a.jsonl", "A.JSONL.GZ", "a.gz", "a.mid")] == [True, True, False, False]


@given(st.lists(st.tuples(st.integers(0, 5000), st.integers(1, 5000), st.integers(0, 127)), min_size=1))
def test_any_notes_give_one_note_at_a_time(notes):
    found = read_melody_list(json.dumps({"id": 1, "notes": notes}).encode())[0].melody.notes
    assert len(found) == len({onset for onset, _, _ in notes})
    assert (found["duration_s"][:-1] <= np.diff(found["onset_s"]) + 1e-5).all()


def test_stray_bytes_in_a_title_are_not_taken_for_a_byte_order_mark():
    [tune] = read_melody_list(JASMINE.encode().replace("茉莉花".encode(), b"\xff\xfeab"))
    assert tune.title.endswith("ab")
