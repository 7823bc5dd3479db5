import pytest

from mused_engine.text import decode_text


@pytest.mark.parametrize(("name", "encoding"), [("示例甲", "utf-8"), ("示例甲𠮷", "utf-16"), ("Zoë Núñez", "cp1252")])
def test_the_only_name_that_tells_the_encoding_may_come_last(name, encoding):
    text = "00110001,Test Person\n" * 12_000 + name
    assert decode_text(text.encode(encoding)).endswith(f"Person\n{name}")
