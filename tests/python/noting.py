"""A `Ui` whose calls go nowhere, for tests of what the client sends."""

import json
from pathlib import Path

from reprise import Settings, Ui
from reprise._run import Run


class NotingLease:
    """It passes every step, and gives each read enough to go on with."""

    def __init__(self):
        self.calls = []

    def call(self, tool, /, **arguments):
        sent = {name: value for name, value in arguments.items() if value is not None}
        self.calls.append((tool, json.loads(json.dumps(sent))))
        element = {"role": "label", "name": "", "state": [], "bounds": [0, 0, 1, 1]}
        session = {"runId": "ID", "runDir": "DIR", "values": {f"value-{number}": "VALUE" for number in range(9)}}
        clock = {"date": f"DATE {sent.get('format')}", "time": "TIME"}
        return {"passed": True, "text": "", "png": "", "open": False, **element, **session, **clock}

    def steps(self):
        return [arguments["step"] for _, arguments in self.calls if arguments.get("op") == "step"]


def noting_ui():
    lease = NotingLease()
    return Ui(Run(lease, Settings(), Path(), owns_app=True)), lease
