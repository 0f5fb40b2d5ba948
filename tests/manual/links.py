"""Tells which relative links of a page lead nowhere."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from .pages import anchors_of, links_of


def broken_links(page: Path) -> list[str]:
    return [link for link in links_of(page) if not _resolves(page, link)]


def _resolves(page: Path, link: str) -> bool:
    parts = urlsplit(link)
    if parts.scheme:
        return True
    target = page.parent / unquote(parts.path) if parts.path else page
    if not parts.fragment:
        return target.exists()
    return target.is_file() and unquote(parts.fragment) in anchors_of(target)
