import pytest

from mused_engine.text import decode_text


@pytest.mark.parametrize(
    ("name", "encoding"), [("示例甲", "gbk"), ("示例甲", "utf-8"), ("示例甲𠮷", "utf-16"), ("Zoë Núñez", "cp1252")]
)
def test_the_only_name_that_tells_the_encoding_may_come_last(name, encoding):
    text = "00110001,Test Person\n" * 12_000 + name
    assert decode_text(text.encode(encoding)).endswith(f"Person\n{name}")


def test_a_gbk_table_may_repeat_two_short_words():
    text = "group,pre,post\n" + "对照,60,70\n古典,61,75\n" * 10
    assert decode_text(text.encode("gbk")) == text


def test_a_stray_byte_order_mark_does_not_make_a_file_utf_16():
    assert decode_text(b"id,name\n1,\xff\xfe\n").startswith("id,name")
