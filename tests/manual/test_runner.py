"""Spoils examples, to show that the runner notices."""

import re
from pathlib import Path

import pytest

from .markers import Fault
from .pages import ROOT
from .processes import processes_of
from .runner import run_page

# A page of the manual, a text in it, what spoils that text, and what the fault must say.
SPOILT_PAGES = {
    "a wrong flag": ("commands.md", "reprise test --help", "reprise test --halp", "exit code 2"),
    "a wrong expected text": ("test-files.md", '"text": "Renamed"', '"text": "Named", "timeout": 0', "EXPECTATION"),
    "stale output": ("tool-list.md", '"Total" = "8.82"', '"Total" = "8.80"', "but the output is"),
    "a line missing from the output": ("tool-list.md", "ok n=2\n", "", "but the output is"),
    "a wrong field": ("architecture.md", '{"target": {"role"', '{"target": {"rule"', "rule"),
    "a failure that has gone": ("verdicts.md", '"order-desk"]}, ', '"order-desk"]}, "endsInDialog": true, ', "with 4"),
    "a wrong command that is not run": ("measurements.md", "./dev field\n", "./dev fields\n", "knows no fields"),
}

# A whole page, and what the fault must say.
FAULTY_PAGES = {
    "an unknown language": ("```ruby\nputs 1\n```", "does not know how to treat"),
    "an indented block": ("    reprise test", "does not know how to treat"),
    "unknown JSON": ('```json\n{"colour": "red"}\n```', "does not know how to treat"),
    "output of nothing": ("```text\nPASS\n```", "but the output is"),
    "a failure before the last line": ("```sh\nfalse\ntrue\n```", "exit code 1 from: false"),
    "another exit code": ("<!-- example exit=4 -->\n```sh\nreprise test\n```", "exit code 2"),
    "a wrong flag that is not run": ("<!-- example why=x -->\n```sh\nreprise test --job 2\n```", "knows no --job"),
    "a wrong flag in a workflow": ("<!-- example why=x -->\n```yaml\nscript: reprise test --j\n```", "knows no --j"),
    "bad syntax that is not run": ("<!-- example why=x -->\n```sh\n(cd build\n```", "syntax error"),
    "a misspelt marker": ("<!-- example gven=x -->\n```sh\ntrue\n```", "gven"),
    "a marker with no block": ("<!-- example given=x -->\nText.", "no block follows"),
    "a stale swap": ("<!-- example swap='a => b' -->\n```sh\ntrue\n```", "no 'a' to swap"),
    "a suite that does not read the page": ("<!-- example elsewhere=dev -->\n```sh\ntrue\n```", "does not read"),
}


def fault_of(text: str, scratch: Path) -> str:
    page = scratch / "spoilt.md"
    page.write_text(text)
    with pytest.raises(Fault) as fault:
        run_page(page, scratch)
    return str(fault.value)


@pytest.mark.parametrize("name", SPOILT_PAGES)
def test_a_spoilt_example_fails_at_its_line(name: str, scratch: Path) -> None:
    page, sound, spoilt, words = SPOILT_PAGES[name]
    text = (ROOT / "docs" / page).read_text()
    assert sound in text
    fault = fault_of(text.replace(sound, spoilt), scratch)
    assert re.match(r".*spoilt\.md:\d+: ", fault)
    assert words in fault


@pytest.mark.parametrize("name", FAULTY_PAGES)
def test_a_faulty_page_is_refused(name: str, scratch: Path) -> None:
    text, words = FAULTY_PAGES[name]
    assert words in fault_of(text, scratch)


def test_a_failed_page_leaves_nothing_running(scratch: Path) -> None:
    fault = fault_of("```sh\nhost order-desk\nreprise session | jq .app.pid\nfalse\n```", scratch)
    app = re.search(r"(?m)^\d+$", fault)
    assert app
    command_line = Path("/proc", app[0], "cmdline")
    assert not command_line.exists() or not command_line.read_bytes()
    assert processes_of(scratch) == []
