"""Turns a block into the shell script that tries it. The functions that these scripts call are in given/."""

import json
import re
import shlex
import textwrap
from typing import Any

from .markers import Fault
from .pages import Block


def script_for(block: Block) -> str:
    text = _swapped(block)
    marker = block.marker
    if marker.save:
        if not marker.run and not (block.language == "cpp" or _is_test(block)):
            raise Fault("say with run= what reads the saved file")
        return _saved(marker.save, text) + (marker.run or _default_run(block, marker.save))
    if block.language == "sh":
        return _shell_script(block, text)
    if block.language == "json":
        return _json_script(block, text)
    if block.language == "python":
        return _python_script(block, text)
    if block.language == "cmake" and marker.run:
        return _saved("example.cmake", text) + marker.run
    raise Fault(f"the runner does not know how to treat this block of language '{block.language}'")


def skipped_lines(block: Block) -> list[str]:
    lines = [line for line in block.text.splitlines() if block.marker.skip and re.search(block.marker.skip, line)]
    if block.marker.skip and not (lines and block.marker.why):
        raise Fault("skip= must match a line, and needs why=")
    return lines


def _swapped(block: Block) -> str:
    text = block.text
    for swap in block.marker.swap:
        old, _, new = swap.partition(" => ")
        if old not in text:
            raise Fault(f"there is no '{old}' to swap")
        text = text.replace(old, new)
    return text


def _saved(file: str, text: str) -> str:
    return f"save {shlex.quote(file)} {shlex.quote(text)}\n"


def _default_run(block: Block, file: str) -> str:
    # The `cmake` block of the page builds a saved C++ file.
    return "" if block.language == "cpp" else f"reprise test {shlex.quote(file)}"


def _shell_script(block: Block, text: str) -> str:
    skipped = skipped_lines(block)
    script = "\n".join(line for line in text.splitlines() if line not in skipped)
    if block.marker.person:
        script = re.sub(r"(?m)^reprise record ", "as_person reprise record ", script)
    # The next block may need the host's port.
    return script + ("\nwait $! || true" if "kill $!" in script else "")


def _python_script(block: Block, text: str) -> str:
    if block.marker.holds == "steps":
        text = "from reprise import expect\ndef test_example(ui):\n" + textwrap.indent(text, "    ")
    elif "def test_" not in text:
        return _saved("example.py", text) + "python3 example.py"
    return _saved("test_example.py", text) + (block.marker.run or "pytest --reprise-app order-desk test_example.py")


def _objects_in(text: str) -> list[dict[str, Any]]:
    """A block is one object, or has one on each line."""
    try:
        return [json.loads(text)]
    except json.JSONDecodeError:
        try:
            return [json.loads(line) for line in text.splitlines()]
        except json.JSONDecodeError as error:
            raise Fault(f"this is not JSON: {error}") from None


def _is_test(block: Block) -> bool:
    return block.language == "json" and {"version", "steps"} <= _objects_in(block.text)[0].keys()


def _json_script(block: Block, text: str) -> str:
    if _is_test(block):
        return _saved("uitest/example.json", text) + (block.marker.run or "reprise test uitest/example.json")
    calls = [_call_for(block, value) for value in _objects_in(text)]
    if not block.marker.each:
        return "\n".join(calls)
    preparations = block.marker.each.split(",")
    if len(preparations) != len(calls):
        raise Fault("each= must have one entry for each line")
    return "\n".join(f"{preparation}\n{call}" for preparation, call in zip(preparations, calls, strict=True))


def _call_for(block: Block, value: dict[str, Any]) -> str:
    quoted = shlex.quote(json.dumps(value, ensure_ascii=False))
    if block.marker.run:
        return f"{block.marker.run} {quoted}"
    if block.marker.tool:
        return f"tool {block.marker.tool} {quoted}"
    if block.marker.holds == "checks":
        return f"tool expect {quoted}"
    if block.marker.holds == "targets":
        return f"find_target {quoted}"
    if "action" in value:
        return f"step {quoted}"
    if "mcpServers" in value:
        server = value["mcpServers"]["reprise"]
        return f"mcp_call snapshot {{}} {shlex.join([server['command'], *server['args']])} | grep 'Add to cart'"
    raise Fault("the runner does not know how to treat this JSON. Say what it is with holds=, tool= or save=")
