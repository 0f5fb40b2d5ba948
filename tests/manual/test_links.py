from pathlib import Path

from .links import broken_links
from .pages import PAGES, README, ROOT, links_of


def test_every_link_resolves() -> None:
    assert [f"{page.name}: {link}" for page in PAGES for link in broken_links(page)] == []


def test_the_tables_of_the_readme_list_every_page() -> None:
    listed = {ROOT / link for link in links_of(README, in_tables_only=True)}
    assert set(PAGES) - listed == {README}


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path: Path) -> None:
    page = tmp_path / "page.md"
    page.write_text(
        "# The app's `life`\n\n# The app's life\n\n"
        "[a](#the-apps-life) [b](page.md#the-apps-life-1) [c](https://example.org/#x)\n"
        "[d](#death) [e](gone.md) ![f](gone.png)\n\n| A |\n|---|\n| [g](page.md#the-apps-life-2) |\n"
    )
    assert broken_links(page) == ["#death", "gone.md", "gone.png", "page.md#the-apps-life-2"]
