"""An app and the palette on a private screen, with xdotool as the person."""

import contextlib
import http.client
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image, ImageGrab

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build" / "bin"
Json = dict[str, Any]
Point = tuple[int, int]
T = TypeVar("T")


def eventually(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + 90
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain until {what}")
        time.sleep(0.05)
    return found


class Tools:
    """The tools of one host."""

    def __init__(self, port: int) -> None:
        self._port = port

    def text(self, tool: str, /, **arguments: object) -> str:
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self._port)) as connection:
            connection.request("POST", "/mcp", json.dumps(request), {"Content-Type": "application/json"})
            return str(json.load(connection.getresponse())["result"]["content"][0]["text"])

    def call(self, tool: str, /, **arguments: object) -> Json:
        reply: Json = json.loads(self.text(tool, **arguments))
        if "errorType" in reply or reply.get("passed") is False:
            raise RuntimeError(f"{tool} failed: {reply}")
        return reply

    def see(self, text: str) -> None:
        try:
            eventually(f"the screen shows {text}", lambda: text in self.text("snapshot", maxBytes=50_000))
        except TimeoutError as error:
            error.add_note(self.text("snapshot"))
            raise


class Stage:
    """A second Reprise around the first tells where the palette's buttons are."""

    def __init__(self, folder: Path, environment: dict[str, str], ports: list[int], scale: int) -> None:
        self.folder = folder
        self.scale = scale
        self._environment = environment
        self.app, self.palette = sorted(map(Tools, ports), key=lambda tools: not tools.call("session")["palette"])
        # Called with the place of each click, before it is made.
        self.on_click: Callable[[Point], None] = lambda _: None

    def run(self, *command: str) -> str:
        done = subprocess.run(
            command, env=self._environment, cwd=self.folder, capture_output=True, text=True, check=False
        )
        return done.stdout

    def palette_box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom. Qt can be wrong about where a frameless window is, so this asks X."""
        info = self.run("xwininfo", "-name", "Reprise")
        left, top, width, height = map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", info))
        return left, top, left + width, top + height

    def picture(self, box: tuple[int, int, int, int] | None = None) -> Image.Image:
        return ImageGrab.grab(box, xdisplay=self._environment["DISPLAY"])

    def steady_palette(self) -> Image.Image:
        def look() -> Image.Image | None:
            first = self.picture(self.palette_box())
            time.sleep(0.15)
            return first if first.tobytes() == self.picture(self.palette_box()).tobytes() else None

        return eventually("the palette has been painted", look)

    def middle_of(self, tools: Tools, target: Json) -> Point:
        x, y, width, height = tools.call("read", target=target, maxRows=0, timeout=40_000)["bounds"]
        return (x + width // 2) * self.scale, (y + height // 2) * self.scale

    def point_at(self, place: Point) -> None:
        self.run("xdotool", "mousemove", str(place[0] - 2), str(place[1]), "mousemove", *map(str, place))

    def click(self, place: Point) -> None:
        self.on_click(place)
        self.point_at(place)
        self.run("xdotool", "click", "1")

    def click_in_app(self, **target: object) -> None:
        self.click(self.middle_of(self.app, target))

    def click_in_palette(self, **target: object) -> None:
        self.palette.call("expect", target=target, state=["!disabled"], timeout=40_000)
        self.steady_palette()
        x, y = self.middle_of(self.palette, target)
        believed = self.palette.call("read", target={"role": "window", "window": "main"})["bounds"]
        left, top, _, _ = self.palette_box()
        self.click((x + left - believed[0] * self.scale, y + top - believed[1] * self.scale))

    def press(self, name: str) -> None:
        self.click_in_palette(role="button", name=name)

    def type(self, text: str) -> None:
        self.run("xdotool", "type", "--", text)

    def await_focus(self, title: str) -> None:
        eventually(f"{title} has the focus", lambda: title in self.run("xdotool", "getwindowfocus", "getwindowname"))


@contextlib.contextmanager
def _running(command: list[str], environment: dict[str, str], log: Path) -> Iterator[None]:
    with log.open("wb") as output:
        process = subprocess.Popen(command, env=environment, cwd=log.parent, stdout=output, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def staged(
    size: Point,
    theme: str,
    scale: int,
    app: list[str] | None = None,
    record: Sequence[str] = ("checkout",),
    files: dict[str, str] | None = None,
) -> Iterator[Stage]:
    """Runs `reprise record` with the arguments `record` in a new project that holds `files`.

    The app, which is Order Desk by default, is at the screen's top left.
    """
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="shop-")))
        for name, text in (files or {}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
        screen = f"{size[0] * scale}x{size[1] * scale}x24"
        server = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen]
        stack.enter_context(_running(server, environment, folder / "display"))
        environment["DISPLAY"] = ":" + eventually("Xvfb runs", lambda: (folder / "display").read_text().strip())
        settings = str(Path(__file__).with_name("openbox.xml"))
        manager = ["openbox", "--config-file", settings, "--startup", "echo ready"]
        stack.enter_context(_running(manager, environment, folder / "manager"))
        eventually("openbox runs", lambda: (folder / "manager").read_text())
        subprocess.run(["xsetroot", "-solid", "#d8dce4"], env=environment, check=True)

        environment |= {"REPRISE_STATE_DIR": f"{folder}/state", "REPRISE_THEME": theme, "QT_SCALE_FACTOR": str(scale)}
        reprise = str(PROGRAMS / "reprise")
        outer = [reprise, "launch", "--port", "0", "--palette", "off", "--"]
        inner = [reprise, "record", *record, "--port", "0", "--", *(app or [str(PROGRAMS / "order-desk")])]
        stack.enter_context(_running(outer + inner, environment, folder / "hosts"))

        def ports() -> list[int] | None:
            found = re.findall(r"127\.0\.0\.1:(\d+)/", (folder / "hosts").read_text())
            return [int(port) for port in found] if len(found) == 2 else None

        stage = Stage(folder, environment, eventually("both hosts listen", ports), scale)
        stage.palette.see('button "Recording"')
        stage.steady_palette()
        yield stage
