"""Checks shell commands without running them: their syntax, and that their programs and options exist."""

import functools
import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator

from .markers import Fault
from .pages import ROOT

# A machine that tests Reprise need not have these.
NOT_INSTALLED = {"docker"}
BUILTINS = {"cd", "export"}
HERE_DOCUMENT = re.compile(r"<<'(\w+)'\n.*?^\1$", re.DOTALL | re.MULTILINE)


def check_commands(script: str) -> None:
    syntax = subprocess.run(["bash", "-n"], input=script, capture_output=True, text=True, check=False)
    if syntax.returncode or syntax.stderr:
        raise Fault(syntax.stderr)
    for program, *arguments in _commands_in(script):
        _check_program(program)
        own = arguments[: arguments.index("--")] if "--" in arguments else arguments
        _check_arguments(program, own)


def _commands_in(script: str) -> Iterator[list[str]]:
    for line in HERE_DOCUMENT.sub("", script).replace("\\\n", " ").splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars="();&|")
        lexer.whitespace_split = True
        words: list[str] = []
        for word in [*lexer, ";"]:
            if word.strip("();&|"):
                words += [word] if words or word != "sudo" else []
            elif words:
                yield words
                words = []


def _check_program(program: str) -> None:
    if program not in NOT_INSTALLED | BUILTINS and not shutil.which(ROOT / program if "/" in program else program):
        raise Fault(f"there is no program {program}")


def _check_arguments(program: str, arguments: list[str]) -> None:
    options = [word.partition("=")[0] for word in arguments if word.startswith("--")]
    if program == "reprise":
        _require(arguments[:1], _help("reprise", "help"), program)
        _require(options, _help("reprise", arguments[0], "--help"), program)
    elif program == "./dev":
        _require(arguments[:1], " ".join(re.findall(r"(?m)^  (\S+)", _help("./dev", "help"))), program)
        if arguments[0] == "field":
            _require(options, _help("/usr/bin/python3", "-B", "-m", "tests.field", "--help"), program)
    elif program in ("cmake", "ctest", "cpack"):
        # `cmake --install` has a help of its own, which it prints as an error.
        if "--install" not in options:
            _require(options, _help(program, "--help"), program)
        presets = json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"]
        named = re.findall(r"--preset (\S+)", " ".join(arguments))
        _require(named, " ".join(preset["name"] for preset in presets), program)
        own_variables = re.findall(r"-D(REPRISE_\w+)", " ".join(arguments))
        _require(own_variables, (ROOT / "CMakeLists.txt").read_text(), program)


def _require(words: list[str], text: str, program: str) -> None:
    for word in words:
        if word not in re.findall(r"[\w-]+", text):
            raise Fault(f"{program} knows no {word}")


@functools.cache
def _help(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
