"""Telegram's HTML, read as strictly as Telegram reads it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

STYLES = {"b": "bold", "i": "italic", "u": "underline", "code": "cyan", "pre": "cyan", "a": "underline blue"}
_CONTROL = dict.fromkeys({*range(32), 0x7F, *range(0x80, 0xA0), 0xFFFE, 0xFFFF} - {9, 10}, " ")


def spans(html: str) -> Iterator[tuple[str, str, str | None]]:
    """Each run of text, with its style and the address that it links to. Control characters never get through."""
    try:
        yield from _spans(fromstring(f"<m>{html.translate(_CONTROL)}</m>"), "")
    except ParseError as error:
        raise ValueError(f"can't parse entities: {error}") from None


def visible(html: str) -> str:
    return "".join(text for text, _, _ in spans(html))


def _spans(element: Element, style: str) -> Iterator[tuple[str, str, str | None]]:
    yield element.text or "", style, element.get("href")
    for child in element:
        if child.tag not in STYLES:
            raise ValueError(f"can't parse entities: unknown tag {child.tag}")
        yield from _spans(child, f"{style} {STYLES[child.tag]}".strip())
        yield child.tail or "", style, None
