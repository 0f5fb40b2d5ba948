"""Finds the blocks, links and anchors of the manual's pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from .markers import Fault, Marker, read_marker

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
MARKER = re.compile(r"<!-- (example|all examples) (.*?)-->\s*", re.DOTALL)


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    language: str
    text: str
    marker: Marker

    def __str__(self) -> str:
        return f"{self.page}:{self.line}"


def _tokens(page: Path) -> list[Token]:
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def blocks_of(page: Path) -> list[Block]:
    """An indented block counts too. It has no language, so it is refused later."""
    blocks = []
    for_all = Marker()
    pending = None
    for token in _tokens(page):
        line = token.map[0] + 1 if token.map else 0
        if token.type in ("fence", "code_block"):
            blocks.append(Block(page, line, token.info.strip(), token.content, pending or for_all))
            pending = None
        elif pending:
            raise Fault(f"{page}:{line}: no block follows the marker above")
        elif token.type == "html_block" and token.content.lstrip().startswith("<!--"):
            found = MARKER.fullmatch(token.content.lstrip())
            if not found:
                raise Fault(f"{page}:{line}: this comment is no marker")
            if found[1] == "example":
                pending = read_marker(found[2])
            else:
                for_all = read_marker(found[2])
    return blocks


def links_of(page: Path, in_tables_only: bool = False) -> Iterator[str]:
    tokens = _tokens(page)
    for before, token in pairwise(tokens):
        if before.type == "td_open" or not in_tables_only:
            for child in token.children or []:
                if child.type in ("link_open", "image"):
                    yield str(child.attrs.get("href") or child.attrs["src"])


def anchors_of(page: Path) -> set[str]:
    """The anchors that GitHub gives to the headings."""
    tokens = _tokens(page)
    counts: Counter[str] = Counter()
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            title = "".join(child.content for child in token.children or [])
            counts[re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")] += 1
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}
