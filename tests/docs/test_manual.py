import re
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from pages import MANUAL, ROOT, anchors, links, snippets
from reader import Reader

SNIPPETS = [snippet for page in MANUAL for snippet in snippets(page)]


@pytest.fixture(scope="module")
def reader_of(tmp_path_factory):
    """One reader a page, so a snippet finds what those above it left."""
    readers = {}

    def get(page):
        if page not in readers:
            readers[page] = Reader(tmp_path_factory.mktemp(page.stem))
        return readers[page]

    yield get
    for reader in readers.values():
        reader.close()


@pytest.mark.parametrize("snippet", [s for s in SNIPPETS if s.runs], ids=str)
def test_a_snippet_runs(snippet, reader_of):
    reader_of(snippet.page).run(snippet)


@pytest.mark.parametrize("snippet", [s for s in SNIPPETS if not s.runs], ids=str)
def test_a_snippet_that_cannot_run_here_parses(snippet, reader_of):
    reader_of(snippet.page).check_syntax(snippet)


def test_every_link_inside_the_project_resolves():
    broken = []
    for page in [*MANUAL, *ROOT.glob("examples/*/README.md")]:
        for url in map(urlsplit, links(page)):
            target = page.parent / unquote(url.path) if url.path else page
            if not url.scheme and not (
                target.exists() and (not url.fragment or url.fragment in anchors(target))
            ):
                broken.append(f"{page.relative_to(ROOT)}: {url.geturl()}")
    assert broken == []


def test_every_page_that_a_source_file_names_exists():
    search = ["git", "grep", "-ho", "--untracked", r"\bdocs/[a-z-]*\.md"]
    named = set(subprocess.check_output(search, cwd=ROOT, text=True).split())
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / re.sub("#.*", "", link) for link in links(ROOT / "README.md")}
    assert set(MANUAL[1:]) <= listed
