"""Users' text as the content of an XML element."""

from html import escape

from mused_engine.text import NOT_IN_XML


def element(tag: str, text: str, attributes: str = "") -> str:
    """`attributes` is markup, and starts with a space."""
    return f"<{tag}{attributes}>{escape(NOT_IN_XML.sub('', text), quote=False)}</{tag}>"


def direction(content: str, *, placement: str = "above", after: str = "") -> str:
    return f'<direction placement="{placement}"><direction-type>{content}</direction-type>{after}</direction>'
