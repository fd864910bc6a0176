"""Reads the manual's pages: their code blocks, links and headings."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]
MANUAL = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


@dataclass(frozen=True)
class Snippet:
    page: Path
    line: int
    language: str
    code: str
    note: str  # The HTML comment just above the block, which readers do not see.

    @property
    def runs(self) -> bool:
        return not self.note.startswith("not run: ")

    def __str__(self) -> str:
        return f"{self.page.name}:{self.line}"


def _tokens(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def snippets(page: Path) -> list[Snippet]:
    """Every fenced block but those of `text`, which hold output or grammar."""
    tokens = _tokens(page)
    found = []
    for above, token in zip(tokens, tokens[1:]):
        if token.type == "fence" and token.info != "text" and token.map:
            comment = re.fullmatch(r"<!-- (.*) -->\n", above.content)
            note = comment[1] if comment else ""
            found.append(Snippet(page, token.map[0] + 1, token.info, token.content, note))
    return found


def links(page: Path) -> list[str]:
    return [
        str(target)
        for token in _tokens(page)
        for child in token.children or []
        if (target := child.attrGet("href") or child.attrGet("src"))
    ]


def anchors(page: Path) -> set[str]:
    """The headings, as GitHub spells them in a link."""
    tokens = _tokens(page)
    return {
        re.sub(r"[^\w\- ]", "", text.content.lower()).replace(" ", "-")
        for opening, text in zip(tokens, tokens[1:])
        if opening.type == "heading_open"
    }
