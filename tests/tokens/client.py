"""An MCP client on stdio that counts every byte in both directions."""

import json
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any


class CountingClient:
    def __init__(self, command: list[str], folder: Path, environment: dict[str, str], verbose: bool) -> None:
        self.bytes: Counter[str] = Counter()
        self.calls = 0
        self._verbose = verbose
        self._server = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if verbose else subprocess.DEVNULL,
        )

    def close(self) -> None:
        self._server.communicate()

    def connect(self) -> None:
        greeting = {
            "protocolVersion": "2025-11-25",
            "capabilities": {},
            "clientInfo": {"name": "count", "version": "1"},
        }
        self._exchange("initialize", greeting, "the greeting and instructions")
        self._exchange("tools/list", {}, "the list of tools")

    def call(self, tool: str, arguments: dict[str, Any], *sees: str) -> str:
        """Gives the reply's text, which must hold all that the script goes on to use."""
        self.calls += 1
        result = self._exchange("tools/call", {"name": tool, "arguments": arguments})
        text = "\n".join(block["text"] for block in result["content"])
        missing = [part for part in sees if part not in text]
        if result["isError"] or missing or ("FAILED" in text and "FAILED" not in sees):
            raise SystemExit(f"{tool} {json.dumps(arguments)} did not go as scripted. It lacks {missing}:\n{text}")
        return text

    def _exchange(self, method: str, params: dict[str, Any], part: str | None = None) -> Any:
        assert self._server.stdin and self._server.stdout
        message = {"jsonrpc": "2.0", "id": self.calls, "method": method, "params": params}
        request = json.dumps(message, separators=(",", ":"), ensure_ascii=False).encode() + b"\n"
        self._server.stdin.write(request)
        self._server.stdin.flush()
        reply = self._server.stdout.readline()
        if not reply:
            raise SystemExit("Reprise has ended. Run this again with --verbose to see why.")
        self.bytes[part or "requests"] += len(request)
        self.bytes[part or "replies"] += len(reply)
        if self._verbose:
            print(f"> {len(request)} {request.decode()}< {len(reply)} {reply.decode()}", flush=True)
        return json.loads(reply)["result"]
