"""Users' text as the content of an XML element."""

import re
from html import escape

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, text: str, attributes: str = "") -> str:
    """`attributes` is markup, and starts with a space."""
    return f"<{tag}{attributes}>{escape(_NOT_XML.sub('', text), quote=False)}</{tag}>"


def direction(content: str, *, placement: str = "above", after: str = "") -> str:
    return f'<direction placement="{placement}"><direction-type>{content}</direction-type>{after}</direction>'
