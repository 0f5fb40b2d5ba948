"""An app under `reprise launch`, and the tools of its host."""

import contextlib
import http.client
import json
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .desktop import Desktop
from .outline import Element, windows_in
from .plan import AppQuit, Broken
from .sandbox import REPRISE

Reply = dict[str, Any]


class Host:
    def __init__(self, process: subprocess.Popen[bytes], port: int) -> None:
        self._process = process
        self.port = port
        self.pid = process.pid

    def call(self, tool: str, **arguments: object) -> Reply:
        reply: Reply = json.loads(self._text_of(tool, arguments))
        return reply

    def require(self, tool: str, **arguments: object) -> Reply:
        reply = self.call(tool, **arguments)
        if "errorType" in reply:
            raise Broken(f"{tool} was refused: {reply.get('message')}")
        return reply

    def session(self) -> Reply:
        """Raises if the app has ended."""
        session = self.require("session")
        if not session["app"]["running"]:
            ended = session["app"].get("ended", "")
            raise AppQuit(ended) if re.search(r"\bcode 0\b", ended) else Broken(f"the app has ended: {ended}")
        return session

    def windows(self, **arguments: object) -> list[Element]:
        text = self._text_of("snapshot", {"maxBytes": 1_000_000, "timeout": 30_000, **arguments})
        if text.startswith("{"):
            self.session()
            raise Broken(f"there is no snapshot: {text}")
        return windows_in(text)

    def _text_of(self, tool: str, arguments: dict[str, object]) -> str:
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        try:
            with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
                connection.request("POST", "/mcp", json.dumps(request), {"Content-Type": "application/json"})
                return str(json.load(connection.getresponse())["result"]["content"][0]["text"])
        except (OSError, http.client.HTTPException) as error:
            # A host ends with its app.
            with contextlib.suppress(subprocess.TimeoutExpired):
                if self._process.wait(10) == 0:
                    raise AppQuit("the app has quit") from error
            raise Broken(f"{tool} got no answer, and the host's exit code is {self._process.returncode}") from error


@contextlib.contextmanager
def launch(command: list[str], desktop: Desktop, log: Path, *, palette: bool) -> Iterator[Host]:
    options = ["--fresh", "--port", "0", "--start-timeout", "90", "--palette", "on" if palette else "off"]
    with log.open("wb") as output:
        process = subprocess.Popen(
            [REPRISE, "launch", *options, "--", *command], env=desktop.environment, stdout=output, stderr=output
        )
    try:
        while not (address := re.search(rb"listening on http://127\.0\.0\.1:(\d+)/", log.read_bytes())):
            if process.poll() is not None:
                raise Broken(f"the app did not start: {log.read_text(errors='replace')[-200:]}")
            time.sleep(0.1)
        yield Host(process, int(address[1]))
    finally:
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
