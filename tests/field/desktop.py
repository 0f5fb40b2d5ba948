"""A private X server under a window manager with its stock settings. Both end with the sandbox."""

import ctypes
import os
import subprocess
import time

from .plan import Broken

WIDTH, HEIGHT = 1920, 1200
WINDOW_MANAGERS = {
    "openbox": ["openbox"],
    # It reads its settings over D-Bus.
    "xfwm4": ["dbus-run-session", "xfwm4"],
}

Point = tuple[int, int]


class Desktop:
    def __init__(self, window_manager: str) -> None:
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        number = server.stdout.readline().strip() if server.stdout else ""
        if not number:
            raise Broken("Xvfb did not start")
        self.environment = {**os.environ, "DISPLAY": f":{number}"}
        subprocess.Popen(
            WINDOW_MANAGERS[window_manager], env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        deadline = time.monotonic() + 30
        while "window id" not in self._output_of("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"):
            if time.monotonic() > deadline:
                raise Broken(f"{window_manager} did not start")
            time.sleep(0.1)
        self._xlib = ctypes.CDLL("libX11.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._xlib.XDefaultRootWindow.restype = ctypes.c_ulong
        # A window may go while it is asked about, and Xlib's own handler would end the process.
        self._ignore_errors = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)(lambda *_: 0)
        self._xlib.XSetErrorHandler(self._ignore_errors)
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(f":{number}".encode()))

    def xdotool(self, *words: str) -> str:
        return self._output_of("xdotool", *words)

    def owner_at(self, point: Point) -> int | None:
        """The process that a click would reach. A frame has none. Unlike xdotool, this leaves the pointer alone."""
        root = ctypes.c_ulong(self._xlib.XDefaultRootWindow(self._display))
        window, unused = root, ctypes.byref(ctypes.c_int())
        while True:
            child = ctypes.c_ulong()
            self._xlib.XTranslateCoordinates(self._display, root, window, *point, unused, unused, ctypes.byref(child))
            if not child.value:
                return self._pid_from("getwindowpid", str(window.value))
            window = child

    def owner_of_keyboard(self) -> int | None:
        return self._pid_from("getactivewindow", "getwindowpid")

    def _pid_from(self, *words: str) -> int | None:
        answer = self.xdotool(*words).strip()
        return int(answer) if answer.isdigit() else None

    def _output_of(self, *command: str) -> str:
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False).stdout
