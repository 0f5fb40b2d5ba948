"""Tries the blocks of a page in order."""

import enum
import shlex
from collections.abc import Iterator
from pathlib import Path

import yaml

from .commands import check_commands
from .markers import Fault
from .outputs import compare_output
from .pages import ROOT, Block, blocks_of
from .scripts import script_for, skipped_lines
from .shell import Shell, shell_in


class Treatment(enum.Enum):
    RUN = "run"
    RUN_IN_PART = "run except for some lines"
    COMPARED = "compared with the real output"
    ELSEWHERE = "run by another suite"
    VALIDATED = "only validated"
    EXCUSED = "not checked"


def treatment_of(block: Block) -> Treatment:
    marker = block.marker
    if marker.elsewhere:
        return Treatment.ELSEWHERE
    if marker.skip:
        return Treatment.RUN_IN_PART
    if marker.why:
        return Treatment.VALIDATED if block.language in ("sh", "yaml") or marker.run else Treatment.EXCUSED
    return Treatment.COMPARED if block.language == "text" else Treatment.RUN


def run_page(page: Path, scratch: Path) -> None:
    blocks = blocks_of(page)
    with shell_in(scratch) as shell:
        output = ""
        for index, block in enumerate(blocks):
            try:
                output = _try(block, blocks[index + 1 :], shell, output)
            except Fault as fault:
                raise Fault(f"{block}: {fault}") from None


def _try(block: Block, later: list[Block], shell: Shell, last_output: str) -> str:
    """Returns the output that a `text` block after this one may show."""
    marker = block.marker
    treatment = treatment_of(block)
    if treatment is Treatment.COMPARED:
        output = _run(block, marker.run, shell) if marker.run else last_output
        compare_output(block.text, output, marker)
        return output
    if treatment in (Treatment.RUN, Treatment.RUN_IN_PART) or marker.run:
        check_commands("\n".join(skipped_lines(block)))
        if marker.person:
            shell.run(f"demonstration={shlex.quote(_demonstration(block, later))}")
        return _run(block, script_for(block), shell)
    if treatment is Treatment.ELSEWHERE and block.page.name not in (ROOT / marker.elsewhere).read_text():
        raise Fault(f"{marker.elsewhere} does not read this page")
    if block.language == "sh":
        check_commands(block.text)
    elif block.language == "yaml":
        check_commands("\n".join(_commands_of_workflow(yaml.safe_load(block.text))))
    return ""


def _run(block: Block, script: str, shell: Shell) -> str:
    shell.run(block.marker.given)
    output = shell.run(script, block.marker.exit)
    shell.run(f"{block.marker.then}\nend_host")
    return output


def _demonstration(block: Block, later: list[Block]) -> str:
    """The test whose steps stand in for what a person does."""
    if block.marker.person == "below":
        return next(other.text for other in later if other.language == "json")
    return (ROOT / "fixtures/uitest" / f"{block.marker.person}.json").read_text()


def _commands_of_workflow(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from _commands_of_workflow(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in ("run", "script"):
                yield from [value] if isinstance(value, str) else value
            else:
                yield from _commands_of_workflow(value)
